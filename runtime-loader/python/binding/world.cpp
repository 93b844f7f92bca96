// The classes `World` and `ZoneTracker`.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/placement.hpp"
#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/handles.hpp"
#include "runtime-loader/python/binding/module.hpp"
#include "runtime-loader/python/binding/records.hpp"

#include <levelpack/world.hpp>
#include <levelpack/zone_tracker.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace levelpack::python {
namespace {
namespace world_methods {

using Self = WorldHandle&;
using Given = const py::object&; // which may be None

bool is_pack(Given id) { return py::isinstance(id, python_type("PackId")); }

/// What `find` gives for a name that it does not know must not pass in silence.
BodyId body_of(Given id) {
    if (id.is_none()) throw py::type_error("expected a levelpack.BodyId, and not None");
    return to_body_id(id);
}

void check_one_way(const std::optional<Vec3>& position, Given rotation, Given transform) {
    if (!transform.is_none() && (position || !rotation.is_none()))
        throw py::type_error("give a transform, or a position and a rotation, but not both");
}

/// What is not given stays as it is in `before`.
Transform placed(Transform before, const std::optional<Vec3>& position, Given rotation,
                 Given transform) {
    check_one_way(position, rotation, transform);
    if (!transform.is_none()) return to_transform(transform);

    const Vec3 origin = position.value_or(before.origin);
    if (!rotation.is_none())
        before = with_rotation(before.as<double>(), to_quat(rotation)).as<float>();
    before.origin = origin;
    return before;
}

template <class Id> py::object id_or_raise(Id id) {
    if (id == Id::none)
        throw py::value_error("its place or its size is not finite, or is squashed flat");
    return to_python(id);
}

py::object add(Self self, const PackHandle& pack, std::optional<Vec3> position, Given rotation,
               Given transform) {
    const Transform place = placed({}, position, rotation, transform);
    const PackId id = self.to_change().add(pack.pack, place);
    if (id == PackId::none && format::can_place(place.as<double>()))
        throw py::value_error("that pack has other axes than the world's first; cook both with the "
                              "same --up and --handedness, or give a transform that turns it");
    return id_or_raise(id);
}

bool remove(Self self, Given id) {
    return is_pack(id) ? self.to_change().remove(to_pack_id(id))
                       : self.to_change().remove(body_of(id));
}

std::optional<Transform> find_transform(Self self, Given id) {
    return is_pack(id) ? self.world.transform(to_pack_id(id)) : self.world.transform(body_of(id));
}

py::object transform(Self self, Given id) {
    const std::optional<Transform> found = find_transform(self, id);
    return found ? to_python(*found) : py::none();
}

bool set_transform(Self self, Given id, std::optional<Vec3> position, Given rotation,
                   Given transform) {
    const std::optional<Transform> before = find_transform(self, id);
    if (!before) return false;

    const Transform after = placed(*before, position, rotation, transform);
    if (is_pack(id)) return self.to_change().set_transform(to_pack_id(id), after);
    return self.to_change().set_transform(body_of(id), after);
}

py::list packs(Self self) {
    return to_list(self.world.packs(), [](PackId id) { return to_python(id); });
}

py::object pack(Self self, Given id) { return pack_or_none(self.world.pack(to_pack_id(id))); }

py::object find(Self self, std::string_view name, Given pack) {
    return to_python(self.world.find(name, to_pack_id(pack)).value_or(BodyId::none));
}

template <auto Getter> py::object by_index(Self self, Given pack, std::size_t index) {
    const BodyId id = (self.world.*Getter)(to_pack_id(pack), index);
    if (id == BodyId::none)
        throw py::index_error("there is no such pack in the world, or no such index in it");
    return to_python(id);
}

py::object spawn(Self self, Given pack, std::string_view asset, std::optional<Vec3> position,
                 Given rotation, Given transform) {
    const SharedPack from = self.world.pack(to_pack_id(pack));
    if (!from) throw py::key_error("that pack is not in the world");
    if (!from->find_asset(asset))
        throw py::key_error("the pack has no asset '" + std::string(asset) + "'");

    const BodyId id =
        self.to_change().spawn(to_pack_id(pack), asset, placed({}, position, rotation, transform));
    if (id == BodyId::none) {
        throw py::value_error(
            "its place is not finite or is squashed flat; or the pack is from levelcook 1.0, which "
            "baked no collision for an asset that nothing places");
    }
    return to_python(id);
}

py::object add_box(Self self, Vec3 center, Vec3 half_extents, Given rotation, std::string_view name,
                   std::string_view surface, std::uint32_t mask) {
    const Box box{center, half_extents, rotation.is_none() ? Quat{} : to_quat(rotation)};
    return id_or_raise(self.to_change().add_box(box, {name, surface, mask}));
}

py::object add_capsule(Self self, Vec3 a, Vec3 b, float radius, Vec3 origin, std::string_view name,
                       std::string_view surface, std::uint32_t mask) {
    return id_or_raise(self.to_change().add_capsule({a, b, radius}, origin, {name, surface, mask}));
}

bool set_time(Self self, Given body, double seconds, std::string_view playback) {
    return self.to_change().set_time(body_of(body), seconds, to_playback(playback));
}

bool reset(Self self, Given body) { return self.to_change().reset(body_of(body)); }
bool set_enabled(Self self, Given body, bool enabled) {
    return self.to_change().set_enabled(body_of(body), enabled);
}
bool is_enabled(Self self, Given body) { return self.world.is_enabled(body_of(body)); }
py::str name(Self self, Given body) { return to_python(self.world.name(body_of(body))); }
CollisionHandle collision(const SharedWorld& self) { return {.world = self}; }

} // namespace world_methods

/// What Python knows as `ZoneTracker`.
class Tracker {
public:
    explicit Tracker(const py::object& body) {
        if (!body.is_none()) set_body(body);
    }

    void set_body(const py::object& body) { tracker_.set_body(to_player_body(body)); }
    py::list move(const WorldHandle& world, Vec3 to) {
        return records_of(tracker_.move(world.world, to), world.world);
    }
    py::list teleport(const WorldHandle& world, Vec3 to) {
        return records_of(tracker_.teleport(world.world, to), world.world);
    }

    [[nodiscard]] py::list inside() const {
        return to_list(tracker_.inside(), [&](const TrackedZone& zone) {
            return make_record("TrackedZone", fields_of(zone));
        });
    }

private:
    [[nodiscard]] py::dict fields_of(const TrackedZone& zone) const {
        py::dict fields;
        fields["pack"] = to_python(zone.pack);
        fields["index"] = zone.index;
        fields["zone"] = to_record(zone.zone, packs_.at(zone.pack));
        return fields;
    }

    py::list records_of(std::span<const ZoneEvent> events, const World& world) {
        py::list records;
        for (const ZoneEvent& event : events) {
            if (!packs_.contains(event.pack)) packs_[event.pack] = world.pack(event.pack);
            py::dict fields = fields_of(event);
            fields["kind"] = event.kind == ZoneEvent::Kind::entered ? "entered" : "left";
            fields["share"] = event.share;
            records.append(make_record("ZoneEvent", fields));
        }
        if (!events.empty())
            std::erase_if(packs_, [&](const auto& entry) { return !world.pack(entry.first); });
        return records;
    }

    ZoneTracker tracker_;
    std::map<PackId, SharedPack> packs_; ///< Those of the zones that it has entered.
};

} // namespace

void bind_world(py::module_& module) {
    using namespace py::literals;
    namespace methods = world_methods;

    const py::arg_v position("position", py::none());
    const py::arg_v rotation("rotation", py::none());
    const py::arg_v transform("transform", py::none());
    const py::arg_v name("name", "");
    const py::arg_v surface("surface", "default");
    const py::arg_v mask("mask", kAllMasks);

    py::class_<WorldHandle, SharedWorld> type(module, "World");
    type.def(py::init<>());
    type.def_property_readonly("collision", methods::collision);
    type.def_property_readonly("packs", methods::packs);

    type.def("add", methods::add, "pack"_a, position, rotation, py::kw_only(), transform);
    type.def("pack", methods::pack, "pack"_a);
    type.def("find", methods::find, "name"_a, "pack"_a = py::none());
    type.def("body", methods::by_index<&World::body>, "pack"_a, "index"_a);
    type.def("instance", methods::by_index<&World::instance>, "pack"_a, "index"_a);
    type.def("zone", methods::by_index<&World::zone>, "pack"_a, "index"_a);

    type.def("spawn", methods::spawn, "pack"_a, "asset"_a, position, rotation, py::kw_only(),
             transform);
    type.def("add_box", methods::add_box, "center"_a, "half_extents"_a, rotation, py::kw_only(),
             name, surface, mask);
    type.def("add_capsule", methods::add_capsule, "a"_a, "b"_a, "radius"_a, "origin"_a,
             py::kw_only(), name, surface, mask);
    type.def("remove", methods::remove, "id"_a);

    type.def("set_transform", methods::set_transform, "id"_a, position, rotation, py::kw_only(),
             transform);
    type.def("set_time", methods::set_time, "body"_a, "seconds"_a, "playback"_a = "once");
    type.def("reset", methods::reset, "body"_a);
    type.def("set_enabled", methods::set_enabled, "body"_a, "enabled"_a);
    type.def("transform", methods::transform, "id"_a);
    type.def("is_enabled", methods::is_enabled, "body"_a);
    type.def("name", methods::name, "body"_a);

    py::class_<Tracker> tracker(module, "ZoneTracker");
    tracker.def(py::init<const py::object&>(), "body"_a = py::none());
    tracker.def("move", &Tracker::move, "world"_a, "to"_a);
    tracker.def("teleport", &Tracker::teleport, "world"_a, "to"_a);
    tracker.def("set_body", &Tracker::set_body, "body"_a);
    tracker.def_property_readonly("inside", &Tracker::inside);
}

} // namespace levelpack::python
