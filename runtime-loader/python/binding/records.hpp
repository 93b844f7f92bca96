#pragma once

// Each `to_record` copies one of the runtime's structs into the class of the same name in
// `levelpack.types`.

#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/handles.hpp"

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/gameplay.hpp>
#include <levelpack/level_manager.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/render.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>
#include <levelpack/table.hpp>

#include <cstddef>
#include <optional>

namespace levelpack::python {

// What a pack holds, in records_of_packs.cpp. Those that take the pack point into it.

py::object to_record(const Section& section);
py::object to_record(const SharedFile& shared);
py::object to_record(const PlayerBody& body);
py::object to_record(const Node& node, const SharedPack& pack);
py::object to_record(const Collider& collider);
py::object to_record(const Asset& asset, const SharedPack& pack);
py::object to_record(const Instance& instance);
py::object to_record(const Spawn& spawn);
py::object to_record(const Zone& zone, const SharedPack& pack);
py::object to_record(const Camera& camera);
py::object to_record(const Light& light);
py::object to_record(const Draw& draw);
py::object to_record(const Mesh& mesh, const SharedPack& pack);
py::object to_record(const Texture& texture, const SharedPack& pack);
py::object to_record(const Material& material);

const char* name_of(Zone::Shape shape);

// What was marked, in records_of_gameplay.cpp.

py::object to_record(const TrackKey& key);
py::object to_record(const Body& body, const SharedPack& pack);
py::object to_record(const Mark& mark);
py::object to_record(const Path& path);

// What a query finds, in records_of_queries.cpp.

py::object to_record(const ObjectId& object);
py::object to_record(const RayHit& hit);
py::object to_record(const Ground& ground, const SharedPack& pack);
py::object to_record(const SweepHit& hit);
py::object to_record(const Contact& contact);
py::object to_record(const ClosestPoint& closest);
py::object to_record(const Collision::ObjectTriangle& found);
py::object to_record(const MoveResult& moved);

// What a scene holds, in records_of_scenes.cpp.

py::object to_record(const SceneNode& node);
py::object to_record(const MeshSettings& mesh);
py::object to_record(const TriggerSettings& trigger);
py::object to_record(const SpawnPointSettings& spawn);
py::object to_record(const RigidBodySettings& body);
py::object to_record(const SceneObject& object);

/// Takes any object with the fields of a `SceneNode`.
SceneNode to_scene_node(const py::object& record);

// Several, or none

/// `pack` is passed on for the records that need it.
template <class T, class... Owner>
py::object record_or_none(const std::optional<T>& found, const Owner&... pack) {
    if (!found) return py::none();
    return to_record(*found, pack...);
}

template <class T>
concept PointsIntoPack = requires(const T& item, const SharedPack& pack) { to_record(item, pack); };

/// A sequence whose records are made when they are asked for, so that a large level costs nothing
/// to open. It keeps the pack alive.
template <class T> py::object to_sequence(Table<T> table, const SharedPack& pack) {
    const auto read = [table, pack](std::size_t index) {
        if constexpr (PointsIntoPack<T>) {
            return to_record(table[index], pack);
        } else {
            return to_record(table[index]);
        }
    };
    return python_type("Table")(table.size(), py::cpp_function(read));
}

} // namespace levelpack::python
