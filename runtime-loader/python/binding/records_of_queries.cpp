#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/handles.hpp"
#include "runtime-loader/python/binding/records.hpp"

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>
#include <levelpack/level_manager.hpp>
#include <levelpack/math.hpp>

namespace levelpack::python {
namespace {

bool is_in_world(const ObjectId& object) {
    return object.pack != PackId::none || object.body != BodyId::none;
}

py::dict object_fields(const ObjectId& object) {
    py::dict fields;
    fields["collider"] = object.collider;
    fields["instance"] = object.instance;
    if (!is_in_world(object)) return fields;

    fields["pack"] = to_python(object.pack);
    fields["body"] = to_python(object.body);
    return fields;
}

/// In Python the normal belongs to `Touch`, since every kind of touch has one.
py::dict touch_fields(const Touch& touch, Vec3 normal) {
    py::dict fields = object_fields(touch);
    fields["triangle"] = touch.triangle;
    fields["object"] = to_python(touch.object);
    fields["surface"] = to_python(touch.surface);
    fields["point"] = touch.point;
    fields["normal"] = normal;
    return fields;
}

py::dict ray_hit_fields(const RayHit& hit) {
    py::dict fields = touch_fields(hit, hit.normal);
    fields["distance"] = hit.distance;
    fields["front_face"] = hit.front_face;
    return fields;
}

} // namespace

py::object to_record(const ObjectId& object) {
    return make_record("ObjectId", object_fields(object));
}

py::object to_record(const RayHit& hit) { return make_record("RayHit", ray_hit_fields(hit)); }

py::object to_record(const Ground& ground, const SharedPack& pack) {
    py::object zone = py::none();
    if (ground.zone_data) zone = to_python(ground.zone);

    py::dict fields = ray_hit_fields(ground);
    fields["zone"] = zone;
    fields["zone_data"] = to_python(ground.zone_data, *pack);
    return make_record("Ground", fields);
}

py::object to_record(const SweepHit& hit) {
    py::dict fields = touch_fields(hit, hit.normal);
    fields["distance"] = hit.distance;
    fields["started_inside"] = hit.started_inside;
    return make_record("SweepHit", fields);
}

py::object to_record(const Contact& contact) {
    py::dict fields = touch_fields(contact, contact.normal);
    fields["depth"] = contact.depth;
    return make_record("Contact", fields);
}

py::object to_record(const ClosestPoint& closest) {
    py::dict fields = touch_fields(closest, closest.normal);
    fields["distance"] = closest.distance;
    return make_record("ClosestPoint", fields);
}

py::object to_record(const Collision::ObjectTriangle& found) {
    const py::object corners = py::make_tuple(found.corners[0], found.corners[1], found.corners[2]);
    if (is_in_world(found)) {
        py::dict fields = object_fields(found);
        fields["triangle"] = found.triangle;
        fields["corners"] = corners;
        return make_record("ObjectTriangle", fields);
    }

    // In order rather than by name, which is quicker: one query may give thousands.
    return python_type("ObjectTriangle")(found.collider, found.instance, found.triangle, corners);
}

py::object to_record(const MoveResult& moved) {
    py::dict fields;
    fields["feet"] = moved.feet;
    fields["ground"] = record_or_none(moved.ground);
    fields["wall"] = record_or_none(moved.wall);
    fields["hit_ceiling"] = moved.hit_ceiling;
    if (moved.footing.revision == 0) return make_record("MoveResult", fields); // not of a world

    const Footing& footing = moved.footing;
    fields["footing"] = python_type("Footing")(to_python(footing.pack), to_python(footing.body),
                                               to_python(footing.pose), footing.revision);
    fields["carried"] = moved.carried;
    fields["turned"] = moved.turned;
    fields["pushed_by"] = to_python(moved.pushed_by);
    fields["crushed"] = moved.crushed;
    return make_record("MoveResult", fields);
}

} // namespace levelpack::python
