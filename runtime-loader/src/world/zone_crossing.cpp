#include "runtime-loader/src/world/zone_crossing.hpp"

#include "runtime-loader/src/collision/distance.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace levelpack::detail {
namespace {

/// Metres. What is this close to a zone is in it, so that its boundary is inside.
constexpr double kTouching = 1e-6;
/// As for a sweep: at a tangent, each step only halves the way that is left.
constexpr int kMostSteps = 48;

/// How far a capsule is from a zone, or less, and in which direction.
struct Gap {
    double metres = 0;
    Vec3d outward{};
};

class ZoneGaps {
public:
    ZoneGaps(Zone::Shape shape, const Matrix& transform, const Capsule& capsule)
        : shape_(shape), to_world_(transform), to_zone_(inverse(transform)), capsule_(capsule) {}

    /// The share of `motion` after which the capsule, moved by `offset` first, touches the zone.
    /// Both are convex, so the gap never closes faster than it does now.
    [[nodiscard]] std::optional<double> first_touch(Vec3d offset, Vec3d motion) const {
        double share = 0;
        for (int step = 0; step < kMostSteps; ++step) {
            const Gap gap = gap_at(offset + motion * share);
            if (gap.metres <= kTouching) break;

            const double closing = -dot(gap.outward, motion);
            share += gap.metres / closing;
            const bool is_within_move = closing > 0 && share <= 1;
            if (!is_within_move) return std::nullopt;
        }
        return share;
    }

private:
    [[nodiscard]] Gap gap_at(Vec3d offset) const {
        const Vec3d a = capsule_.a.as<double>() + offset;
        const Vec3d b = capsule_.b.as<double>() + offset;
        Gap gap = shape_ == Zone::Shape::box ? from_box(a, b) : from_sphere(a, b);
        gap.metres -= capsule_.radius;
        return gap;
    }

    /// It may be sheared, so each face is asked.
    [[nodiscard]] Gap from_box(Vec3d a, Vec3d b) const {
        if (largest(absolute(to_zone_.point(a))) <= 1) return {};

        ClosestPair nearest{{}, {}, INFINITY};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            for (const double side : {-1.0, 1.0}) {
                const auto corner = [&](double u, double v) {
                    Vec3d local;
                    local[axis] = side;
                    local[(axis + 1) % 3] = u;
                    local[(axis + 2) % 3] = v;
                    return to_world_.point(local);
                };
                for (const Vec3d third : {corner(1, -1), corner(-1, 1)}) {
                    const ClosestPair pair =
                        closest_pair(a, b, {corner(-1, -1), corner(1, 1), third});
                    if (pair.distance < nearest.distance) nearest = pair;
                }
            }
        }
        return {nearest.distance, normalized(nearest.on_segment - nearest.on_triangle)};
    }

    /// Exact for a true sphere. A stretched one is measured from a plane that touches it.
    [[nodiscard]] Gap from_sphere(Vec3d a, Vec3d b) const {
        const Vec3d local_b = to_zone_.point(b);
        const Vec3d nearest = closest_on_triangle({to_zone_.point(a), local_b, local_b}, {});
        if (length(nearest) <= 1) return {};

        const Vec3d on_sphere = normalized(nearest);
        const Vec3d outward = normalized(Vec3d{
            dot(to_zone_.x, on_sphere), dot(to_zone_.y, on_sphere), dot(to_zone_.z, on_sphere)});
        const Vec3d surface = to_world_.point(on_sphere);
        return {std::min(dot(a - surface, outward), dot(b - surface, outward)), outward};
    }

    Zone::Shape shape_;
    Matrix to_world_;
    Matrix to_zone_;
    Capsule capsule_;
};

} // namespace

std::optional<Crossing> cross_zone(Zone::Shape shape, const Matrix& transform, const Capsule& end,
                                   Vec3d motion) {
    // Most zones are nowhere near.
    const Vec3d middle = (end.a + end.b).as<double>() * 0.5 - motion * 0.5;
    const Vec3d reach = (absolute(end.b - end.a).as<double>() + absolute(motion)) * 0.5 +
                        splat(end.radius + kTouching) + transformed_extents(transform, splat(1.0));
    const bool is_near = largest(absolute(middle - transform.origin) - reach) <= 0;
    if (!is_near || !is_finite(inverse(transform))) return std::nullopt;

    const ZoneGaps gaps(shape, transform, end);
    const std::optional<double> from_end = gaps.first_touch({}, -motion);
    if (!from_end) return std::nullopt;

    const double last = 1 - *from_end;
    return Crossing{std::min(gaps.first_touch(-motion, motion).value_or(last), last), last};
}

} // namespace levelpack::detail
