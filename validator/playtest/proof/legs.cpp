#include "validator/playtest/proof/legs.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr float kTolerance = 0.02F; // metres

float distance_to_segment(Vec3 point, Vec3 a, Vec3 b) {
    const Vec3 way = b - a;
    const float squared = dot(way, way);
    const float share = squared > 0 ? std::clamp(dot(point - a, way) / squared, 0.0F, 1.0F) : 0;
    return length(point - a - way * share);
}

bool is_continuous(Leg::Kind kind) {
    using enum Leg::Kind;
    return kind == walk || kind == crouch || kind == climb || kind == swim || kind == ride;
}

} // namespace

// By Douglas and Peucker's method.
std::vector<Vec3> simplified(std::span<const Vec3> points) {
    if (points.size() <= 2) return {points.begin(), points.end()};

    std::vector<Vec3> kept{points.front()};
    std::size_t first = 0;
    for (std::vector<std::size_t> ends{points.size() - 1}; !ends.empty();) {
        std::size_t farthest = first;
        float most = kTolerance;
        for (std::size_t i = first + 1; i < ends.back(); ++i) {
            const float distance =
                distance_to_segment(points[i], points[first], points[ends.back()]);
            if (distance <= most) continue;
            most = distance;
            farthest = i;
        }

        if (farthest != first) {
            ends.push_back(farthest);
        } else {
            first = ends.back();
            ends.pop_back();
            kept.push_back(points[first]);
        }
    }
    return kept;
}

std::vector<Leg> joined_legs(std::span<const Leg> pieces) {
    std::vector<Leg> legs;
    for (const Leg& piece : pieces) {
        const auto is_at_its_start = [&](Vec3 point) {
            return length(point - piece.points.front()) <= kTolerance;
        };
        const bool is_idle =
            is_continuous(piece.kind) && std::ranges::all_of(piece.points, is_at_its_start);
        const bool goes_on = !legs.empty() && is_continuous(piece.kind) &&
                             legs.back().kind == piece.kind && legs.back().object == piece.object;
        if (goes_on || (is_idle && !legs.empty())) {
            std::vector<Vec3>& points = legs.back().points;
            points.insert(points.end(), piece.points.begin() + 1, piece.points.end());
        } else {
            legs.push_back(piece);
        }
    }
    for (Leg& leg : legs)
        leg.points = simplified(leg.points);
    return legs;
}

} // namespace levelcook
