#include "tests/validator/json_schema/agreement.hpp"
#include "tests/validator/json_schema/mutations.hpp"
#include "validator/scene_text/components.hpp"
#include "validator/scene_text/field_types.hpp"
#include "validator/scene_text/reflected.hpp"

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

namespace support {
namespace {

using namespace levelcook;

constexpr const char* kTwoEntities = R"({
  "version": 1,
  "entities": [
    {"id": 0, "name": "Root", "parent": -1, "components": []},
    {"id": 1, "name": "Child", "parent": 0, "components": [
      {"type": "Transform", "fields": {"position": "1,2,3", "rotation": "0,0,0", "scale": "1,1,1"}},
      {"type": "HealthComponent", "fields": {"health": "5", "maxHealth": "10"}}
    ]}
  ]
})";

bool reads_in_strict_mode(const JsonDocument& json) {
    Diagnostics out;
    const bool is_read = read_entities(json, Strictness::strict, out).has_value();
    return is_read && !out.has_errors();
}

std::span<const Json> entities_in(const JsonDocument& json) {
    return json.root()["entities"].items();
}

std::map<std::int64_t, std::int64_t> parents_by_id(const JsonDocument& json) {
    std::map<std::int64_t, std::int64_t> parent_of;
    for (const Json& entity : entities_in(json))
        parent_of[entity["id"].integer()] = entity["parent"].integer();
    return parent_of;
}

bool has_repeated_id(const JsonDocument& json) {
    return parents_by_id(json).size() < entities_in(json).size();
}

bool has_null_handle(const JsonDocument& json) {
    return std::ranges::any_of(entities_in(json), [](const Json& entity) {
        return (entity["id"].integer() + 1) % (1 << 20) == 0;
    });
}

bool has_unknown_parent_id(const JsonDocument& json) {
    const auto known = parents_by_id(json);
    return std::ranges::any_of(entities_in(json), [&](const Json& entity) {
        const std::int64_t parent = entity["parent"].integer();
        return parent != -1 && !known.contains(parent);
    });
}

bool has_cycle_of_entities(const JsonDocument& json) {
    return has_parent_cycle(parents_by_id(json));
}

bool has_repeated_component(const JsonDocument& json) {
    for (const Json& entity : entities_in(json)) {
        std::set<std::string_view> types;
        for (const Json& component : entity["components"].items())
            types.insert(component["type"].string());
        if (types.size() < entity["components"].items().size()) return true;
    }
    return false;
}

bool has_integer_spelt_as_real(const JsonDocument& json) {
    const auto is_spelt_as_real = [&](const Json& value) {
        return json.source_of(value).find_first_of(".eE") != std::string_view::npos;
    };
    if (is_spelt_as_real(json.root()["version"])) return true;
    return std::ranges::any_of(entities_in(json), [&](const Json& entity) {
        return is_spelt_as_real(entity["id"]) || is_spelt_as_real(entity["parent"]);
    });
}

Texts reals_of_component(const Json& component) {
    Texts reals;
    for (const FieldSpec& field : find_component(component["type"].string())->fields) {
        if (real_count_of(field.type) == 0) continue;
        std::istringstream parts(std::string(component["fields"][field.name].string()));
        for (std::string part; std::getline(parts, part, ',');)
            reals.push_back(part);
    }
    return reals;
}

bool is_real_out_of_range(const std::string& number) {
    if (std::isinf(nearest_float(number))) return true;
    if (!has_nonzero_digits(number)) return false;
    return is_hexadecimal(number) ? nearest_float(number) == 0 : nearest_double(number) == 0;
}

bool has_real_out_of_range(const JsonDocument& json) {
    for (const Json& entity : entities_in(json)) {
        for (const Json& component : entity["components"].items()) {
            const Texts reals = reals_of_component(component);
            if (std::ranges::any_of(reals, is_real_out_of_range)) return true;
        }
    }
    return false;
}

/// The gaps are those in the schema's description.
Agreement reflected_scene_agreement() {
    return {BuiltInSchema::reflected_scene,
            reads_in_strict_mode,
            {
                {"two entities have one id", has_repeated_id},
                {"a parent does not exist", has_unknown_parent_id},
                {"parents form a cycle", has_cycle_of_entities},
                {"an entity has two components of one type", has_repeated_component},
                {"an integer has a point or an exponent", has_integer_spelt_as_real},
                {"a real number is out of range", has_real_out_of_range},
                {"an id is the null handle", has_null_handle},
            }};
}

/// A scene of one entity, whose one component has its defaults.
class OneComponentScene {
public:
    explicit OneComponentScene(const ComponentSpec& spec) {
        std::string fields;
        for (const FieldSpec& field : spec.fields) {
            if (!fields.empty()) fields += ", ";
            fields += fmt::format(R"("{}": "{}")", field.name, field.default_text);
        }
        const std::string component =
            fmt::format(R"({{"type": "{}", "fields": {{{}}}}})", spec.name, fields);
        const std::string entity =
            R"({"id": 0, "name": "", "parent": -1, "components": [)" + component + "]}";
        document_ = parse_json(R"({"version": 1, "entities": [)" + entity + "]}");
    }

    [[nodiscard]] const JsonDocument& document() const { return *document_; }

    [[nodiscard]] std::string with_field(std::string_view name, std::string_view content) const {
        const Json& component = entities_in(*document_).front()["components"].items().front();
        return with_value(*document_, component["fields"][name], json_string(content));
    }

private:
    std::unique_ptr<JsonDocument> document_;
};

TEST_CASE("the reflected_scene schema and strict mode agree on the samples", "[schema]") {
    Agreement agreement = reflected_scene_agreement();
    Texts scenes;
    for (const std::string& sample : json_samples()) {
        agreement.compare(sample);
        if (parse_json(sample)->root()["entities"]) scenes.push_back(sample);
    }
    agreement.require_plenty(1);

    agreement.compare_random_mutants_of(scenes, 1500);
    agreement.require_plenty(30);
}

TEST_CASE("the reflected_scene schema and strict mode agree on every change to a scene",
          "[schema]") {
    Agreement agreement = reflected_scene_agreement();
    agreement.compare_mutants_of(kTwoEntities);

    const auto scene = parse_json(kTwoEntities);
    const Json& child = entities_in(*scene)[1];
    const Json& health = child["components"].items()[1]["fields"]["health"];
    for (const std::string& number : number_spellings()) {
        agreement.compare(with_value(*scene, health, json_string(number)));
        if (parse_json(number) == nullptr) continue;
        for (const Json* target : {&scene->root()["version"], &child["id"], &child["parent"]})
            agreement.compare(with_value(*scene, *target, number));
    }

    agreement.require_plenty(500);
    agreement.require_every_gap_met();
}

TEST_CASE("the reflected_scene schema and strict mode agree on every component", "[schema]") {
    // Between them, these tell each type of field from every other.
    const Texts telling_values{"yes", "-7", "0.5", "1,2", "1,2,3", "1,2,3,4", "word"};

    Agreement agreement = reflected_scene_agreement();
    for (const ComponentSpec& spec : all_components()) {
        const OneComponentScene scene(spec);
        REQUIRE(agreement.compare(scene.document().file().text()) == Verdict::accepted);
        agreement.compare_all(shape_mutants(scene.document()));
        for (const FieldSpec& field : spec.fields) {
            for (const std::string& content : telling_values)
                agreement.compare(scene.with_field(field.name, content));
        }
    }
    agreement.require_plenty(1000);
}

TEST_CASE("the reflected_scene schema and strict mode agree on every spelling in a field",
          "[schema]") {
    const OneComponentScene camera(*find_component("Camera2D"));
    const OneComponentScene transform(*find_component("Transform"));

    Agreement agreement = reflected_scene_agreement();
    for (const std::string& number : number_spellings()) {
        agreement.compare(camera.with_field("isMain2DCamera", number));
        agreement.compare(camera.with_field("viewportX", number));
        agreement.compare(camera.with_field("deadZone", number + ",1"));
        agreement.compare(transform.with_field("position", "1," + number + ",1"));
        agreement.compare(camera.with_field("clearColor", "1,1,1," + number));
    }
    agreement.require_plenty(500);
}

} // namespace
} // namespace support
