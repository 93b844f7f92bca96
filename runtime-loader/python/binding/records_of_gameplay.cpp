#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/handles.hpp"
#include "runtime-loader/python/binding/records.hpp"

#include <levelpack/gameplay.hpp>

#include <span>
#include <string_view>

namespace levelpack::python {
namespace {

template <class T> py::tuple tuple_of(std::span<const T> items) {
    return py::tuple(to_list(items, [](const T& item) { return item; }));
}

} // namespace

py::object to_record(const TrackKey& key) {
    return python_type("TrackKey")(key.seconds, key.position, to_python(key.turn));
}

py::object to_record(const Body& body, const SharedPack& pack) {
    const auto pose_at = [body, pack](double seconds, std::string_view playback) {
        return to_python(body.pose_at(seconds, to_playback(playback)));
    };

    py::dict fields;
    fields["index"] = body.index;
    fields["name"] = to_python(body.name);
    fields["node"] = body.node;
    fields["parent"] = body.parent;
    fields["rest"] = to_python(body.rest);
    fields["min"] = body.bounds.min;
    fields["max"] = body.bounds.max;
    fields["colliders"] = tuple_of(body.colliders);
    fields["instances"] = tuple_of(body.instances);
    fields["zones"] = tuple_of(body.zones);
    fields["draws"] = tuple_of(body.draws);
    fields["track"] = to_sequence(body.track, pack);
    fields["duration"] = body.duration();
    fields["_pose_at"] = py::cpp_function(pose_at);
    return make_record("Body", fields);
}

py::object to_record(const Mark& mark) {
    py::dict fields;
    fields["name"] = to_python(mark.name);
    fields["node"] = mark.node;
    fields["body"] = mark.body;
    fields["min"] = mark.bounds.min;
    fields["max"] = mark.bounds.max;
    fields["door"] = mark.door;
    fields["ladder"] = mark.ladder;
    fields["kill"] = mark.kill;
    fields["swim"] = mark.swim;
    fields["goal"] = mark.goal;
    fields["passable"] = mark.passable;
    fields["needed"] = mark.needed;
    fields["needs"] = tuple_of(mark.needs);
    fields["teleport"] = mark.teleport;
    fields["exit"] = to_python(mark.exit);
    fields["arrive"] = to_python(mark.arrive);
    return make_record("Mark", fields);
}

py::object to_record(const Path& path) {
    return python_type("Path")(to_python(path.name), path.node, tuple_of(path.points), path.closed);
}

} // namespace levelpack::python
