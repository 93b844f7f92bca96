#pragma once

// Small pieces of messages.

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// In single quotes, and cut short if it is very long.
std::string quote(std::string_view name);
/// "'a', 'b' and 'c'", naming at most `most` and counting the rest.
std::string quote_list(const std::vector<std::string>& names, std::size_t most = 4,
                       std::string_view joiner = "and");
/// From now on `quote_list` names all, in this whole process. It is for the worker that writes
/// pages, which have the room that a terminal lacks.
void stop_shortening_lists();
/// "1 triangle", "1,200 triangles".
std::string count_of(std::size_t count, std::string_view noun, std::string_view plural = {});
/// To the millimetre, without trailing zeros.
std::string rounded(double value);
/// "(1, -2, 0.1)".
std::string coordinates(levelpack::Vec3 point);
/// "12.3 KiB".
std::string byte_size(std::uint64_t bytes);
/// What to tell someone who wrote `word` where a number belongs.
std::string number_help(std::string_view word);

} // namespace levelcook
