#include "validator/scene_text/reflected_components.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/wording.hpp"
#include "validator/scene_text/components.hpp"
#include "validator/scene_text/entity.hpp"
#include "validator/scene_text/field_types.hpp"
#include "validator/scene_text/reflected_faults.hpp"
#include "validator/scene_text/reflected_legacy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

namespace levelcook {
namespace {

// A message counts the absent fields past these, to stay readable.
constexpr std::size_t kMostNamedFields = 8;

// A LightComponent's `type` for a directional light.
constexpr const char* kDirectionalLightType = "0";

/// The engine has these two, but does not save them in an entity's list.
bool is_unlisted_component(std::string_view type) {
    return type == "NameComponent" || type == "TagComponent";
}

/// The object that holds a component's values: its "fields", or else the component itself.
const Json& fields_of(const Json& component) {
    const Json& fields = component["fields"];
    return fields.is_object() ? fields : component;
}

template <class Specs> std::vector<std::string_view> spec_names(const Specs& specs) {
    std::vector<std::string_view> names;
    names.reserve(specs.size());
    for (const auto& spec : specs)
        names.push_back(spec.name);
    return names;
}

std::string help_for_bad_value(FieldType type, std::string_view written) {
    std::string help = fmt::format("it must be {}", expectation_of(type));
    const int reals = real_count_of(type);
    const bool has_extra_commas = reals > 0 && std::ranges::count(written, ',') >= reals;
    if (has_extra_commas) help += ", with decimal points and not decimal commas";
    return help;
}

} // namespace

ComponentReader::ComponentReader(const JsonDocument& json, ReflectedFaults& faults,
                                 Diagnostics& out)
    : json_(json), faults_(faults), out_(out), is_legacy_(legacy::is_dialect_of(json.root())) {}

void ComponentReader::read_all(Entity& entity) {
    const Json& components = (*entity.source)["components"];
    if (components && !components.is_array()) {
        Lapse lapse{
            .code = Code::scene_value_ignored,
            .where = json_.at(components),
            .problem = fmt::format("the components of {} are not a list", entity.label(json_)),
            .outcome = "they are all lost",
            .help = R"(write "components": [{"type": ..., "fields": {...}}])",
        };
        faults_.report(entity, std::move(lapse));
    }

    for (const Json& source : components.items())
        read_component(entity, source);
    for (Component& component : entity.components)
        fill_defaults(entity, component);
}

void ComponentReader::read_component(Entity& entity, const Json& source) {
    const Json& written_type = source["type"];
    if (written_type && !written_type.is_string()) {
        const std::string found = json_.describe(written_type);
        faults_.refuse(json_.at(written_type).about(entity.name),
                       fmt::format("a component's type is {}, but it must be text", found),
                       "correct it");
        return;
    }

    std::string_view type = written_type.string();
    if (is_legacy_) type = legacy::component_name(type);

    if (!faults_.is_strict()) {
        if (type == "NameComponent") {
            const Json& name = fields_of(source)["name"];
            if (name.is_string()) entity.name = name.string();
            return;
        }
        const bool is_empty_tag = type == "TagComponent" && source["fields"].members().empty();
        if (is_empty_tag) return;
    }

    const ComponentSpec* spec = find_component(type);
    if (spec == nullptr) {
        report_unknown_type(entity, source);
        return;
    }

    Component& component = find_or_add(entity, *spec, source);
    read_fields(entity, component, source);
    if (written_type.string() == "DirectionalLight") {
        component.fields[component.index_of("type")] = {kDirectionalLightType, &written_type};
    }
}

Component& ComponentReader::find_or_add(Entity& entity, const ComponentSpec& spec,
                                        const Json& source) {
    const auto earlier = std::ranges::find(entity.components, &spec, &Component::spec);
    if (earlier == entity.components.end()) {
        entity.components.push_back({&spec, &source, std::vector<Field>(spec.fields.size())});
        return entity.components.back();
    }

    Lapse lapse{
        .code = Code::scene_value_ignored,
        .where = json_.at(source["type"]),
        .problem = fmt::format("{} has a second {}", entity.label(json_), spec.name),
        .outcome = "the two are merged and the later values win",
        .help = "remove one",
    };
    faults_.report(entity, std::move(lapse));
    return *earlier;
}

void ComponentReader::read_fields(const Entity& entity, Component& component, const Json& source) {
    const Json& fields = fields_of(source);
    const bool are_beside_type = &fields == &source;
    if (are_beside_type && !is_legacy_) {
        Lapse lapse{
            .code = Code::scene_value_defaulted,
            .where = json_.at(source["type"]),
            .problem = fmt::format("the {} of {} has no \"fields\" object", component.spec->name,
                                   entity.label(json_)),
            .outcome = "its values are looked for beside its type",
            .help = "put them in \"fields\": {...}",
        };
        faults_.report(entity, std::move(lapse));
    }

    for (const Json& value : fields.members()) {
        if (are_beside_type && (value.key() == "type" || value.key() == "fields")) continue;
        read_field(entity, component, fields, value);
    }
}

void ComponentReader::read_field(const Entity& entity, Component& component, const Json& fields,
                                 const Json& value) {
    const ComponentSpec& spec = *component.spec;
    std::string_view name = value.key();
    if (is_legacy_) {
        // An old name counts only where the present one is not written too.
        const std::string_view present_name = legacy::field_name(spec.name, name);
        if (!fields[present_name]) name = present_name;
    }

    const std::optional<std::size_t> index = component.find_field(name);
    if (!index) {
        report_unknown_field(entity, spec, value);
        return;
    }

    const FieldSpec& field = spec.fields[*index];
    const bool can_become_text = !value.is_object() && value.kind() != Json::Kind::null;
    const bool has_text = is_legacy_ ? can_become_text : value.is_string();
    std::string written = is_legacy_ ? legacy::field_text(value) : std::string(value.string());
    if (has_text && parses_as(field.type, written)) {
        component.fields[*index] = {std::move(written), &value};
    } else {
        reported_.push_back(&field);
        report_bad_value(entity, spec, value, help_for_bad_value(field.type, written));
    }
}

void ComponentReader::fill_defaults(const Entity& entity, Component& component) {
    std::vector<std::string> absent;
    for (std::size_t index = 0; index < component.fields.size(); ++index) {
        const FieldSpec& spec = component.spec->fields[index];
        Field& field = component.fields[index];

        const bool is_main_by_name =
            is_legacy_ && spec.name == "isMainCamera" && entity.name == "Main Camera";
        if (is_main_by_name) field = {"true", component.source};
        if (field.source != nullptr) continue;

        field.text = spec.default_text;
        const std::size_t times_reported = std::erase(reported_, &spec);
        if (times_reported == 0) absent.emplace_back(spec.name);
    }
    if (absent.empty()) return;

    Lapse lapse{
        .code = Code::scene_value_defaulted,
        .where = json_.at((*component.source)["type"]),
        .problem = fmt::format("the {} of {} has no {}", component.spec->name, entity.label(json_),
                               quote_list(absent, kMostNamedFields, "or")),
        .outcome = absent.size() == 1 ? "its default is used" : "their defaults are used",
        .help = kAddWhatIsAbsent,
    };
    faults_.report(entity, std::move(lapse));
}

void ComponentReader::report_unknown_type(const Entity& entity, const Json& source) {
    const Json& type = source["type"];
    std::string problem;
    if (type) {
        const std::string_view fault =
            is_unlisted_component(type.string()) ? "not allowed in the list" : "unknown";
        problem = fmt::format("{} has the component {}, which is {}", entity.label(json_),
                              quote(type.string()), fault);
    } else {
        problem = fmt::format("a component of {} has no type", entity.label(json_));
    }

    Lapse lapse{
        .code = Code::scene_value_ignored,
        .where = json_.at(type ? type : source),
        .problem = std::move(problem),
        .outcome = "it is left out",
        .help = help_for_unknown_type(type.string()),
    };
    faults_.report(entity, std::move(lapse));
}

std::string ComponentReader::help_for_unknown_type(std::string_view type) {
    if (is_unlisted_component(type)) return "remove it";

    const std::string with_suffix = std::string(type) + "Component";
    if (find_component(with_suffix) != nullptr) return did_you_mean(with_suffix);
    return out_.suggest(type, spec_names(all_components()), "remove it");
}

void ComponentReader::report_unknown_field(const Entity& entity, const ComponentSpec& spec,
                                           const Json& value) {
    Lapse lapse{
        .code = Code::scene_value_ignored,
        .where = json_.at_key(value),
        .problem = fmt::format("{} of {} is not a saved field of {}", quote(value.key()),
                               entity.label(json_), spec.name),
        .outcome = "it is left out",
        .help = out_.suggest(value.key(), spec_names(spec.fields), "remove it"),
    };
    faults_.report(entity, std::move(lapse));
}

void ComponentReader::report_bad_value(const Entity& entity, const ComponentSpec& spec,
                                       const Json& value, const std::string& help) {
    const std::string problem = fmt::format("{}.{} of {} is {}", spec.name, value.key(),
                                            entity.label(json_), json_.describe(value));
    if (!is_legacy_) {
        faults_.refuse(json_.at(value).about(entity.name), problem + ", which does not parse",
                       help);
        return;
    }

    Lapse lapse{
        .code = Code::scene_value_ignored,
        .where = json_.at(value),
        .problem = problem,
        .outcome = "its default is used",
        .help = help,
    };
    faults_.report(entity, std::move(lapse));
}

} // namespace levelcook
