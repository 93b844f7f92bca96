// The collision geometry itself: copies of its triangles, its bounds and its up axis.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/placement.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/src/collision/capsules.hpp"
#include "runtime-loader/src/collision/kernels.hpp"
#include "runtime-loader/src/collision/search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

namespace levelpack {
namespace {

using namespace detail;

/// Copies each triangle whose bounds touch a region.
class RegionSearch final : public VolumeSearch {
public:
    RegionSearch(const Scope& searched, const Bounds& region, std::uint32_t mask, Filter filter)
        : VolumeSearch(searched, kAtRest, mask, filter), region_(region) {
        center = region.center();
        half_extents = region.size() * 0.5F;
    }

    void visit(const PlacedLeaf& at, unsigned index) override {
        const Triangled exact = at.triangle(index);
        add({exact[0].as<float>(), exact[1].as<float>(), exact[2].as<float>()}, id_of(at, index));
    }

    void visit_capsule(const Capsule& capsule) override {
        TriangleId id = id_of_added();
        for (const Triangle& corners : triangles_of(capsule)) {
            add(corners, id);
            ++id.triangle;
        }
    }

    std::vector<Collision::ObjectTriangle> found;

private:
    void add(const Triangle& corners, const TriangleId& id) {
        Bounds box;
        for (const Vec3 corner : corners)
            box.add(corner);
        if (overlap(box, region_)) found.push_back({id.object, id.triangle, corners});
    }

    Bounds region_;
};

/// Empty for an object that does not exist.
Bounds bounds_of_object(const PackData& pack, ObjectId object) {
    // As an unsigned number, -1 is past the end too.
    const auto collider = static_cast<std::uint32_t>(object.collider);
    if (collider < pack.colliders.size()) return pack.colliders[collider].bounds;

    const auto instance = static_cast<std::uint32_t>(object.instance);
    if (instance >= pack.instances.size()) return {};

    const format::InstanceRecord& record = pack.instances[instance];
    const Bounds tree_bounds = pack.tree(record.tree).bounds;
    const bool is_in_world_space = (record.flags & format::InstanceRecord::kTreeInWorldSpace) != 0;
    if (is_in_world_space) return tree_bounds;
    return transformed(pack.transforms[instance].as<double>(), tree_bounds);
}

/// In a world, around the pack or the body that it is in.
Bounds bounds_around(const Scope& scope, ObjectId object) {
    if (scope.world == nullptr) return bounds_of_object(*scope.home, object);

    Bounds around = bounds_of_object(*scope.home, object);
    const auto add_if_its_own = [&](const Piece& piece) {
        if (piece.site.pack_id != object.pack) return;
        if (piece.kind == Piece::Kind::pack) {
            const Bounds local = bounds_of_object(*piece.site.pack, object);
            if (!local.empty()) around.add(format::placed_bounds(piece.placement.to_world, local));
        } else {
            around.add(piece.bounds);
        }
    };
    if (scope.pieces != nullptr)
        scope.pieces->search([](const Bounds&) { return true; }, add_if_its_own);
    return around;
}

Bounds common_part(const Bounds& a, const Bounds& b) {
    Bounds common;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        common.min[axis] = std::max(a.min[axis], b.min[axis]);
        common.max[axis] = std::min(a.max[axis], b.max[axis]);
    }
    return common;
}

std::vector<Triangle> triangles_of_body(const Collision& collision, const Scope& scope,
                                        BodyId body) {
    // One of a pack may be at rest, anywhere in that pack's trees.
    Bounds around = pack_of(body) != PackId::none ? collision.bounds() : Bounds{};
    const auto add_if_its_own = [&](const Piece& piece) {
        if (piece.site.body == body) around.add(piece.bounds);
    };
    if (scope.pieces != nullptr)
        scope.pieces->search([](const Bounds&) { return true; }, add_if_its_own);

    const auto is_of_it = [&](ObjectId other) { return other.body == body; };
    auto found = collision.triangles_in(around, kAllMasks, is_of_it);
    std::ranges::sort(found, {}, [](const Collision::ObjectTriangle& each) {
        return std::tuple(each.instance, each.collider, each.triangle);
    });

    std::vector<Triangle> corners;
    corners.reserve(found.size());
    for (const Collision::ObjectTriangle& each : found)
        corners.push_back(each.corners);
    return corners;
}

} // namespace

std::vector<Collision::ObjectTriangle>
Collision::triangles_in(const Bounds& region, std::uint32_t mask, Filter filter) const {
    const Bounds everything = bounds();
    if (scope_ == nullptr || !overlap(region, everything)) return {};

    // An unlimited region has no centre until it is clipped.
    const Bounds clipped = common_part(region, everything);
    if (!is_finite(clipped.size())) return {};

    RegionSearch search(*scope_, clipped, mask, filter);
    kernels().search_volume(search);
    if (search.failed) return {};
    return std::move(search.found);
}

std::vector<Triangle> Collision::triangles(ObjectId object) const {
    if (scope_ == nullptr) return {};

    const bool has_index = object.collider >= 0 || object.instance >= 0;
    if (!has_index && object.body != BodyId::none)
        return triangles_of_body(*this, *scope_, object.body);

    // An index says which object it is, whatever body that is in.
    object.body = BodyId::none;
    const auto is_the_object = [&](ObjectId other) {
        other.body = BodyId::none;
        return other == object;
    };
    const std::vector<ObjectTriangle> found =
        triangles_in(bounds_around(*scope_, object), kAllMasks, is_the_object);

    std::vector<Triangle> ordered(found.size());
    for (const ObjectTriangle& each : found) {
        if (each.triangle >= ordered.size()) {
            if (scope_->world == nullptr) scope_->home->report_damage();
            return {};
        }
        ordered[each.triangle] = each.corners;
    }
    return ordered;
}

Bounds Collision::bounds() const noexcept {
    if (scope_ == nullptr) return {};

    Bounds everything = scope_->home->level_tree.bounds;
    everything.add(scope_->home->instance_tree.bounds);
    if (scope_->pieces != nullptr) everything.add(scope_->pieces->root().bounds());
    return everything;
}

Vec3 Collision::up() const noexcept {
    const bool y_is_up = scope_ != nullptr && scope_->up == UpAxis::y;
    return y_is_up ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
}

} // namespace levelpack
