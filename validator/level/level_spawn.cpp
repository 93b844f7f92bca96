#include "validator/level/level_spawn.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/base/transforms.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_nodes.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/marked_spawns.hpp"
#include "validator/level/roles.hpp"

#include <cstddef>
#include <string>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres. The player starts above the marker, so that a marker on the floor is safe.
constexpr Vec3d kUsualSpawnOffset{0, 0, 1};

Vec3 spawn_offset_of(const LevelSource& level) {
    return level.metadata.root["spawn"]["offset"].vector().value_or(kUsualSpawnOffset).as<float>();
}

std::size_t depth_of(const Model& model, std::size_t node) {
    std::size_t depth = 0;
    while (model.nodes[node].parent >= 0) {
        node = static_cast<std::size_t>(model.nodes[node].parent);
        ++depth;
    }
    return depth;
}

/// As in the game, the one nearest the top of the hierarchy.
std::optional<std::size_t> find_spawn_node(const Model& model) {
    std::optional<std::size_t> chosen;
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        if (model.nodes[node].name != kSpawnName) continue;
        if (!chosen || depth_of(model, node) < depth_of(model, *chosen)) chosen = node;
    }
    return chosen;
}

} // namespace

std::optional<AssembledSpawn> choose_spawn(const LevelSource& level) {
    const Json& settings = level.metadata.root["spawn"];
    AssembledSpawn spawn{.name = std::string(kSpawnName), .offset = spawn_offset_of(level)};

    if (const auto index = find_spawn_node(*level.model)) {
        const AssembledNode node = assemble_node(level, *index);
        spawn.node = static_cast<int>(*index);
        spawn.position = node.transform.origin.as<float>();
        spawn.rotation = node.rotation;
        return spawn;
    }
    if (const auto position = settings["position"].vector()) {
        spawn.position = position->as<float>();
        spawn.rotation = quaternion_of(heading_of(settings));
        return spawn;
    }
    return std::nullopt;
}

void add_spawns(const LevelSource& level, AssembledLevel& assembled) {
    if (const auto spawn = choose_spawn(level)) assembled.assembly.spawns.push_back(*spawn);
    add_marked_spawns(assembled.markup, spawn_offset_of(level), assembled.assembly);
}

} // namespace levelcook
