// Every limit here is the FPS game's own.

#include "validator/scene_text/fps_rules.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"
#include "validator/scene_text/components.hpp"
#include "validator/scene_text/entity.hpp"
#include "validator/scene_text/field_types.hpp"
#include "validator/scene_text/fps_findings.hpp"
#include "validator/scene_text/fps_mesh_files.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <array>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::size_t kMaxStartupSpawns = 32;
constexpr float kSteepestPitch = 89; // degrees, up or down

constexpr auto kStartupMeshValues = std::to_array<RequiredValue>({
    {"materialPath", ""},
    {"visible", "true"},
    {"castShadows", "true"},
    {"receiveShadows", "true"},
    {"emissive", "0"},
});

constexpr auto kStartupCameraValues = std::to_array<RequiredValue>({{"isMainCamera", "true"}});

struct FieldRange {
    std::string_view field;
    float low;
    float high;
};

constexpr auto kStartupCameraRanges = std::to_array<FieldRange>({
    {"fov", 10, 170},         // degrees
    {"nearPlane", 0.01F, 10}, // metres
    {"farPlane", 100, 10000}, // metres
});

bool is_role_component(std::string_view type) {
    return type == "MeshRenderer" || type == "Camera" || type == "SpawnPointComponent";
}

/// Compares values and not spellings, so "yes" does for "true".
bool has_required_value(const Component& component, const RequiredValue& required) {
    const std::size_t index = component.index_of(required.field);
    const std::string& written = component.fields[index].text;
    switch (component.spec->fields[index].type) {
    case FieldType::boolean: return text::parse_bool(written) == text::parse_bool(required.value);
    case FieldType::integer: return text::parse_int(written) == text::parse_int(required.value);
    case FieldType::real:
        return component.number(required.field) == text::parse_float(required.value);
    default: return written == required.value;
    }
}

/// A field that F5 has refused has no source, and is not judged a second time.
class FpsRules {
public:
    FpsRules(const JsonDocument& json, FpsMeshFiles& mesh_files, Diagnostics& out)
        : json_(json), mesh_files_(mesh_files), out_(out) {}

    void check_entity(const Entity& entity) {
        check_component_types(entity);
        check_name(entity);
        check_parent(entity);
        check_role(entity);

        if (const Component* mesh = entity.find("MeshRenderer")) check_mesh(entity, *mesh);
        if (const Component* camera = entity.find("Camera")) check_camera(entity, *camera);
        if (const Component* spawn = entity.find("SpawnPointComponent")) {
            check_spawn(entity, *spawn);
        }
    }

    /// After the last entity.
    void check_complete() {
        const Json& entities = json_.root()["entities"];
        if (first_camera_ == nullptr) {
            report_fps_rule(out_, Code::fps_20, json_.at(entities), "the scene has no camera",
                            "add an entity with a Transform and a Camera");
        }
        if (!has_mesh_) {
            report_fps_rule(out_, Code::fps_20, json_.at(entities), "the scene has no mesh",
                            "add an entity with a Transform and a MeshRenderer");
        }
    }

private:
    void check_component_types(const Entity& entity) {
        for (const Component& component : entity.components) {
            const std::string_view type = component.spec->name;
            if (type == "Transform" || is_role_component(type)) continue;
            report(
                Code::fps_6, entity, (*component.source)["type"],
                fmt::format("{} has a {}, which a startup scene may not have", label(entity), type),
                "remove it; only Transform, MeshRenderer, Camera and SpawnPointComponent are "
                "allowed");
        }

        if (entity.find("Transform") == nullptr) {
            report(Code::fps_7, entity, entity.anchor(), label(entity) + " has no Transform",
                   "add one");
        }
    }

    void check_name(const Entity& entity) {
        const Json& name = (*entity.source)["name"];
        if (!name.is_string()) return;
        if (entity.name.empty()) {
            report(Code::fps_8, entity, name, "an entity has an empty name",
                   "give it a name of its own");
            return;
        }

        const auto [first, is_new] = first_use_of_name_.try_emplace(entity.name, &name);
        if (is_new) return;
        const int first_line = json_.at(*first->second).line;
        report(Code::fps_8, entity, name,
               fmt::format("the name {} is already used on line {}", label(entity), first_line),
               "rename one of the two");
    }

    void check_parent(const Entity& entity) {
        const Json& parent = (*entity.source)["parent"];
        if (parent.integer(Entity::kNoParent) < 0) return;
        report(Code::fps_9, entity, parent, label(entity) + " has a parent",
               "set \"parent\" to -1, and give it its world transform");
    }

    void check_role(const Entity& entity) {
        std::vector<std::string> roles;
        for (const Component& component : entity.components) {
            if (is_role_component(component.spec->name)) roles.emplace_back(component.spec->name);
        }
        if (roles.size() == 1) return;

        const std::string problem = roles.empty()
                                        ? "is not a mesh, a camera or a spawn"
                                        : fmt::format("has {} at once", quote_list(roles));
        report(Code::fps_10, entity, entity.anchor(), label(entity) + " " + problem,
               "give each entity exactly one of MeshRenderer, Camera and SpawnPointComponent");
    }

    void check_mesh(const Entity& entity, const Component& mesh) {
        has_mesh_ = true;
        check_values(Code::fps_11, entity, mesh, kStartupMeshValues);

        const Field& path = mesh["meshPath"];
        if (path.source == nullptr) return;
        const std::optional<MeshPathFault> fault = mesh_files_.find_fault(path.text);
        if (!fault) return;

        const std::string message = fmt::format("the meshPath {} of {} {}", quote(path.text),
                                                label(entity), fault->problem);
        report(fault->rule, entity, *path.source, message, fault->help);
    }

    void check_camera(const Entity& entity, const Component& camera) {
        if (first_camera_ == nullptr) {
            first_camera_ = &entity;
            check_values(Code::fps_14, entity, camera, kStartupCameraValues);
        } else {
            const std::string message = fmt::format("{} is a second camera, beside {}",
                                                    label(entity), label(*first_camera_));
            report(Code::fps_14, entity, (*camera.source)["type"], message, "remove one");
        }

        for (const FieldRange& range : kStartupCameraRanges)
            check_camera_range(entity, camera, range);
        check_upright(Code::fps_16, entity);
    }

    void check_camera_range(const Entity& entity, const Component& camera,
                            const FieldRange& range) {
        const Json* written = camera[range.field].source;
        if (written == nullptr) return;
        const float value = camera.number(range.field);
        if (value >= range.low && value <= range.high) return;

        const std::string found = json_.describe(*written);
        report(Code::fps_15, entity, *written,
               fmt::format("the {} of {} is {}", range.field, label(entity), found),
               fmt::format("set it from {} to {}", range.low, range.high));
    }

    void check_spawn(const Entity& entity, const Component& spawn) {
        check_values(Code::fps_17, entity, spawn, strict_spawn_values());
        check_upright(Code::fps_18, entity);

        ++spawn_count_;
        const bool is_first_too_many = spawn_count_ == kMaxStartupSpawns + 1;
        if (is_first_too_many) {
            report(Code::fps_19, entity, (*spawn.source)["type"],
                   label(entity) + " is the 33rd spawn, and 32 is the most",
                   "remove it and the spawns after it");
        }
    }

    /// Names all the wrong values in one finding, which points at the first.
    void check_values(Code rule, const Entity& entity, const Component& component,
                      std::span<const RequiredValue> values) {
        const Json* first_wrong = nullptr;
        std::string found;
        std::string fixes;
        for (const RequiredValue& required : values) {
            const Json* written = component[required.field].source;
            if (written == nullptr || has_required_value(component, required)) continue;

            if (first_wrong == nullptr) {
                first_wrong = written;
            } else {
                found += " and ";
                fixes += " and ";
            }
            found += fmt::format("{} {}", required.field, json_.describe(*written));
            fixes += fmt::format("{} to \"{}\"", required.field, required.value);
        }
        if (first_wrong == nullptr) return;

        report(rule, entity, *first_wrong,
               fmt::format("{} has {}, which a startup scene may not have", label(entity), found),
               "set " + fixes);
    }

    /// A camera or a spawn must be unscaled, and may not look straight up or down.
    void check_upright(Code rule, const Entity& entity) {
        const Component* transform = entity.find("Transform");
        if (transform == nullptr) return;

        const Json* scale = (*transform)["scale"].source;
        if (scale != nullptr && transform->vector("scale") != Vec3{1, 1, 1}) {
            report(rule, entity, *scale,
                   fmt::format("{} has the scale {}", label(entity), json_.describe(*scale)),
                   "set scale to \"1,1,1\"");
        }

        const float pitch = transform->vector("rotation").x;
        if (std::abs(pitch) <= kSteepestPitch) return;
        const Json* rotation = (*transform)["rotation"].source;
        assert(rotation != nullptr && "the default rotation is upright");
        report(rule, entity, *rotation,
               fmt::format("{} has a pitch of {}, outside {} to {}", label(entity),
                           text::shortest(pitch), -kSteepestPitch, kSteepestPitch),
               "change the first number of its rotation; angles do not wrap, so write 350 as -10");
    }

    void report(Code rule, const Entity& entity, const Json& place, std::string_view message,
                std::string help) {
        report_fps_rule(out_, rule, json_.at(place).about(entity.name), message, std::move(help));
    }

    [[nodiscard]] std::string label(const Entity& entity) const { return entity.label(json_); }

    const JsonDocument& json_;
    FpsMeshFiles& mesh_files_;
    Diagnostics& out_;
    std::map<std::string_view, const Json*> first_use_of_name_;
    const Entity* first_camera_ = nullptr;
    std::size_t spawn_count_ = 0;
    bool has_mesh_ = false;
};

} // namespace

void check_fps_rules(const JsonDocument& json, std::span<const Entity> entities,
                     FpsMeshFiles& mesh_files, Diagnostics& out) {
    FpsRules rules(json, mesh_files, out);
    for (const Entity& entity : entities)
        rules.check_entity(entity);
    rules.check_complete();
}

} // namespace levelcook
