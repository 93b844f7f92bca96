#include "cooker/reports/export_obj.hpp"

#include "cooker/reports/indexed_triangles.hpp"
#include "runtime-loader/format/text.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <fmt/core.h>

#include <cstddef>
#include <map>
#include <tuple>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// A collider's `instance` is -1, so the colliders come first.
struct CollidersThenInstances {
    bool operator()(ObjectId a, ObjectId b) const {
        return std::tie(a.instance, a.collider) < std::tie(b.instance, b.collider);
    }
};

std::string name_in_obj(const Pack& pack, ObjectId object) {
    std::string name;
    if (object.instance >= 0)
        name = text::printable(pack.instances()[static_cast<std::size_t>(object.instance)].name);
    else
        name = text::printable(pack.colliders()[static_cast<std::size_t>(object.collider)].name);

    const bool would_join_next_line = text::trim(name).ends_with('\\');
    if (name.empty() || would_join_next_line) name += '_';
    return name;
}

Vec3 with_y_up(Vec3 point, UpAxis up_axis) {
    if (up_axis != UpAxis::z) return point;
    return {point.x, point.z, 0 - point.y}; // negating would turn 0 into "-0"
}

} // namespace

std::string collision_as_obj(const Pack& pack) {
    const Collision collision = pack.collision();
    std::map<ObjectId, std::vector<Triangle>, CollidersThenInstances> triangles_of;
    for (const Collision::ObjectTriangle& found : collision.triangles_in(collision.bounds())) {
        const ObjectId object{found.collider, found.instance};
        triangles_of[object].push_back(found.corners);
    }

    std::string out = "# The baked collision of a levelcook pack. Y is up.\n";
    std::size_t first = 1; // OBJ numbers the vertices of the whole file, from 1
    for (const auto& [object, triangles] : triangles_of) {
        const IndexedTriangles mesh = index_triangles(triangles);

        out += fmt::format("o {}\n", name_in_obj(pack, object));
        for (const Vec3 vertex : mesh.vertices) {
            const Vec3 point = with_y_up(vertex, pack.up_axis());
            out += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
        }
        for (const auto& [a, b, c] : mesh.triangles)
            out += fmt::format("f {} {} {}\n", first + a, first + b, first + c);

        first += mesh.vertices.size();
    }
    return out;
}

} // namespace levelcook
