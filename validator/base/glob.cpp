#include "validator/base/glob.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/unicode.hpp"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace levelcook {
namespace {

struct GlobStep {
    enum class Kind : std::uint8_t {
        letter,
        any_letter,   ///< `?`
        rest_of_name, ///< `*`
        anything,     ///< `**`
        any_folders,  ///< `**/`
    };

    Kind kind = Kind::letter;
    char letter = 0;
};

GlobStep take_step(std::string_view& pattern) {
    using Kind = GlobStep::Kind;
    assert(!pattern.empty());
    const auto take = [&](std::string_view start) {
        if (!pattern.starts_with(start)) return false;
        pattern.remove_prefix(start.size());
        return true;
    };
    if (take("**/")) return {Kind::any_folders};
    if (take("**")) return {Kind::anything};
    if (take("*")) return {Kind::rest_of_name};
    if (take("?")) return {Kind::any_letter};
    if (take("\\")) return {Kind::letter, '/'};

    const char letter = pattern.front();
    pattern.remove_prefix(1);
    return {Kind::letter, letter};
}

/// For each length, whether the pattern so far can match that much of the path. Keeping all of them
/// at once needs no backtracking, which would take exponential time.
using Lengths = std::vector<bool>;

Lengths after_step(const Lengths& before, GlobStep step, std::string_view path) {
    using Kind = GlobStep::Kind;
    const bool may_take_nothing = step.kind != Kind::letter && step.kind != Kind::any_letter;
    Lengths after(before.size());
    after[0] = before[0] && may_take_nothing;

    bool any_shorter = before[0];
    for (std::size_t i = 1; i < after.size(); ++i) {
        const char last = path[i - 1];
        switch (step.kind) {
        case Kind::letter: after[i] = before[i - 1] && last == step.letter; break;
        case Kind::any_letter: after[i] = before[i - 1] && last != '/'; break;
        case Kind::rest_of_name: after[i] = before[i] || (after[i - 1] && last != '/'); break;
        case Kind::anything: after[i] = before[i] || any_shorter; break;
        case Kind::any_folders: after[i] = before[i] || (any_shorter && last == '/'); break;
        }
        any_shorter = any_shorter || before[i];
    }
    return after;
}

constexpr std::string_view kWildcards = "*?";

std::string_view without_outer_slashes(std::string_view pattern) {
    if (pattern.starts_with("./")) pattern.remove_prefix(2);
    return levelpack::text::trim(pattern, "/\\");
}

} // namespace

bool matches_pattern(std::string_view pattern, std::string_view path) {
    pattern = without_outer_slashes(pattern);

    Lengths matched(path.size() + 1);
    matched[0] = true;
    while (!pattern.empty())
        matched = after_step(matched, take_step(pattern), path);

    for (std::size_t i = 0; i < path.size(); ++i) {
        const bool matches_a_folder = matched[i] && path[i] == '/';
        if (matches_a_folder) return true;
    }
    return matched.back();
}

Pattern::Pattern(std::string_view written) : text_(composed_form(written)) {
    std::ranges::replace(text_, '\\', '/');
    text_ = std::string(without_outer_slashes(text_));

    for (std::string_view rest = text_; !rest.empty();) {
        // The slash of `**/` may match nothing.
        const std::string_view word = levelpack::text::trim(take_name(rest, kWildcards), "/");
        if (word.size() > longest_word_.size()) longest_word_ = word;
    }
}

bool Pattern::matches(std::string_view path) const {
    return path.find(longest_word_) != std::string_view::npos && matches_pattern(text_, path);
}

std::string_view Pattern::fixed_part() const {
    const std::size_t wildcard = text_.find_first_of(kWildcards);
    if (wildcard == std::string::npos) return text_;
    return folder_of(std::string_view(text_).substr(0, wildcard));
}

} // namespace levelcook
