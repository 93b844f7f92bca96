#pragma once

// What all queries share: the state of a search, and the way from a leaf to the object it is of.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"
#include "runtime-loader/platform/processor.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/tree_view.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <tuple>

namespace levelpack::detail {

/// A leaf of triangles, with the instance that places it or null.
struct PlacedLeaf {
    LeafView leaf;
    const format::InstanceLeaf* instance;

    [[nodiscard]] unsigned triangle_count() const { return leaf.header().triangle_count; }

    /// In world space.
    [[nodiscard]] LEVELPACK_INLINE Triangled triangle(unsigned index) const {
        return leaf.triangle(index, instance);
    }

    [[nodiscard]] ObjectId object() const {
        if (instance != nullptr) return {.instance = static_cast<std::int32_t>(instance->instance)};
        return {.collider = static_cast<std::int32_t>(leaf.header().collider)};
    }
};

struct TriangleId {
    ObjectId object;
    std::uint32_t triangle = 0;

    /// The order that breaks ties: colliders before instances, each by index.
    friend bool operator<(const TriangleId& a, const TriangleId& b) {
        return std::tie(a.object.instance, a.object.collider, a.triangle) <
               std::tie(b.object.instance, b.object.collider, b.triangle);
    }
};

/// What every query keeps while it walks the trees.
class Search {
public:
    /// A limit that nothing is within, which ends a walk with no test of its own.
    static constexpr float kOver = -1;

    Search(const PackData& searched, float max_distance, std::uint32_t mask, Filter filter)
        : pack(&searched), limit(max_distance), mask_(mask), filter_(filter) {}

    const PackData* pack;
    float limit;         ///< Metres. Boxes that start farther away are passed over.
    bool failed = false; ///< It met damage, so what it found counts for nothing.

    /// False too when the limit is not a number.
    [[nodiscard]] bool goes_on() const { return limit >= 0; }

    void fail() {
        pack->report_damage();
        failed = true;
        limit = kOver;
    }

    /// Whether the leaf's object exists and passes the mask and the filter. The members below take
    /// only leaves that it has accepted.
    bool accepts(const PlacedLeaf& at) {
        if (!object_exists(at)) {
            fail();
            return false;
        }
        return (mask_of(at) & mask_) != 0 && filter_(at.object());
    }

    static TriangleId id_of(const PlacedLeaf& at, unsigned index) {
        return {at.object(), at.leaf.header().first_triangle + index};
    }

    /// How far rounding may have moved the leaf's vertices, in metres.
    [[nodiscard]] double seam_tolerance(const PlacedLeaf& at) const {
        assert(object_exists(at));
        const float magnitude =
            at.instance != nullptr ? at.instance->magnitude : magnitude_of(collider_of(at).bounds);
        return format::kSeamTolerance * magnitude;
    }

    /// Fills in which triangle was touched, and the names of its object and surface.
    void name(Touch& touch, const TriangleId& id) const {
        static_cast<ObjectId&>(touch) = id.object;
        touch.triangle = id.triangle;

        const auto take_names = [&](const auto& record) {
            touch.object = pack->text(record.name);
            touch.surface = pack->text(record.surface);
        };
        if (id.object.instance >= 0)
            take_names(pack->instances[static_cast<std::size_t>(id.object.instance)]);
        else
            take_names(pack->colliders[static_cast<std::size_t>(id.object.collider)]);
    }

private:
    [[nodiscard]] bool object_exists(const PlacedLeaf& at) const {
        if (at.instance != nullptr) return at.instance->instance < pack->instances.size();
        return at.leaf.header().collider < pack->colliders.size();
    }

    [[nodiscard]] const format::ColliderRecord& collider_of(const PlacedLeaf& at) const {
        return pack->colliders[at.leaf.header().collider];
    }

    [[nodiscard]] std::uint32_t mask_of(const PlacedLeaf& at) const {
        if (at.instance != nullptr) return pack->instances[at.instance->instance].mask;
        return collider_of(at).mask;
    }

    std::uint32_t mask_;
    Filter filter_;
};

/// A search for what a moving or resting box may touch.
class VolumeSearch : public Search {
public:
    /// The greatest distance of a box that does not move.
    static constexpr float kAtRest = 0;

    using Search::Search;

    Vec3 center;
    Vec3 half_extents;
    Vec3 direction; ///< A unit vector, or zero for a box at rest.

    /// The kernel calls this with each sound and accepted leaf that the box may touch.
    virtual void visit(const PlacedLeaf& at) = 0;

    void enclose(const Capsule& capsule) {
        center = (capsule.a + capsule.b) * 0.5F;
        half_extents = absolute(capsule.b - capsule.a) * 0.5F + splat(capsule.radius);
    }

    [[nodiscard]] bool box_is_finite() const {
        return is_finite(center) && is_finite(half_extents);
    }

protected:
    ~VolumeSearch() = default;
};

} // namespace levelpack::detail
