#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace levelcook {

enum class FieldType : std::uint8_t { boolean, integer, real, vector2, vector3, vector4, string };

struct FieldSpec {
    std::string_view name;
    FieldType type = FieldType::string;
    std::string_view usual; ///< Its default, as text.
};

struct ComponentSpec {
    std::string_view name;
    std::vector<FieldSpec> fields;
};

std::span<const ComponentSpec> all_components();
const ComponentSpec* find_component(std::string_view name);

/// By the engine's rules: the whole text must parse.
bool parses_as(FieldType type, std::string_view text);
/// For a message: `true or false`.
std::string_view expectation_of(FieldType type);

struct RequiredValue {
    std::string_view field, value;
};
/// What rule F17 asks of a spawn.
std::span<const RequiredValue> strict_spawn_values();

} // namespace levelcook
