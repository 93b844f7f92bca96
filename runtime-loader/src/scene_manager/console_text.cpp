#include "runtime-loader/src/scene_manager/console_text.hpp"

#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"

#include <levelpack/math.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_manager.hpp>

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <string_view>
#include <vector>

namespace levelpack::detail {
namespace {

constexpr std::size_t kSpacesPerDepth = 2;
// Deeper nodes are not indented further, which keeps the text linear in the scene's size.
constexpr std::size_t kDeepestIndent = 64;

/// An empty value gets no line.
void add_info_line(std::string& out, std::string_view label, std::string_view value) {
    if (value.empty()) return;
    out += std::string(label) + ": " + text::printable(value) + "\n";
}

std::string_view name_or_unnamed(std::string_view name) {
    return name.empty() ? "(unnamed)" : name;
}

std::string spaced(Vec3 numbers) {
    using text::shortest;
    return shortest(numbers.x) + " " + shortest(numbers.y) + " " + shortest(numbers.z);
}

std::string spaced(const std::vector<int>& numbers) {
    std::string out;
    for (const int number : numbers) {
        if (!out.empty()) out += ' ';
        out += std::to_string(number);
    }
    return out;
}

std::string_view collision_state_text(CollisionState state) {
    switch (state) {
    case CollisionState::baked: return "baked";
    case CollisionState::stale: return "baked before the edits";
    case CollisionState::none: break;
    }
    return "none";
}

} // namespace

std::string scene_info_text(const SceneManager& scenes) {
    const SceneMetadata& metadata = scenes.GetMetadata();
    const Vec3 gravity{metadata.gravityX, metadata.gravityY, metadata.gravityZ};
    const Vec3 ambient{metadata.ambientLightR, metadata.ambientLightG, metadata.ambientLightB};

    std::string out;
    add_info_line(out, "Scene", name_or_unnamed(metadata.sceneName));
    add_info_line(out, "Author", metadata.author);
    add_info_line(out, "Version", metadata.version);
    add_info_line(out, "Description", metadata.description);
    add_info_line(out, "File", platform::to_utf8(scenes.GetCurrentFilePath()));
    add_info_line(out, "Nodes", std::to_string(scenes.GetNodeCount()));
    add_info_line(out, "Gravity", spaced(gravity));
    add_info_line(out, "Ambient light", spaced(ambient));
    add_info_line(out, "Collision", collision_state_text(scenes.GetCollisionState()));
    add_info_line(out, "Unsaved changes", scenes.IsDirty() ? "yes" : "no");
    return out;
}

std::string node_tree_text(const SceneManager& scenes) {
    struct Row {
        int index;
        std::size_t depth;
    };

    // A stack, since a scene may be too deep for recursion. Siblings go on it last first.
    std::vector<Row> pending;
    const auto push_siblings = [&](const std::vector<int>& siblings, std::size_t depth) {
        for (auto sibling = siblings.rbegin(); sibling != siblings.rend(); ++sibling)
            pending.push_back({*sibling, depth});
    };
    push_siblings(scenes.GetRootNodes(), 0);
    if (pending.empty()) return "The scene has no nodes\n";

    std::string out;
    while (!pending.empty()) {
        const Row row = pending.back();
        pending.pop_back();
        const SceneNode* node = scenes.GetNode(row.index);
        assert(node != nullptr);

        out.append(kSpacesPerDepth * std::min(row.depth, kDeepestIndent), ' ');
        out += "[" + std::to_string(row.index) + "] ";
        out += text::printable(node->name) + " (" + text::printable(node->type) + ")\n";
        push_siblings(node->childIndices, row.depth + 1);
    }
    return out;
}

std::string node_info_text(int index, const SceneNode& node) {
    std::string out;
    add_info_line(out, "Node " + std::to_string(index), name_or_unnamed(node.name));
    add_info_line(out, "Type", node.type);
    add_info_line(out, "Position", spaced(node.position));
    add_info_line(out, "Rotation", spaced(node.rotation));
    add_info_line(out, "Scale", spaced(node.scale));
    add_info_line(out, "Parent", std::to_string(node.parentIndex));
    add_info_line(out, "Children", spaced(node.childIndices));
    add_info_line(out, "Model", node.modelPath);
    add_info_line(out, "Material", node.materialPath);

    for (const auto& [key, value] : node.properties)
        out += "  " + text::printable(key) + " = " + text::printable(value) + "\n";
    return out;
}

} // namespace levelpack::detail
