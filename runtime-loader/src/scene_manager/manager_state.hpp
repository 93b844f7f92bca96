#pragma once

// What a SceneManager holds. Its methods are in the manager_*.cpp files, one for each job.

#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/src/scene_manager/node_store.hpp"
#include "runtime-loader/src/scene_manager/scene_loading.hpp"
#include "runtime-loader/src/scene_manager/subscribers.hpp"
#include "runtime-loader/src/scene_manager/world_link.hpp"

#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>
#include <levelpack/scene_manager.hpp>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <future>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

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
    bool overtaken = false; ///< Something later has replaced the scene, so the result is dropped.
};

} // namespace detail

struct SceneManager::State {
    SceneHost* host = nullptr;
    const SceneReader* reader = nullptr;

    SceneMetadata metadata;
    detail::NodeStore nodes;
    ScenePath path;
    bool has_scene = false;       ///< A load has succeeded, and nothing has unloaded it.
    bool dirty = false;           ///< Since the last load or save.
    bool load_has_failed = false; ///< And nothing has been loaded, begun or saved since.
    std::string error;

    /// A file that the scene was loaded from or saved to, as it then was.
    struct KnownFile {
        std::filesystem::path path;
        std::uint32_t checksum = 0;
        std::vector<NodeId> ids; ///< Of its nodes. They rise.
    };
    std::vector<KnownFile> known_files;

    std::vector<std::unique_ptr<PlacedSceneObject>> objects;
    bool objects_are_current = false;

    std::shared_ptr<const Pack> pack;
    NodeId first_loaded_id = 0;     ///< Of the pack's first node. The others' follow in order.
    bool edited_since_load = false; ///< So the pack's collision may not match.
    World* world = nullptr;
    std::optional<detail::WorldLink> world_link; ///< While there is both a world and a pack.

    std::vector<detail::Edit> undo_stack;
    std::vector<detail::Edit> redo_stack;
    std::unordered_set<NodeId> hosted; ///< The nodes that the host has an object for.
    std::list<detail::AsyncLoad> loads;

    Subscription last_subscription = 0;
    detail::Subscribers<SceneLoadedEvent> on_loaded;
    detail::Subscribers<SceneUnloadedEvent> on_unloaded;

    /// Always false, for the caller to return.
    bool fail(std::string why) {
        error = std::move(why);
        return false;
    }

    // In manager_edits.cpp

    /// Fails when there is no such node.
    bool check_index(int index);
    /// As `check_index`, but a root's parent passes.
    bool check_parent(int parent);
    void mark_edited();
    void apply(detail::Edit& edit);
    /// Applies a new edit, as one undo step.
    void commit(detail::Edit edit);
    /// Applies the last edit of `from`, and leaves its opposite on `to`.
    bool replay(std::vector<detail::Edit>& from, std::vector<detail::Edit>& to,
                std::string_view verb);

    // In manager_host.cpp

    /// Creates, updates or destroys the host's object, to match the node.
    void tell_host(int index);
    void withdraw_from_host(NodeId id);
    void give_scene_to_host();
    void withdraw_scene_from_host();

    // In manager_world.cpp

    /// Moves or removes the node's collision, to match the node or its absence.
    void tell_world(NodeId id);
    /// Past the pack's last node, for one that was added later.
    [[nodiscard]] std::size_t place_in_pack(NodeId id) const {
        return static_cast<std::size_t>(std::min<NodeId>(id - first_loaded_id, SIZE_MAX));
    }
    void give_scene_to_world();

    // In manager_files.cpp

    /// Notes that `file` holds the scene as it is now.
    void remember_file(const std::filesystem::path& file, const platform::FileStamp& stamp);
    [[nodiscard]] bool is_current_file(const std::filesystem::path& file) const;
    /// Empty when the file is not as it was last loaded or saved.
    [[nodiscard]] std::vector<int> indices_in(const std::filesystem::path& file) const;
    [[nodiscard]] Result<std::string> text_to_save(const std::filesystem::path& file) const;
    /// A script goes on after a mistake, so it may replace less than a program may.
    [[nodiscard]] Result<void> check_console_save(const std::filesystem::path& file) const;

    // In manager_lifecycle.cpp

    void overtake_loads();
    void unload();
    /// Switches to the loaded scene, or fails with the reason that there is none.
    bool adopt(Result<detail::LoadedScene> loaded);
};

} // namespace levelpack
