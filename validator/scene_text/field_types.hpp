#pragma once

// A component's field is always written as text. Its type says which texts parse.

#include <array>
#include <cstdint>
#include <string_view>

namespace levelcook {

enum class FieldType : std::uint8_t { boolean, integer, real, vector2, vector3, vector4, string };

inline constexpr std::array kFieldTypes{
    FieldType::boolean, FieldType::integer, FieldType::real,   FieldType::vector2,
    FieldType::vector3, FieldType::vector4, FieldType::string,
};

/// How many real numbers a value holds, between commas. 0 for a type that holds none.
int real_count_of(FieldType type);

/// By the engine's rules: the whole text must parse.
bool parses_as(FieldType type, std::string_view written);

/// For a message: `"true" or "false"`.
std::string_view expectation_of(FieldType type);

} // namespace levelcook
