#pragma once

#include "runtime-loader/src/pack/pack_data.hpp"

#include <tuple>

namespace levelpack::detail {

/// A leaf of triangles, with the instance that places it or null.
struct PlacedLeaf {
    LeafView leaf;
    const format::InstanceLeaf* instance;

    [[nodiscard]] LEVELPACK_INLINE Triangled triangle(unsigned index) const {
        return leaf.triangle(index, instance);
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
    Search(const PackData& searched, float max_distance, std::uint32_t mask, Filter filter)
        : pack(&searched), limit(max_distance), mask_(mask), filter_(filter) {}

    const PackData* pack;
    float
        limit; ///< Boxes that start farther away are passed over. Negative once the search is over.
    bool failed = false;

    void fail() {
        pack->report_damage();
        failed = true;
        limit = -1;
    }

    /// Whether the leaf's object exists and passes the mask and the filter. Call it before the
    /// members below.
    bool accepts(const PlacedLeaf& at) {
        const std::uint32_t collider = at.leaf.header().collider;
        if (at.instance != nullptr ? at.instance->instance >= pack->instances.size()
                                   : collider >= pack->colliders.size()) {
            fail();
            return false;
        }
        const std::uint32_t mask = at.instance != nullptr
                                       ? pack->instances[at.instance->instance].mask
                                       : pack->colliders[collider].mask;
        return (mask & mask_) != 0 && filter_(id_of(at, 0).object);
    }

    static TriangleId id_of(const PlacedLeaf& at, unsigned index) {
        const format::LeafHeader& header = at.leaf.header();
        const ObjectId object = at.instance != nullptr
                                    ? ObjectId{-1, static_cast<std::int32_t>(at.instance->instance)}
                                    : ObjectId{static_cast<std::int32_t>(header.collider), -1};
        return {object, header.first_triangle + index};
    }

    /// How far rounding may have moved the leaf's vertices, in metres.
    [[nodiscard]] double seam_tolerance(const PlacedLeaf& at) const {
        return format::kSeamTolerance *
               (at.instance != nullptr
                    ? at.instance->magnitude
                    : magnitude_of(pack->colliders[at.leaf.header().collider].bounds));
    }

    void name(Touch& touch, const TriangleId& id) const {
        static_cast<ObjectId&>(touch) = id.object;
        touch.triangle = id.triangle;
        const auto take = [&](const auto& record) {
            touch.object = pack->text(record.name);
            touch.surface = pack->text(record.surface);
        };
        if (id.object.instance >= 0)
            take(pack->instances[static_cast<std::size_t>(id.object.instance)]);
        else
            take(pack->colliders[static_cast<std::size_t>(id.object.collider)]);
    }

private:
    std::uint32_t mask_;
    Filter filter_;
};

/// A search for what a moving or resting box may touch. The kernel hands it each sound leaf that it
/// accepts.
class VolumeSearch : public Search {
public:
    using Search::Search;

    Vec3 center, half_extents, direction;
    virtual void visit(const PlacedLeaf& at) = 0;

protected:
    ~VolumeSearch() = default;
};

} // namespace levelpack::detail
