// Objects whose names were probably meant to mean something.

#include "validator/level/level.hpp"

#include <cctype>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::string_view kSeparators = "_-. :";

bool is_separator(char letter) { return kSeparators.find(letter) != std::string_view::npos; }

// CLO_, COLL_ and C0L_ are slips of COL_. COW_ is a cow.
bool is_slip_of(std::string written, std::string meant) {
    std::ranges::replace(written, '0', meant.find('o') != std::string::npos ? 'o' : 'O');
    for (std::string* word : {&written, &meant}) {
        std::ranges::sort(*word);
        word->erase(std::unique(word->begin(), word->end()), word->end());
    }
    return written == meant;
}

/// The name as it was probably meant. `is_listed(name)` says whether the metadata expects such an
/// object.
template <class IsListed>
std::optional<std::string> corrected(std::string_view written, std::string_view prefix,
                                     IsListed is_listed) {
    const std::string_view name = text::trim(written);
    const std::string_view stem =
        is_separator(prefix.back()) ? prefix.substr(0, prefix.size() - 1) : prefix;
    const auto with_prefix = [&](std::size_t cut) {
        return std::string(prefix).append(text::trim(name.substr(cut), kSeparators));
    };
    if (fold_case(name.substr(0, prefix.size())) == fold_case(prefix))
        return std::string(prefix).append(name.substr(prefix.size()));

    const std::string_view head = name.substr(0, name.find_first_of(kSeparators));
    if (head.size() < text::base_name(name).size() && edit_distance(head, stem, 1) <= 1) {
        std::string meant = with_prefix(head.size());
        // "Zone 1" is an ordinary name, so there only capitals count.
        const auto seen = [&](std::string_view word) {
            return prefix == kZonePrefix ? std::string(word) : fold_case(word);
        };
        const bool lost_last = seen(stem).starts_with(seen(head)) && head.size() >= 3;
        if (is_listed(meant) ||
            ((lost_last || is_slip_of(seen(head), seen(stem))) && fold_case(head) != "cool"))
            return meant;
    }
    if (name.size() > stem.size() && fold_case(name.substr(0, stem.size())) == fold_case(stem)) {
        std::string meant = with_prefix(stem.size());
        const auto letter = [&](std::size_t i) {
            return static_cast<unsigned char>(i < name.size() ? name[i] : ' ');
        };
        const bool runs_on = name.starts_with(stem) && std::isupper(letter(stem.size())) != 0 &&
                             std::islower(letter(stem.size() + 1)) != 0;
        if (is_listed(meant) || runs_on) return meant;
    }
    return std::nullopt;
}

bool follows_other_convention(std::string_view name) {
    const std::string lower = fold_case(text::base_name(name));
    return name.starts_with(kUsualPrefix) || name.starts_with("UCX_") || lower.ends_with("-col") ||
           lower.ends_with("-colonly") || lower.ends_with("_col") ||
           lower.starts_with("collision_") || lower.starts_with("collider_");
}

void check_name(Level& level, const ModelNode& node, bool has_spawn) {
    const auto warn = [&](std::string_view effect, std::string_view rule, std::string_view meant) {
        // With its transform applied, an object's origin is the world's, and only its mesh says
        // where it is.
        Location where = level.model->at(node);
        if (node.mesh >= 0 && node.world.origin == Vec3d{})
            where = where.about(
                node.name,
                transformed(node.world, level.mesh_bounds[static_cast<std::size_t>(node.mesh)])
                    .center());
        level.out.add(Code::name_near_miss, where,
                      fmt::format("{} {}: {}", quote(node.name), effect, rule),
                      "rename it to " + quote(meant));
    };
    const auto rule = [](std::string_view prefix) {
        return "its name must start with exactly " + quote(prefix);
    };
    if (const auto meant = corrected(node.name, level.prefix, [&](const auto& name) {
            return bool(level.surface_entry(name));
        }))
        return warn(level.root["collision"]["use_visible"].flag() ? "will be drawn"
                                                                  : "will not collide",
                    rule(level.prefix), *meant);
    if (const auto meant = corrected(node.name, kInstancePrefix, [&](const auto& name) {
            return level.assets.has(subject_of(name));
        }))
        return warn("places no prop", rule(kInstancePrefix), *meant);
    if (const auto meant = corrected(node.name, kZonePrefix, [&](const auto& name) {
            return level.zones.has(subject_of(name));
        }))
        return warn("is not a zone", rule(kZonePrefix), *meant);
    if (!has_spawn && level.root["spawn"]["position"] &&
        edit_distance(node.name, kSpawnName, 2) <= 2)
        return warn("is not the spawn", "spawn.position is used instead", kSpawnName);
    if (follows_other_convention(node.name))
        level.out.add(Code::name_other_convention, level.model->at(node),
                      quote(node.name) + " is named like a collider, but here it is scenery",
                      fmt::format("to make it one, start its name with {}", quote(level.prefix)));
}

} // namespace

void check_names(Level& level) {
    const Model& model = *level.model;
    const bool has_spawn =
        std::ranges::find(model.nodes, kSpawnName, &ModelNode::name) != model.nodes.end();
    const bool needs_names =
        !level.collision_surfaces.entries().empty() || !level.root["spawn"]["position"] ||
        !(level.root["collision"]["use_visible"].flag() || level.root["collision"]["fallback"]);
    if (!model.meshes.empty() && needs_names && extension_of(model.file) != ".obj" &&
        std::ranges::all_of(model.nodes, [](const ModelNode& node) { return node.name.empty(); })) {
        level.names_known = false;
        return level.out.add(
            Code::model_names_stripped, {.file = model.file},
            "none of the model's objects has a name, so no collider, prop or spawn can be found",
            "an optimiser has stripped the names: run gltfpack with -kn -ke, or cook the file that "
            "Blender wrote");
    }
    for (std::size_t index = 0; index < model.nodes.size(); ++index)
        if (level.roles[index].role == Role::scenery && !model.nodes[index].name.empty())
            check_name(level, model.nodes[index], has_spawn);
}

} // namespace levelcook
