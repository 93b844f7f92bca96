// Floors that are not what they seem: cracked, or drawn without collision.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/parallel.hpp"
#include "validator/base/weld.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/playtest/findings.hpp"
#include "validator/playtest/open_ground.hpp"
#include "validator/playtest/play_frame.hpp"
#include "validator/playtest/reach.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

bool is_floor(const Survey& survey, const Triangle& triangle) {
    return normalized(area_normal(triangle)).z >= std::cos(survey.body().slope * kRadiansPerDegree);
}

// Whether the body gets to within `distance` of the point, on its level and with no wall between.
bool is_approached(const Survey& survey, Vec3 point, float distance) {
    const float rise = survey.body().step + survey.body().radius;
    const Vec3 knee = kUp * (survey.body().step + 0.05F);
    const Bounds near{point - Vec3{distance, distance, rise},
                      point + Vec3{distance, distance, rise}};
    return survey.reach.find(near, [&](Vec3 feet) {
        return length(flat(feet - point)) <= distance &&
               survey.frame.is_clear(flat(feet) + kUp * point.z + knee, point + knee);
    }) != Reach::kNowhere;
}

// The middle of a crack that begins at this edge of a floor. The ray is the game's, which reaches 2
// m down.
std::optional<Vec3> crack_beside(const Survey& survey, Vec3 edge, Vec3 outward) {
    const PlayFrame& frame = survey.frame;
    const float lift = std::max(survey.body().step, 0.1F),
                first = 1e-3F + 1e-6F * largest(absolute(edge));
    const auto has_ground = [&](float offset) {
        return frame.cast(edge + outward * offset + kUp * lift, -kUp, lift + 2).has_value();
    };
    if (has_ground(first)) return std::nullopt;
    for (int i = 1; i <= 16; ++i) {
        const float width = survey.body().radius * static_cast<float>(i) / 8;
        if (!has_ground(width)) continue;
        const bool open_above = frame.is_clear(edge - outward * first + kUp * lift,
                                               edge + outward * width + kUp * lift);
        return open_above ? std::optional(edge + outward * (i == 1 ? first : width / 2))
                          : std::nullopt;
    }
    return std::nullopt;
}

std::vector<Vec3> cracks_in(const Survey& survey, Cell tile) {
    const Bounds box = bounds_of_tile(survey.frame, tile, 0);
    const auto triangles =
        survey.frame.collision.triangles_in(survey.frame.convert(box), survey.frame.mask);
    Welder welder(3 * triangles.size());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const auto& each : triangles) {
        Triangle t = survey.frame.convert(each.corners);
        if (area_normal(t).z < 0) std::swap(t[1], t[2]); // both sides are solid
        if (!is_floor(survey, t)) continue;
        const auto number = [&](std::size_t i) {
            return welder.add(std::bit_cast<Welder::Key>(t[i % 3]));
        };
        for (std::size_t i = 0; i < 3; ++i)
            edges.emplace_back(number(i), number(i + 1));
    }
    std::ranges::sort(edges);
    std::vector<Vec3> found;
    for (const auto& [from, to] : edges) {
        if (std::ranges::binary_search(edges, std::pair(to, from))) continue; // the floor goes on
        const auto a = std::bit_cast<Vec3>(welder.keys()[from]),
                   b = std::bit_cast<Vec3>(welder.keys()[to]);
        const Vec3 outward = normalized(cross(b - a, kUp));
        const int samples =
            1 + static_cast<int>(std::min(length(b - a) / survey.body().radius, 1e5F));
        for (int i = 0; i < samples; ++i) {
            const Vec3 point =
                a + (b - a) * ((static_cast<float>(i) + 0.5F) / static_cast<float>(samples));
            const auto crack =
                box.contains(point) ? crack_beside(survey, point, outward) : std::nullopt;
            if (crack && is_approached(survey, *crack, survey.frame.cell)) found.push_back(*crack);
        }
    }
    return found;
}

// A step away there is solid floor at about this height. A table top is no floor, with or without
// collision.
bool is_level_with_a_floor(const Survey& survey, Vec3 point) {
    const float step = survey.body().step + 0.05F;
    return std::ranges::any_of(kSides, [&](Cell side) {
        const Vec3 beside =
            point + Vec3{static_cast<float>(side.x), static_cast<float>(side.y), 0} *
                        (2 * survey.body().radius);
        return survey.frame.cast(beside + kUp * step, -kUp, 2 * step).has_value();
    });
}

struct Samples {
    std::vector<Vec3> held_up, hollow;
};

// Samples a drawn floor on a grid, and sorts the points by whether collision holds them up.
void sample_floor(const Survey& survey, const Triangle& t, float spacing, Samples& samples) {
    const PlayerBody& body = survey.body();
    Bounds box;
    for (const Vec3 corner : t)
        box.add(corner);
    const Bounds& extent = survey.reach.extent();
    if (!overlap(box, extent) || !is_floor(survey, t)) return;
    const auto index = [&](float value) {
        return static_cast<std::int32_t>(std::ceil(value / spacing - 0.37F));
    };
    const Vec3 normal = area_normal(t);
    for (std::int32_t y = index(std::max(box.min.y, extent.min.y));
         y < index(std::min(box.max.y, extent.max.y)); ++y) {
        for (std::int32_t x = index(std::max(box.min.x, extent.min.x));
             x < index(std::min(box.max.x, extent.max.x)); ++x) {
            Vec3 point{(static_cast<float>(x) + 0.37F) * spacing,
                       (static_cast<float>(y) + 0.37F) * spacing, t[0].z};
            if (cross(t[1] - t[0], point - t[0]).z < 0 || cross(t[2] - t[1], point - t[1]).z < 0 ||
                cross(t[0] - t[2], point - t[2]).z < 0)
                continue;
            point.z -= dot(point - t[0], normal) / normal.z;
            const float slack = std::max(body.step, 0.25F) + 0.05F;
            (survey.frame.cast(point + kUp * slack, -kUp, 2 * slack) ? samples.held_up
                                                                     : samples.hollow)
                .push_back(point);
        }
    }
}

// The hollow points that the body would step to: from a solid floor or, as on drawn stairs, from
// the mesh's own foot.
std::vector<Vec3> ghosts_among(const Survey& survey, Samples samples, bool may_be_stairs) {
    const PlayerBody& body = survey.body();
    const auto by_cell = [&](Vec3 point) { return survey.frame.cell_of(point); };
    if (!samples.hollow.empty()) std::ranges::stable_sort(samples.held_up, {}, by_cell);
    const auto follows_its_foot = [&](Vec3 point) {
        for (const Cell side : kSides)
            for (const Vec3 foot :
                 std::ranges::equal_range(samples.held_up, by_cell(point) + side, {}, by_cell))
                if (std::abs(foot.z - point.z) <= body.step &&
                    is_approached(survey, foot, body.radius))
                    return true;
        return false;
    };
    std::erase_if(samples.hollow, [&](Vec3 point) {
        const bool stepped_to =
            (may_be_stairs && follows_its_foot(point)) ||
            (is_level_with_a_floor(survey, point) && is_approached(survey, point, 2 * body.radius));
        return !stepped_to || !survey.walker.fits(point + kUp * 0.05F) ||
               survey.is_accepted(Code::play_ghost_floor, point);
    });
    samples.hollow.shrink_to_fit();
    return std::move(samples.hollow);
}

} // namespace

void find_cracks(const Survey& survey) {
    const std::vector<Cell> tiles = survey.reach.tiles();
    std::vector<std::vector<Vec3>> by_tile(tiles.size());
    parallel_for(tiles.size(), survey.threads,
                 [&](std::size_t i) { by_tile[i] = cracks_in(survey, tiles[i]); });
    std::vector<Vec3> points;
    for (const auto& found : by_tile)
        points.insert(points.end(), found.begin(), found.end());
    // Where the corners of a gap narrow to a crack, the gap has been reported.
    std::vector<Vec3> falls;
    for (const Reach::Fall& fall : survey.reach.falls())
        if (fall.drop > 2) falls.push_back(fall.top);
    std::ranges::sort(falls, {}, &Vec3::x);
    const float reach = 4 * survey.body().radius;
    std::erase_if(points, [&](Vec3 point) {
        for (auto fall = std::ranges::lower_bound(falls, point.x - reach, {}, &Vec3::x);
             fall != falls.end() && fall->x < point.x + reach; ++fall)
            if (length(*fall - point) < reach) return true;
        return survey.is_accepted(Code::play_crack, point);
    });
    for (const auto& crack : cluster(points, 2 * survey.body().radius))
        survey.report(Code::play_crack, most_central(crack),
                      "the floor has a crack, too narrow to fall through, that a single ground ray "
                      "would miss",
                      "make the colliders meet or overlap");
}

void find_ghost_floors(const Survey& survey) {
    struct Drawn {
        const Part* part;
        Matrix transform;
        int node;
    };
    std::vector<Drawn> drawn;
    drawn.reserve(survey.assembly.parts.size());
    for (const Part& part : survey.assembly.parts)
        drawn.push_back({&part, part.transform, part.node});
    for (const AssembledInstance& instance : survey.assembly.instances)
        for (const Part& part : survey.assembly.assets[instance.asset].parts)
            if (instance.drawn)
                drawn.push_back({&part, instance.transform * part.transform, instance.node});

    const float spacing = survey.frame.cell;
    std::vector<std::vector<Vec3>> found(drawn.size());
    parallel_for(drawn.size(), survey.threads, [&](std::size_t i) {
        Samples samples;
        const Transform transform = drawn[i].transform.as<float>();
        const std::size_t second = transform.determinant() < 0 ? 2 : 1;
        for (const Primitive& primitive : drawn[i].part->geometry().primitives) {
            const auto corner = [&](std::size_t at) {
                return transform.point(primitive.positions[primitive.indices[at]]);
            };
            for (std::size_t at = 0; at < primitive.indices.size(); at += 3)
                sample_floor(survey,
                             survey.frame.convert(Triangle{corner(at), corner(at + second),
                                                           corner(at + 3 - second)}),
                             spacing, samples);
        }
        // A level's props are rocks and bushes, whose sides nobody takes for stairs.
        found[i] = ghosts_among(survey, std::move(samples),
                                i < survey.assembly.parts.size() ||
                                    survey.assembly.kind == PackKind::scene);
    });
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        const int node = drawn[i].node;
        for (const auto& patch : cluster(found[i], 4 * survey.body().radius))
            if (patch.size() >= 3) // fewer is a trim or a sill
                survey.report(
                    Code::play_ghost_floor, most_central(patch),
                    fmt::format(
                        "{} is drawn as a floor but has no collision under it",
                        node < 0 ||
                                survey.assembly.nodes[static_cast<std::size_t>(node)].name.empty()
                            ? "a mesh"
                            : quote(survey.assembly.nodes[static_cast<std::size_t>(node)].name)),
                    "give it a collider, or keep the player away from it", node);
    }
}

} // namespace levelcook
