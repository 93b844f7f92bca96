#include "runtime-loader/python/binding/binding.hpp"

#if LEVELPACK_HAS_TEXT
#include <levelpack/text_scene_reader.hpp>
#endif

#include <utility>

namespace levelpack::python {
namespace {

using namespace py::literals;

const SceneReader* text_reader() {
#if LEVELPACK_HAS_TEXT
    static const TextSceneReader reader;
    return &reader;
#else
    return nullptr;
#endif
}

py::object convert(const SceneNode& node) {
    py::dict properties;
    for (const auto& [key, value] : node.properties)
        properties[to_python(key)] = to_python(value);
    return make("SceneNode", "name"_a = to_python(node.name), "type"_a = to_python(node.type),
                "position"_a = node.position, "rotation"_a = node.rotation, "scale"_a = node.scale,
                "modelPath"_a = to_python(node.modelPath),
                "materialPath"_a = to_python(node.materialPath), "parentIndex"_a = node.parentIndex,
                "childIndices"_a = node.childIndices, "properties"_a = properties);
}

SceneNode to_node(const py::object& from) {
    SceneNode node;
    const auto take = [&]<class T>(const char* name, T& field) {
        try {
            field = from.attr(name).cast<T>();
        } catch (const py::cast_error&) {
            throw py::type_error(std::string("a SceneNode's ") + name + " has the wrong type");
        }
    };
    take("name", node.name);
    take("type", node.type);
    take("position", node.position);
    take("rotation", node.rotation);
    take("scale", node.scale);
    take("modelPath", node.modelPath);
    take("materialPath", node.materialPath);
    take("parentIndex", node.parentIndex);
    take("properties", node.properties);
    return node;
}

template <class T, class Convert> py::object maybe(const std::optional<T>& part, Convert change) {
    return part ? py::object(change(*part)) : py::none();
}

py::object convert(const SceneObject& o) {
    return make(
        "SceneObject", "name"_a = to_python(o.name), "transform"_a = to_python(o.transform),
        "node"_a = convert(*o.node),
        "mesh"_a = maybe(o.mesh,
                         [](const MeshSettings& m) {
                             return make("MeshSettings", to_python(m.primitive),
                                         to_python(m.model_path), to_python(m.material_path),
                                         m.visible);
                         }),
        "light"_a = maybe(o.light, [](const Light& light) { return to_python(light); }),
        "camera"_a = maybe(o.camera, [](const Camera& camera) { return to_python(camera); }),
        "trigger"_a = maybe(o.trigger,
                            [](const TriggerSettings& t) {
                                return make("TriggerSettings",
                                            t.shape == Zone::Shape::box ? "box" : "sphere",
                                            t.half_extents, to_python(t.on_enter),
                                            to_python(t.on_exit), t.enabled);
                            }),
        "spawn"_a = maybe(o.spawn,
                          [](const SpawnPointSettings& s) {
                              return make("SpawnPointSettings", to_python(s.tag), s.priority,
                                          s.enabled);
                          }),
        "rigid_body"_a = maybe(o.rigid_body, [](const RigidBodySettings& b) {
            return make(
                "RigidBodySettings",
                std::array{"fixed", "kinematic", "dynamic"}.at(static_cast<std::size_t>(b.motion)),
                b.mass, b.friction, b.restitution, b.is_trigger);
        }));
}

/// The native half of `levelpack.SceneManager`. It never calls into Python: it queues what
/// happened, and the Python half delivers that once the manager is at rest. So a host that raises,
/// or edits the scene, can do no harm here.
class Scenes final : public SceneHost {
public:
    explicit Scenes(bool has_host) : manager(has_host ? this : nullptr, text_reader()) {
        manager.OnSceneLoaded([this](const SceneLoadedEvent& e) {
            post("loaded", make("SceneLoadedEvent", to_python(e.sceneName), from_path(e.path)));
        });
        manager.OnSceneUnloaded([this](const SceneUnloadedEvent& e) {
            post("unloaded", make("SceneUnloadedEvent", to_python(e.sceneName)));
        });
    }

    void create_object(NodeId id, const SceneObject& object) override {
        post("create_object", id, convert(object));
    }
    void update_object(NodeId id, const SceneObject& object) override {
        post("update_object", id, convert(object));
    }
    void destroy_object(NodeId id) override { post("destroy_object", id); }
    void set_environment(Vec3 gravity, Vec3 ambient_light) override {
        post("set_environment", gravity, ambient_light);
    }

    template <class... T> void post(const char* what, const T&... arguments) {
        queue.append(py::make_tuple(what, arguments...));
    }

    py::list queue; // before the manager, whose destructor still posts
    SceneManager manager;
};

/// A method of `Scenes` that calls one of its manager's.
template <class R, class... A, bool Safe>
auto forward(R (SceneManager::*method)(A...) noexcept(Safe)) {
    return [method](Scenes& self, A... arguments) { return (self.manager.*method)(arguments...); };
}
template <class R, class... A, bool Safe>
auto forward(R (SceneManager::*method)(A...) const noexcept(Safe)) {
    return [method](const Scenes& self, A... arguments) {
        return (self.manager.*method)(arguments...);
    };
}

void bind_scene_metadata(py::module_& module) {
    using M = SceneMetadata;
    py::class_<M> type(module, "SceneMetadata");
    for (const auto& [name, member] : {std::pair("sceneName", &M::sceneName),
                                       {"author", &M::author},
                                       {"version", &M::version},
                                       {"description", &M::description}})
        type.def_readwrite(name, member);
    for (const auto& [name, member] : {std::pair("ambientLightR", &M::ambientLightR),
                                       {"ambientLightG", &M::ambientLightG},
                                       {"ambientLightB", &M::ambientLightB},
                                       {"gravityX", &M::gravityX},
                                       {"gravityY", &M::gravityY},
                                       {"gravityZ", &M::gravityZ}})
        type.def_readwrite(name, member);
}

} // namespace

void bind_scenes(py::module_& module) {
    using S = SceneManager;
    using Path = const py::object&;
    bind_scene_metadata(module);
    py::class_<Scenes>(module, "_Scenes")
        .def(py::init<bool>())
        .def("take_queue", [](Scenes& self) { return std::exchange(self.queue, py::list()); })
        .def("new_scene", forward(&S::NewScene))
        .def("clear", forward(&S::Clear))
        .def("load", [](Scenes& self, Path path) { return self.manager.LoadScene(to_path(path)); })
        .def("load_startup",
             [](Scenes& self, Path folder) {
                 return self.manager.LoadStartupScene(to_path(folder));
             })
        .def("load_async",
             [](Scenes& self, Path path, int ticket) {
                 self.manager.LoadSceneAsync(
                     to_path(path), [&self, ticket](bool loaded, const std::string& name) {
                         self.post("finished", ticket, loaded, to_python(name));
                     });
             })
        .def("update", forward(&S::Update))
        .def("is_loading", forward(&S::IsLoading))
        .def("save", [](Scenes& self, Path path) { return self.manager.SaveScene(to_path(path)); })
        .def("last_error", [](Scenes& self) { return to_python(self.manager.GetLastError()); })
        .def("add", [](Scenes& self,
                       const py::object& node) { return self.manager.AddNode(to_node(node)); })
        .def("replace",
             [](Scenes& self, int index, const py::object& node) {
                 return self.manager.UpdateNode(index, to_node(node));
             })
        .def("get",
             [](const Scenes& self, int index) {
                 const SceneNode* node = self.manager.GetNode(index);
                 return node != nullptr ? convert(*node) : py::none();
             })
        .def("remove", forward(&S::RemoveNode))
        .def("set_parent", forward(&S::SetParent))
        .def("undo", forward(&S::Undo))
        .def("redo", forward(&S::Redo))
        .def("id_of", forward(&S::GetNodeId))
        .def("index_of", forward(&S::GetNodeIndex))
        .def("count", forward(&S::GetNodeCount))
        .def("roots", forward(&S::GetRootNodes))
        .def("find", forward(&S::FindNode))
        .def("selected_spawn", forward(&S::GetSelectedSpawn))
        .def(
            "metadata", [](Scenes& self) -> SceneMetadata& { return self.manager.GetMetadata(); },
            py::return_value_policy::reference_internal)
        .def("path", [](Scenes& self) { return from_path(self.manager.GetCurrentFilePath()); })
        .def("available",
             [](Scenes& self, Path folder) {
                 return to_list(self.manager.GetAvailableScenes(to_path(folder)), from_path);
             })
        .def("is_dirty", forward(&S::IsDirty))
        .def("mark_dirty", forward(&S::MarkDirty))
        .def("pack", [](Scenes& self) { return wrap(self.manager.GetPack()); })
        .def("collision_state",
             [](Scenes& self) {
                 return std::array{"none", "baked", "stale"}.at(
                     static_cast<std::size_t>(self.manager.GetCollisionState()));
             })
        .def("list_nodes", forward(&S::Console_ListNodes))
        .def("node_info", forward(&S::Console_GetNodeInfo))
        .def("move", forward(&S::Console_MoveNode))
        .def("rename", forward(&S::Console_RenameNode))
        .def("execute", [](Scenes& self, std::string_view line) {
            const auto printed = self.manager.Console_Execute(line);
            return py::make_tuple(printed.has_value(),
                                  to_python(printed ? *printed : printed.error().message()));
        });
}

} // namespace levelpack::python
