#include "runtime-loader/src/collision/kernels.hpp"

namespace levelpack {
namespace {

using namespace detail;

class Gather final : public VolumeSearch {
public:
    Gather(const PackData& searched, const Bounds& region, std::uint32_t mask, Filter filter)
        : VolumeSearch(searched, 0, mask, filter), region_(region) {
        center = region.center();
        half_extents = region.size() * 0.5F;
    }

    void visit(const PlacedLeaf& at) override {
        for (unsigned index = 0; index < at.leaf.header().triangle_count; ++index) {
            const Triangled exact = at.triangle(index);
            const Triangle corners{exact[0].as<float>(), exact[1].as<float>(),
                                   exact[2].as<float>()};
            Bounds box;
            for (const Vec3 corner : corners)
                box.add(corner);
            const TriangleId id = id_of(at, index);
            if (overlap(box, region_)) found.push_back({id.object, id.triangle, corners});
        }
    }

    std::vector<Collision::ObjectTriangle> found;

private:
    Bounds region_;
};

Bounds bounds_of(const PackData& pack, ObjectId object) {
    if (const auto index = static_cast<std::uint32_t>(object.collider);
        index < pack.colliders.size())
        return pack.colliders[index].bounds;
    const auto index = static_cast<std::uint32_t>(object.instance);
    if (index >= pack.instances.size()) return {};
    const format::InstanceRecord& instance = pack.instances[index];
    const Bounds local = pack.tree(instance.tree).bounds;
    if ((instance.flags & format::InstanceRecord::kTreeInWorldSpace) != 0) return local;
    return transformed(pack.transforms[index].as<double>(), local);
}

} // namespace

std::vector<Collision::ObjectTriangle>
Collision::triangles_in(const Bounds& region, std::uint32_t mask, Filter filter) const {
    const Bounds all = bounds();
    if (!overlap(region, all)) return {};
    Bounds clipped; // so that an unlimited region has a centre
    for (std::size_t axis = 0; axis < 3; ++axis) {
        clipped.min[axis] = std::max(region.min[axis], all.min[axis]);
        clipped.max[axis] = std::min(region.max[axis], all.max[axis]);
    }
    if (pack_ == nullptr || !is_finite(clipped.size())) return {};
    Gather gather(*pack_, clipped, mask, filter);
    kernels().search_volume(gather);
    if (gather.failed) return {};
    return std::move(gather.found);
}

std::vector<Triangle> Collision::triangles(ObjectId object) const {
    if (pack_ == nullptr) return {};
    const auto found = triangles_in(bounds_of(*pack_, object), kAllMasks,
                                    [object](ObjectId other) { return other == object; });
    std::vector<Triangle> ordered(found.size());
    for (const ObjectTriangle& each : found) {
        if (each.triangle >= ordered.size()) {
            pack_->report_damage();
            return {};
        }
        ordered[each.triangle] = each.corners;
    }
    return ordered;
}

Bounds Collision::bounds() const noexcept {
    if (pack_ == nullptr) return {};
    Bounds all = pack_->level_tree.bounds;
    all.add(pack_->instance_tree.bounds);
    return all;
}

Vec3 Collision::up() const noexcept {
    return pack_ != nullptr && pack_->header.up == UpAxis::y ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
}

} // namespace levelpack
