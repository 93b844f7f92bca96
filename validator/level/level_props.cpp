#include "validator/level/level_props.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/transforms.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_assets.hpp"
#include "validator/level/level_markup.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_nodes.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/markup/model_markup.hpp"
#include "validator/level/range_check.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/roles.hpp"

#include <fmt/format.h>

#include <cassert>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// A scale within this of 1 is an exporter's rounding, and not the designer's wish.
constexpr double kScaleTolerance = 1e-3;

/// Where one copy of a prop is to stand.
struct Placement {
    std::string name{};
    int node = -1;
    Matrix transform{};
    const Json* listed = nullptr; ///< Its entry of `instances`, if that is where it comes from.
};

/// No list is empty.
using PlacementsByAsset = std::map<std::string, std::vector<Placement>, std::less<>>;

void add_placeholders(const LevelSource& level, const Assembly& assembly,
                      PlacementsByAsset& by_asset) {
    assert(assembly.nodes.size() >= level.model->nodes.size());
    for (std::size_t index = 0; index < level.model->nodes.size(); ++index) {
        if (!level.owns(index, Role::instance)) continue;

        // The assembled node knows where an object stands in a format without empties.
        const ModelNode& node = level.model->nodes[index];
        std::span<const Matrix> transforms = node.copies;
        if (transforms.empty()) transforms = {&assembly.nodes[index].transform, 1};

        std::vector<Placement>& placements = by_asset[std::string(subject_of(node.name))];
        for (const Matrix& transform : transforms)
            placements.push_back({node.name, static_cast<int>(index), transform});
    }
}

/// Without their nodes.
std::vector<Placement> listed_placements(const LevelMetadata& metadata) {
    std::vector<Placement> placements;
    const std::span<const Json> entries = metadata.root["instances"].items();
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Json& entry = entries[index];
        const Json& asset = entry["asset"];
        const std::optional<Vec3d> position = entry["position"].vector();
        if (!position || !asset.is_string()) continue; // the schema has said so

        placements.push_back({.name = fmt::format("instances[{}]", index),
                              .transform = translation(*position) * heading_of(entry),
                              .listed = &entry});
    }
    return placements;
}

std::string_view asset_of(const Placement& listed, const LevelMetadata& metadata) {
    return metadata.assets.spelling_of((*listed.listed)["asset"].string());
}

void add_listed_instances(const LevelMetadata& metadata, const AssembledLevel& assembled,
                          PlacementsByAsset& by_asset) {
    std::map<const Json*, int> node_of_entry;
    for (const auto& [node, entry] : assembled.listed_nodes)
        node_of_entry[entry] = node;

    for (Placement& placement : listed_placements(metadata)) {
        if (node_of_entry.contains(placement.listed))
            placement.node = node_of_entry[placement.listed];
        by_asset[std::string(asset_of(placement, metadata))].push_back(std::move(placement));
    }
}

/// A placeholder's own marks win over its asset's settings, and those over a parent's marks.
void apply_marks(const LevelSource& level, const Markup& markup, const Json& entry,
                 AssembledInstance& instance) {
    const auto mark = [&](MarkKey key, std::string_view setting) {
        const auto node = static_cast<std::size_t>(instance.node);
        if (entry[setting] || node >= level.model->nodes.size())
            return markup.find(instance.node, key);
        return find_upward(markup, *level.model, node, key);
    };
    if (const MarkValue* surface = mark(MarkKey::surface, "surface"))
        instance.surface = level.metadata.surface_types.spelling_of(surface->words.front());
    if (const MarkValue* mask = mark(MarkKey::mask, "mask")) instance.mask = mask->mask();
    if (const MarkValue* solid = markup.find(instance.node, MarkKey::solid))
        instance.collides = solid->is_on;
}

/// What a spawned copy takes from the marks in its asset's entry.
void apply_marks(const LevelMetadata& metadata, const Json& entry, AssembledAsset& asset) {
    if (!has_marks(entry)) return;
    Diagnostics reported_already;
    bool is_passable = false;
    const MarkOwner owner{.locate = [](std::string_view /*key*/) { return Location{}; }};
    for (const MarkValue& value : read_marks(Data::from(entry), owner, reported_already)) {
        if (value.key == MarkKey::surface)
            asset.surface = metadata.surface_types.spelling_of(value.words.front());
        if (value.key == MarkKey::mask) asset.mask = value.mask();
        if (value.key == MarkKey::solid && !value.is_on) is_passable = true;
    }
    if (is_passable) asset.mask = 0;
}

Location location_of(const LevelSource& level, const Placement& placement) {
    if (placement.listed != nullptr)
        return level.metadata.document->at((*placement.listed)["asset"]);

    assert(placement.node >= 0);
    return level.model->at(level.model->nodes[static_cast<std::size_t>(placement.node)]);
}

void report_unknown_asset(const LevelSource& level, const std::string& asset,
                          std::span<const Placement> placements, Diagnostics& out) {
    assert(!placements.empty());
    const Placement& first = placements.front();
    std::vector<std::string> names;
    for (const Placement& each : placements)
        names.emplace_back(each.name);
    const std::string_view need = names.size() > 1 ? "need" : "needs";
    const std::string entry = fmt::format(R"("{0}": {{"path": "assets/models/{0}.glb"}})", asset);

    const Location where = location_of(level, first);
    const auto correct = [&](const std::string& meant) -> std::optional<Fix> {
        if (first.listed != nullptr) return respell_value(where, "asset", meant);
        std::vector<std::string> placeholders;
        for (const Placement& each : placements)
            if (each.listed == nullptr) placeholders.emplace_back(each.name);
        return rename_objects(where.file, placeholders, std::string(kInstancePrefix) + meant);
    };

    out.add(
        Code::instance_unknown_asset, where,
        fmt::format("{} {} an entry {} in \"assets\"", quote_list(names, 1), need, quote(asset)),
        out.advise(asset, level.metadata.assets.names(), correct,
                   {fmt::format("add {} to \"assets\" in level_metadata.json", entry)}));
}

void report_ignored_scales(const LevelSource& level, const std::string& asset,
                           const std::vector<const Placement*>& scaled, Diagnostics& out) {
    assert(!scaled.empty());
    const Placement& first = *scaled.front();
    std::string subject = quote(first.name);
    if (scaled.size() > 1) subject += " and " + count_of(scaled.size() - 1, "other placeholder");

    out.add(Code::placeholder_scaled, location_of(level, first),
            fmt::format("the scale of {} is ignored", subject),
            fmt::format("to use it, set \"use_placeholder_scale\": true in assets.{}", asset));
}

/// Stands the instance at the placement, whose rotation and scale are `parts`.
void set_pose(AssembledInstance& instance, const Placement& placement, const Decomposed& parts,
              const PropScale& scale) {
    instance.rotation = quaternion_of(parts.rotation);
    if (scale.inherits) {
        instance.transform = placement.transform * scaling(scale.factors);
        instance.scale = times(parts.scale, scale.factors).as<float>();
    } else {
        const Matrix unscaled = translation(placement.transform.origin) * parts.rotation;
        instance.transform = unscaled * scaling(scale.factors);
        instance.scale = scale.factors.as<float>();
    }
}

/// Places the assembly's last asset, whose entry of `assets` is `entry`.
void place_last_asset(const LevelSource& level, const Json& entry,
                      std::span<const Placement> placements, RangeCheck& range,
                      AssembledLevel& assembled, Diagnostics& out) {
    Assembly& assembly = assembled.assembly;
    assert(!assembly.assets.empty());
    const AssembledAsset& asset = assembly.assets.back();
    const PropScale scale = scale_of(entry);
    const AssembledInstance common{.surface = std::string(level.metadata.surface_of(entry)),
                                   .asset = assembly.assets.size() - 1,
                                   .mask = level.metadata.mask_of(entry)};

    std::vector<const Placement*> scaled_in_vain;
    for (const Placement& placement : placements) {
        const Decomposed parts = decompose_in_level(placement.transform);
        const bool is_scaled = largest(absolute(parts.scale - Vec3d{1, 1, 1})) > kScaleTolerance;
        if (is_scaled && !scale.inherits) scaled_in_vain.push_back(&placement);

        AssembledInstance instance = common;
        instance.name = placement.name;
        instance.node = placement.node;
        set_pose(instance, placement, parts, scale);
        if (!assembled.markup.empty()) apply_marks(level, assembled.markup, entry, instance);

        const auto where = [&] { return location_of(level, placement).about(placement.name); };
        if (range.check(instance.transform, asset.bounds, where))
            assembly.instances.push_back(std::move(instance));
    }
    if (!scaled_in_vain.empty()) report_ignored_scales(level, asset.name, scaled_in_vain, out);
}

} // namespace

void add_nodes_for_listed_instances(const LevelMetadata& metadata, AssembledLevel& assembled) {
    std::vector<AssembledNode>& nodes = assembled.assembly.nodes;
    for (const Placement& placement : listed_placements(metadata)) {
        const Json& asset = metadata.assets[asset_of(placement, metadata)];
        const Json& type =
            metadata.object_types[metadata.object_types.spelling_of(asset["type"].string())];
        if (!has_marks(asset) && !has_marks(type)) continue;

        const Matrix turn = heading_of(*placement.listed);
        assembled.listed_nodes[static_cast<int>(nodes.size())] = placement.listed;
        nodes.push_back({.name = placement.name,
                         .type = "instance",
                         .transform = placement.transform,
                         .rotation = quaternion_of(turn),
                         .euler = blender_angles(turn)});
    }
}

void add_props(const ReadContext& context, const LevelSource& level, LevelAssets& assets,
               AssembledLevel& assembled) {
    const LevelMetadata& metadata = level.metadata;
    Assembly& assembly = assembled.assembly;

    PlacementsByAsset by_asset;
    add_placeholders(level, assembly, by_asset);
    add_listed_instances(metadata, assembled, by_asset);
    for (const auto& [name, placements] : by_asset) {
        assembled.placed_assets.insert(name);
        if (!metadata.assets.has(name)) report_unknown_asset(level, name, placements, context.out);
    }

    RangeCheck range(context.out);
    for (const Json& entry : metadata.assets.entries()) {
        const auto found = by_asset.find(entry.key());
        const bool is_placed = found != by_asset.end();
        std::optional<AssembledAsset> asset = assets.load(entry, is_placed);
        if (!asset) continue;

        apply_marks(metadata, entry, *asset);

        // Even when nothing places it, since a game may ask for it by name.
        assembly.assets.push_back(*std::move(asset));
        if (is_placed) place_last_asset(level, entry, found->second, range, assembled, context.out);
    }
}

} // namespace levelcook
