// Cracks too narrow to fall through, in which a game's single ground ray would find no floor.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/parallel.hpp"
#include "validator/base/weld.hpp"
#include "validator/playtest/findings/clusters.hpp"
#include "validator/playtest/findings/findings.hpp"
#include "validator/playtest/stage/box_index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres down. It is the games' own ground ray.
constexpr float kGroundRay = 2;
/// Metres above the floor, at least, from which the rays start.
constexpr float kLeastLift = 0.1F;
/// Metres: the narrowest crack near the origin. It widens with the rounding of a float.
constexpr float kNarrowest = 1e-3F;
constexpr float kWideningByRounding = 1e-6F;
/// Rays across the body's width, to find the other side.
constexpr int kRaysAcross = 16;
/// In radii. Where the corners of a gap narrow to a crack, the gap has been reported.
constexpr float kNearAFall = 4;

using Edge = std::pair<Vec3, Vec3>;

/// The middle of a crack that begins at this edge of a floor.
std::optional<Vec3> crack_beside(const Survey& survey, Vec3 edge, Vec3 outward) {
    const PlayFrame& frame = survey.frame;
    const Vec3 lift = kUp * std::max(survey.stage.body.step, kLeastLift);
    const float first = kNarrowest + kWideningByRounding * largest(absolute(edge));
    const auto has_ground = [&](float offset) {
        const Vec3 above = edge + outward * offset + lift;
        return !frame.is_clear(above, above - lift - kUp * kGroundRay);
    };
    if (has_ground(first)) return std::nullopt;

    const float body_width = 2 * survey.stage.body.radius;
    if (!survey.is_approached(edge, body_width)) return std::nullopt;
    for (int ray = 1; ray <= kRaysAcross; ++ray) {
        const float width = body_width * static_cast<float>(ray) / kRaysAcross;
        if (!has_ground(width)) continue;
        if (!frame.is_clear(edge - outward * first + lift, edge + outward * width + lift)) break;
        return edge + outward * (ray == 1 ? first : width / 2);
    }
    return std::nullopt;
}

/// The edges of floors that no other floor shares, with the floor on their left.
std::vector<Edge> loose_edges_in(const Survey& survey, const Bounds& box) {
    const PlayFrame& frame = survey.frame;
    const auto triangles = frame.collision.triangles_in(frame.convert(box), frame.mask);
    Welder welder(3 * triangles.size());
    std::vector<NumberPair> edges;
    for (const Collision::ObjectTriangle& each : triangles) {
        Triangle corners = frame.convert(each.corners);
        if (area_normal(corners).z < 0) std::swap(corners[1], corners[2]); // both sides are solid
        if (!survey.stage.is_floor(corners)) continue;

        const auto number = [&](std::size_t i) {
            return welder.add(std::bit_cast<Welder::Key>(corners[i % 3]));
        };
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = number(i);
            edges.emplace_back(from, number(i + 1));
        }
    }
    std::ranges::sort(edges);

    std::vector<Edge> loose;
    for (const auto& [from, to] : edges)
        if (!std::ranges::binary_search(edges, NumberPair(to, from)))
            loose.emplace_back(std::bit_cast<Vec3>(welder.keys()[from]),
                               std::bit_cast<Vec3>(welder.keys()[to]));
    return loose;
}

std::vector<Vec3> cracks_in(const Survey& survey, const Atlas::Sheet& sheet) {
    std::vector<Vec3> found;
    if (sheet.reached.empty()) return found;

    const PlayerBody& body = survey.stage.body;
    const Bounds box = grown(sheet.reached, body.radius + body.step);
    for (const auto& [a, b] : loose_edges_in(survey, box)) {
        // Only the part of a long edge that is beside the box.
        const float metres = length(b - a);
        const float middle = dot(box.center() - a, b - a) / metres;
        const float half = length(box.size()) / 2;
        const float samples = 1 + std::floor(metres / body.radius);
        const auto sample_at = [&](float distance) {
            return static_cast<std::int64_t>(std::clamp(distance / metres, 0.0F, 1.0F) * samples);
        };

        const Vec3 outward = normalized(cross(b - a, kUp));
        for (std::int64_t i = sample_at(middle - half); i < sample_at(middle + half); ++i) {
            const Vec3 point = a + (b - a) * ((static_cast<float>(i) + 0.5F) / samples);
            const std::optional<Vec3> crack =
                box.contains(point) ? crack_beside(survey, point, outward) : std::nullopt;
            if (crack && survey.is_approached(*crack, survey.frame.cell)) found.push_back(*crack);
        }
    }
    return found;
}

} // namespace

void find_cracks(Survey& survey) {
    const auto& sheets = survey.atlas.sheets();
    std::vector<std::vector<Vec3>> by_sheet(sheets.size());
    parallel_for(sheets.size(), survey.threads,
                 [&](std::size_t i) { by_sheet[i] = cracks_in(survey, sheets[i]); });
    std::vector<Vec3> points;
    for (const std::vector<Vec3>& found : by_sheet)
        points.insert(points.end(), found.begin(), found.end());
    if (points.empty()) return;

    const float radius = survey.stage.body.radius;
    BoxIndex falls;
    for (const Step& step : survey.graph.steps)
        if (step.kind == Step::Kind::drop && step.start.z - step.end.z > kGroundRay)
            falls.add({step.aim, step.aim});
    std::erase_if(points, [&](Vec3 point) {
        return !falls.overlapping(grown({point, point}, kNearAFall * radius)).empty() ||
               survey.is_accepted(Code::play_crack, point);
    });

    for (const std::vector<Vec3>& crack : patches_of(points, 2 * radius))
        survey.report({.code = Code::play_crack,
                       .position = crack[most_central(crack)],
                       .message = "the floor has a crack, too narrow to fall through, that a "
                                  "single ground ray would miss",
                       .help = "make the colliders meet or overlap"});
}

} // namespace levelcook
