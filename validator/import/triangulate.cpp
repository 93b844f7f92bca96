// Ear clipping, after Meisters, "Polygons Have Ears", 1975.

#include "validator/import/triangulate.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>

namespace levelcook {

using namespace levelpack;

namespace {

// How far off their line rounding can leave corners that were meant to be on it.
constexpr double kDecimalRounding = 2e-6; // model units: an OBJ has six decimals
constexpr double kFloatRounding = 2e-7;   // share of a coordinate: a float has seven digits

// A half of a quad with less than about this share of the other's area is a sliver.
constexpr double kSliverShare = 1e-4;

/// A corner of the polygon, laid flat so that the polygon runs anticlockwise.
struct RingCorner {
    double x = 0;
    double y = 0;
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
    bool clipped = false;
};

/// Whether `point` is more than `margin` to the right of the line from `from` to `to`.
bool is_right_of(const RingCorner& from, const RingCorner& to, const RingCorner& point,
                 double margin) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double leftward = dx * (point.y - from.y) - dy * (point.x - from.x);
    return -leftward > margin * (std::abs(dx) + std::abs(dy));
}

bool coincide(const RingCorner& a, const RingCorner& b) { return a.x == b.x && a.y == b.y; }

std::size_t dominant_axis(Vec3d direction) {
    const Vec3d size = absolute(direction);
    if (size.x > size.y && size.x > size.z) return 0;
    return size.y > size.z ? 1 : 2;
}

/// Projects the polygon along the axis that it most nearly faces.
std::vector<RingCorner> flat_ring(std::span<const Vec3> corners) {
    const std::size_t count = corners.size();
    const Vec3d origin = corners[0].as<double>();

    Vec3d normal;
    for (std::size_t i = 1; i + 1 < count; ++i)
        normal += cross(corners[i].as<double>() - origin, corners[i + 1].as<double>() - origin);
    const std::size_t axis = dominant_axis(normal);
    const bool faces_backward = normal[axis] < 0;

    std::vector<RingCorner> ring;
    ring.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3d offset = corners[i].as<double>() - origin;
        const double across = offset[(axis + 1) % 3];
        const double along = offset[(axis + 2) % 3];
        ring.push_back({
            .x = across,
            .y = faces_backward ? -along : along,
            .previous = static_cast<std::uint32_t>((i + count - 1) % count),
            .next = static_cast<std::uint32_t>((i + 1) % count),
        });
    }
    return ring;
}

double rounding_error_of(std::span<const Vec3> corners) {
    double error = 0;
    for (const Vec3 corner : corners)
        error = std::max(error, kDecimalRounding + kFloatRounding * largest(absolute(corner)));
    return error;
}

class EarClipper {
public:
    explicit EarClipper(std::span<const Vec3> corners)
        : ring_(flat_ring(corners)), rounding_(rounding_error_of(corners)) {
        assert(corners.size() > 3);
        for (std::uint32_t index = 0; index < ring_.size(); ++index) {
            if (!is_convex(ring_[index], rounding_)) blockers_.push_back(index);
        }
        std::ranges::stable_sort(blockers_, {},
                                 [&](std::uint32_t index) { return ring_[index].x; });
    }

    void clip(std::vector<std::uint32_t>& triangles) {
        std::uint32_t current = 1;
        std::size_t remaining = ring_.size();
        std::size_t misses = 0;
        while (remaining > 2) {
            RingCorner& corner = ring_[current];
            if (remaining == 3 || may_clip(corner)) {
                triangles.insert(triangles.end(), {corner.previous, current, corner.next});
                unlink(corner);
                --remaining;
                misses = 0;
                // Skipping a corner keeps the triangles from fanning out of one.
                current = ring_[corner.next].next;
                continue;
            }

            current = corner.next;
            ++misses;
            if (misses >= remaining) {
                lower_standard();
                misses = 0;
            }
        }
    }

private:
    /// What may be clipped. A polygon that crosses itself may have no ears, so each lap that finds
    /// none lowers the standard, and the work stays bounded.
    enum class Standard : std::uint8_t { clear_ear, any_ear, any_corner };

    void lower_standard() {
        standard_ = standard_ == Standard::clear_ear ? Standard::any_ear : Standard::any_corner;
    }

    [[nodiscard]] bool may_clip(const RingCorner& corner) const {
        if (standard_ == Standard::any_corner) return true;
        return is_ear(corner, standard_ == Standard::clear_ear ? rounding_ : 0);
    }

    void unlink(RingCorner& corner) {
        assert(!corner.clipped);
        ring_[corner.previous].next = corner.next;
        ring_[corner.next].previous = corner.previous;
        corner.clipped = true;
    }

    [[nodiscard]] bool is_convex(const RingCorner& corner, double margin) const {
        return is_right_of(ring_[corner.previous], ring_[corner.next], corner, margin);
    }

    [[nodiscard]] bool is_ear(const RingCorner& tip, double margin) const {
        if (!is_convex(tip, margin)) return false;

        const RingCorner& before = ring_[tip.previous];
        const RingCorner& after = ring_[tip.next];
        const auto [low, high] = std::minmax({before.x, tip.x, after.x});
        const auto x_of = [&](std::uint32_t index) { return ring_[index].x; };

        auto blocker = std::ranges::lower_bound(blockers_, low - margin, {}, x_of);
        for (; blocker != blockers_.end() && x_of(*blocker) <= high + margin; ++blocker) {
            const RingCorner& point = ring_[*blocker];
            if (point.clipped) continue;
            // Corners coincide where a hole is bridged to the outline.
            if (coincide(point, before) || coincide(point, tip) || coincide(point, after)) continue;

            const bool is_outside = is_right_of(before, tip, point, 0) ||
                                    is_right_of(tip, after, point, 0) ||
                                    is_right_of(after, before, point, margin);
            if (!is_outside) return false;
        }
        return true;
    }

    std::vector<RingCorner> ring_;
    double rounding_;
    /// The corners that are not convex, sorted by x. Only those can lie in an ear.
    std::vector<std::uint32_t> blockers_;
    Standard standard_ = Standard::clear_ear;
};

/// Whether both halves face one way, and neither is a sliver beside the other.
bool splits_from_first_corner(std::span<const Vec3> quad) {
    assert(quad.size() == 4);
    const Vec3d origin = quad[0].as<double>();
    const Vec3d diagonal = quad[2].as<double>() - origin;
    const Vec3d first = cross(quad[1].as<double>() - origin, diagonal);
    const Vec3d second = cross(diagonal, quad[3].as<double>() - origin);
    return dot(first, second) > kSliverShare * (dot(first, first) + dot(second, second));
}

} // namespace

void triangulate(std::span<const Vec3> corners, std::vector<std::uint32_t>& triangles) {
    if (corners.size() == 3)
        triangles.insert(triangles.end(), {0, 1, 2});
    else if (corners.size() == 4 && splits_from_first_corner(corners))
        triangles.insert(triangles.end(), {0, 1, 2, 0, 2, 3});
    else if (corners.size() > 3)
        EarClipper(corners).clip(triangles);
}

} // namespace levelcook
