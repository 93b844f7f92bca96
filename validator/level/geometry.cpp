// What the level's own model draws, and what of it collides.

#include "validator/base/parallel.hpp"
#include "validator/level/level.hpp"
#include "validator/level/primitives.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::string_view kFallbackName = "LevelCollisionFallback";

struct Gathered {
    std::string name;
    std::size_t node = 0;
    std::vector<PlacedMesh> meshes{};
    BuiltSoup built{};
};

std::vector<Gathered> gather(Level& level) {
    const Model& model = *level.model;
    const bool use_visible = level.root["collision"]["use_visible"].flag();
    std::map<std::string, Gathered> by_name;
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        const auto [role, owner] = level.roles[index];
        const ModelMesh* mesh =
            node.mesh < 0 ? nullptr : &model.meshes[static_cast<std::size_t>(node.mesh)];
        const bool has_faces = mesh != nullptr && !mesh->primitives.empty();
        const bool drawn = has_faces && role == Role::scenery && !node.hidden;
        if (has_faces && role == Role::spawn && !node.base)
            level.out.add(
                Code::spawn_mesh_hidden, model.at(node),
                fmt::format("the mesh of {} only marks the spawn, so it is neither drawn nor solid",
                            quote(model.nodes[node.name.empty() ? owner : index].name)),
                "to show it, make it an object of its own");
        if (drawn)
            for (const Matrix& placement : node.placements())
                level.assembly.parts.push_back(
                    {level.model, node.mesh, placement, static_cast<int>(index)});
        if (role != Role::collider && !(drawn && use_visible)) continue;
        const std::string name =
            model.nodes[owner].name.empty() ? "level_model" : model.nodes[owner].name;
        Gathered& collider = by_name.try_emplace(name, Gathered{name, owner}).first->second;
        if (has_faces)
            for (const Matrix& placement : node.placements())
                collider.meshes.push_back({mesh, placement});
    }
    std::vector<Gathered> all;
    all.reserve(by_name.size());
    for (auto& [name, collider] : by_name)
        all.push_back(std::move(collider));
    return all;
}

void add_collider(Level& level, const std::string& name, Soup soup) {
    const Json& entry = level.surface_entry(name);
    level.collider_names.insert(name);
    if (!soup.triangles.empty())
        level.assembly.colliders.push_back({name, std::string(entry["surface"].string("default")),
                                            level.mask_of(entry), std::move(soup)});
}

void add_fallback(Level& level) {
    const Json& fallback = level.root["collision"]["fallback"];
    if (!fallback.is_object()) return;
    level.collider_names.emplace(kFallbackName);
    if (fallback["type"].string("box") != "box")
        return level.out.add(
            Code::fallback_ignored, level.metadata->at(fallback["type"]),
            fmt::format("a fallback of type {} is ignored", quote(fallback["type"].string())),
            "the only type is \"box\"");
    if (!level.assembly.colliders.empty()) return;
    if (!fallback["half_extents"])
        return level.out.add(Code::invalid_value, level.metadata->at_key(fallback),
                             "collision.fallback has no \"half_extents\"",
                             "add the box's size, like \"half_extents\": [50, 50, 0.5]");
    const ModelMesh cube = make_primitive("cube");
    const PlacedMesh box{&cube,
                         translation(fallback["center"].vector().value_or(Vec3d{})) *
                             scaling(fallback["half_extents"].vector().value_or(Vec3d{}) * 2)};
    if (RangeCheck(level.out).check(box.transform, cube.bounds(), [&] {
            return level.metadata->at(fallback).about(kFallbackName);
        }))
        add_collider(level, std::string(kFallbackName), build_soup({&box, 1}).soup);
}

} // namespace

void add_geometry(Level& level) {
    const Model& model = *level.model;
    std::vector<Gathered> colliders = gather(level);
    parallel_for(colliders.size(), level.context.threads,
                 [&](std::size_t i) { colliders[i].built = build_soup(colliders[i].meshes); });

    std::vector<bool> groups_others(model.nodes.size());
    for (std::size_t index = model.nodes.size(); index-- > 0;)
        if (const int parent = model.nodes[index].parent;
            parent >= 0 && (groups_others[index] || level.owns(index, Role::collider)))
            groups_others[static_cast<std::size_t>(parent)] = true;
    std::optional<Vec3> inhabited;
    for (const AssembledSpawn& spawn : level.assembly.spawns)
        inhabited = spawn.position + spawn.offset + Vec3{0, 0, 0.1F};

    for (Gathered& collider : colliders) {
        const Location where = model.at(model.nodes[collider.node]);
        if (collider.meshes.empty() && !groups_others[collider.node])
            level.out.add(Code::collider_empty, where,
                          quote(collider.name) +
                              " has no faces on or under it, so it blocks nothing",
                          "give it a mesh, parent one to it, or delete it");
        report_soup(collider.built, collider.name, where, inhabited, level.out);
        add_collider(level, collider.name, std::move(collider.built.soup));
    }
    add_fallback(level);
}

} // namespace levelcook
