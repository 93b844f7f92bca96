// The classes `SceneMetadata` and `_Scenes`, on which levelpack/_scenes.py builds `SceneManager`.

#include "runtime-loader/python/binding/conversions.hpp"
#include "runtime-loader/python/binding/handles.hpp"
#include "runtime-loader/python/binding/module.hpp"
#include "runtime-loader/python/binding/records.hpp"

#include <levelpack/math.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>
#include <levelpack/scene_manager.hpp>

#include <string_view>

#if LEVELPACK_HAS_TEXT
#include <levelpack/text_scene_reader.hpp>
#endif

#include <array>
#include <string>
#include <utility>

namespace levelpack::python {
namespace {

/// Null in a build without `levelpack::text`.
const SceneReader* text_reader() {
#if LEVELPACK_HAS_TEXT
    static const TextSceneReader reader;
    return &reader;
#else
    return nullptr;
#endif
}

/// The native half of `levelpack.SceneManager`. It never calls the game: it queues what happened,
/// and the Python half delivers that once the manager is at rest. So a host that raises, or edits
/// the scene, can do no harm here.
class Scenes final : public SceneHost {
public:
    explicit Scenes(bool has_host) : manager(has_host ? this : nullptr, text_reader()) {
        manager.OnSceneLoaded([this](const SceneLoadedEvent& event) {
            const py::object type = python_type("SceneLoadedEvent");
            post("loaded", type(to_python(event.sceneName), from_path(event.path)));
        });
        manager.OnSceneUnloaded([this](const SceneUnloadedEvent& event) {
            const py::object type = python_type("SceneUnloadedEvent");
            post("unloaded", type(to_python(event.sceneName)));
        });
    }

    void create_object(NodeId id, const SceneObject& object) override {
        post("create_object", id, to_record(object));
    }

    void update_object(NodeId id, const SceneObject& object) override {
        post("update_object", id, to_record(object));
    }

    void destroy_object(NodeId id) override { post("destroy_object", id); }

    void set_environment(Vec3 gravity, Vec3 ambient_light) override {
        post("set_environment", gravity, ambient_light);
    }

    template <class... Arguments> void post(const char* what, const Arguments&... arguments) {
        queue.append(py::make_tuple(what, arguments...));
    }

    /// A change to the scene is one to its world too.
    SceneManager& to_change() {
        if (world) world->to_change();
        return manager;
    }

    py::list queue;    // before the manager, whose destructor still posts
    SharedWorld world; // and which still leaves this
    SceneManager manager;
};

namespace scene_methods {

using FileName = const py::object&;

/// A method of `Scenes` that only calls one of its manager's.
template <class Return, class... Arguments, bool NoThrow>
auto delegate(Return (SceneManager::*method)(Arguments...) noexcept(NoThrow)) {
    return [method](Scenes& self, Arguments... arguments) {
        return (self.to_change().*method)(arguments...);
    };
}

template <class Return, class... Arguments, bool NoThrow>
auto delegate(Return (SceneManager::*method)(Arguments...) const noexcept(NoThrow)) {
    return [method](const Scenes& self, Arguments... arguments) {
        return (self.manager.*method)(arguments...);
    };
}

py::list take_queue(Scenes& self) {
    py::list taken;
    std::swap(taken, self.queue);
    return taken;
}

void set_world(Scenes& self, const SharedWorld& world) {
    self.to_change().SetWorld(world ? &world->to_change() : nullptr);
    self.world = world;
}

py::object world_pack(const Scenes& self) { return to_python(self.manager.GetWorldPack()); }

bool load(Scenes& self, FileName path) { return self.to_change().LoadScene(to_path(path)); }
bool save(Scenes& self, FileName path) { return self.manager.SaveScene(to_path(path)); }

bool load_startup(Scenes& self, FileName folder) {
    return self.to_change().LoadStartupScene(to_path(folder));
}

/// `ticket` tells the Python half whose callback is due.
void load_async(Scenes& self, FileName path, int ticket) {
    const auto on_finished = [&self, ticket](bool succeeded, const std::string& scene_name) {
        self.post("finished", ticket, succeeded, to_python(scene_name));
    };
    self.manager.LoadSceneAsync(to_path(path), on_finished);
}

py::list available(const Scenes& self, FileName folder) {
    return to_list(self.manager.GetAvailableScenes(to_path(folder)), from_path);
}

int add(Scenes& self, const py::object& node) {
    return self.to_change().AddNode(to_scene_node(node));
}

bool replace(Scenes& self, int index, const py::object& node) {
    return self.to_change().UpdateNode(index, to_scene_node(node));
}

py::object get(const Scenes& self, int index) {
    const SceneNode* node = self.manager.GetNode(index);
    if (node == nullptr) return py::none();
    return to_record(*node);
}

SceneMetadata& metadata(Scenes& self) { return self.manager.GetMetadata(); }
py::str last_error(const Scenes& self) { return to_python(self.manager.GetLastError()); }
py::object current_path(const Scenes& self) { return from_path(self.manager.GetCurrentFilePath()); }
py::object pack(const Scenes& self) { return pack_or_none(self.manager.GetPack()); }

const char* collision_state(const Scenes& self) {
    constexpr std::array kNames{"none", "baked", "stale"};
    return name_in(kNames, self.manager.GetCollisionState());
}

/// Whether the command succeeded, and what it printed or why it failed.
py::tuple execute(Scenes& self, std::string_view line) {
    const auto printed = self.to_change().Console_Execute(line);
    const std::string& said = printed ? *printed : printed.error().message();
    return py::make_tuple(printed.has_value(), to_python(said));
}

} // namespace scene_methods

void bind_scene_metadata(py::module_& module) {
    py::class_<SceneMetadata> type(module, "SceneMetadata");
    type.def_readwrite("sceneName", &SceneMetadata::sceneName);
    type.def_readwrite("author", &SceneMetadata::author);
    type.def_readwrite("version", &SceneMetadata::version);
    type.def_readwrite("description", &SceneMetadata::description);
    type.def_readwrite("ambientLightR", &SceneMetadata::ambientLightR);
    type.def_readwrite("ambientLightG", &SceneMetadata::ambientLightG);
    type.def_readwrite("ambientLightB", &SceneMetadata::ambientLightB);
    type.def_readwrite("gravityX", &SceneMetadata::gravityX);
    type.def_readwrite("gravityY", &SceneMetadata::gravityY);
    type.def_readwrite("gravityZ", &SceneMetadata::gravityZ);
}

} // namespace

void bind_scenes(py::module_& module) {
    namespace methods = scene_methods;
    using methods::delegate;
    bind_scene_metadata(module);

    py::class_<Scenes> type(module, "_Scenes");
    type.def(py::init<bool>());
    type.def("take_queue", methods::take_queue);
    type.def("last_error", methods::last_error);

    type.def("new_scene", delegate(&SceneManager::NewScene));
    type.def("clear", delegate(&SceneManager::Clear));
    type.def("load", methods::load);
    type.def("load_startup", methods::load_startup);
    type.def("load_async", methods::load_async);
    type.def("update", delegate(&SceneManager::Update));
    type.def("is_loading", delegate(&SceneManager::IsLoading));
    type.def("save", methods::save);
    type.def("available", methods::available);

    type.def("add", methods::add);
    type.def("replace", methods::replace);
    type.def("remove", delegate(&SceneManager::RemoveNode));
    type.def("set_parent", delegate(&SceneManager::SetParent));
    type.def("undo", delegate(&SceneManager::Undo));
    type.def("redo", delegate(&SceneManager::Redo));
    type.def("mark_dirty", delegate(&SceneManager::MarkDirty));

    type.def("get", methods::get);
    type.def("id_of", delegate(&SceneManager::GetNodeId));
    type.def("index_of", delegate(&SceneManager::GetNodeIndex));
    type.def("count", delegate(&SceneManager::GetNodeCount));
    type.def("roots", delegate(&SceneManager::GetRootNodes));
    type.def("find", delegate(&SceneManager::FindNode));
    type.def("selected_spawn", delegate(&SceneManager::GetSelectedSpawn));
    type.def("metadata", methods::metadata, py::return_value_policy::reference_internal);
    type.def("path", methods::current_path);
    type.def("is_dirty", delegate(&SceneManager::IsDirty));
    type.def("pack", methods::pack);
    type.def("collision_state", methods::collision_state);
    type.def("set_world", methods::set_world);
    type.def("world_pack", methods::world_pack);

    type.def("list_nodes", delegate(&SceneManager::Console_ListNodes));
    type.def("node_info", delegate(&SceneManager::Console_GetNodeInfo));
    type.def("move", delegate(&SceneManager::Console_MoveNode));
    type.def("rename", delegate(&SceneManager::Console_RenameNode));
    type.def("execute", methods::execute);
}

} // namespace levelpack::python
