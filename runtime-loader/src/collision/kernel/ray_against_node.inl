#pragma once

#include "runtime-loader/src/collision/kernel/beam.inl"

/// A beam against the eight boxes of a node, by the slab method. It errs only toward a hit.
class BoxTest {
public:
    BoxTest() = default;

    LEVELPACK_INLINE explicit BoxTest(const Beam& beam) {
        prepare<0>(beam);
        prepare<1>(beam);
        prepare<2>(beam);
    }

    /// A bit for each child that the beam meets within `limit`. `entry` gets the distances.
    template <class Node>
    LEVELPACK_INLINE unsigned hits(const Node& node, float limit, Lanes& entry) const {
        Lanes entry_x;
        Lanes entry_y;
        Lanes entry_z;
        Lanes exit_x;
        Lanes exit_y;
        Lanes exit_z;
        slab<0>(node, entry_x, exit_x);
        slab<1>(node, entry_y, exit_y);
        slab<2>(node, entry_z, exit_z);

        entry = max(max(entry_x, entry_y), max(entry_z, Lanes::all(0)));
        const Lanes exit = min(min(exit_x, exit_y), min(exit_z, Lanes::all(limit)));
        return at_most(entry, exit) & children_of(node);
    }

private:
    /// The least that a part of the direction counts as. Its inverse is then finite, with room for
    /// a coordinate to multiply it, so that no product is 0 times infinity.
    static constexpr float kLeastDirection = 1e-20F;

    static unsigned children_of(const format::TreeNode& node) { return node.present; }
    template <class Node> static unsigned children_of(const Node& node) {
        return (1U << node.count) - 1;
    }

    template <unsigned Axis> LEVELPACK_INLINE void prepare(const Beam& beam) {
        const float along = beam.direction[Axis];
        const float inverse_size = 1 / std::max(std::abs(along), float{kLeastDirection});
        start_[Axis] = beam.origin[Axis] + std::copysign(beam.margin[Axis], along);
        inverse_[Axis] = std::copysign(inverse_size, along);
        stretch_[Axis] = 2 * beam.margin[Axis] * inverse_size;

        // A beam that runs backward enters by the high planes, which are in the next row.
        const unsigned sign_bit = std::bit_cast<std::uint32_t>(along) >> 31;
        entry_row_[Axis] = format::TreeNode::low_row(Axis) + sign_bit;
    }

    /// The distances at which the beam enters and leaves each box's extent on one axis.
    template <unsigned Axis>
    LEVELPACK_INLINE void slab(const format::TreeNode& node, Lanes& entry, Lanes& exit) const {
        const Lanes slope = Lanes::all(inverse_[Axis]);
        const Lanes step = Lanes::all(node.scale) * slope;
        const Lanes offset = (Lanes::all(node.origin[Axis]) - Lanes::all(start_[Axis])) * slope;
        entry = Lanes::widen(node.planes[entry_row_[Axis]].data()) * step + offset;

        const unsigned exit_row = entry_row_[Axis] ^ 1; // the other of the axis's two
        const Lanes exit_offset = offset + Lanes::all(stretch_[Axis]);
        exit = Lanes::widen(node.planes[exit_row].data()) * step + exit_offset;
    }

    /// The same, where the planes are floats.
    template <unsigned Axis, class Node>
    LEVELPACK_INLINE void slab(const Node& node, Lanes& entry, Lanes& exit) const {
        const Lanes slope = Lanes::all(inverse_[Axis]);
        const Lanes start = Lanes::all(start_[Axis]);
        entry = (Lanes::load(node.planes[entry_row_[Axis]].data()) - start) * slope;
        exit = (Lanes::load(node.planes[entry_row_[Axis] ^ 1].data()) - start) * slope +
               Lanes::all(stretch_[Axis]);
    }

    Vec3 start_;   ///< The origin, moved on by the margin so as to enter each box early.
    Vec3 inverse_; ///< Of the direction.
    Vec3 stretch_; ///< How much later the beam's back leaves a box than its front.
    std::array<unsigned, 3> entry_row_{};
};
