#include "validator/base/glob.hpp"

#include "runtime-loader/format/text.hpp"

#include <vector>

namespace levelcook {

using namespace levelpack;

bool matches_pattern(std::string_view pattern, std::string_view path) {
    if (pattern.starts_with("./")) pattern.remove_prefix(2);
    pattern = text::trim(pattern, "/\\");
    // reached[i]: the pattern so far can match the first i bytes of the path.
    std::vector<bool> reached(path.size() + 1);
    reached[0] = true;
    while (!pattern.empty()) {
        const std::size_t size = pattern.starts_with("**/") ? 3 : pattern.starts_with("**") ? 2 : 1;
        const char letter = pattern[0] == '\\' ? '/' : pattern[0];
        std::vector<bool> next(path.size() + 1);
        bool any_before = false;
        for (std::size_t i = 0; i <= path.size(); ++i) {
            const bool after_slash = i > 0 && path[i - 1] == '/';
            if (size > 1)
                next[i] = reached[i] || (any_before && (size == 2 || after_slash));
            else if (letter == '*')
                next[i] = reached[i] || (i > 0 && next[i - 1] && !after_slash);
            else
                next[i] = i > 0 && reached[i - 1] &&
                          (letter == '?' ? !after_slash : path[i - 1] == letter);
            any_before = any_before || reached[i];
        }
        reached = std::move(next);
        pattern.remove_prefix(size);
    }
    for (std::size_t i = 0; i < path.size(); ++i)
        if (reached[i] && path[i] == '/') return true;
    return reached.back();
}

} // namespace levelcook
