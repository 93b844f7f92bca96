#pragma once

#include <levelpack/pack.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>
#include <levelpack/scene_path.hpp>
#include <levelpack/world.hpp>

#include <functional>
#include <memory>

namespace levelpack {

/// Sent once a load has created its objects.
struct SceneLoadedEvent {
    std::string sceneName;
    std::filesystem::path path;
};

/// Sent when a scene is cleared or replaced.
struct SceneUnloadedEvent {
    std::string sceneName;
};

enum class CollisionState : std::uint8_t {
    none,  ///< The scene did not come from a pack.
    baked, ///< It matches the nodes.
    stale, ///< It is the cooked scene's, and edits have not moved it.
};

/// What a node has created, in the terms of SparkEngine's `GameObject`.
class PlacedSceneObject {
public:
    PlacedSceneObject(NodeId id, const SceneObject& object);

    [[nodiscard]] NodeId GetNodeId() const noexcept { return id_; }
    [[nodiscard]] const std::string& GetName() const noexcept { return name_; }
    [[nodiscard]] Vec3 GetPosition() const noexcept { return position_; }
    /// Pitch, yaw and roll, in degrees.
    [[nodiscard]] Vec3 GetRotation() const noexcept { return rotation_; }
    [[nodiscard]] Vec3 GetScale() const noexcept { return scale_; }
    [[nodiscard]] bool IsActive() const noexcept { return is_active_; }
    /// Whether it has a mesh that is drawn.
    [[nodiscard]] bool IsVisible() const noexcept { return is_visible_; }

private:
    NodeId id_;
    std::string name_;
    Vec3 position_;
    Vec3 rotation_;
    Vec3 scale_;
    bool is_active_;
    bool is_visible_;
};

/// Loads, edits and saves one scene, from one thread. A call that fails changes nothing;
/// `GetLastError()` says why.
class SceneManager {
public:
    using LoadCallback = std::function<void(bool succeeded, const std::string& sceneName)>;
    using Subscription = std::uint64_t;

    /// Both must outlive the manager. Without a reader, only packs load.
    explicit SceneManager(SceneHost* host = nullptr, const SceneReader* reader = nullptr);
    /// Waits for a load in flight, whose callback is not called, and destroys the host's objects.
    ~SceneManager();
    SceneManager(const SceneManager&) = delete;
    SceneManager& operator=(const SceneManager&) = delete;

    void NewScene(const std::string& name = "Untitled");
    /// Removes every node and forgets the undo history. The metadata stays.
    void Clear();
    bool LoadScene(const std::filesystem::path& path);
    /// Loads `Startup.lpak` from `directory` or, only if nothing has that name,
    /// `Assets/Scenes/level1.lpak`. The default is the executable's directory.
    bool LoadStartupScene(const std::filesystem::path& directory = {});
    /// Reads on a worker; `Update()` then switches scenes and calls back. `NewScene`, `Clear` or a
    /// later load that succeeds overtakes it, and its callback gets false.
    void LoadSceneAsync(const std::filesystem::path& path, LoadCallback callback = {});
    /// Call once a frame.
    void Update();
    [[nodiscard]] bool IsLoading() const noexcept;
    [[nodiscard]] bool IsAsyncLoading() const noexcept { return IsLoading(); }
    /// Writes atomically. A scene file that is there keeps its dialect, its comments and the data
    /// that a scene does not hold. Refuses whatever would lose something, or would not load again.
    // NOLINTNEXTLINE(modernize-use-nodiscard): games ignore it
    bool SaveScene(const std::filesystem::path& path) const;

    [[nodiscard]] const std::string& GetLastError() const noexcept;

    /// The new node's index, or -1 when its parent does not exist.
    int AddNode(const SceneNode& node);
    /// With its descendants. The rest are renumbered.
    bool RemoveNode(int index);
    /// -1 makes a root. Refuses a cycle.
    bool SetParent(int child, int parent);
    /// Replaces a node as one undo step, and tells the host. Its `childIndices` are ignored.
    bool UpdateNode(int index, const SceneNode& node);
    bool Undo();
    bool Redo();

    /// Null when out of range; valid until nodes are added, removed or loaded.
    [[nodiscard]] const SceneNode* GetNode(int index) const noexcept;
    /// A write through it is saved and found, but is no undo step and does not reach the host: call
    /// `MarkDirty()`.
    [[nodiscard]] SceneNode* GetNode(int index);
    /// 0 when out of range.
    [[nodiscard]] NodeId GetNodeId(int index) const noexcept;
    /// -1 when the node is gone.
    [[nodiscard]] int GetNodeIndex(NodeId id) const noexcept;
    [[nodiscard]] int GetNodeCount() const noexcept;
    [[nodiscard]] std::vector<int> GetRootNodes() const;
    /// The first node of that name, or -1. A hash look-up; a miss also rechecks nodes lent by the
    /// mutable `GetNode`.
    [[nodiscard]] int FindNode(std::string_view name) const;
    /// The enabled `default` spawn of highest priority, the first on a tie; or -1.
    [[nodiscard]] int GetSelectedSpawn() const;

    /// One for each node, and null for a node of an unknown type. They are made anew by the first
    /// call after a load or an edit.
    [[nodiscard]] const std::vector<std::unique_ptr<PlacedSceneObject>>& GetObjects() const;

    [[nodiscard]] const SceneMetadata& GetMetadata() const noexcept;
    [[nodiscard]] SceneMetadata& GetMetadata() noexcept;
    [[nodiscard]] const ScenePath& GetCurrentFilePath() const noexcept;
    /// The files in `folder` that this manager can load, sorted.
    [[nodiscard]] ScenePaths
    GetAvailableScenes(const std::filesystem::path& folder = "Assets/Scenes") const;
    [[nodiscard]] bool IsDirty() const noexcept;
    void MarkDirty();

    /// The pack that the scene came from, with its meshes and collision; else null.
    [[nodiscard]] std::shared_ptr<const Pack> GetPack() const noexcept;
    /// Of the pack's own collision, whether or not there is a world.
    [[nodiscard]] CollisionState GetCollisionState() const noexcept;
    /// Keeps each cooked scene in `world`, where a node's collision and trigger follow its moves,
    /// its removal and their undoing. The world must outlive the manager, or be replaced with null.
    void SetWorld(World* world);
    /// The scene's pack in that world, or `none`.
    [[nodiscard]] PackId GetWorldPack() const noexcept;

    Subscription OnSceneLoaded(std::function<void(const SceneLoadedEvent&)> handler);
    Subscription OnSceneUnloaded(std::function<void(const SceneUnloadedEvent&)> handler);
    void Unsubscribe(Subscription subscription);

    /// An indented tree.
    [[nodiscard]] std::string Console_ListNodes() const;
    [[nodiscard]] std::string Console_GetNodeInfo(int index) const;
    bool Console_MoveNode(int index, float x, float y, float z);
    /// Refuses an empty or taken name.
    bool Console_RenameNode(int index, const std::string& name);
    /// Runs one `scene_*` command and gives what it prints, or why it failed. `help` lists them.
    Result<std::string> Console_Execute(std::string_view line);

    // The same, for wide strings.
    template <WideText T> bool LoadScene(const T& path) {
        return LoadScene(ScenePath::from_wide(path));
    }
    template <WideText T> void LoadSceneAsync(const T& path, LoadCallback callback = {}) {
        LoadSceneAsync(ScenePath::from_wide(path), std::move(callback));
    }
    template <WideText T> bool SaveScene(const T& path) const {
        return SaveScene(ScenePath::from_wide(path));
    }
    template <WideText T> [[nodiscard]] ScenePaths GetAvailableScenes(const T& folder) const {
        return GetAvailableScenes(ScenePath::from_wide(folder));
    }

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace levelpack
