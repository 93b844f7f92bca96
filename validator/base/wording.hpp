#pragma once

// Small pieces of messages.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"

#include <fmt/core.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace levelcook {

/// In single quotes, and cut short if it is very long.
std::string quote(std::string_view name);
/// "'a', 'b' and 'c'", naming at most `most` and counting the rest.
std::string quote_list(const std::vector<std::string>& names, std::size_t most = 4,
                       std::string_view joiner = "and");
/// "1 triangle", "1,200 triangles".
std::string count_of(std::size_t count, std::string_view noun, std::string_view plural = {});
/// To the millimetre, without trailing zeros.
std::string rounded(double value);
/// "(1, -2, 0.1)".
std::string coordinates(levelpack::Vec3 point);
/// "12.3 KiB".
std::string byte_size(std::uint64_t bytes);
std::string did_you_mean(std::string_view name);

/// In lower case, for the Latin, Greek and Cyrillic alphabets.
std::string fold_case(std::string_view name);
/// Insertions, deletions, substitutions and swaps of neighbours, ignoring case. Anything over
/// `most` is `most + 1`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t most);

/// Finds the candidate that a mistyped word most likely meant.
class Closest {
public:
    explicit Closest(std::string_view word);
    void consider(std::string_view candidate);
    [[nodiscard]] const std::optional<std::string>& best() const { return best_; }

private:
    std::string_view word_;
    std::size_t limit_;
    std::optional<std::string> best_;
};

} // namespace levelcook
