#pragma once

// A collision tree: 8-wide nodes and their leaves in one block, addressed in 32-byte units from the
// block's start. A tree holds geometry only, no masks or names, so an edit to the metadata can
// reuse it.

#include <levelpack/math.hpp>

#include <array>
#include <cstdint>

namespace levelpack::format {

inline constexpr std::size_t kUnit = 32;
/// Zero bytes after the last leaf. With them, one comparison proves that any node or leaf can be
/// read whole.
inline constexpr std::size_t kTreeTail = 256;
inline constexpr unsigned kWidth = 8;
inline constexpr unsigned kMaxTreeDepth = 64;
inline constexpr unsigned kLeafTriangles = 16;
inline constexpr unsigned kLeafVertices = 16;

/// Twice the offset in units, plus 1 for a leaf.
using Ref = std::uint32_t;
constexpr bool is_leaf(Ref ref) { return (ref & 1) != 0; }
constexpr std::size_t offset_of(Ref ref) { return std::size_t{ref >> 1} * kUnit; }

/// Two cache lines. A child's box is `origin + planes * scale`, rounded outward.
struct TreeNode {
    Vec3 origin;
    float scale = 0;
    Ref base = 0;
    std::array<std::uint8_t, kWidth> children{}; ///< A child's `Ref` is `base` plus this.
    std::uint8_t present = 0;                    ///< A bit for each child.
    std::array<std::uint8_t, 3> reserved{};
    std::array<std::array<std::uint16_t, kWidth>, 6>
        planes{}; ///< Low x, high x, low y, high y, low z, high z.
};
static_assert(sizeof(TreeNode) == 128);

/// Followed by the vertices' x, then their y, then their z, then 16 bits for each triangle: three
/// 4-bit indices.
struct LeafHeader {
    std::uint32_t collider = 0;       ///< 0 in a prop's tree.
    std::uint32_t first_triangle = 0; ///< Counted within the collider.
    float span = 0;                   ///< No edge is longer, measured as |dx| + |dy| + |dz|.
    std::uint8_t triangle_count = 0;
    std::uint8_t vertex_count = 0;
    std::uint16_t reserved = 0;
};
static_assert(sizeof(LeafHeader) == 16);

constexpr std::size_t leaf_bytes(std::size_t vertices, std::size_t triangles) {
    return sizeof(LeafHeader) + vertices * 12 + triangles * 2;
}
static_assert(leaf_bytes(kLeafVertices, kLeafTriangles) <= kTreeTail);

/// A leaf of the tree over instances.
struct InstanceLeaf {
    Transform to_local;
    std::uint32_t tree = 0;
    std::uint32_t instance = 0;
    float magnitude =
        0; ///< The largest number that went into placing it, which bounds its rounding error.
    std::uint32_t mirrored = 0;
    Transform to_world;
    std::array<std::uint32_t, 4> reserved{};
};
static_assert(sizeof(InstanceLeaf) == 128);

/// A ray that passes this close to a triangle, relative to its object's largest coordinate, hits
/// it. That is two to four steps of a float, and closes the seams that rounding opens between
/// objects that were placed edge to edge.
inline constexpr float kSeamTolerance = 0x1p-22F;

} // namespace levelpack::format
