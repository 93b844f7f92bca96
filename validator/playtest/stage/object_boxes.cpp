#include "validator/playtest/stage/object_boxes.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres. An Empty or a flat object is given this much size, so that its box has an inverse.
constexpr double kLeastHalfExtent = 0.001;
/// Of an outline's sides that a box is laid along. A round object has many, and any will do.
constexpr std::size_t kMostSidesTried = 256;

void add_corners(const Matrix& transform, const Bounds& box, std::vector<Vec3>& points) {
    if (box.empty()) return;
    for (const double x : {box.min.x, box.max.x})
        for (const double y : {box.min.y, box.max.y})
            for (const double z : {box.min.z, box.max.z})
                points.push_back(transform.point({x, y, z}).as<float>());
}

/// The convex hull from above, by Andrew's method. Its last corner is its first again.
std::vector<Vec3d> outline_of(std::vector<Vec3> points) {
    std::ranges::sort(points, {}, [](Vec3 point) { return std::pair(point.x, point.y); });
    std::vector<Vec3d> outline;
    for (int half = 0; half < 2; ++half) {
        const std::size_t first = outline.size();
        for (const Vec3 point : points) {
            const Vec3d next = flat(point).as<double>();
            while (outline.size() >= first + 2 &&
                   area_normal(Triangled{outline.end()[-2], outline.back(), next}).z <= 0)
                outline.pop_back();
            outline.push_back(next);
        }
        std::ranges::reverse(points);
    }
    return outline;
}

/// The flat box round an outline that has a side along a direction.
Matrix box_along(Vec3d along, std::span<const Vec3d> outline) {
    const Vec3d across{-along.y, along.x, 0};
    Bounds local;
    for (const Vec3d corner : outline) {
        const Vec3d offset = corner - outline.front();
        local.add(Vec3d{dot(offset, along), dot(offset, across), 0}.as<float>());
    }
    const Vec3d middle = local.center().as<double>();
    return {.x = along * std::max(local.size().x / 2.0, kLeastHalfExtent),
            .y = across * std::max(local.size().y / 2.0, kLeastHalfExtent),
            .origin = outline.front() + along * middle.x + across * middle.y};
}

/// With z up. The least box has a side along one of the outline's.
Matrix least_box_round(const std::vector<Vec3>& points) {
    const std::vector<Vec3d> outline = outline_of(points);
    Matrix least = box_along({1, 0, 0}, outline);
    for (std::size_t i = 1; i < outline.size(); i += 1 + outline.size() / kMostSidesTried) {
        if (outline[i] == outline[i - 1]) continue;
        const Matrix box = box_along(normalized(outline[i] - outline[i - 1]), outline);
        if (box.determinant() < least.determinant()) least = box;
    }

    const auto [lowest, highest] = std::ranges::minmax(points, {}, &Vec3::z);
    least.z.z = std::max((highest.z - lowest.z) / 2.0, kLeastHalfExtent);
    least.origin.z = (lowest.z + highest.z) / 2.0;
    return least;
}

} // namespace

ObjectBoxes::ObjectBoxes(const Assembly& assembly, const PlayFrame& frame)
    : assembly_(assembly), frame_(frame), tree_(assembly.nodes) {
    for (const Part& part : assembly.parts)
        made_of_[part.node].parts.push_back(&part);
    for (const AssembledInstance& instance : assembly.instances)
        made_of_[instance.node].instances.push_back(&instance);
    for (const AssembledZone& zone : assembly.zones)
        made_of_[zone.node].zones.push_back(&zone);
    for (const AssembledCollider& collider : assembly.colliders) {
        for (const int node : collider.nodes) {
            std::vector<const AssembledCollider*>& own = made_of_[node].colliders;
            if (own.empty() || own.back() != &collider) own.push_back(&collider);
        }
    }
}

void ObjectBoxes::add_points_of(int node, std::vector<Vec3>& points) const {
    const auto made = made_of_.find(node);
    if (made == made_of_.end()) return;

    for (const Part* part : made->second.parts)
        for (const Primitive& primitive : part->geometry().primitives)
            for (const std::uint32_t vertex : primitive.indices)
                points.push_back(
                    part->transform.point(primitive.positions[vertex].as<double>()).as<float>());
    for (const AssembledCollider* collider : made->second.colliders) {
        const Soup& soup = collider->soup;
        for (std::size_t triangle = 0; triangle < soup.triangles.size(); ++triangle) {
            if (collider->nodes[soup.piece_of(triangle)] != node) continue;
            for (const std::uint32_t vertex : soup.triangles[triangle])
                points.push_back(soup.vertices[vertex]);
        }
    }
    for (const AssembledInstance* instance : made->second.instances) {
        const AssembledAsset& asset = assembly_.assets[instance->asset];
        if (instance->drawn) add_corners(instance->transform, asset.bounds, points);
        if (instance->collides) add_corners(instance->transform, asset.collision.bounds, points);
    }
    for (const AssembledZone* zone : made->second.zones)
        add_corners(zone->transform, {splat(-1.0F), splat(1.0F)}, points);
}

Volume ObjectBoxes::box_of(int node) const {
    std::vector<Vec3> points;
    for (const int under : tree_.subtree(node))
        add_points_of(under, points);
    std::erase_if(points, [](Vec3 point) { return !is_finite(point); });
    if (points.empty()) points.push_back(assembly_.node_at(node).transform.origin.as<float>());
    for (Vec3& point : points)
        point = frame_.convert(point);

    const Matrix to_pack{.y = frame_.convert(Vec3{0, 1, 0}).as<double>(),
                         .z = frame_.convert(kUp).as<double>()};
    return {Zone::Shape::box, to_pack * least_box_round(points)};
}

} // namespace levelcook
