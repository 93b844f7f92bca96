// A ray against eight boxes, and against the triangles of a leaf. Both err only toward a hit.

/// Relative to the coordinates involved: covers the seam tolerance and every rounding error of
/// these tests.
inline constexpr float kMargin = 0x1p-20F;

/// A ray in one tree's space, thickened on each axis by `margin`.
struct Beam {
    Vec3 origin, direction, margin;
};

struct BoxTest {
    Vec3 start;   // the origin, moved by the margin so as to meet near planes early
    Vec3 inverse; // never infinite, so that no product is 0 times infinity
    Vec3 stretch; // how much later far planes are met
    std::array<unsigned, 3> near_row{};

    BoxTest() = default;
    LEVELPACK_INLINE explicit BoxTest(const Beam& beam) {
        set<0>(beam);
        set<1>(beam);
        set<2>(beam);
    }

    /// A bit for each child that the beam meets within `limit`. `entry` gets the distances.
    LEVELPACK_INLINE unsigned hits(const format::TreeNode& node, float limit, Lanes& entry) const {
        Lanes near_x, near_y, near_z, far_x, far_y, far_z;
        slab<0>(node, near_x, far_x);
        slab<1>(node, near_y, far_y);
        slab<2>(node, near_z, far_z);
        entry = max(max(near_x, near_y), max(near_z, Lanes::all(0)));
        return at_most(entry, min(min(far_x, far_y), min(far_z, Lanes::all(limit)))) & node.present;
    }

private:
    template <unsigned Axis> LEVELPACK_INLINE void set(const Beam& beam) {
        const float along = beam.direction[Axis], size = 1 / std::max(std::abs(along), 1e-20F);
        start[Axis] = beam.origin[Axis] + std::copysign(beam.margin[Axis], along);
        inverse[Axis] = std::copysign(size, along);
        stretch[Axis] = 2 * beam.margin[Axis] * size;
        near_row[Axis] = 2 * Axis + (std::bit_cast<std::uint32_t>(along) >> 31);
    }

    template <unsigned Axis>
    LEVELPACK_INLINE void slab(const format::TreeNode& node, Lanes& near, Lanes& far) const {
        const Lanes slope = Lanes::all(inverse[Axis]);
        const Lanes step = Lanes::all(node.scale) * slope;
        const Lanes offset = (Lanes::all(node.origin[Axis]) - Lanes::all(start[Axis])) * slope;
        near = Lanes::widen(node.planes[near_row[Axis]].data()) * step + offset;
        far = Lanes::widen(node.planes[near_row[Axis] ^ 1].data()) * step +
              (offset + Lanes::all(stretch[Axis]));
    }
};

/// Shears space so that the ray is a point, then asks which side of each edge it is on
/// (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013).
struct TriangleTest {
    unsigned across = 0, upward = 0, along = 0;
    float origin_across = 0, origin_upward = 0, origin_along = 0, shear_across = 0,
          shear_upward = 0, tolerance = 0;

    TriangleTest() = default;
    LEVELPACK_INLINE explicit TriangleTest(const Beam& beam) {
        const Vec3 size = absolute(beam.direction);
        const unsigned y_leads = size.y > size.x ? 1 : 0,
                       z_leads = size.z > std::max(size.x, size.y) ? 1 : 0;
        along = z_leads * 2 + (y_leads & ~z_leads);
        across = 0b001001U >> 2 * along & 3; // the next axis
        upward = 3 - along - across;
        const auto origin = std::bit_cast<std::array<float, 3>>(beam.origin);
        const auto direction = std::bit_cast<std::array<float, 3>>(beam.direction);
        const auto margin = std::bit_cast<std::array<float, 3>>(beam.margin);
        origin_across = origin[across];
        origin_upward = origin[upward];
        origin_along = origin[along];
        shear_across = direction[across] / direction[along];
        shear_upward = direction[upward] / direction[along];
        tolerance = 2 * std::max(margin[across] + std::abs(shear_across) * margin[along],
                                 margin[upward] + std::abs(shear_upward) * margin[along]);
    }

    /// A bit for each triangle that the ray's line may hit.
    [[nodiscard]] LEVELPACK_INLINE unsigned candidates(const LeafView& leaf) const {
        const std::byte* depths = leaf.coordinates(along);
        const Lanes low = Lanes::load(depths) - Lanes::all(origin_along);
        const Lanes high = Lanes::load(depths + 32) - Lanes::all(origin_along);
        const VertexLanes x =
            project(leaf.coordinates(across), origin_across, shear_across, low, high);
        const VertexLanes y =
            project(leaf.coordinates(upward), origin_upward, shear_upward, low, high);
        const float slack = tolerance * leaf.header().span;
        const unsigned inside = test_eight(x, y, leaf.packed_triangles(), slack) |
                                test_eight(x, y, leaf.packed_triangles() + 16, slack) << 8;
        return inside & ((1U << leaf.header().triangle_count) - 1);
    }

private:
    static LEVELPACK_INLINE VertexLanes project(const std::byte* row, float origin, float shear,
                                                const Lanes& low, const Lanes& high) {
        return {Lanes::load(row) - Lanes::all(origin) - Lanes::all(shear) * low,
                Lanes::load(row + 32) - Lanes::all(origin) - Lanes::all(shear) * high};
    }

    static LEVELPACK_INLINE unsigned test_eight(const VertexLanes& x, const VertexLanes& y,
                                                const std::byte* triangles, float slack) {
        const Lanes ax = x.pick<0>(triangles), bx = x.pick<1>(triangles), cx = x.pick<2>(triangles);
        const Lanes ay = y.pick<0>(triangles), by = y.pick<1>(triangles), cy = y.pick<2>(triangles);
        const Lanes u = cx * by - cy * bx, v = ax * cy - ay * cx, w = bx * ay - by * ax;
        return at_most(Lanes::all(-slack), min(min(u, v), w)) |
               at_most(max(max(u, v), w), Lanes::all(slack));
    }
};
