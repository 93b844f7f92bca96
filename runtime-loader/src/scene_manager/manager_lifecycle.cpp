// SceneManager: loading, saving and events.

#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/src/scene_manager/manager_state.hpp"

#include <algorithm>

namespace levelpack {
namespace fs = std::filesystem;
namespace {

// A handler may subscribe or unsubscribe, so no iterator is held across a call.
template <class Handlers, class Event> void send(const Handlers& handlers, const Event& event) {
    const auto last = handlers.empty() ? 0 : handlers.rbegin()->first;
    for (auto next = handlers.begin(); next != handlers.end() && next->first <= last;) {
        const auto [id, handler] = *next;
        handler(event);
        next = handlers.upper_bound(id);
    }
}

std::string lower_extension(const fs::path& path) {
    std::string extension = platform::to_utf8(path.extension());
    for (char& letter : extension)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter | 0x20);
    return extension;
}

} // namespace

void SceneManager::State::overtake_loads() {
    for (detail::AsyncLoad& load : loads)
        load.overtaken = true;
}

void SceneManager::State::unload() {
    const bool had_scene = std::exchange(has_scene, false) || nodes.size() > 0;
    for (int index = nodes.size() - 1; index >= 0 && !hosted.empty(); --index)
        withdraw_from_host(nodes.id(index));
    nodes.assign({});
    undo.clear();
    redo.clear();
    pack.reset();
    edited_since_load = false;
    if (had_scene) send(on_unloaded, SceneUnloadedEvent{metadata.sceneName});
}

bool SceneManager::State::adopt(Result<detail::LoadedScene> loaded) {
    if (!loaded) return fail(loaded.error().message());
    unload();
    metadata = std::move(loaded->scene.metadata);
    nodes.assign(std::move(loaded->scene.nodes));
    pack = loaded->pack;
    first_loaded = nodes.has(0) ? nodes.id(0) : 0;
    path = loaded->path;
    dirty = false;
    has_scene = true;
    error.clear();
    if (host != nullptr) {
        host->set_environment(
            {metadata.gravityX, metadata.gravityY, metadata.gravityZ},
            {metadata.ambientLightR, metadata.ambientLightG, metadata.ambientLightB});
        for (int index = 0; index < nodes.size(); ++index)
            tell_host(index);
    }
    send(on_loaded, SceneLoadedEvent{metadata.sceneName, path});
    return true;
}

SceneManager::SceneManager(SceneHost* host, const SceneReader* reader)
    : state_(std::make_unique<State>()) {
    state_->host = host;
    state_->reader = reader;
}

SceneManager::~SceneManager() {
    state_->loads.clear(); // the futures of std::async wait
    state_->on_unloaded.clear();
    state_->unload();
}

void SceneManager::NewScene(const std::string& name) {
    SceneMetadata fresh{.sceneName = name};
    Clear();
    state_->metadata = std::move(fresh);
    state_->path.clear();
    state_->dirty = false;
}

void SceneManager::Clear() {
    state_->overtake_loads();
    state_->dirty = state_->dirty || GetNodeCount() > 0;
    state_->unload();
}

bool SceneManager::LoadScene(const fs::path& path) {
    auto loaded = detail::read_scene_file(path, state_->reader);
    if (loaded) state_->overtake_loads();
    return state_->adopt(std::move(loaded));
}

bool SceneManager::LoadStartupScene(const fs::path& directory) {
    const fs::path folder =
        directory.empty() ? platform::executable_path().parent_path() : directory;
    if (folder.empty())
        return state_->fail("the executable's directory is unknown; pass it to LoadStartupScene");
    std::error_code ignored;
    const fs::path startup = folder / "Startup.lpak";
    const bool absent = fs::symlink_status(startup, ignored).type() == fs::file_type::not_found;
    return LoadScene(absent ? folder / "Assets" / "Scenes" / "level1.lpak" : startup);
}

void SceneManager::LoadSceneAsync(const fs::path& path, LoadCallback callback) {
    state_->overtake_loads();
    state_->loads.push_back(
        {std::async(std::launch::async, detail::read_scene_file, path, state_->reader),
         std::move(callback)});
}

void SceneManager::Update() {
    const auto is_ready = [](const detail::AsyncLoad& load) {
        return load.result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    // One at a time, and out of the list first, since a callback may start another load.
    for (std::size_t turns = state_->loads.size(); turns > 0; --turns) {
        const auto ready = std::ranges::find_if(state_->loads, is_ready);
        if (ready == state_->loads.end()) return;
        detail::AsyncLoad load = std::move(*ready);
        state_->loads.erase(ready);
        const bool succeeded = !load.overtaken && state_->adopt(load.result.get());
        if (load.callback)
            load.callback(succeeded, succeeded ? std::string(state_->metadata.sceneName) : "");
    }
}

bool SceneManager::IsLoading() const noexcept { return !state_->loads.empty(); }

bool SceneManager::SaveScene(const fs::path& path) const {
    const std::string refusal = "cannot save '" + platform::to_utf8(path) + "': ";
    if (const std::string extension = lower_extension(path);
        extension == ".lpak" || extension == ".sparkscene")
        return state_->fail(refusal + "scenes are saved as node JSON, not as " + extension +
                            "; use a .json name");
    const auto text = detail::to_node_json(state_->metadata, state_->nodes.nodes());
    if (!text) return state_->fail(refusal + text.error().message());
    std::error_code error; // through a link, so that the link survives
    const fs::path target = fs::is_symlink(path, error) ? fs::weakly_canonical(path, error) : path;
    if (const auto written = platform::replace_file(target, *text); !written)
        return state_->fail(written.error().message());
    state_->path = path;
    state_->dirty = false;
    state_->error.clear();
    return true;
}

std::vector<fs::path> SceneManager::GetAvailableScenes(const fs::path& folder) const {
    std::vector<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const fs::path& file = entry->path();
        if (file.extension() == ".lpak") {
            if (const auto pack = Pack::open(file); pack && pack->kind() == PackKind::scene)
                found.push_back(file);
        } else if (state_->reader != nullptr && state_->reader->recognizes(file)) {
            found.push_back(file);
        }
    }
    std::ranges::sort(found);
    return found;
}

const std::string& SceneManager::GetLastError() const noexcept { return state_->error; }
const fs::path& SceneManager::GetCurrentFilePath() const noexcept { return state_->path; }
std::shared_ptr<const Pack> SceneManager::GetPack() const noexcept { return state_->pack; }

CollisionState SceneManager::GetCollisionState() const noexcept {
    if (!state_->pack) return CollisionState::none;
    return state_->edited_since_load ? CollisionState::stale : CollisionState::baked;
}

SceneManager::Subscription
SceneManager::OnSceneLoaded(std::function<void(const SceneLoadedEvent&)> handler) {
    return state_->on_loaded.emplace(++state_->last_subscription, std::move(handler)).first->first;
}

SceneManager::Subscription
SceneManager::OnSceneUnloaded(std::function<void(const SceneUnloadedEvent&)> handler) {
    return state_->on_unloaded.emplace(++state_->last_subscription, std::move(handler))
        .first->first;
}

void SceneManager::Unsubscribe(Subscription subscription) {
    state_->on_loaded.erase(subscription);
    state_->on_unloaded.erase(subscription);
}

} // namespace levelpack
