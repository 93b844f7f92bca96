// Ear clipping, after Meisters, "Polygons Have Ears", 1975.

#include "validator/import/triangulate.hpp"

#include "runtime-loader/format/geometry.hpp"

namespace levelcook {
namespace {

using namespace levelpack;

class EarClipper {
public:
    explicit EarClipper(std::span<const Vec3> corners) {
        const std::size_t count = corners.size();
        const auto relative = [&](std::size_t i) {
            return corners[i % count].as<double>() - corners[0].as<double>();
        };
        Vec3d normal;
        for (std::size_t i = 1; i + 1 < count; ++i)
            normal += cross(relative(i), relative(i + 1));
        const Vec3d size = absolute(normal);
        const std::size_t axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3d p = relative(i);
            ring_.push_back({p[(axis + 1) % 3],
                             normal[axis] < 0 ? -p[(axis + 2) % 3] : p[(axis + 2) % 3],
                             static_cast<std::uint32_t>((i + count - 1) % count),
                             static_cast<std::uint32_t>((i + 1) % count)});
            // An OBJ has six decimals, and a float seven digits: corners on one line are that far
            // off it.
            rounding_ = std::max(rounding_, 2e-6 + 2e-7 * largest(absolute(corners[i])));
        }
        for (std::uint32_t i = 0; i < count; ++i)
            if (!is_left(ring_[ring_[i].previous], ring_[ring_[i].next], ring_[i], -1, rounding_))
                blockers_.push_back(i);
        std::ranges::sort(blockers_, {}, [&](std::uint32_t i) { return ring_[i].x; });
    }

    void clip(std::vector<std::uint32_t>& triangles) {
        std::uint32_t at = 1;
        // A polygon that crosses itself may have no ears. Standards then fall, so that the work
        // stays bounded.
        int fruitless_laps = 0;
        for (std::size_t left = ring_.size(), misses = 0; left > 2;) {
            Corner& ear = ring_[at];
            if (left > 3 && fruitless_laps < 2 &&
                !is_ear(ear, fruitless_laps == 0 ? rounding_ : 0)) {
                at = ear.next;
                if (++misses >= left) {
                    ++fruitless_laps;
                    misses = 0;
                }
                continue;
            }
            triangles.insert(triangles.end(), {ear.previous, at, ear.next});
            ring_[ear.previous].next = ear.next;
            ring_[ear.next].previous = ear.previous;
            ear.clipped = true;
            at = ring_[ear.next]
                     .next; // skipping one keeps the triangles from fanning out of one corner
            --left;
            misses = 0;
        }
    }

private:
    struct Corner {
        double x, y;
        std::uint32_t previous, next;
        bool clipped = false;
    };

    // Whether `p` is more than `margin` to the left (side 1) or right (side -1) of the line from a
    // to b.
    static bool is_left(const Corner& a, const Corner& b, const Corner& p, double side,
                        double margin) {
        const double dx = b.x - a.x, dy = b.y - a.y;
        return side * (dx * (p.y - a.y) - dy * (p.x - a.x)) >
               margin * (std::abs(dx) + std::abs(dy));
    }

    [[nodiscard]] bool is_ear(const Corner& b, double margin) const {
        const Corner &a = ring_[b.previous], &c = ring_[b.next];
        if (!is_left(a, c, b, -1, margin)) return false;
        const auto [low, high] = std::minmax({a.x, b.x, c.x});
        auto next = std::ranges::lower_bound(blockers_, low - margin, {},
                                             [&](std::uint32_t i) { return ring_[i].x; });
        for (; next != blockers_.end() && ring_[*next].x <= high + margin; ++next) {
            const Corner& p = ring_[*next];
            const auto is_at = [&](const Corner& q) {
                return p.x == q.x && p.y == q.y;
            }; // as where a hole is bridged
            if (p.clipped || is_at(a) || is_at(b) || is_at(c)) continue;
            if (!is_left(a, b, p, -1, 0) && !is_left(b, c, p, -1, 0) &&
                !is_left(c, a, p, -1, margin))
                return false;
        }
        return true;
    }

    std::vector<Corner> ring_;
    std::vector<std::uint32_t> blockers_; // only a corner that is not convex can lie in an ear
    double rounding_ = 0;
};

// Both halves face one way, and neither is a sliver beside the other.
bool splits_from_first(std::span<const Vec3> quad) {
    const Vec3d a = quad[0].as<double>(), diagonal = quad[2].as<double>() - a;
    const Vec3d first = cross(quad[1].as<double>() - a, diagonal),
                second = cross(diagonal, quad[3].as<double>() - a);
    return dot(first, second) > 1e-4 * (dot(first, first) + dot(second, second));
}

} // namespace

void triangulate(std::span<const Vec3> corners, std::vector<std::uint32_t>& triangles) {
    if (corners.size() == 3)
        triangles.insert(triangles.end(), {0, 1, 2});
    else if (corners.size() == 4 && splits_from_first(corners))
        triangles.insert(triangles.end(), {0, 1, 2, 0, 2, 3});
    else if (corners.size() > 3)
        EarClipper(corners).clip(triangles);
}

} // namespace levelcook
