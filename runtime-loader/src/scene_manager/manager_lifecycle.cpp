// SceneManager: switching from one scene to the next, and the events that tell of it.

#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/src/scene_manager/manager_state.hpp"
#include "runtime-loader/src/scene_manager/scene_loading.hpp"

#include <levelpack/result.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>
#include <levelpack/scene_manager.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <future>
#include <list>
#include <memory>
#include <string>
#include <utility>

namespace levelpack {
namespace fs = std::filesystem;
namespace {

bool has_finished(const detail::AsyncLoad& load) {
    return load.result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

/// A load waits for those after it, since it counts only if they all fail.
std::list<detail::AsyncLoad>::iterator next_to_deliver(std::list<detail::AsyncLoad>& loads) {
    return std::ranges::find_if(loads, [&](const detail::AsyncLoad& load) {
        return (load.overtaken || &load == &loads.back()) && has_finished(load);
    });
}

/// Anything with the first name is chosen, even a broken link, so that the fallback hides no fault.
fs::path startup_scene_in(const fs::path& folder) {
    fs::path startup = folder / "Startup.lpak";
    if (platform::is_present(startup)) return startup;
    return folder / "Assets" / "Scenes" / "level1.lpak";
}

} // namespace

void SceneManager::State::overtake_loads() {
    for (detail::AsyncLoad& load : loads)
        load.overtaken = true;
}

void SceneManager::State::unload() {
    const bool had_scene = has_scene || nodes.size() > 0;
    has_scene = false;

    withdraw_scene_from_host();
    nodes.assign({});
    undo_stack.clear();
    redo_stack.clear();
    world_link.reset();
    pack.reset();
    known_files.clear();
    objects_are_current = false;
    edited_since_load = false;

    if (had_scene) on_unloaded.send({.sceneName = metadata.sceneName});
}

bool SceneManager::State::adopt(Result<detail::LoadedScene> loaded) {
    load_has_failed = !loaded;
    if (!loaded) return fail(loaded.error().message());

    overtake_loads();
    unload();

    metadata = std::move(loaded->scene.metadata);
    nodes.assign(std::move(loaded->scene.nodes));
    undo_stack.clear(); // a handler of the unloading may have edited
    redo_stack.clear();
    objects_are_current = false;
    edited_since_load = false;
    pack = loaded->pack;
    first_loaded_id = nodes.has(0) ? nodes.id(0) : 0;
    remember_file(loaded->path, loaded->stamp);
    has_scene = true;

    give_scene_to_world();
    give_scene_to_host();
    on_loaded.send({.sceneName = metadata.sceneName, .path = path});
    return true;
}

SceneManager::SceneManager(SceneHost* host, const SceneReader* reader)
    : state_(std::make_unique<State>()) {
    state_->host = host;
    state_->reader = reader;
}

SceneManager::~SceneManager() {
    state_->loads.clear();       // the futures of std::async wait
    state_->on_unloaded.clear(); // what a handler uses may be gone already
    state_->unload();
}

void SceneManager::NewScene(const std::string& name) {
    SceneMetadata fresh{.sceneName = name}; // first, since `name` may be a node's
    Clear();
    state_->metadata = std::move(fresh);
    state_->path.clear();
    state_->load_has_failed = false;
    state_->dirty = false;
}

void SceneManager::Clear() {
    state_->overtake_loads();
    if (GetNodeCount() > 0) state_->dirty = true;
    state_->unload();
}

bool SceneManager::LoadScene(const fs::path& path) {
    return state_->adopt(detail::read_scene_file(path, state_->reader));
}

bool SceneManager::LoadStartupScene(const fs::path& directory) {
    fs::path folder = directory;
    if (folder.empty()) folder = platform::executable_path().parent_path();
    if (folder.empty()) {
        return state_->fail("the executable's directory is unknown; pass it to LoadStartupScene");
    }
    return LoadScene(startup_scene_in(folder));
}

void SceneManager::LoadSceneAsync(const fs::path& path, LoadCallback callback) {
    auto result = std::async(std::launch::async, detail::read_scene_file, path, state_->reader);
    state_->loads.push_back({.result = std::move(result), .callback = std::move(callback)});
}

void SceneManager::Update() {
    // A callback may start another load, so each is taken out of the list before it is delivered,
    // and the count is fixed beforehand.
    std::list<detail::AsyncLoad>& loads = state_->loads;
    const std::size_t most = loads.size();
    for (std::size_t delivered = 0; delivered < most; ++delivered) {
        const auto finished = next_to_deliver(loads);
        if (finished == loads.end()) return;

        detail::AsyncLoad load = std::move(*finished);
        loads.erase(finished);

        bool succeeded = false;
        if (!load.overtaken) succeeded = state_->adopt(load.result.get());

        const std::string scene_name = succeeded ? state_->metadata.sceneName : "";
        if (load.callback) load.callback(succeeded, scene_name);
    }
}

bool SceneManager::IsLoading() const noexcept { return !state_->loads.empty(); }

SceneManager::Subscription
SceneManager::OnSceneLoaded(std::function<void(const SceneLoadedEvent&)> handler) {
    const Subscription subscription = ++state_->last_subscription;
    state_->on_loaded.add(subscription, std::move(handler));
    return subscription;
}

SceneManager::Subscription
SceneManager::OnSceneUnloaded(std::function<void(const SceneUnloadedEvent&)> handler) {
    const Subscription subscription = ++state_->last_subscription;
    state_->on_unloaded.add(subscription, std::move(handler));
    return subscription;
}

void SceneManager::Unsubscribe(Subscription subscription) {
    state_->on_loaded.remove(subscription);
    state_->on_unloaded.remove(subscription);
}

} // namespace levelpack
