#include "validator/json_schema/component_schemas.hpp"

#include "validator/base/json_writer.hpp"
#include "validator/scene_text/components.hpp"

namespace levelcook {
namespace {

constexpr std::string_view kDraft = "http://json-schema.org/draft-07/schema#";
constexpr std::array<std::string_view, 7> kTypeNames{"bool",    "int",     "float", "vector2",
                                                     "vector3", "vector4", "string"};

std::string pattern_of(FieldType type) {
    constexpr std::string_view number = "[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?";
    if (type == FieldType::boolean) return "^(true|false|1|0|yes|no)$";
    if (type == FieldType::integer) return "^-?[0-9]+$";
    if (type == FieldType::real) return fmt::format("^ *{}$", number);
    return fmt::format("^ *{0} *(, *{0} *){{{1}}}$", number,
                       static_cast<int>(type) - static_cast<int>(FieldType::real));
}

// Every way to write the one value that is allowed.
std::string pattern_of(const FieldSpec& field, std::string_view value) {
    if (field.type == FieldType::boolean)
        return value == "true" ? "^(true|1|yes)$" : "^(false|0|no)$";
    if (field.type == FieldType::string) return fmt::format("^{}$", value);
    if (value != "0") return fmt::format("^-0*{}$", value.substr(1));
    return field.type == FieldType::integer ? "^-?0+$"
                                            : "^ *[-+]?(0+[.]?0*|[.]0+)([eE][-+]?[0-9]+)?$";
}

void write_fields(JsonWriter& json, const ComponentSpec& component,
                  std::span<const RequiredValue> fixed) {
    json.member("type", "object").member("additionalProperties", false);
    {
        const auto required = json.array("required");
        for (const FieldSpec& field : component.fields)
            json.value(field.name);
    }
    const auto properties = json.object("properties");
    for (const FieldSpec& field : component.fields) {
        const auto entry = json.object(field.name);
        const auto only = std::ranges::find(fixed, field.name, &RequiredValue::field);
        if (only != fixed.end())
            json.member("type", "string").member("pattern", pattern_of(field, only->value));
        else
            json.member("$ref", fmt::format("#/definitions/{}",
                                            kTypeNames.at(static_cast<std::size_t>(field.type))));
        json.member("default", only != fixed.end() ? only->value : field.default_text);
    }
}

void write_value_types(JsonWriter& json) {
    for (std::size_t i = 0; i < kTypeNames.size(); ++i) {
        const auto entry = json.object(kTypeNames[i]);
        json.member("type", "string");
        if (static_cast<FieldType>(i) != FieldType::string)
            json.member("pattern", pattern_of(static_cast<FieldType>(i)));
    }
}

void write_component(JsonWriter& json) {
    const auto component = json.object("component");
    json.member("type", "object").key("required").raw(R"(["type", "fields"])");
    const auto choices = json.array("oneOf");
    for (const ComponentSpec& spec : all_components())
        json.raw(fmt::format(
            R"({{"properties": {{"type": {{"const": "{0}"}}, "fields": {{"$ref": "#/definitions/{0}"}}}}}})",
            spec.name));
}

} // namespace

std::string reflected_scene_schema() {
    JsonWriter json(4);
    {
        const auto schema = json.object();
        json.member("$schema", kDraft).member("title", "A .sparkscene in strict mode");
        json.member("description", "Written by `levelcook schema reflected_scene`.")
            .member("type", "object");
        json.key("required")
            .raw(R"(["version", "entities"])")
            .key("not")
            .raw(R"({"required": ["sceneVersion"]})");
        json.key("properties")
            .raw(
                R"({"version": {"const": 1}, "entities": {"type": "array", "items": {"$ref": "#/definitions/entity"}}})");
        const auto definitions = json.object("definitions");
        {
            const auto entity = json.object("entity");
            json.member("type", "object")
                .key("required")
                .raw(R"(["id", "name", "parent", "components"])");
            const auto properties = json.object("properties");
            json.key("id").raw(R"({"type": "integer", "minimum": 0, "maximum": 4294967294})");
            json.key("name").raw(R"({"type": "string"})");
            json.key("parent").raw(R"({"type": "integer", "minimum": -1, "maximum": 4294967294})");
            json.key("components")
                .raw(R"({"type": "array", "items": {"$ref": "#/definitions/component"}})");
        }
        write_component(json);
        write_value_types(json);
        for (const ComponentSpec& spec : all_components()) {
            const auto entry = json.object(spec.name);
            write_fields(json, spec, {});
        }
    }
    return json.text();
}

std::string strict_spawn_schema() {
    JsonWriter json(4);
    {
        const auto schema = json.object();
        json.member("$schema", kDraft)
            .member("title", "A SpawnPointComponent that the fps profile accepts");
        json.member("description", "Written by `levelcook schema strict_spawn_point`.")
            .member("type", "object");
        json.key("required").raw(R"(["type", "fields"])");
        {
            const auto properties = json.object("properties");
            json.key("type").raw(R"({"const": "SpawnPointComponent"})");
            const auto fields = json.object("fields");
            write_fields(json, *find_component("SpawnPointComponent"), strict_spawn_values());
        }
        const auto definitions = json.object("definitions");
        write_value_types(json);
    }
    return json.text();
}

} // namespace levelcook
