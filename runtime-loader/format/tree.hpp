#pragma once

// A collision tree: 8-wide nodes and their leaves in one block, addressed in 32-byte units from the
// block's start. A tree holds geometry only, no masks or names, so an edit to the metadata can
// reuse it.

#include <levelpack/math.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace levelpack::format {

/// Bytes. Every node and leaf starts at a multiple of this.
inline constexpr std::size_t kUnit = 32;
/// Zero bytes after the last leaf. With them, one comparison proves that any node or leaf can be
/// read whole.
inline constexpr std::size_t kTreeTail = 256;
/// The most children of a node: as many floats as an AVX register holds.
inline constexpr unsigned kWidth = 8;
/// The most nodes above a leaf. It fixes the size of a walk's stack, so that no query allocates.
inline constexpr unsigned kMaxTreeDepth = 64;

/// The most triangles of a leaf: two registers' worth.
inline constexpr unsigned kLeafTriangles = 16;
/// A triangle names each of its corners among its leaf's vertices, in this many bits.
inline constexpr unsigned kCornerBits = 4;
inline constexpr unsigned kLeafVertices = 1U << kCornerBits;

/// Twice the offset in units, plus 1 for a leaf.
using Ref = std::uint32_t;

constexpr Ref make_ref(std::size_t unit, bool leaf) {
    return static_cast<Ref>(unit * 2 + (leaf ? 1 : 0));
}
constexpr bool is_leaf(Ref ref) { return (ref & 1) != 0; }
/// In bytes.
constexpr std::size_t offset_of(Ref ref) { return std::size_t{ref >> 1} * kUnit; }

/// Two cache lines. A child's box is `origin + planes * scale`, rounded outward.
struct TreeNode {
    Vec3 origin;
    float scale = 0;
    Ref base = 0;
    /// A child's `Ref` is `base` plus this.
    std::array<std::uint8_t, kWidth> children{};
    /// A bit for each child.
    std::uint8_t present = 0;
    std::array<std::uint8_t, 3> reserved{};
    /// Six rows: low x, high x, low y, high y, low z, high z.
    std::array<std::array<std::uint16_t, kWidth>, 6> planes{};

    static constexpr unsigned low_row(unsigned axis) { return 2 * axis; }
    static constexpr unsigned high_row(unsigned axis) { return 2 * axis + 1; }

    [[nodiscard]] constexpr bool has_child(unsigned slot) const {
        return ((present >> slot) & 1) != 0;
    }
    [[nodiscard]] constexpr Ref child(unsigned slot) const { return base + children[slot]; }
};
static_assert(sizeof(TreeNode) == 128);

/// Followed by the vertices' x, then their y, then their z, then a `PackedTriangle` for each
/// triangle.
struct LeafHeader {
    std::uint32_t collider = 0;       ///< 0 in a prop's tree.
    std::uint32_t first_triangle = 0; ///< Counted within the collider.
    float span = 0;                   ///< No edge is longer, measured as |dx| + |dy| + |dz|.
    std::uint8_t triangle_count = 0;
    std::uint8_t vertex_count = 0;
    std::uint16_t reserved = 0;
};
static_assert(sizeof(LeafHeader) == 16);

/// The indices of three vertices, from the lowest bits up.
using PackedTriangle = std::uint16_t;
inline constexpr unsigned kCornerMask = kLeafVertices - 1;

constexpr std::size_t leaf_bytes(std::size_t vertices, std::size_t triangles) {
    return sizeof(LeafHeader) + vertices * sizeof(Vec3) + triangles * sizeof(PackedTriangle);
}
static_assert(leaf_bytes(kLeafVertices, kLeafTriangles) <= kTreeTail);

/// A leaf of the tree over instances.
struct InstanceLeaf {
    Transform to_local;
    std::uint32_t tree = 0;
    std::uint32_t instance = 0;
    /// Metres. The largest number that went into placing it, which bounds its rounding error.
    float magnitude = 0;
    /// 1 when `to_world` turns triangles inside out.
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
