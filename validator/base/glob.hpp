#pragma once

#include <string>
#include <string_view>

namespace levelcook {

/// Whether the pattern matches the path, or a folder that the path lies in. `*` and `?` stay within
/// a name, and `**` crosses folders. A backslash in the pattern is a slash.
bool matches_pattern(std::string_view pattern, std::string_view path);

/// A pattern that is tried on many paths. How accents are encoded does not count.
class Pattern {
public:
    explicit Pattern(std::string_view written);

    /// `path` is in `composed_form`.
    [[nodiscard]] bool matches(std::string_view path) const;
    /// The path in which all that it matches lies: its names before the first with a wildcard.
    [[nodiscard]] std::string_view fixed_part() const;
    [[nodiscard]] bool has_wildcard() const { return fixed_part() != text_; }

private:
    std::string text_;
    std::string longest_word_; ///< Any path that matches holds it, which is quick to rule out.
};

} // namespace levelcook
