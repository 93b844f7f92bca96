#pragma once

// "Did you mean".

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

/// Insertions, deletions, substitutions and swaps of neighbouring letters, ignoring case and how
/// accents are encoded. Anything over `most` is `most + 1`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t most);

/// Finds the candidate that a mistyped word most likely meant. Of equals, the first wins.
class Closest {
public:
    /// `word` must outlive it.
    explicit Closest(std::string_view word);

    void consider(std::string_view candidate);
    [[nodiscard]] const std::optional<std::string>& best() const { return best_; }

private:
    std::string_view word_;
    std::size_t most_edits_;
    std::optional<std::string> best_;
};

std::string did_you_mean(std::string_view name);

} // namespace levelcook
