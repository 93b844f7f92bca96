#include "validator/scene_text/components.hpp"

#include "validator/base/scanning.hpp"
#include "validator/scene_text/field_types.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>

namespace levelcook {
namespace {

struct ComponentRow {
    std::string_view name;
    std::string_view fields;
};

constexpr auto kComponentRows = std::to_array<ComponentRow>({
#define COMPONENT(name, fields) {name, fields},
#include "validator/scene_text/components.def"
#undef COMPONENT
});

FieldType field_type_of(std::string_view letters) {
    if (letters == "b") return FieldType::boolean;
    if (letters == "i" || letters == "e") return FieldType::integer;
    if (letters == "f") return FieldType::real;
    if (letters == "v2") return FieldType::vector2;
    if (letters == "v3") return FieldType::vector3;
    if (letters == "v4") return FieldType::vector4;
    assert(letters == "s");
    return FieldType::string;
}

/// From `name:type` or `name:type=default`.
FieldSpec parse_field_spec(std::string_view word) {
    FieldSpec field;
    const std::size_t equals = word.find('=');
    if (equals != std::string_view::npos) field.default_text = word.substr(equals + 1);

    const std::string_view declaration = word.substr(0, equals);
    const std::size_t colon = declaration.find(':');
    assert(colon != std::string_view::npos);
    field.name = declaration.substr(0, colon);
    field.type = field_type_of(declaration.substr(colon + 1));

    assert(parses_as(field.type, field.default_text));
    return field;
}

std::vector<ComponentSpec> parse_component_rows() {
    std::vector<ComponentSpec> components;
    components.reserve(kComponentRows.size());
    for (const ComponentRow& row : kComponentRows) {
        ComponentSpec& component = components.emplace_back();
        component.name = row.name;

        std::string_view rest = row.fields;
        while (!rest.empty())
            component.fields.push_back(parse_field_spec(take_word(rest)));
    }
    return components;
}

} // namespace

std::span<const ComponentSpec> all_components() {
    static const std::vector<ComponentSpec> components = parse_component_rows();
    return components;
}

const ComponentSpec* find_component(std::string_view name) {
    const auto all = all_components();
    const auto found = std::ranges::find(all, name, &ComponentSpec::name);
    return found == all.end() ? nullptr : &*found;
}

std::span<const RequiredValue> strict_spawn_values() {
    static constexpr auto kValues = std::to_array<RequiredValue>({
        {"enabled", "true"},
        {"spawnTag", "default"},
        {"teamID", "0"},
        {"spawnRadius", "0"},
        {"respawnDelay", "0"},
        {"maxConcurrent", "-1"},
    });
    return kValues;
}

} // namespace levelcook
