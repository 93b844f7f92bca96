#include "runtime-loader/python/binding/binding.hpp"

namespace levelpack::python {
namespace {

using namespace py::literals;
using Self = const CollisionHandle&;

py::dict fields_of(const Touch& touch) {
    return py::dict("collider"_a = touch.collider, "instance"_a = touch.instance,
                    "triangle"_a = touch.triangle, "object"_a = to_python(touch.object),
                    "surface"_a = to_python(touch.surface), "point"_a = touch.point);
}

py::object convert(const RayHit& hit) { return make("RayHit", **python::fields_of(hit)); }
py::object convert(const SweepHit& hit) {
    return make("SweepHit", **fields_of(hit), "distance"_a = hit.distance, "normal"_a = hit.normal,
                "started_inside"_a = hit.started_inside);
}
py::object convert(const Contact& c) {
    return make("Contact", **fields_of(c), "normal"_a = c.normal, "depth"_a = c.depth);
}
py::object convert(const ClosestPoint& c) {
    return make("ClosestPoint", **fields_of(c), "distance"_a = c.distance, "normal"_a = c.normal);
}
template <class T> py::object convert(const std::optional<T>& found) {
    return found ? convert(*found) : py::none();
}

/// Runs `query(filter)` with a Python callable or None. A query cannot throw, so an exception waits
/// until it is over.
template <class Query> auto filtered(const py::object& accepts, Query query) {
    if (accepts.is_none()) return query(Filter());
    std::exception_ptr raised;
    const auto ask = [&](ObjectId id) {
        try {
            return !raised && py::bool_(accepts(make("ObjectId", id.collider, id.instance)));
        } catch (...) {
            raised = std::current_exception();
            return false;
        }
    };
    auto result = query(Filter(ask));
    if (raised) std::rethrow_exception(raised);
    return result;
}

template <class Overlap>
py::list contacts(const py::object& filter, std::size_t most, Overlap overlap) {
    std::vector<Contact> found(most);
    found.resize(filtered(filter, [&](Filter f) { return overlap(found, f); }));
    return to_list(found, [](const Contact& contact) { return convert(contact); });
}

py::list cast_rays(Self self, const std::vector<Vec3>& origins, const std::vector<Vec3>& directions,
                   float max_distance, std::uint32_t mask, const py::object& filter) {
    if (origins.size() != directions.size())
        throw py::value_error("there must be one direction for each origin");
    std::vector<Ray> rays(origins.size());
    for (std::size_t i = 0; i < rays.size(); ++i)
        rays[i] = {origins[i], directions[i], max_distance, mask};
    const auto hits = filtered(filter, [&](Filter f) {
        std::vector<std::optional<RayHit>> found(rays.size());
        self.queries().cast_rays(rays, found, f);
        return found;
    });
    return to_list(hits, [](const auto& hit) { return convert(hit); });
}

py::object view_of(std::vector<Triangle> triangles) {
    const auto owner = std::make_shared<const std::vector<Triangle>>(std::move(triangles));
    return make_view(owner, std::as_bytes(std::span(*owner)), 'f', {3, 3});
}

py::list triangles_in(Self self, Vec3 low, Vec3 high, std::uint32_t mask,
                      const py::object& filter) {
    const auto found = filtered(
        filter, [&](Filter f) { return self.queries().triangles_in({low, high}, mask, f); });
    return to_list(found, [](const Collision::ObjectTriangle& t) {
        return make("ObjectTriangle", t.collider, t.instance, t.triangle,
                    py::make_tuple(t.corners[0], t.corners[1], t.corners[2]));
    });
}

py::object slide(Self self, Vec3 feet, Vec3 displacement, const py::object& body,
                 std::uint32_t mask, const py::object& filter) {
    Move move{feet, displacement, self.pack ? self.pack->player() : PlayerBody{}, mask};
    const auto number = [&](const char* name) { return body.attr(name).cast<float>(); };
    if (!body.is_none())
        move.body = {number("radius"), number("height"), number("step"), number("slope")};
    const MoveResult moved =
        filtered(filter, [&](Filter f) { return move_and_slide(self.queries(), move, f); });
    return make("MoveResult", "feet"_a = moved.feet, "ground"_a = convert(moved.ground),
                "wall"_a = convert(moved.wall), "hit_ceiling"_a = moved.hit_ceiling);
}

} // namespace

py::dict fields_of(const RayHit& hit) {
    return py::dict(**fields_of(static_cast<const Touch&>(hit)), "distance"_a = hit.distance,
                    "normal"_a = hit.normal, "front_face"_a = hit.front_face);
}

void bind_collision(py::module_& module) {
    using Accepts = const py::object&;
    const py::arg_v reach = "max_distance"_a = kUnlimited, all = "mask"_a = kAllMasks,
                    unfiltered = "filter"_a = py::none(), most = "max_contacts"_a = 16;
    py::class_<CollisionHandle>(module, "Collision")
        .def(
            "cast_ray",
            [](Self self, Vec3 origin, Vec3 direction, float distance, std::uint32_t mask,
               Accepts filter) {
                return convert(filtered(filter, [&](Filter f) {
                    return self.queries().cast_ray({origin, direction, distance, mask}, f);
                }));
            },
            "origin"_a, "direction"_a, reach, all, unfiltered)
        .def(
            "any_hit",
            [](Self self, Vec3 origin, Vec3 direction, float distance, std::uint32_t mask,
               Accepts filter) {
                return filtered(filter, [&](Filter f) {
                    return self.queries().any_hit({origin, direction, distance, mask}, f);
                });
            },
            "origin"_a, "direction"_a, reach, all, unfiltered)
        .def("cast_rays", cast_rays, "origins"_a, "directions"_a, reach, all, unfiltered)
        .def(
            "sweep_sphere",
            [](Self self, Vec3 center, float radius, Vec3 direction, float distance,
               std::uint32_t mask, Accepts filter) {
                return convert(filtered(filter, [&](Filter f) {
                    return self.queries().sweep_sphere({center, radius},
                                                       {direction, distance, mask}, f);
                }));
            },
            "center"_a, "radius"_a, "direction"_a, reach, all, unfiltered)
        .def(
            "sweep_capsule",
            [](Self self, Vec3 a, Vec3 b, float radius, Vec3 direction, float distance,
               std::uint32_t mask, Accepts filter) {
                return convert(filtered(filter, [&](Filter f) {
                    return self.queries().sweep_capsule({a, b, radius}, {direction, distance, mask},
                                                        f);
                }));
            },
            "a"_a, "b"_a, "radius"_a, "direction"_a, reach, all, unfiltered)
        .def(
            "overlap_capsule",
            [](Self self, Vec3 a, Vec3 b, float radius, std::uint32_t mask, Accepts filter,
               std::size_t room) {
                return contacts(filter, room, [&](std::span<Contact> into, Filter f) {
                    return self.queries().overlap_capsule({a, b, radius}, into, mask, f);
                });
            },
            "a"_a, "b"_a, "radius"_a, all, unfiltered, most)
        .def(
            "overlap_box",
            [](Self self, Vec3 center, Vec3 half, std::array<float, 4> q, std::uint32_t mask,
               Accepts filter, std::size_t room) {
                return contacts(filter, room, [&](std::span<Contact> into, Filter f) {
                    return self.queries().overlap_box({center, half, {q[0], q[1], q[2], q[3]}},
                                                      into, mask, f);
                });
            },
            "center"_a, "half_extents"_a, "rotation"_a = std::array<float, 4>{0, 0, 0, 1}, all,
            unfiltered, most)
        .def(
            "closest_point",
            [](Self self, Vec3 point, float distance, std::uint32_t mask, Accepts filter) {
                return convert(filtered(filter, [&](Filter f) {
                    return self.queries().closest_point(point, distance, mask, f);
                }));
            },
            "point"_a, reach, all, unfiltered)
        .def("move_and_slide", slide, "feet"_a, "displacement"_a, "body"_a = py::none(), all,
             unfiltered)
        .def(
            "triangles",
            [](Self self, int collider, int instance) {
                return view_of(self.queries().triangles({collider, instance}));
            },
            "collider"_a = -1, "instance"_a = -1)
        .def("triangles_in", triangles_in, "min"_a, "max"_a, all, unfiltered)
        .def_property_readonly("bounds", [](Self self) {
            const Bounds box = self.queries().bounds();
            return box.empty() ? py::object(py::none()) : py::make_tuple(box.min, box.max);
        });
}

} // namespace levelpack::python
