#include "tests/support/numbers.hpp"
#include "tests/support/scratch.hpp"

#include <levelpack/levelpack.hpp>
#include <levelpack/text_scene_reader.hpp>

#include <catch2/catch.hpp>

#include <array>
#include <bit>
#include <map>
#include <utility>

namespace support {
namespace {

using namespace levelpack;

/// What a `SceneManager` should do, done in the plainest way: by a copy of the scene at each edit.
/// An edit returns whether it was allowed.
class SimpleScene {
public:
    [[nodiscard]] int count() const { return static_cast<int>(nodes_.size()); }
    [[nodiscard]] bool is_dirty() const { return dirty_; }

    [[nodiscard]] SceneNode node_with_children(int index) const {
        SceneNode result = node(index);
        for (int child = 0; child < count(); ++child) {
            if (node(child).parentIndex == index) result.childIndices.push_back(child);
        }
        return result;
    }

    [[nodiscard]] int find(const std::string& name) const {
        for (int index = 0; index < count(); ++index) {
            if (node(index).name == name) return index;
        }
        return -1;
    }

    bool add(const SceneNode& fresh) {
        if (fresh.parentIndex >= count()) return false;
        begin_edit();
        nodes_.push_back(fresh);
        return true;
    }

    bool remove(int root) {
        if (!exists(root)) return false;
        begin_edit();

        Nodes kept;
        std::map<int, int> renumbered{{-1, -1}};
        for (int index = 0; index < count(); ++index) {
            if (is_under(index, root)) continue;
            renumbered[index] = static_cast<int>(kept.size());
            kept.push_back(node(index));
        }
        for (SceneNode& survivor : kept)
            survivor.parentIndex = renumbered.at(survivor.parentIndex);
        nodes_ = kept;
        return true;
    }

    bool set_parent(int index, int parent) {
        if (!may_adopt(parent, index)) return false;
        edit(index).parentIndex = parent;
        return true;
    }

    bool update(int index, const SceneNode& fresh) {
        if (!may_adopt(fresh.parentIndex, index)) return false;
        edit(index) = fresh;
        return true;
    }

    bool move(int index, Vec3 position) {
        if (!exists(index)) return false;
        edit(index).position = position;
        return true;
    }

    bool rename(int index, const std::string& name) {
        if (!exists(index) || name.empty()) return false;
        const bool is_taken = find(name) >= 0 && node(index).name != name;
        if (is_taken) return false;
        edit(index).name = name;
        return true;
    }

    bool undo() { return travel(undo_, redo_); }
    bool redo() { return travel(redo_, undo_); }

    void reload() {
        undo_.clear();
        redo_.clear();
        dirty_ = false;
    }

private:
    using Nodes = std::vector<SceneNode>;

    [[nodiscard]] bool exists(int index) const { return index >= 0 && index < count(); }
    [[nodiscard]] const SceneNode& node(int index) const {
        return nodes_.at(static_cast<std::size_t>(index));
    }

    [[nodiscard]] bool is_under(int index, int root) const {
        while (index >= 0 && index != root)
            index = node(index).parentIndex;
        return index == root;
    }

    [[nodiscard]] bool may_adopt(int parent, int child) const {
        return exists(child) && parent < count() && !is_under(parent, child);
    }

    void begin_edit() {
        undo_.push_back(nodes_);
        redo_.clear();
        dirty_ = true;
    }

    SceneNode& edit(int index) {
        begin_edit();
        return nodes_.at(static_cast<std::size_t>(index));
    }

    bool travel(std::vector<Nodes>& from, std::vector<Nodes>& to) {
        if (from.empty()) return false;
        to.push_back(nodes_);
        nodes_ = from.back();
        from.pop_back();
        dirty_ = true;
        return true;
    }

    Nodes nodes_;
    std::vector<Nodes> undo_;
    std::vector<Nodes> redo_;
    bool dirty_ = false;
};

/// A host that keeps the name of each object that it is given.
struct NameMirror final : SceneHost {
    std::map<NodeId, std::string> names;

    void create_object(NodeId id, const SceneObject& object) override {
        REQUIRE_FALSE(names.contains(id));
        names[id] = object.name;
    }
    void update_object(NodeId id, const SceneObject& object) override {
        names.at(id) = object.name;
    }
    void destroy_object(NodeId id) override { REQUIRE(names.erase(id) == 1); }
    void set_environment(Vec3 /*gravity*/, Vec3 /*ambient_light*/) override {}
};

void require_same_scene(const SceneManager& scenes, const SimpleScene& simple,
                        const NameMirror& host) {
    REQUIRE(scenes.GetNodeCount() == simple.count());
    REQUIRE(scenes.IsDirty() == simple.is_dirty());

    std::map<NodeId, std::string> hosted;
    for (int index = 0; index < simple.count(); ++index) {
        const SceneNode expected = simple.node_with_children(index);
        const NodeId id = scenes.GetNodeId(index);
        REQUIRE(*scenes.GetNode(index) == expected);
        REQUIRE(scenes.FindNode(expected.name) == simple.find(expected.name));
        REQUIRE(scenes.GetNodeIndex(id) == index);
        if (expected.type == "cube") hosted[id] = expected.name;
    }
    REQUIRE(host.names == hosted);
}

/// Of any size and either sign, so that saving must keep every bit.
float random_finite_float(Random& random) {
    constexpr int kBitsOfTwoTo127 = 0x7F000000;
    const auto magnitude = std::bit_cast<float>(random.below(kBitsOfTwoTo127));
    return random.below(2) == 0 ? magnitude : -magnitude;
}

/// Now and then just outside the scene, at either end.
int random_node_index(Random& random, const SimpleScene& scene) {
    return random.below(scene.count() + 2) - 1;
}

SceneNode random_scene_node(Random& random, const SimpleScene& scene) {
    constexpr std::array kNames{"", "a", "b", "c", "two words", "\"\\\n\t", "石"};
    const int choice = random.below(static_cast<int>(kNames.size()));
    const std::string name = kNames.at(static_cast<std::size_t>(choice));
    return {
        .name = name,
        .type = random.below(5) == 0 ? "custom" : "cube", // a host is given only the cubes
        .position = {random_finite_float(random), random_finite_float(random),
                     random_finite_float(random)},
        .parentIndex = random_node_index(random, scene),
        .properties = {{name, name}},
    };
}

enum class Step : std::uint8_t { add, remove, adopt, update, move, rename, undo, redo, borrow };

// Some stand more than once, so that the scene grows and its history is walked.
constexpr std::array kStepChoices{
    Step::add,  Step::add,    Step::add,  Step::remove, Step::adopt, Step::update,
    Step::move, Step::rename, Step::undo, Step::undo,   Step::redo,  Step::borrow,
};

void take_random_step(Random& random, SceneManager& scenes, SimpleScene& simple) {
    const int index = random_node_index(random, simple);
    const SceneNode fresh = random_scene_node(random, simple);
    const int parent = fresh.parentIndex;
    const int choice = random.below(static_cast<int>(kStepChoices.size()));

    switch (kStepChoices.at(static_cast<std::size_t>(choice))) {
    case Step::add: {
        const int next_index = simple.count();
        const bool is_added = scenes.AddNode(fresh) == next_index;
        REQUIRE(is_added == simple.add(fresh));
        break;
    }
    case Step::remove: REQUIRE(scenes.RemoveNode(index) == simple.remove(index)); break;
    case Step::adopt:
        REQUIRE(scenes.SetParent(index, parent) == simple.set_parent(index, parent));
        break;
    case Step::update:
        REQUIRE(scenes.UpdateNode(index, fresh) == simple.update(index, fresh));
        break;
    case Step::move:
        REQUIRE(scenes.Console_MoveNode(index, 1, 2, 3) == simple.move(index, {1, 2, 3}));
        break;
    case Step::rename:
        REQUIRE(scenes.Console_RenameNode(index, fresh.name) == simple.rename(index, fresh.name));
        break;
    case Step::undo: REQUIRE(scenes.Undo() == simple.undo()); break;
    case Step::redo: REQUIRE(scenes.Redo() == simple.redo()); break;
    case Step::borrow: (void)scenes.GetNode(index); break; // lent nodes are tracked apart
    }
}

TEST_CASE("random edits, undos, saves and reloads match a simple model", "[scene]") {
    constexpr int kSteps = 1500;
    constexpr int kStepsBetweenReloads = 50; // on average
    Random random(GENERATE(1U, 2U, 3U, 4U));
    const Scratch scratch;
    const TextSceneReader reader;
    NameMirror host;
    SceneManager scenes(&host, &reader);
    SimpleScene simple;

    for (int step = 0; step < kSteps; ++step) {
        take_random_step(random, scenes, simple);
        require_same_scene(scenes, simple, host);

        if (random.below(kStepsBetweenReloads) == 0) {
            REQUIRE(scenes.SaveScene(scratch / "scene.json"));
            REQUIRE(scenes.LoadScene(scratch / "scene.json"));
            simple.reload();
            require_same_scene(scenes, simple, host);
        }
    }
}

} // namespace
} // namespace support
