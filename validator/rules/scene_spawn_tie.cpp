// When spawns tie, the pack and the engine may start the player at different ones.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/scene_assembly.hpp"
#include "validator/level/scene_source.hpp"

#include <fmt/format.h>

#include <cassert>
#include <cstddef>
#include <vector>

namespace levelcook {

void check_scene_spawn_tie(const SceneSource& scene, const AssembledScene& assembled,
                           Diagnostics& out) {
    const std::vector<AssembledSpawn>& spawns = assembled.assembly.spawns;
    if (spawns.size() < 2) return;

    const AssembledSpawn& chosen = spawns[0];
    const AssembledSpawn& runner_up = spawns[1];
    const bool is_tie = runner_up.takes_player() && runner_up.priority == chosen.priority;
    if (!is_tie) return;

    assert(chosen.takes_player() && chosen.node >= 0);
    out.add(Code::scene_spawn_tie, scene.at_node(static_cast<std::size_t>(chosen.node)),
            fmt::format("{} and {} tie for the highest priority; the pack takes the first, and the "
                        "engine may not",
                        quote(chosen.name), quote(runner_up.name)),
            "raise the priority of the one that you mean");
}

} // namespace levelcook
