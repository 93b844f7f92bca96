#include "tests/support/scratch.hpp"

#include <levelpack/text_scene_reader.hpp>

#include <bit>

namespace support {
namespace {

using Nodes = std::vector<SceneNode>;

bool is_under(const Nodes& nodes, int node, int root) {
    while (node >= 0 && node != root)
        node = nodes[static_cast<std::size_t>(node)].parentIndex;
    return node == root;
}

Nodes without_subtree(const Nodes& nodes, int root) {
    Nodes kept;
    std::map<int, int> renumbered{{-1, -1}};
    for (int i = 0; i < std::ssize(nodes); ++i) {
        if (is_under(nodes, i, root)) continue;
        renumbered[i] = static_cast<int>(kept.size());
        kept.push_back(nodes[static_cast<std::size_t>(i)]);
    }
    for (SceneNode& node : kept)
        node.parentIndex = renumbered.at(node.parentIndex);
    return kept;
}

/// A scene that copies itself at each edit.
struct SimpleScene {
    Nodes nodes;
    std::vector<Nodes> undo, redo;
    bool dirty = false;

    bool edit(bool allowed, const std::function<void()>& change) {
        if (!allowed) return false;
        undo.push_back(nodes);
        redo.clear();
        change();
        return dirty = true;
    }
    bool travel(std::vector<Nodes>& from, std::vector<Nodes>& to) {
        if (from.empty()) return false;
        to.push_back(std::exchange(nodes, from.back()));
        from.pop_back();
        return dirty = true;
    }
    [[nodiscard]] int find(const std::string& name) const {
        const auto found = std::ranges::find(nodes, name, &SceneNode::name);
        return found == nodes.end() ? -1 : static_cast<int>(found - nodes.begin());
    }
};

struct Mirror final : SceneHost {
    std::map<NodeId, std::string> names;

    void create_object(NodeId id, const SceneObject& object) override {
        REQUIRE(names.emplace(id, object.name).second);
    }
    void update_object(NodeId id, const SceneObject& object) override {
        names.at(id) = object.name;
    }
    void destroy_object(NodeId id) override { REQUIRE(names.erase(id) == 1); }
    void set_environment(Vec3 /*gravity*/, Vec3 /*ambient_light*/) override {}
};

void require_same(const SceneManager& scenes, const SimpleScene& simple, const Mirror& host) {
    REQUIRE(
        (scenes.GetNodeCount() == std::ssize(simple.nodes) && scenes.IsDirty() == simple.dirty));
    std::map<NodeId, std::string> hosted;
    for (int i = 0; i < scenes.GetNodeCount(); ++i) {
        SceneNode expected = simple.nodes[static_cast<std::size_t>(i)];
        for (int child = 0; child < scenes.GetNodeCount(); ++child)
            if (simple.nodes[static_cast<std::size_t>(child)].parentIndex == i)
                expected.childIndices.push_back(child);
        REQUIRE((*scenes.GetNode(i) == expected &&
                 scenes.FindNode(expected.name) == simple.find(expected.name) &&
                 scenes.GetNodeIndex(scenes.GetNodeId(i)) == i));
        if (expected.type == "cube") hosted[scenes.GetNodeId(i)] = expected.name;
    }
    REQUIRE(host.names == hosted);
}

TEST_CASE("random edits, undos, saves and reloads match a simple model", "[scene]") {
    Random random(GENERATE(1U, 2U, 3U, 4U));
    const Scratch scratch;
    const TextSceneReader reader;
    Mirror host;
    SceneManager scenes(&host, &reader);
    SimpleScene simple;
    const std::array<std::string, 7> names{"", "a", "b", "c", "two words", "\"\\\n\t", "石"};
    const auto any_float = [&] {
        return std::bit_cast<float>(static_cast<std::uint32_t>(random.below(0x7F000000)) |
                                    (random.below(2) == 0 ? 0 : 1U << 31));
    };
    for (int step = 0; step < 1500; ++step) {
        const int count = static_cast<int>(simple.nodes.size()),
                  index = random.below(count + 2) - 1, parent = random.below(count + 2) - 1;
        const bool exists = index >= 0 && index < count,
                   may_adopt = exists && parent < count && !is_under(simple.nodes, parent, index);
        const auto chosen = [&]() -> SceneNode& {
            return simple.nodes[static_cast<std::size_t>(index)];
        };
        const std::string& name = names.at(static_cast<std::size_t>(random.below(7)));
        const SceneNode fresh{.name = name,
                              .type = step % 5 == 0 ? "custom" : "cube",
                              .position = {any_float(), any_float(), any_float()},
                              .parentIndex = parent,
                              .properties = {{name, name}}};
        switch (random.below(12)) {
        case 0:
            REQUIRE(scenes.RemoveNode(index) == simple.edit(exists, [&] {
                simple.nodes = without_subtree(simple.nodes, index);
            }));
            break;
        case 1:
            REQUIRE(scenes.SetParent(index, parent) ==
                    simple.edit(may_adopt, [&] { chosen().parentIndex = parent; }));
            break;
        case 2:
            REQUIRE(scenes.UpdateNode(index, fresh) ==
                    simple.edit(may_adopt, [&] { chosen() = fresh; }));
            break;
        case 3:
            REQUIRE(scenes.Console_MoveNode(index, 1, 2, 3) ==
                    simple.edit(exists, [&] { chosen().position = {1, 2, 3}; }));
            break;
        case 4:
            REQUIRE(scenes.Console_RenameNode(index, name) ==
                    simple.edit(exists && !name.empty() &&
                                    (simple.find(name) < 0 || chosen().name == name),
                                [&] { chosen().name = name; }));
            break;
        case 5:
        case 6: REQUIRE(scenes.Undo() == simple.travel(simple.undo, simple.redo)); break;
        case 7: REQUIRE(scenes.Redo() == simple.travel(simple.redo, simple.undo)); break;
        case 8:
            (void)scenes.GetNode(index); // lent nodes are tracked apart
            if (step % 4 != 0) break;
            REQUIRE((scenes.SaveScene(scratch / "scene.json") &&
                     scenes.LoadScene(scratch / "scene.json")));
            simple = {simple.nodes, {}, {}};
            break;
        default:
            REQUIRE((scenes.AddNode(fresh) == count) ==
                    simple.edit(parent < count, [&] { simple.nodes.push_back(fresh); }));
        }
        require_same(scenes, simple, host);
    }
}

} // namespace
} // namespace support
