// The class `Collision`.

#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/handles.hpp"
#include "runtime-loader/python/binding/module.hpp"
#include "runtime-loader/python/binding/ray_arrays.hpp"
#include "runtime-loader/python/binding/records.hpp"
#include "runtime-loader/python/binding/views.hpp"

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace levelpack::python {
namespace {
namespace collision_methods {

using Self = const CollisionHandle&;
using Accepts = const py::object&; // a callable that takes an `ObjectId`, or None

/// Runs `query(filter)`. A query cannot throw, so an exception from `accepts` waits until it is
/// over.
template <class Query> auto run_filtered(Self self, Accepts accepts, Query query) {
    if (accepts.is_none()) return query(Filter());

    std::exception_ptr raised;
    const auto ask = [&](ObjectId id) -> bool {
        if (raised) return false;
        try {
            return py::bool_(accepts(to_record(id)));
        } catch (...) {
            raised = std::current_exception();
            return false;
        }
    };
    const auto count_filters = [&](int change) {
        if (self.world) self.world->filters_running += change;
    };
    count_filters(1);
    auto result = query(Filter(ask));
    count_filters(-1);
    if (raised) std::rethrow_exception(raised);
    return result;
}

/// Runs `overlap(room, filter)`, which says how much of the room it filled.
template <class Overlap>
py::list find_contacts(Self self, Accepts accepts, std::size_t max_contacts, Overlap overlap) {
    std::vector<Contact> contacts(max_contacts);
    const auto query = [&](Filter filter) { return overlap(contacts, filter); };
    const std::size_t count = run_filtered(self, accepts, query);
    contacts.resize(count);
    return to_list(contacts, [](const Contact& contact) { return to_record(contact); });
}

py::object cast_ray(Self self, Vec3 origin, Vec3 direction, float reach, std::uint32_t mask,
                    Accepts accepts) {
    const Ray ray{.origin = origin, .direction = direction, .max_distance = reach, .mask = mask};
    const auto query = [&](Filter filter) { return self.queries().cast_ray(ray, filter); };
    return record_or_none(run_filtered(self, accepts, query));
}

bool any_hit(Self self, Vec3 origin, Vec3 direction, float reach, std::uint32_t mask,
             Accepts accepts) {
    const Ray ray{.origin = origin, .direction = direction, .max_distance = reach, .mask = mask};
    const auto query = [&](Filter filter) { return self.queries().any_hit(ray, filter); };
    return run_filtered(self, accepts, query);
}

py::list cast_rays(Self self, const std::vector<Vec3>& origins, const std::vector<Vec3>& directions,
                   float reach, std::uint32_t mask, Accepts accepts) {
    if (origins.size() != directions.size()) {
        throw py::value_error("there must be one direction for each origin");
    }

    std::vector<Ray> rays(origins.size(), Ray{.max_distance = reach, .mask = mask});
    for (std::size_t index = 0; index < rays.size(); ++index) {
        rays[index].origin = origins[index];
        rays[index].direction = directions[index];
    }

    const auto query = [&](Filter filter) {
        std::vector<std::optional<RayHit>> hits(rays.size());
        self.queries().cast_rays(rays, hits, filter);
        return hits;
    };
    const auto hits = run_filtered(self, accepts, query);
    return to_list(hits, [](const std::optional<RayHit>& hit) { return record_or_none(hit); });
}

py::object cast_ray_arrays(Self self, const py::object& origins, const py::object& directions,
                           float reach, std::uint32_t mask, Accepts accepts, bool gives_arrays) {
    if (!gives_arrays) {
        return cast_rays(self, origins.cast<std::vector<Vec3>>(),
                         directions.cast<std::vector<Vec3>>(), reach, mask, accepts);
    }

    const RayArrays rays(origins, directions, reach, mask);
    // The GIL is all that keeps other threads from changing a world under the rays.
    const bool needs_gil = self.world || !accepts.is_none();
    return run_filtered(self, accepts, [&](Filter filter) {
        if (needs_gil) {
            rays.cast(self.queries(), filter);
        } else {
            const py::gil_scoped_release others_may_run;
            rays.cast(self.queries(), filter);
        }
        return rays.hits();
    });
}

py::object sweep_sphere(Self self, Vec3 center, float radius, Vec3 direction, float reach,
                        std::uint32_t mask, Accepts accepts) {
    const Sphere sphere{center, radius};
    const Motion motion{direction, reach, mask};
    const auto query = [&](Filter filter) {
        return self.queries().sweep_sphere(sphere, motion, filter);
    };
    return record_or_none(run_filtered(self, accepts, query));
}

py::object sweep_capsule(Self self, Vec3 a, Vec3 b, float radius, Vec3 direction, float reach,
                         std::uint32_t mask, Accepts accepts) {
    const Capsule capsule{a, b, radius};
    const Motion motion{direction, reach, mask};
    const auto query = [&](Filter filter) {
        return self.queries().sweep_capsule(capsule, motion, filter);
    };
    return record_or_none(run_filtered(self, accepts, query));
}

py::list overlap_capsule(Self self, Vec3 a, Vec3 b, float radius, std::uint32_t mask,
                         Accepts accepts, std::size_t max_contacts) {
    const Capsule capsule{a, b, radius};
    return find_contacts(self, accepts, max_contacts, [&](std::span<Contact> room, Filter filter) {
        return self.queries().overlap_capsule(capsule, room, mask, filter);
    });
}

py::list overlap_box(Self self, Vec3 center, Vec3 half_extents, std::array<float, 4> rotation,
                     std::uint32_t mask, Accepts accepts, std::size_t max_contacts) {
    const auto [x, y, z, w] = rotation;
    const Box box{center, half_extents, Quat{x, y, z, w}};
    return find_contacts(self, accepts, max_contacts, [&](std::span<Contact> room, Filter filter) {
        return self.queries().overlap_box(box, room, mask, filter);
    });
}

py::object closest_point(Self self, Vec3 point, float reach, std::uint32_t mask, Accepts accepts) {
    const auto query = [&](Filter filter) {
        return self.queries().closest_point(point, reach, mask, filter);
    };
    return record_or_none(run_filtered(self, accepts, query));
}

/// None stands for the player of the pack, or of a world's first.
PlayerBody body_for_move(Self self, const py::object& body) {
    if (!body.is_none()) return to_player_body(body);
    if (self.pack) return self.pack->player();

    const std::vector<PackId> packs =
        self.world ? self.world->world.packs() : std::vector<PackId>();
    return packs.empty() ? PlayerBody{} : self.world->world.pack(packs.front())->player();
}

Footing to_footing(const py::object& footing) {
    if (footing.is_none()) return {};
    return {.pack = to_pack_id(footing.attr("pack")),
            .body = to_body_id(footing.attr("body")),
            .pose = to_transform(footing.attr("pose")),
            .revision = footing.attr("revision").cast<std::uint64_t>()};
}

py::object move_and_slide(Self self, Vec3 feet, Vec3 displacement, const py::object& body,
                          std::uint32_t mask, Accepts accepts, const py::object& footing) {
    const Move move{
        .feet = feet,
        .displacement = displacement,
        .body = body_for_move(self, body),
        .mask = mask,
        .footing = to_footing(footing),
    };
    const auto query = [&](Filter filter) {
        return levelpack::move_and_slide(self.queries(), move, filter);
    };
    return to_record(run_filtered(self, accepts, query));
}

py::object triangles(Self self, int collider, int instance, const py::object& pack,
                     const py::object& body) {
    const ObjectId object{collider, instance, to_pack_id(pack), to_body_id(body)};
    const auto owner =
        std::make_shared<const std::vector<Triangle>>(self.queries().triangles(object));
    const auto corners = std::as_bytes(std::span(*owner)); // three of three numbers each
    return make_view(owner, corners, ItemType::float32, {3, 3});
}

py::list triangles_in(Self self, Vec3 min, Vec3 max, std::uint32_t mask, Accepts accepts) {
    const Bounds region{min, max};
    const auto query = [&](Filter filter) {
        return self.queries().triangles_in(region, mask, filter);
    };
    const auto found = run_filtered(self, accepts, query);
    return to_list(found, [](const Collision::ObjectTriangle& each) { return to_record(each); });
}

py::object bounds(Self self) {
    const Bounds box = self.queries().bounds();
    if (box.empty()) return py::none();
    return py::make_tuple(box.min, box.max);
}

} // namespace collision_methods
} // namespace

void bind_collision(py::module_& module) {
    using namespace py::literals;
    namespace methods = collision_methods;

    constexpr int kUsualMaxContacts = 16; // ample, since inner edges give no contact
    const py::arg_v reach("max_distance", kUnlimited);
    const py::arg_v mask("mask", kAllMasks);
    const py::arg_v filter("filter", py::none());
    const py::arg_v max_contacts("max_contacts", kUsualMaxContacts);
    const py::arg_v rotation("rotation", std::array<float, 4>{0, 0, 0, 1});
    const py::arg_v body("body", py::none());

    py::class_<CollisionHandle> type(module, "Collision");
    type.def("cast_ray", methods::cast_ray, "origin"_a, "direction"_a, reach, mask, filter);
    type.def("any_hit", methods::any_hit, "origin"_a, "direction"_a, reach, mask, filter);
    type.def("cast_rays", methods::cast_rays, "origins"_a, "directions"_a, reach, mask, filter);
    type.def("cast_rays", methods::cast_ray_arrays, "origins"_a, "directions"_a, reach, mask,
             filter, py::kw_only(), "arrays"_a);

    type.def("sweep_sphere", methods::sweep_sphere, "center"_a, "radius"_a, "direction"_a, reach,
             mask, filter);
    type.def("sweep_capsule", methods::sweep_capsule, "a"_a, "b"_a, "radius"_a, "direction"_a,
             reach, mask, filter);
    type.def("overlap_capsule", methods::overlap_capsule, "a"_a, "b"_a, "radius"_a, mask, filter,
             max_contacts);
    type.def("overlap_box", methods::overlap_box, "center"_a, "half_extents"_a, rotation, mask,
             filter, max_contacts);
    type.def("closest_point", methods::closest_point, "point"_a, reach, mask, filter);
    type.def("move_and_slide", methods::move_and_slide, "feet"_a, "displacement"_a, body, mask,
             filter, py::kw_only(), "footing"_a = py::none());

    type.def("triangles", methods::triangles, "collider"_a = -1, "instance"_a = -1, py::kw_only(),
             "pack"_a = py::none(), body);
    type.def("triangles_in", methods::triangles_in, "min"_a, "max"_a, mask, filter);
    type.def_property_readonly("bounds", methods::bounds);
}

} // namespace levelpack::python
