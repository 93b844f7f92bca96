#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/records.hpp"

#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>

#include <array>
#include <string>

namespace levelpack::python {
namespace {

constexpr std::array kMotionNames{"fixed", "kinematic", "dynamic"};

template <class T> void read_node_field(const py::object& record, const char* name, T& field) {
    try {
        field = record.attr(name).cast<T>();
    } catch (const py::cast_error&) {
        throw py::type_error(std::string("a SceneNode's ") + name + " has the wrong type");
    }
}

} // namespace

SceneNode to_scene_node(const py::object& record) {
    SceneNode node;
    read_node_field(record, "name", node.name);
    read_node_field(record, "type", node.type);
    read_node_field(record, "position", node.position);
    read_node_field(record, "rotation", node.rotation);
    read_node_field(record, "scale", node.scale);
    read_node_field(record, "modelPath", node.modelPath);
    read_node_field(record, "materialPath", node.materialPath);
    read_node_field(record, "parentIndex", node.parentIndex);
    read_node_field(record, "properties", node.properties);
    return node;
}

py::object to_record(const SceneNode& node) {
    py::dict properties;
    for (const auto& [key, value] : node.properties)
        properties[to_python(key)] = to_python(value);

    py::dict fields;
    fields["name"] = to_python(node.name);
    fields["type"] = to_python(node.type);
    fields["position"] = node.position;
    fields["rotation"] = node.rotation;
    fields["scale"] = node.scale;
    fields["modelPath"] = to_python(node.modelPath);
    fields["materialPath"] = to_python(node.materialPath);
    fields["parentIndex"] = node.parentIndex;
    fields["childIndices"] = node.childIndices;
    fields["properties"] = properties;
    return make_record("SceneNode", fields);
}

py::object to_record(const MeshSettings& mesh) {
    py::dict fields;
    fields["primitive"] = to_python(mesh.primitive);
    fields["model_path"] = to_python(mesh.model_path);
    fields["material_path"] = to_python(mesh.material_path);
    fields["visible"] = mesh.visible;
    return make_record("MeshSettings", fields);
}

py::object to_record(const TriggerSettings& trigger) {
    py::dict fields;
    fields["shape"] = name_of(trigger.shape);
    fields["half_extents"] = trigger.half_extents;
    fields["on_enter"] = to_python(trigger.on_enter);
    fields["on_exit"] = to_python(trigger.on_exit);
    fields["enabled"] = trigger.enabled;
    return make_record("TriggerSettings", fields);
}

py::object to_record(const SpawnPointSettings& spawn) {
    py::dict fields;
    fields["tag"] = to_python(spawn.tag);
    fields["priority"] = spawn.priority;
    fields["enabled"] = spawn.enabled;
    return make_record("SpawnPointSettings", fields);
}

py::object to_record(const RigidBodySettings& body) {
    py::dict fields;
    fields["motion"] = name_in(kMotionNames, body.motion);
    fields["mass"] = body.mass;
    fields["friction"] = body.friction;
    fields["restitution"] = body.restitution;
    fields["is_trigger"] = body.is_trigger;
    return make_record("RigidBodySettings", fields);
}

py::object to_record(const SceneObject& object) {
    py::dict fields;
    fields["name"] = to_python(object.name);
    fields["transform"] = to_python(object.transform);
    fields["node"] = to_record(*object.node);
    fields["mesh"] = record_or_none(object.mesh);
    fields["light"] = record_or_none(object.light);
    fields["camera"] = record_or_none(object.camera);
    fields["trigger"] = record_or_none(object.trigger);
    fields["spawn"] = record_or_none(object.spawn);
    fields["rigid_body"] = record_or_none(object.rigid_body);
    return make_record("SceneObject", fields);
}

} // namespace levelpack::python
