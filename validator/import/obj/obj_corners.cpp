#include "validator/import/obj/obj_corners.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/obj/obj_contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace levelcook::obj {
namespace {

/// Removes the text up to the next slash from `rest`, with the slash, and returns it.
std::string_view take_field(std::string_view& rest) {
    const std::string_view field = rest.substr(0, rest.find('/'));
    rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    return field;
}

/// Some exporters write 0 for a UV or a normal that is not there.
bool is_given(std::string_view field, std::size_t list_size) {
    const bool counts_back_from_nothing = field.starts_with('-') && list_size == 0;
    return !field.empty() && field != "0" && !counts_back_from_nothing;
}

} // namespace

Corner CornerReader::read(std::string_view word) {
    assert(!word.empty());
    std::string_view rest = word;
    const std::string_view position = take_field(rest);
    const std::string_view uv = take_field(rest);
    const std::string_view normal = take_field(rest);

    Corner corner;
    corner.position = resolve(word, position, vertices_.positions.size(), farthest_position_);
    if (is_given(uv, vertices_.uvs.size()))
        corner.uv = resolve(word, uv, vertices_.uvs.size(), farthest_uv_);
    if (is_given(normal, vertices_.normals.size()))
        corner.normal = resolve(word, normal, vertices_.normals.size(), farthest_normal_);
    return corner;
}

std::uint32_t CornerReader::resolve(std::string_view word, std::string_view digits,
                                    std::size_t list_size, Farthest& farthest) const {
    if (digits.starts_with('+')) digits.remove_prefix(1);
    std::int64_t number = levelpack::text::parse_int(digits).value_or(0);
    if (number < 0) number += static_cast<std::int64_t>(list_size) + 1;
    if (number <= 0) source_.fail(word, quote(word) + " is not the number of a vertex");

    const auto index = static_cast<std::uint32_t>(number - 1);
    if (index >= farthest.number) farthest = {static_cast<std::size_t>(number), word};
    return index;
}

void CornerReader::check_ranges() const {
    check_range(farthest_position_, "vertex", vertices_.positions.size());
    // Some exporters number the UVs and normals even when they write none.
    if (!vertices_.uvs.empty()) check_range(farthest_uv_, "UV", vertices_.uvs.size());
    if (!vertices_.normals.empty())
        check_range(farthest_normal_, "normal", vertices_.normals.size());
}

void CornerReader::check_range(const Farthest& farthest, std::string_view noun,
                               std::size_t list_size) const {
    if (farthest.number <= list_size) return;
    source_.fail(farthest.word, fmt::format("this refers to {} {}, and the file has {}", noun,
                                            farthest.number, list_size));
}

} // namespace levelcook::obj
