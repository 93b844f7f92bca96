// A node of a type that the engine does not know creates nothing, so a typing mistake loses it.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/scene_assembly.hpp"
#include "validator/level/scene_source.hpp"

#include <levelpack/scene.hpp>

#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <set>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

/// For suggestions only. What a type means is for the runtime's `describe` to say.
constexpr std::array kNodeTypes{"cube", "sphere", "cylinder", "plane",   "pyramid", "ramp",
                                "wall", "model",  "light",    "trigger", "Camera",  "SpawnPoint"};

} // namespace

void check_scene_types(const SceneSource& scene, const AssembledScene& assembled,
                       Diagnostics& out) {
    std::set<std::string_view> seen;
    for (std::size_t index = 0; index < scene.nodes().size(); ++index) {
        if (assembled.outcomes[index] != NodeOutcome::unknown_type) continue;

        const SceneNode& node = scene.nodes()[index];
        const bool is_first_use = seen.insert(node.type).second;
        if (!is_first_use) continue;

        out.add(Code::scene_unknown_type, scene.at_node(index),
                fmt::format("{} is of type {}, which creates nothing", quote(node.name),
                            quote(node.type)),
                out.suggest(node.type, kNodeTypes,
                            "that is fine if the game creates it from the node's data"));
    }
}

} // namespace levelcook
