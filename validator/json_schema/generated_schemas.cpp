#include "validator/json_schema/generated_schemas.hpp"

#include "validator/base/json_writer.hpp"
#include "validator/json_schema/field_patterns.hpp"
#include "validator/scene_text/components.hpp"
#include "validator/scene_text/entity.hpp"
#include "validator/scene_text/field_types.hpp"
#include "validator/scene_text/reflected.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>

namespace levelcook {
namespace {

constexpr std::string_view kReflectedDescription =
    "Written by `levelcook schema reflected_scene`. Beyond this schema, levelcook asks that: "
    "(1) no two entities have one id; "
    "(2) a parent is -1 or the id of an entity; "
    "(3) parents form no cycle; "
    "(4) no entity has two components of one type; "
    "(5) version, id and parent are written without a point or an exponent; "
    "(6) a real number in a field does not overflow a 32-bit float, and unless it is 0 does not "
    "underflow a 64-bit one, or in hexadecimal a 32-bit one; "
    "(7) the low 20 bits of an id are not all set.";

constexpr std::string_view kSpawnDescription =
    "Written by `levelcook schema strict_spawn_point`. Beyond this schema, levelcook takes as 0 a "
    "decimal spawnRadius or respawnDelay that underflows a 32-bit float but not a 64-bit one, "
    "such as 1e-50.";

std::string_view definition_name_of(FieldType type) {
    switch (type) {
    case FieldType::boolean: return "bool";
    case FieldType::integer: return "int";
    case FieldType::real: return "float";
    case FieldType::vector2: return "vector2";
    case FieldType::vector3: return "vector3";
    case FieldType::vector4: return "vector4";
    case FieldType::string: return "string";
    }
    return {};
}

// A `write_` function adds members to the object that is open.

void write_heading(JsonWriter& json, std::string_view title, std::string_view description) {
    json.member("$schema", "http://json-schema.org/draft-07/schema#");
    json.member("title", title);
    json.member("description", description);
    json.member("type", "object");
}

void write_required(JsonWriter& json, std::initializer_list<std::string_view> keys) {
    const auto required = json.array("required");
    for (const std::string_view key : keys)
        json.value(key);
}

void write_reference(JsonWriter& json, std::string_view definition) {
    json.member("$ref", fmt::format("#/definitions/{}", definition));
}

/// `"key": {"$ref": definition}`
void write_rule_by_reference(JsonWriter& json, std::string_view key, std::string_view definition) {
    const auto rule = json.object(key);
    write_reference(json, definition);
}

/// `"key": {"keyword": argument}`
template <class Argument>
void write_rule(JsonWriter& json, std::string_view key, std::string_view keyword,
                const Argument& argument) {
    const auto rule = json.object(key);
    json.member(keyword, argument);
}

void write_list_rule(JsonWriter& json, std::string_view key, std::string_view item_definition) {
    const auto rule = json.object(key);
    json.member("type", "array");
    write_rule_by_reference(json, "items", item_definition);
}

void write_field_rule(JsonWriter& json, const FieldSpec& field,
                      std::span<const RequiredValue> fixed_values) {
    const auto rule = json.object(field.name);
    const auto fixed = std::ranges::find(fixed_values, field.name, &RequiredValue::field);
    if (fixed == fixed_values.end()) {
        write_reference(json, definition_name_of(field.type));
        json.member("default", field.default_text);
    } else {
        json.member("type", "string");
        json.member("pattern", pattern_of_value(field.type, fixed->value));
        json.member("default", fixed->value);
    }
}

/// The rule for a component's "fields", which must have them all and no other.
void write_fields_rule(JsonWriter& json, std::string_view key, const ComponentSpec& component,
                       std::span<const RequiredValue> fixed_values) {
    const auto rule = json.object(key);
    json.member("type", "object");
    json.member("additionalProperties", false);
    {
        const auto required = json.array("required");
        for (const FieldSpec& field : component.fields)
            json.value(field.name);
    }

    const auto properties = json.object("properties");
    for (const FieldSpec& field : component.fields)
        write_field_rule(json, field, fixed_values);
}

void write_field_type_definitions(JsonWriter& json) {
    for (const FieldType type : kFieldTypes) {
        const auto definition = json.object(definition_name_of(type));
        json.member("type", "string");
        if (type != FieldType::string) json.member("pattern", pattern_of_type(type));
    }
}

void write_id_rule(JsonWriter& json, std::string_view key, int minimum) {
    const auto rule = json.object(key);
    json.member("type", "integer");
    json.member("minimum", minimum);
    json.member("maximum", kLargestEntityId);
}

void write_entity_definition(JsonWriter& json) {
    const auto definition = json.object("entity");
    json.member("type", "object");
    write_required(json, {"id", "name", "parent", "components"});

    const auto properties = json.object("properties");
    write_id_rule(json, "id", 0);
    write_rule(json, "name", "type", "string");
    write_id_rule(json, "parent", Entity::kNoParent);
    write_list_rule(json, "components", "component");
}

/// If the component is of this type, then it has these fields.
void write_component_case(JsonWriter& json, const ComponentSpec& component) {
    {
        const auto condition = json.object("if");
        const auto properties = json.object("properties");
        write_rule(json, "type", "const", component.name);
    }
    const auto then = json.object("then");
    const auto properties = json.object("properties");
    write_rule_by_reference(json, "fields", component.name);
}

void write_component_definition(JsonWriter& json) {
    const auto definition = json.object("component");
    json.member("type", "object");
    write_required(json, {"type", "fields"});
    {
        const auto properties = json.object("properties");
        const auto type = json.object("type");
        const auto names = json.array("enum");
        for (const ComponentSpec& component : all_components())
            json.value(component.name);
    }

    const auto cases = json.array("allOf");
    for (const ComponentSpec& component : all_components()) {
        const auto one_case = json.object();
        write_component_case(json, component);
    }
}

void write_reflected_scene(JsonWriter& json) {
    write_heading(json, "A .sparkscene in strict mode", kReflectedDescription);
    write_required(json, {"version", "entities"});
    {
        const auto forbidden = json.object("not");
        write_required(json, {"sceneVersion"});
    }
    {
        const auto properties = json.object("properties");
        write_rule(json, "version", "const", 1);
        write_list_rule(json, "entities", "entity");
    }

    const auto definitions = json.object("definitions");
    write_entity_definition(json);
    write_component_definition(json);
    write_field_type_definitions(json);
    for (const ComponentSpec& component : all_components())
        write_fields_rule(json, component.name, component, {});
}

void write_strict_spawn(JsonWriter& json) {
    const ComponentSpec* spawn = find_component("SpawnPointComponent");
    assert(spawn != nullptr);

    write_heading(json, "A SpawnPointComponent that the fps profile accepts", kSpawnDescription);
    write_required(json, {"type", "fields"});
    {
        const auto properties = json.object("properties");
        write_rule(json, "type", "const", spawn->name);
        write_fields_rule(json, "fields", *spawn, strict_spawn_values());
    }

    const auto definitions = json.object("definitions");
    write_field_type_definitions(json);
}

std::string schema_text(void (*write_members)(JsonWriter&)) {
    constexpr std::size_t kLevelsDownToAField = 4;
    JsonWriter json(kLevelsDownToAField);
    {
        const auto schema = json.object();
        write_members(json);
    }
    return json.text();
}

} // namespace

std::string reflected_scene_schema() { return schema_text(write_reflected_scene); }

std::string strict_spawn_schema() { return schema_text(write_strict_spawn); }

} // namespace levelcook
