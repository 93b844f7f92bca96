#pragma once

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

namespace levelcook {

struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend auto operator<=>(const Cell&, const Cell&) = default;
    friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
};

/// In Recast's order of directions.
inline constexpr std::array<Cell, 4> kSides{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

inline constexpr levelpack::Vec3 kUp{0, 0, 1};

inline levelpack::Vec3 flat(levelpack::Vec3 v) { return {v.x, v.y, 0}; }
inline levelpack::Vec3 at_height(levelpack::Vec3 v, float z) { return {v.x, v.y, z}; }
inline float flat_distance(levelpack::Vec3 a, levelpack::Vec3 b) { return length(flat(a - b)); }
inline levelpack::Vec3 direction_of(Cell side) {
    return {static_cast<float>(side.x), static_cast<float>(side.y), 0};
}

/// Collision seen from above: x and y level and z up, whichever axis the pack has up, on a grid of
/// cells.
class PlayFrame {
public:
    PlayFrame(const levelpack::Pack& pack, float cell_size)
        : collision(pack.collision()), mask(pack.player().mask), cell(cell_size),
          swaps_(pack.up_axis() == levelpack::UpAxis::y) {
        bounds = convert(collision.bounds());
    }

    levelpack::Collision collision; ///< In the pack's own coordinates.
    std::uint32_t mask;             ///< Of what stops the player.
    float cell;                     ///< Metres.
    levelpack::Bounds bounds;

    /// From the pack's coordinates, or back to them.
    [[nodiscard]] levelpack::Vec3 convert(levelpack::Vec3 v) const {
        return swaps_ ? levelpack::Vec3{v.x, v.z, v.y} : v;
    }
    [[nodiscard]] levelpack::Bounds convert(const levelpack::Bounds& b) const {
        return {convert(b.min), convert(b.max)};
    }
    /// Still wound outward.
    [[nodiscard]] levelpack::Triangle convert(const levelpack::Triangle& t) const {
        return {convert(t[0]), convert(t[swaps_ ? 2 : 1]), convert(t[swaps_ ? 1 : 2])};
    }

    [[nodiscard]] Cell cell_of(levelpack::Vec3 point) const {
        return {static_cast<std::int32_t>(std::floor(double{point.x} / cell)),
                static_cast<std::int32_t>(std::floor(double{point.y} / cell))};
    }
    [[nodiscard]] levelpack::Vec3 center_of(Cell c, float height) const {
        return {static_cast<float>((c.x + 0.5) * cell), static_cast<float>((c.y + 0.5) * cell),
                height};
    }

    /// Its point and normal are converted too.
    [[nodiscard]] std::optional<levelpack::RayHit> cast(levelpack::Vec3 from,
                                                        levelpack::Vec3 direction, float distance,
                                                        levelpack::Filter filter = {}) const {
        return converted(
            collision.cast_ray({convert(from), convert(direction), distance, mask}, filter));
    }
    [[nodiscard]] std::optional<levelpack::SweepHit>
    sweep(levelpack::Capsule capsule, levelpack::Vec3 motion, levelpack::Filter filter = {}) const {
        capsule = {convert(capsule.a), convert(capsule.b), capsule.radius};
        return converted(
            collision.sweep_capsule(capsule, {convert(motion), length(motion), mask}, filter));
    }
    [[nodiscard]] bool is_clear(levelpack::Vec3 from, levelpack::Vec3 to,
                                levelpack::Filter filter = {}) const {
        const levelpack::Ray ray{convert(from), convert(to - from), length(to - from), mask};
        return !collision.any_hit(ray, filter);
    }
    [[nodiscard]] bool is_empty(const levelpack::Bounds& box) const {
        std::array<levelpack::Contact, 1> any;
        const levelpack::Box shape{convert(box.center()), convert(box.size() * 0.5F)};
        return collision.overlap_box(shape, any, mask) == 0;
    }

    template <class Hit> [[nodiscard]] std::optional<Hit> converted(std::optional<Hit> hit) const {
        if (hit) {
            hit->point = convert(hit->point);
            hit->normal = convert(hit->normal);
        }
        return hit;
    }

private:
    bool swaps_;
};

} // namespace levelcook
