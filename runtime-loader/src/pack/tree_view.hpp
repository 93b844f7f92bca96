#pragma once

// Reading a collision tree in place. Its bytes may be damaged, so each view has a guard to call
// before it is read.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"
#include "runtime-loader/platform/processor.hpp"

#include <levelpack/math.hpp>

#include <array>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <span>

namespace levelpack::detail {

/// One collision tree of an open pack, or none.
struct TreeView {
    const std::byte* data = nullptr;
    std::size_t last_offset = 0; ///< The last at which a node or a leaf may start.
    format::Ref root = 0;
    float magnitude = 0; ///< Metres. The largest coordinate in `bounds`.
    Bounds bounds;

    TreeView() = default;
    /// `block` includes the tail.
    TreeView(std::span<const std::byte> block, const format::TreeRecord& record)
        : data(block.data()), last_offset(block.size() - format::kTreeTail), root(record.root),
          magnitude(magnitude_of(record.bounds)), bounds(record.bounds) {
        assert(block.size() >= format::kTreeTail);
    }

    explicit operator bool() const { return data != nullptr; }

    /// When true, `kTreeTail` bytes can be read at `ref`.
    [[nodiscard]] bool holds(format::Ref ref) const {
        return format::offset_of(ref) <= last_offset;
    }

    [[nodiscard]] const std::byte* at(format::Ref ref) const {
        assert(holds(ref));
        return data + format::offset_of(ref);
    }

    [[nodiscard]] const format::TreeNode& node(format::Ref ref) const {
        assert(!format::is_leaf(ref));
        return *reinterpret_cast<const format::TreeNode*>(at(ref));
    }

    /// A sound tree has fewer nodes and leaves than this, so a walk that takes more steps is going
    /// in circles.
    [[nodiscard]] std::size_t step_budget() const { return last_offset / format::kUnit + 2; }
};

/// A leaf of triangles. Nothing but `header` and `is_sound` may be called on one that is not sound.
class LeafView {
public:
    explicit LeafView(const std::byte* at) : at_(at) {}

    [[nodiscard]] const format::LeafHeader& header() const {
        return *reinterpret_cast<const format::LeafHeader*>(at_);
    }

    [[nodiscard]] bool is_sound() const {
        return header().triangle_count <= format::kLeafTriangles &&
               header().vertex_count <= format::kLeafVertices;
    }

    /// One coordinate of every vertex. Sixteen floats can be read here, whatever the vertex count.
    [[nodiscard]] const std::byte* coordinates(std::size_t axis) const {
        assert(is_sound());
        return at_ + sizeof(format::LeafHeader) + axis * header().vertex_count * sizeof(float);
    }

    /// They follow the three rows of coordinates. Sixteen can be read here too.
    [[nodiscard]] const std::byte* packed_triangles() const { return coordinates(3); }

    /// The indices of a triangle's vertices.
    [[nodiscard]] std::array<unsigned, 3> corners(unsigned triangle) const {
        assert(triangle < header().triangle_count);
        format::PackedTriangle packed = 0;
        std::memcpy(&packed, packed_triangles() + triangle * sizeof packed, sizeof packed);

        const unsigned a = packed & format::kCornerMask;
        const unsigned b = (packed >> format::kCornerBits) & format::kCornerMask;
        const unsigned c = (packed >> (2 * format::kCornerBits)) & format::kCornerMask;
        return {a, b, c};
    }

    [[nodiscard]] LEVELPACK_INLINE Vec3 vertex(unsigned index) const {
        return {coordinate(0, index), coordinate(1, index), coordinate(2, index)};
    }

    /// In world space and wound outward. `instance` is null for the level's own triangles.
    [[nodiscard]] LEVELPACK_INLINE Triangled triangle(unsigned index,
                                                      const format::InstanceLeaf* instance) const {
        const auto [a, b, c] = corners(index);
        const Triangled local{vertex(a).as<double>(), vertex(b).as<double>(),
                              vertex(c).as<double>()};
        if (instance == nullptr) return local;

        // A mirror turns a face inward, and swapping two corners turns it back.
        const Matrix to_world = instance->to_world.as<double>();
        const bool mirrored = instance->mirrored != 0;
        const Vec3d& second = local[mirrored ? 2 : 1];
        const Vec3d& third = local[mirrored ? 1 : 2];
        return {to_world.point(local[0]), to_world.point(second), to_world.point(third)};
    }

private:
    [[nodiscard]] float coordinate(std::size_t axis, unsigned index) const {
        float value = 0;
        std::memcpy(&value, coordinates(axis) + index * sizeof value, sizeof value);
        return value;
    }

    const std::byte* at_;
};

} // namespace levelpack::detail
