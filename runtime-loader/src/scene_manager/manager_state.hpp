#pragma once

#include "runtime-loader/src/scene_manager/node_store.hpp"
#include "runtime-loader/src/scene_manager/scene_files.hpp"

#include <levelpack/scene_manager.hpp>

#include <future>
#include <list>
#include <unordered_set>

namespace levelpack {

namespace detail {

/// One change. Applying it turns it into its own opposite, so the undo and redo stacks hold the
/// same thing.
struct Edit {
    enum class Kind : std::uint8_t { insert, erase, swap };

    Kind kind = Kind::swap;
    std::vector<DetachedNode> nodes; ///< For `erase`, only the indices count.
};

struct AsyncLoad {
    std::future<Result<LoadedScene>> result;
    SceneManager::LoadCallback callback;
    bool overtaken = false;
};

} // namespace detail

struct SceneManager::State {
    SceneHost* host = nullptr;
    const SceneReader* reader = nullptr;

    SceneMetadata metadata;
    detail::NodeStore nodes;
    std::shared_ptr<const Pack> pack;
    NodeId first_loaded = 0; ///< The id of the pack's first node.
    std::filesystem::path path;
    bool dirty = false;
    bool edited_since_load = false;
    bool has_scene = false;
    std::string error;

    std::vector<detail::Edit> undo, redo;
    std::unordered_set<NodeId> hosted;
    std::list<detail::AsyncLoad> loads;

    Subscription last_subscription = 0;
    std::map<Subscription, std::function<void(const SceneLoadedEvent&)>> on_loaded;
    std::map<Subscription, std::function<void(const SceneUnloadedEvent&)>> on_unloaded;

    /// Always false, for the caller to return.
    bool fail(std::string why) {
        error = std::move(why);
        return false;
    }
    bool check_index(int index) {
        return nodes.has(index) ||
               fail("there is no node " + std::to_string(index) + "; the scene has " +
                    std::to_string(nodes.size()) + ", numbered from 0");
    }

    /// Creates, updates or destroys the host's object, to match the node.
    void tell_host(int index);
    void withdraw_from_host(NodeId id);
    void apply(detail::Edit& edit);
    void commit(detail::Edit edit);
    bool travel(std::vector<detail::Edit>& from, std::vector<detail::Edit>& to,
                std::string_view verb);

    void overtake_loads();
    void unload();
    bool adopt(Result<detail::LoadedScene> loaded);
};

} // namespace levelpack
