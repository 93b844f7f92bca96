#pragma once

// The components that a .sparkscene may hold, as components.def lists them.

#include "validator/scene_text/field_types.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace levelcook {

struct FieldSpec {
    std::string_view name;
    FieldType type = FieldType::string;
    std::string_view default_text;
};

struct ComponentSpec {
    std::string_view name;
    std::vector<FieldSpec> fields;
};

std::span<const ComponentSpec> all_components();
/// Null for an unknown name.
const ComponentSpec* find_component(std::string_view name);

/// The one value that a field may have, in any spelling.
struct RequiredValue {
    std::string_view field;
    std::string_view value;
};

/// What rule F17 asks of a spawn.
std::span<const RequiredValue> strict_spawn_values();

} // namespace levelcook
