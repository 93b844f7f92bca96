// Signs that a prop, or the level as a whole, was exported wrongly.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/soup.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_source.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <string>

namespace levelcook {

using namespace levelpack;

namespace {

// A mix-up of metres and centimetres takes a prop of about a metre past one of these.
constexpr double kLargestProp = 80;     // metres across
constexpr double kSmallestProp = 0.025; // metres across

// A level exported in centimetres is both huge and coarse. A real terrain is only huge.
constexpr float kHugeExtent = 900;       // metres
constexpr double kCoarseTriangle = 1000; // square metres, on average

// A level on its side is tall, and its floor has become a wall. A tower is only tall.
constexpr double kSidewaysHeight = 1.5; // times its depth in Y
constexpr double kSidewaysWallArea = 2; // facing Y, as a multiple of the area facing up

/// Triangles of one collider. The areas are only for a hint, so a sample will do.
constexpr std::size_t kAreaSamples = 512;

/// Of the level's own colliders, without its props.
struct CollisionMeasures {
    Bounds bounds;
    Vec3d facing_area; ///< Square metres, as seen along each axis.
    std::size_t triangles = 0;
};

CollisionMeasures measure_collision(const Assembly& assembly) {
    CollisionMeasures measures;
    for (const AssembledCollider& collider : assembly.colliders) {
        const Soup& soup = collider.soup;
        measures.bounds.add(soup.bounds);
        measures.triangles += soup.triangles.size();

        const std::size_t stride = 1 + soup.triangles.size() / kAreaSamples;
        const double weight = static_cast<double>(stride) / 2; // a normal is twice the area long
        for (std::size_t triangle = 0; triangle < soup.triangles.size(); triangle += stride)
            measures.facing_area += absolute(area_normal(soup.corners(triangle))) * weight;
    }
    return measures;
}

bool any_prop_collides(const Assembly& assembly) {
    return std::ranges::any_of(assembly.instances, [&](const AssembledInstance& instance) {
        return !assembly.assets[instance.asset].collision.triangles.empty();
    });
}

void check_prop_sizes(const LevelMetadata& metadata, const AssembledLevel& assembled,
                      Diagnostics& out) {
    for (const AssembledAsset& asset : assembled.assembly.assets) {
        if (!assembled.placed_assets.contains(asset.name) || asset.bounds.empty()) continue;

        const Json& entry = metadata.assets[asset.name];
        const PropScale scale = scale_of(entry);
        if (scale.inherits) continue; // each placeholder may put it right

        const Vec3d size = times(asset.bounds.size().as<double>(), scale.factors);
        const double across = largest(absolute(size));
        if (across > kLargestProp || across < kSmallestProp) {
            out.add(Code::odd_scale, metadata.document->at_key(entry),
                    fmt::format("the prop {} is {} m across", quote(asset.name), rounded(across)),
                    "if its units are wrong, correct the export or set its \"scale\"");
        }
    }
}

void check_something_is_drawn(const AssembledLevel& assembled, Diagnostics& out) {
    if (!assembled.assembly.parts.empty() || !assembled.placed_assets.empty()) return;

    out.add(Code::nothing_drawn, {.file = assembled.assembly.file}, "the level has nothing to draw",
            "colliders are never drawn, so give each a visible twin");
}

void check_something_collides(const LevelMetadata& metadata, const Assembly& assembly,
                              Diagnostics& out) {
    const bool has_collision = !assembly.colliders.empty() || any_prop_collides(assembly);
    if (has_collision || !assembly.play.applies) return;

    out.add(Code::collision_none, {.file = assembly.file},
            "nothing in the level collides, so the player will fall for ever",
            fmt::format("start the names of solid objects with {}, or set collision.use_visible to "
                        "true",
                        quote(metadata.collider_prefix)));
}

void check_orientation_and_scale(const Assembly& assembly, Diagnostics& out) {
    const CollisionMeasures measures = measure_collision(assembly);
    if (measures.bounds.empty()) return;

    const Location whole{.file = assembly.file};
    const Vec3 size = measures.bounds.size();
    const std::string dimensions =
        fmt::format("{} x {} x {} m", rounded(size.x), rounded(size.y), rounded(size.z));

    // When props collide they may be the floor, and the colliders only a small part of the level.
    const bool is_all_measured = !any_prop_collides(assembly);

    const bool is_tall = size.z > kSidewaysHeight * size.y;
    const bool is_mostly_wall = measures.facing_area.y > kSidewaysWallArea * measures.facing_area.z;
    if (is_all_measured && is_tall && is_mostly_wall) {
        out.add(
            Code::level_sideways, whole,
            fmt::format("the level seems to lie on its side: it is {} and mostly wall", dimensions),
            "export glTF with Transform > +Y Up ticked, or OBJ with Up Axis set to Y");
    }

    assert(measures.triangles > 0);
    const double mean_area = sum(measures.facing_area) / static_cast<double>(measures.triangles);
    const float player_height = assembly.play.player.height;
    const bool looks_magnified = largest(size) >= kHugeExtent && mean_area > kCoarseTriangle;
    const bool looks_shrunk = is_all_measured && largest(size) < player_height;
    if (looks_magnified || looks_shrunk) {
        out.add(Code::odd_scale, whole,
                fmt::format("the level's scale looks wrong: it is {}, and the player is {} m tall",
                            dimensions, rounded(player_height)),
                "one unit is one metre; check the scene's Unit Scale and the export's Scale");
    }
}

} // namespace

void check_level_proportions(const LevelSource& level, const AssembledLevel& assembled,
                             Diagnostics& out) {
    check_prop_sizes(level.metadata, assembled, out);
    if (!level.names_known()) return;

    check_something_is_drawn(assembled, out);
    check_something_collides(level.metadata, assembled.assembly, out);
    check_orientation_and_scale(assembled.assembly, out);
}

} // namespace levelcook
