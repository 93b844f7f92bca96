// The spawn and the zones.

#include "validator/base/transforms.hpp"
#include "validator/level/level.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

std::size_t depth_of(const Model& model, std::size_t node) {
    std::size_t depth = 0;
    for (int at = model.nodes[node].parent; at >= 0;
         at = model.nodes[static_cast<std::size_t>(at)].parent)
        ++depth;
    return depth;
}

void report_missing_spawn(Level& level) {
    std::string help = extension_of(level.model->file) == ".obj"
                           ? "OBJ has no empties: add a small mesh named SpawnPoint, or set "
                             "spawn.position in level_metadata.json"
                           : "add an Empty named SpawnPoint (Add > Empty), or set spawn.position "
                             "in level_metadata.json";
    Location where{.file = level.model->file};
    for (const ModelNode& node : level.model->nodes) {
        const std::string name = fold_case(text::base_name(node.name));
        if (edit_distance(name, kSpawnName, 2) > 2 && name != "spawn" && name != "playerstart")
            continue;
        help = fmt::format("is {} meant? Rename it to exactly 'SpawnPoint'", quote(node.name));
        where = level.model->at(node);
        break;
    }
    level.out.add(Code::spawn_missing, where,
                  "the model has no object named 'SpawnPoint', so the player has nowhere to start",
                  help);
}

} // namespace

void add_spawn(Level& level) {
    const Model& model = *level.model;
    const Json& settings = level.root["spawn"];
    std::optional<std::size_t> chosen; // as in the game, the one nearest the top of the hierarchy
    for (std::size_t node = 0; node < model.nodes.size(); ++node)
        if (model.nodes[node].name == kSpawnName &&
            (!chosen || depth_of(model, node) < depth_of(model, *chosen)))
            chosen = node;

    AssembledSpawn spawn{.name = std::string(kSpawnName),
                         .offset =
                             settings["offset"].vector().value_or(Vec3d{0, 0, 1}).as<float>()};
    if (chosen) {
        spawn.node = static_cast<int>(*chosen);
        spawn.position = level.assembly.nodes[*chosen].transform.origin.as<float>();
        spawn.rotation = level.assembly.nodes[*chosen].rotation;
        if (const Json& unused = settings["position"] ? settings["position"] : settings["heading"])
            level.out.add(Code::entry_unused, level.metadata->at_key(unused),
                          fmt::format("spawn.{} is not used, since the model has a 'SpawnPoint'",
                                      unused.key()),
                          "remove one of the two");
    } else if (const auto position = settings["position"].vector()) {
        spawn.position = position->as<float>();
        spawn.rotation = quaternion_of(turning(2, settings["heading"].number()));
    } else {
        if (level.names_known && !settings["position"]) report_missing_spawn(level);
        return;
    }
    level.assembly.spawns.push_back(spawn);

    for (std::size_t node = 0; node < model.nodes.size(); ++node)
        if (level.owns(node, Role::spawn) && node != chosen)
            level.out.add(Code::spawn_duplicate, model.at(model.nodes[node]),
                          fmt::format("{} is ignored; the player starts at {} {}",
                                      quote(model.nodes[node].name),
                                      chosen ? "'SpawnPoint'" : "spawn.position",
                                      coordinates(spawn.position)),
                          "delete it, or give it another name if the game looks it up");
}

void add_zones(Level& level) {
    const Model& model = *level.model;
    std::map<std::size_t, Bounds> boxes; // each in its owner's own space
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        const auto [role, owner] = level.roles[index];
        if (role != Role::zone) continue;
        Bounds& box = boxes[owner];
        if (node.mesh < 0) continue;
        for (const Matrix& placement : node.placements())
            box.add(transformed(inverse(model.nodes[owner].world) * placement,
                                level.mesh_bounds[static_cast<std::size_t>(node.mesh)]));
    }
    for (const auto& [owner, box] : boxes) {
        const ModelNode& node = model.nodes[owner];
        const std::string_view name = subject_of(node.name);
        if (!level.zones.has(name))
            level.out.add(
                Code::zone_undefined, model.at(node),
                fmt::format("{} needs an entry {} in \"zones\"", quote(node.name), quote(name)),
                level.out.suggest(name, level.zones.names(), "add it to level_metadata.json"));
        const Matrix volume = node.world * translation(box.center().as<double>()) *
                              scaling(box.size().as<double>() / 2);
        if (!box.empty() && is_finite(inverse(volume)))
            level.assembly.zones.push_back(
                {std::string(name), static_cast<int>(owner), Zone::Shape::box, volume});
        else
            level.out.add(Code::zone_empty, model.at(node),
                          quote(node.name) + " has no volume, so nothing is ever inside it",
                          "use a cube, since an Empty or a plane has no inside");
    }
}

} // namespace levelcook
