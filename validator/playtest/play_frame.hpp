#pragma once

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace levelcook {

struct Cell {
    std::int32_t x = 0, y = 0;

    friend auto operator<=>(const Cell&, const Cell&) = default;
    friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    struct Hash {
        std::size_t operator()(Cell c) const {
            return static_cast<std::size_t>(c.x) * 0x9E3779B1U + static_cast<std::size_t>(c.y);
        }
    };
};

/// In Recast's order of directions.
inline constexpr std::array<Cell, 4> kSides{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

/// A pack's collision seen from above: x and y level and z up, whichever axis the pack has up, on a
/// grid of cells.
class PlayFrame {
public:
    PlayFrame(const levelpack::Pack& pack, float cell_size)
        : collision(pack.collision()), mask(pack.player().mask), cell(cell_size),
          swaps_(pack.up_axis() == levelpack::UpAxis::y) {
        bounds = convert(collision.bounds());
    }

    levelpack::Collision collision; ///< In the pack's own coordinates.
    std::uint32_t mask;             ///< Of what stops the player.
    float cell;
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
    [[nodiscard]] std::optional<levelpack::RayHit>
    cast(levelpack::Vec3 from, levelpack::Vec3 direction, float distance) const {
        auto hit = collision.cast_ray({convert(from), convert(direction), distance, mask});
        if (hit) {
            hit->point = convert(hit->point);
            hit->normal = convert(hit->normal);
        }
        return hit;
    }
    [[nodiscard]] bool is_clear(levelpack::Vec3 from, levelpack::Vec3 to) const {
        return !collision.any_hit({convert(from), convert(to - from), length(to - from), mask});
    }

private:
    bool swaps_;
};

inline constexpr levelpack::Vec3 kUp{0, 0, 1};
inline levelpack::Vec3 flat(levelpack::Vec3 v) { return {v.x, v.y, 0}; }

} // namespace levelcook
