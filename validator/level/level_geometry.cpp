#include "validator/level/level_geometry.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/parallel.hpp"
#include "validator/base/soup.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/build_soup.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_colliders.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/primitives.hpp"
#include "validator/level/range_check.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/report_soup.hpp"
#include "validator/level/roles.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::string_view kFallbackName = "LevelCollisionFallback";

/// Metres. A spawn that lies on a room's floor must count as inside the room.
constexpr Vec3 kAboveTheFloor{0, 0, 0.1F};

std::vector<Part> drawn_parts(const LevelSource& level) {
    std::vector<Part> parts;
    for (std::size_t index = 0; index < level.model->nodes.size(); ++index) {
        if (!level.is_drawn(index)) continue;

        const ModelNode& node = level.model->nodes[index];
        for (const Matrix& placement : node.placements()) {
            parts.push_back({.model = level.model,
                             .mesh = node.mesh,
                             .transform = placement,
                             .node = static_cast<int>(index)});
        }
    }
    return parts;
}

/// For each node, whether there is a collider under it. Such a group needs no faces of its own.
std::vector<bool> find_collider_groups(const LevelSource& level) {
    const std::vector<ModelNode>& nodes = level.model->nodes;

    // Backward, so that each node is settled before its parent.
    std::vector<bool> is_group(nodes.size());
    for (std::size_t remaining = nodes.size(); remaining > 0; --remaining) {
        const std::size_t index = remaining - 1;
        const int parent = nodes[index].parent;
        const bool has_collider = is_group[index] || level.owns(index, Role::collider);
        if (has_collider && parent >= 0) is_group[static_cast<std::size_t>(parent)] = true;
    }
    return is_group;
}

std::optional<Vec3> inhabited_point(const Assembly& assembly) {
    if (assembly.spawns.empty()) return std::nullopt;

    const AssembledSpawn& spawn = assembly.spawns.front();
    return spawn.position + spawn.offset + kAboveTheFloor;
}

void add_collider(AssembledCollider collider, AssembledLevel& assembled) {
    assembled.collider_names.insert(collider.name);
    if (!collider.soup.triangles.empty())
        assembled.assembly.colliders.push_back(std::move(collider));
}

/// A mesh with several surfaces is closed only as a whole. The first part takes the verdict.
void judge_namesakes_together(std::vector<GatheredCollider>& colliders) {
    for (auto first = colliders.begin(); first != colliders.end();) {
        const auto is_another = [&](const auto& other) { return other.name != first->name; };
        const auto end = std::find_if(first, colliders.end(), is_another);
        if (end - first > 1) {
            std::vector<PlacedMesh> whole;
            for (auto part = first; part != end; ++part) {
                whole.insert(whole.end(), part->meshes.begin(), part->meshes.end());
                part->built.inside_out.clear();
            }
            first->built.inside_out = build_soup(whole).inside_out;
        }
        first = end;
    }
}

void add_model_colliders(const ReadContext& context, const LevelSource& level,
                         AssembledLevel& assembled) {
    std::vector<GatheredCollider> colliders = gather_colliders(level, assembled);
    parallel_for(colliders.size(), context.threads, [&](std::size_t index) {
        colliders[index].built = build_soup(colliders[index].meshes);
    });
    judge_namesakes_together(colliders);

    const Model& model = *level.model;
    const std::vector<bool> is_group = find_collider_groups(level);
    const std::optional<Vec3> inhabited = inhabited_point(assembled.assembly);
    for (GatheredCollider& collider : colliders) {
        const Location where = model.at(model.nodes[collider.node]);
        if (collider.meshes.empty() && !is_group[collider.node]) {
            context.out.add(Code::collider_empty, where,
                            quote(collider.name) +
                                " has no faces on or under it, so it blocks nothing",
                            "give it a mesh, parent one to it, or delete it");
        }
        report_soup(collider.built, collider.name, where, inhabited, context.out);
        add_collider({collider.name, collider.surface, collider.mask,
                      std::move(collider.built.soup), collider.nodes},
                     assembled);
    }
}

/// `collision.fallback` is a box that stands in when the model has no collision.
void add_fallback(const LevelMetadata& metadata, AssembledLevel& assembled, Diagnostics& out) {
    const JsonDocument& document = *metadata.document;
    const Json& fallback = metadata.root["collision"]["fallback"];
    if (!fallback.is_object()) return;

    // Whether or not it is needed, `collision_surfaces` may list it.
    assembled.collider_names.emplace(kFallbackName);

    const Json& type = fallback["type"];
    if (type && type.string() != "box") {
        out.add(Code::fallback_ignored, document.at(type),
                fmt::format("a fallback of type {} is ignored", quote(type.string())),
                "the only type is \"box\"");
        return;
    }
    if (!assembled.assembly.colliders.empty()) return;
    if (!fallback["half_extents"]) {
        out.add(Code::invalid_value, document.at_key(fallback),
                "collision.fallback has no \"half_extents\"",
                "add the box's size, like \"half_extents\": [50, 50, 0.5]");
        return;
    }

    const Vec3d center = fallback["center"].vector().value_or(Vec3d{});
    const Vec3d half_extents = fallback["half_extents"].vector().value_or(Vec3d{});
    const ModelMesh cube = make_primitive("cube");
    const PlacedMesh box{&cube, translation(center) * scaling(half_extents * 2)};

    const auto where = [&] { return document.at(fallback).about(kFallbackName); };
    if (!RangeCheck(out).check(box.transform, cube.bounds(), where)) return;

    const Json& entry = metadata.surface_entry(kFallbackName);
    add_collider({.name = std::string(kFallbackName),
                  .surface = std::string(metadata.surface_of(entry)),
                  .mask = metadata.mask_of(entry),
                  .soup = build_soup({&box, 1}).soup},
                 assembled);
}

} // namespace

void add_geometry(const ReadContext& context, const LevelSource& level, AssembledLevel& assembled) {
    assembled.assembly.parts = drawn_parts(level);
    add_model_colliders(context, level, assembled);
    add_fallback(level.metadata, assembled, context.out);
}

} // namespace levelcook
