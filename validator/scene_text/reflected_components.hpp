#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/scene_text/components.hpp"
#include "validator/scene_text/entity.hpp"
#include "validator/scene_text/reflected_faults.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// Reads the components of a reflected scene's entities, and gives each absent field its default.
class ComponentReader {
public:
    ComponentReader(const JsonDocument& json, ReflectedFaults& faults, Diagnostics& out);

    /// In permissive mode, a `NameComponent` renames the entity.
    void read_all(Entity& entity);

private:
    void read_component(Entity& entity, const Json& source);
    Component& find_or_add(Entity& entity, const ComponentSpec& spec, const Json& source);
    void read_fields(const Entity& entity, Component& component, const Json& source);
    void read_field(const Entity& entity, Component& component, const Json& fields,
                    const Json& value);
    void fill_defaults(const Entity& entity, Component& component);

    void report_unknown_type(const Entity& entity, const Json& source);
    std::string help_for_unknown_type(std::string_view type);
    void report_unknown_field(const Entity& entity, const ComponentSpec& spec, const Json& value);
    void report_bad_value(const Entity& entity, const ComponentSpec& spec, const Json& value,
                          const std::string& help);

    const JsonDocument& json_;
    ReflectedFaults& faults_;
    Diagnostics& out_;
    bool is_legacy_;
    /// Fields whose bad value was reported, and so need no second message for being absent.
    std::vector<const FieldSpec*> reported_;
};

} // namespace levelcook
