// The engine composes a node's transform from so many ancestors only, so it would draw a deeper
// node elsewhere than the pack has it.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/scene_source.hpp"

#include <fmt/format.h>

#include <cstddef>

namespace levelcook {
namespace {

constexpr int kMostComposedAncestors = 64;

bool is_too_deep(const SceneSource& scene, std::size_t node) {
    for (int ancestors = 0; ancestors <= kMostComposedAncestors; ++ancestors) {
        const int parent = scene.nodes()[node].parentIndex;
        if (parent < 0) return false;
        node = static_cast<std::size_t>(parent);
    }
    return true;
}

} // namespace

void check_scene_hierarchy(const SceneSource& scene, Diagnostics& out) {
    if (!scene.composes_transforms()) return;

    for (std::size_t node = 0; node < scene.nodes().size(); ++node) {
        if (!is_too_deep(scene, node)) continue;

        out.add(Code::scene_hierarchy, scene.at_node(node),
                fmt::format("{} has more than the {} ancestors that the engine composes; the pack "
                            "uses them all",
                            quote(scene.nodes()[node].name), kMostComposedAncestors),
                "flatten the hierarchy");
        return; // all that is under it would say the same
    }
}

} // namespace levelcook
