#pragma once

#include "runtime-loader/src/collision/kernel/beam.inl"

/// A beam against the sixteen triangles of a leaf. It errs only toward a hit.
///
/// Shears space so that the ray is a point, then asks which side of each edge it is on
/// (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013).
class TriangleTest {
public:
    TriangleTest() = default;

    LEVELPACK_INLINE explicit TriangleTest(const Beam& beam) {
        along_ = longest_axis(beam.direction);
        across_ = axis_after(along_);
        upward_ = 3 - along_ - across_;

        // Indexing an array takes no branch, and indexing a Vec3 does.
        const std::array origin{beam.origin.x, beam.origin.y, beam.origin.z};
        const std::array direction{beam.direction.x, beam.direction.y, beam.direction.z};
        const std::array margin{beam.margin.x, beam.margin.y, beam.margin.z};
        origin_across_ = origin[across_];
        origin_upward_ = origin[upward_];
        origin_along_ = origin[along_];
        shear_across_ = direction[across_] / direction[along_];
        shear_upward_ = direction[upward_] / direction[along_];

        const float margin_across = margin[across_] + std::abs(shear_across_) * margin[along_];
        const float margin_upward = margin[upward_] + std::abs(shear_upward_) * margin[along_];
        tolerance_ = kMostShearGrowth * std::max(margin_across, margin_upward);
    }

    /// A bit for each triangle that the ray's line may hit.
    [[nodiscard]] LEVELPACK_INLINE unsigned candidates(const LeafView& leaf) const {
        const std::byte* depths = leaf.coordinates(along_);
        const Lanes first_depths = Lanes::load(depths) - Lanes::all(origin_along_);
        const Lanes last_depths = Lanes::load(depths + kEightFloats) - Lanes::all(origin_along_);
        const VertexLanes x = project(leaf.coordinates(across_), origin_across_, shear_across_,
                                      first_depths, last_depths);
        const VertexLanes y = project(leaf.coordinates(upward_), origin_upward_, shear_upward_,
                                      first_depths, last_depths);

        // The test of an edge gives a distance times the edge's length, so its slack is an area.
        const float slack = tolerance_ * leaf.header().span;
        const unsigned first = test_eight(x, y, leaf.packed_triangles(), slack);
        const unsigned last = test_eight(x, y, leaf.packed_triangles() + kEightTriangles, slack);
        const unsigned inside = first | (last << format::kWidth);
        const unsigned present = (1U << leaf.header().triangle_count) - 1;
        return inside & present;
    }

private:
    // In bytes.
    static constexpr std::size_t kEightFloats = format::kWidth * sizeof(float);
    static constexpr std::size_t kEightTriangles = format::kWidth * sizeof(format::PackedTriangle);

    /// A factor. Neither shear is above 1, so an edge's |dx| + |dy| after shearing is at most twice
    /// the leaf's span.
    static constexpr float kMostShearGrowth = 2;

    /// Without a branch, which would be a coin toss.
    static LEVELPACK_INLINE unsigned longest_axis(const Vec3& direction) {
        const Vec3 size = absolute(direction);
        const unsigned y_leads = size.y > size.x ? 1 : 0;
        const unsigned z_leads = size.z > std::max(size.x, size.y) ? 1 : 0;
        return z_leads * 2 + (y_leads & ~z_leads);
    }

    /// (axis + 1) % 3, from a table with two bits for each axis, which is quicker than dividing.
    static LEVELPACK_INLINE unsigned axis_after(unsigned axis) {
        constexpr unsigned kTable = 0b00'10'01;
        return (kTable >> (2 * axis)) & 0b11;
    }

    /// One coordinate of every vertex, as seen along the ray.
    static LEVELPACK_INLINE VertexLanes project(const std::byte* row, float origin, float shear,
                                                const Lanes& first_depths,
                                                const Lanes& last_depths) {
        const std::byte* last_eight = row + kEightFloats;
        return {Lanes::load(row) - Lanes::all(origin) - Lanes::all(shear) * first_depths,
                Lanes::load(last_eight) - Lanes::all(origin) - Lanes::all(shear) * last_depths};
    }

    /// A bit for each of eight triangles that has the origin on the same side of all its edges.
    static LEVELPACK_INLINE unsigned test_eight(const VertexLanes& x, const VertexLanes& y,
                                                const std::byte* triangles, float slack) {
        const Lanes ax = x.pick<0>(triangles);
        const Lanes bx = x.pick<1>(triangles);
        const Lanes cx = x.pick<2>(triangles);
        const Lanes ay = y.pick<0>(triangles);
        const Lanes by = y.pick<1>(triangles);
        const Lanes cy = y.pick<2>(triangles);

        const Lanes u = cx * by - cy * bx;
        const Lanes v = ax * cy - ay * cx;
        const Lanes w = bx * ay - by * ax;

        const unsigned none_negative = at_most(Lanes::all(-slack), min(min(u, v), w));
        const unsigned none_positive = at_most(max(max(u, v), w), Lanes::all(slack));
        return none_negative | none_positive;
    }

    // The axes of the sheared space. The ray runs mostly along the third.
    unsigned across_ = 0;
    unsigned upward_ = 0;
    unsigned along_ = 0;

    float origin_across_ = 0;
    float origin_upward_ = 0;
    float origin_along_ = 0;
    float shear_across_ = 0;
    float shear_upward_ = 0;
    float tolerance_ = 0;
};
