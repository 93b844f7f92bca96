#pragma once

#include "runtime-loader/src/collision/kernel/beam.inl"
#include "runtime-loader/src/collision/kernel/ray_against_node.inl"

/// A thick beam against the boxes around a leaf's sixteen triangles. It errs only toward a hit.
class TriangleBoxTest {
public:
    LEVELPACK_INLINE explicit TriangleBoxTest(const Beam& beam) : test_(beam) {}

    /// A bit for each triangle whose box the beam meets within `limit`.
    [[nodiscard]] unsigned candidates(const LeafView& leaf, float limit) const {
        const std::array<VertexLanes, 3> rows{row(leaf, 0), row(leaf, 1), row(leaf, 2)};
        const unsigned count = leaf.header().triangle_count;

        unsigned found = 0;
        for (unsigned first = 0; first < count; first += format::kWidth) {
            const std::byte* eight =
                leaf.packed_triangles() + first * sizeof(format::PackedTriangle);
            EightBoxes boxes; // filled below
            boxes.count = std::min(count - first, format::kWidth);
            for (unsigned axis = 0; axis < 3; ++axis) {
                const Lanes a = rows[axis].pick<0>(eight);
                const Lanes b = rows[axis].pick<1>(eight);
                const Lanes c = rows[axis].pick<2>(eight);
                min(min(a, b), c).store(boxes.planes[format::TreeNode::low_row(axis)].data());
                max(max(a, b), c).store(boxes.planes[format::TreeNode::high_row(axis)].data());
            }
            Lanes entry;
            found |= test_.hits(boxes, limit, entry) << first;
        }
        return found;
    }

private:
    /// Laid out as a node of a `BoxTree` is.
    struct EightBoxes {
        decltype(BoxTree::Node::planes) planes;
        unsigned count;
    };

    static LEVELPACK_INLINE VertexLanes row(const LeafView& leaf, std::size_t axis) {
        const std::byte* first = leaf.coordinates(axis);
        return {Lanes::load(first), Lanes::load(first + format::kWidth * sizeof(float))};
    }

    BoxTest test_;
};
