#pragma once

// What all queries share: the state of a search, and the way from a leaf to the object it is of.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"
#include "runtime-loader/platform/processor.hpp"
#include "runtime-loader/src/collision/box_tree.hpp"
#include "runtime-loader/src/collision/site.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/scope.hpp"
#include "runtime-loader/src/pack/tree_view.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>

namespace levelpack::detail {

/// A leaf of triangles, with what places it or null.
struct PlacedLeaf {
    LeafView leaf;
    const format::InstanceLeaf* instance;

    [[nodiscard]] unsigned triangle_count() const { return leaf.header().triangle_count; }

    /// In world space.
    [[nodiscard]] LEVELPACK_INLINE Triangled triangle(unsigned index) const {
        return leaf.triangle(index, instance);
    }

    /// A body or a pack may place a leaf too.
    [[nodiscard]] bool is_of_instance() const {
        return instance != nullptr && instance->instance != format::kNone;
    }

    /// Within its pack.
    [[nodiscard]] LEVELPACK_INLINE ObjectId object() const {
        if (is_of_instance()) return {.instance = static_cast<std::int32_t>(instance->instance)};
        return {.collider = static_cast<std::int32_t>(leaf.header().collider)};
    }
};

struct TriangleId {
    ObjectId object;
    std::uint32_t triangle = 0;
    const Site* site = nullptr;

    /// The order that breaks ties: by pack, then colliders before instances, each by index.
    friend bool operator<(const TriangleId& a, const TriangleId& b) { return a.rank() < b.rank(); }

private:
    [[nodiscard]] std::tuple<PackId, std::int32_t, std::int32_t, BodyId, std::uint32_t>
    rank() const {
        return {object.pack, object.instance, object.collider, object.body, triangle};
    }
};

/// What every query keeps while it walks the trees.
class Search {
public:
    /// A limit that nothing is within, which ends a walk with no test of its own.
    static constexpr float kOver = -1;

    Search(const Scope& searched, float max_distance, std::uint32_t mask, Filter filter)
        : pack(searched.home), pieces(searched.pieces), limit(max_distance),
          site_(searched.home_site), mask_(mask), filter_(filter) {}

    const PackData* pack;  ///< That of the leaves in hand.
    const BoxTree* pieces; ///< To walk after the first pack, or null.
    float limit;           ///< Metres. Boxes that start farther away are passed over.
    bool failed = false;   ///< It met damage, so what it found counts for nothing.

    /// False too when the limit is not a number.
    [[nodiscard]] bool goes_on() const { return limit >= 0; }

    void fail() {
        pack->report_damage();
        failed = true;
        limit = kOver;
    }

    /// The leaves that follow are this piece's.
    void enter(const Piece& piece) {
        site_ = &piece.site;
        pack = piece.site.pack;
    }

    /// Whether the leaf's object exists, is there, and passes the mask and the filter. The members
    /// below take only leaves that it has accepted.
    LEVELPACK_INLINE bool accepts(const PlacedLeaf& at) {
        if (site_ != nullptr) return accepts_in_world(at);
        return passes_mask(at) && filter_(at.object());
    }

    /// The same, of the piece in hand, which the game has added.
    [[nodiscard]] bool accepts_added() const {
        return (site_->mask & mask_) != 0 && filter_(id_of_added().object);
    }

    [[nodiscard]] LEVELPACK_INLINE TriangleId id_of(const PlacedLeaf& at, unsigned index) const {
        const std::uint32_t triangle = at.leaf.header().first_triangle + index;
        if (site_ == nullptr) return {at.object(), triangle};
        return {object_in_world(at), triangle, site_};
    }

    [[nodiscard]] TriangleId id_of_added() const {
        return {.object = {.pack = site_->pack_id, .body = site_->body}, .site = site_};
    }

    /// How far rounding may have moved the leaf's vertices, in metres.
    [[nodiscard]] double seam_tolerance(const PlacedLeaf& at) const {
        const float magnitude =
            at.instance != nullptr ? at.instance->magnitude : magnitude_of(collider_of(at).bounds);
        return format::kSeamTolerance * magnitude;
    }

    /// Fills in which triangle was touched, and the names of its object and surface.
    void name(Touch& touch, const TriangleId& id) const {
        const Names names = names_of(id);
        static_cast<ObjectId&>(touch) = id.object;
        touch.triangle = id.triangle;
        touch.object = names.object;
        touch.surface = names.surface;
    }

    struct Names {
        std::string_view object;
        std::string_view surface;
    };

    [[nodiscard]] Names names_of(const TriangleId& id) const {
        const PackData& owner = id.site != nullptr ? *id.site->pack : *pack;
        const auto names_in = [&](const auto& record) {
            return Names{owner.text(record.name), owner.text(record.surface)};
        };
        if (id.object.collider >= 0)
            return names_in(owner.colliders[static_cast<std::size_t>(id.object.collider)]);

        Names names;
        std::uint32_t tree = format::kNone;
        if (id.object.instance >= 0) {
            const auto& record = owner.instances[static_cast<std::size_t>(id.object.instance)];
            names = names_in(record);
            tree = record.tree;
        } else if (id.site != nullptr) {
            names = {id.site->name, id.site->surface};
            tree = id.site->tree;
        }
        if (owner.prop_surfaces.empty()) return names;
        const std::string_view of_material = surface_of_material(owner, tree, id.triangle);
        if (!of_material.empty()) names.surface = of_material;
        return names;
    }

private:
    LEVELPACK_INLINE bool passes_mask(const PlacedLeaf& at) {
        if (object_exists(at)) return (mask_of(at) & mask_) != 0;
        fail();
        return false;
    }

    bool accepts_in_world(const PlacedLeaf& at) {
        if (site_->is_added) return accepts_added();
        if (!passes_mask(at)) return false;

        const bool is_whole_pack = site_->body == BodyId::none;
        if (is_whole_pack && site_->claim_on(at.object()).is_away) return false;
        return filter_(object_in_world(at));
    }

    [[nodiscard]] ObjectId object_in_world(const PlacedLeaf& at) const {
        if (site_->is_added) return id_of_added().object;

        ObjectId object = at.object();
        object.pack = site_->pack_id;
        object.body = site_->body;
        if (object.body != BodyId::none) return object;

        const std::uint32_t number = site_->claim_on(object).body;
        if (number != format::kNone) object.body = body_id(object.pack, number);
        return object;
    }

    [[nodiscard]] bool object_exists(const PlacedLeaf& at) const {
        if (at.is_of_instance()) return at.instance->instance < pack->instances.size();
        return at.leaf.header().collider < pack->colliders.size();
    }

    [[nodiscard]] const format::ColliderRecord& collider_of(const PlacedLeaf& at) const {
        return pack->colliders[at.leaf.header().collider];
    }

    [[nodiscard]] LEVELPACK_INLINE std::uint32_t mask_of(const PlacedLeaf& at) const {
        if (at.is_of_instance()) return pack->instances[at.instance->instance].mask;
        return collider_of(at).mask;
    }

    const Site* site_; ///< Null outside a world.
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

    /// The kernel calls this with each triangle that the box may touch, of a sound and accepted
    /// leaf.
    virtual void visit(const PlacedLeaf& at, unsigned index) = 0;
    /// The same, with a capsule that the game has added.
    virtual void visit_capsule(const Capsule& other) = 0;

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
