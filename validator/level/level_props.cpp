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
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_nodes.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/range_check.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/roles.hpp"

#include <fmt/core.h>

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

void add_listed_instances(const LevelMetadata& metadata, PlacementsByAsset& by_asset) {
    const std::span<const Json> entries = metadata.root["instances"].items();
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Json& entry = entries[index];
        const Json& asset = entry["asset"];
        const std::optional<Vec3d> position = entry["position"].vector();
        if (!position || !asset.is_string()) continue; // the schema has said so

        std::vector<Placement>& placements =
            by_asset[std::string(metadata.assets.spelling_of(asset.string()))];
        placements.push_back({.name = fmt::format("instances[{}]", index),
                              .transform = translation(*position) * heading_of(entry),
                              .listed = &entry});
    }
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
    const std::size_t others = placements.size() - 1;
    const std::string need = others > 0 ? fmt::format("and {} more need", others) : "needs";
    const std::string entry = fmt::format(R"("{0}": {{"path": "assets/models/{0}.glb"}})", asset);

    out.add(Code::instance_unknown_asset, location_of(level, first),
            fmt::format("{} {} an entry {} in \"assets\"", quote(first.name), need, quote(asset)),
            out.suggest(asset, level.metadata.assets.names(),
                        fmt::format("add {} to \"assets\" in level_metadata.json", entry)));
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
                      std::span<const Placement> placements, RangeCheck& range, Assembly& assembly,
                      Diagnostics& out) {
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

        const auto where = [&] { return location_of(level, placement).about(placement.name); };
        if (range.check(instance.transform, asset.bounds, where))
            assembly.instances.push_back(std::move(instance));
    }
    if (!scaled_in_vain.empty()) report_ignored_scales(level, asset.name, scaled_in_vain, out);
}

} // namespace

void add_props(const ReadContext& context, const LevelSource& level, LevelAssets& assets,
               AssembledLevel& assembled) {
    const LevelMetadata& metadata = level.metadata;
    Assembly& assembly = assembled.assembly;

    PlacementsByAsset by_asset;
    add_placeholders(level, assembly, by_asset);
    add_listed_instances(metadata, by_asset);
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

        // Even when nothing places it, since a game may ask for it by name.
        assembly.assets.push_back(*std::move(asset));
        if (is_placed) place_last_asset(level, entry, found->second, range, assembly, context.out);
    }
}

} // namespace levelcook
