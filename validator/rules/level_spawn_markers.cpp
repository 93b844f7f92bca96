// That a level marks its spawn, and marks it once. spawns.cpp checks the place itself.

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/level_spawn.hpp"
#include "validator/level/roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

bool may_be_meant_as_spawn(const ModelNode& node) {
    const std::string name = fold_case(text::base_name(node.name));
    return resembles_spawn_name(name) || name == "spawn" || name == "playerstart";
}

void report_missing_spawn(const Model& model, Diagnostics& out) {
    Location where{.file = model.file};
    std::string help;
    std::optional<Fix> fix;

    const auto meant = std::ranges::find_if(model.nodes, may_be_meant_as_spawn);
    if (meant != model.nodes.end()) {
        where = model.at(*meant);
        help = fmt::format("is {} meant? Rename it to exactly 'SpawnPoint'", quote(meant->name));
        fix = rename_objects(model.file, {meant->name}, kSpawnName);
    } else if (extension_of(model.file) == ".obj") {
        help = "OBJ has no empties: add a small mesh named SpawnPoint, or set spawn.position in "
               "level_metadata.json";
    } else {
        help = "add an Empty named SpawnPoint (Add > Empty), or set spawn.position in "
               "level_metadata.json";
    }

    out.add(Code::spawn_missing, where,
            "the model has no object named 'SpawnPoint', so the player has nowhere to start",
            Advice{help, fix});
}

/// For a level whose model has the spawn.
void check_overruled_settings(const LevelSource& level, Diagnostics& out) {
    const Json& settings = level.metadata.root["spawn"];
    const Json& unused = settings["position"] ? settings["position"] : settings["heading"];
    if (!unused) return;

    out.add(Code::entry_unused, level.metadata.document->at_key(unused),
            fmt::format("spawn.{} is not used, since the model has a 'SpawnPoint'", unused.key()),
            "remove one of the two");
}

void check_other_markers(const LevelSource& level, const std::vector<AssembledSpawn>& spawns,
                         Diagnostics& out) {
    const Model& model = *level.model;
    const AssembledSpawn& spawn = spawns.front();
    const std::string chosen = spawn.node >= 0 ? quote(spawn.name) : "spawn.position";
    std::set<int> used;
    for (const AssembledSpawn& each : spawns)
        used.insert(each.node);

    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        if (used.contains(static_cast<int>(index)) || !level.owns(index, Role::spawn)) continue;

        const ModelNode& node = model.nodes[index];
        out.add(Code::spawn_duplicate, model.at(node),
                fmt::format("{} is ignored; the player starts at {} {}", quote(node.name), chosen,
                            coordinates(spawn.position)),
                "to make it another spawn, give it a tag in the custom property lc_spawn; or "
                "delete it");
    }
}

void check_marker_meshes(const LevelSource& level, Diagnostics& out) {
    const Model& model = *level.model;
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        const auto [role, owner] = level.roles[index];
        if (role != Role::spawn || !level.has_faces(node)) continue;

        // In a format without empties, a mesh is the only way to mark the spawn.
        if (node.base) continue;

        const std::string& name = node.name.empty() ? model.nodes[owner].name : node.name;
        out.add(Code::spawn_mesh_hidden, model.at(node),
                fmt::format("the mesh of {} only marks the spawn, so it is neither drawn nor solid",
                            quote(name)),
                "to show it, make it an object of its own");
    }
}

} // namespace

void check_level_spawn_markers(const LevelSource& level, const AssembledLevel& assembled,
                               Diagnostics& out) {
    if (!level.names_known()) return;

    // A level for teams may have no default spawn, but an enemy's is no place to start.
    const std::vector<AssembledSpawn>& spawns = assembled.assembly.spawns;
    const auto may_take_a_player = [&](const AssembledSpawn& spawn) {
        return spawn.takes_player() || assembled.assembly.node_at(spawn.node).type == "spawn";
    };
    if (std::ranges::any_of(spawns, may_take_a_player)) {
        const std::optional<AssembledSpawn> plain = choose_spawn(level);
        if (plain && plain->node >= 0) check_overruled_settings(level, out);
        check_other_markers(level, spawns, out);
    } else if (!level.metadata.root["spawn"]["position"]) { // the schema reports a bad one
        report_missing_spawn(*level.model, out);
    }
    check_marker_meshes(level, out);
}

} // namespace levelcook
