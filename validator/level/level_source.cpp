#include "validator/level/level_source.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/data.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/model.hpp"
#include "validator/level/find_model.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_model.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/roles.hpp"
#include "validator/level/unrendered.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

namespace levelcook {
namespace {

/// A level needs no names when its metadata alone gives it a spawn and something to stand on.
bool relies_on_names(const LevelMetadata& metadata) {
    const bool lists_colliders = !metadata.collision_surfaces.entries().empty();
    const bool places_spawn = static_cast<bool>(metadata.root["spawn"]["position"]);
    const bool has_ground = metadata.visible_collides || metadata.root["collision"]["fallback"];
    return lists_colliders || !places_spawn || !has_ground;
}

bool has_lost_its_names(const Model& model) {
    // An OBJ file may never have had any.
    if (model.meshes.empty() || extension_of(model.file) == ".obj") return false;

    const auto is_unnamed = [](const ModelNode& node) { return node.name.empty(); };
    return std::ranges::all_of(model.nodes, is_unnamed);
}

/// Replaces `part`, a view of `name`, with the section's spelling of it.
void respell(std::string& name, std::string_view part, const NamedEntries& section) {
    const auto start = static_cast<std::size_t>(part.data() - name.data());
    name.replace(start, part.size(), std::string(section.spelling_of(part)));
}

/// `g COL_Floor Room` may be one name with a space in it, or two. The metadata can tell.
void shorten_group_lists(Model& model, const LevelMetadata& metadata) {
    const auto is_known = [&](std::string_view name) {
        if (name.starts_with(kInstancePrefix)) return metadata.assets.has(subject_of(name));
        if (name.starts_with(kZonePrefix)) return metadata.zones.has(subject_of(name));
        return metadata.surface_entry(name) || metadata.zones.has(name);
    };

    for (ModelNode& node : model.nodes) {
        if (!node.is_group_list) continue;
        std::string_view rest = node.name;
        const std::string_view first = take_word(rest);
        if (is_known(first) && !is_known(node.name)) node.name = std::string(first);
    }
}

/// A game looks names up byte for byte, so where the two files encode an accent differently, the
/// model gives way.
void spell_as_metadata_does(Model& model, const LevelMetadata& metadata) {
    for (ModelNode& node : model.nodes) {
        for (Data& property : node.properties.children) {
            if (property.key == kTagProperty)
                respell(property.text, property.text, metadata.objects);
        }

        const Role role = role_named(node.name, {metadata.collider_prefix});
        if (role == Role::instance) {
            respell(node.name, subject_of(node.name), metadata.assets);
        } else if (role == Role::zone) {
            respell(node.name, subject_of(node.name), metadata.zones);
        } else {
            for (const NamedEntries* section : {&metadata.zones, &metadata.collision_surfaces}) {
                respell(node.name, levelpack::text::base_name(node.name), *section);
                respell(node.name, node.name, *section);
            }
        }
    }
}

void take_model(LevelSource& level, LevelModel imported, Diagnostics& out) {
    level.model = std::move(imported.model);
    level.mesh_bounds = std::move(imported.mesh_bounds);
    level.roles = assign_roles(*level.model, {level.metadata.collider_prefix});

    if (relies_on_names(level.metadata) && has_lost_its_names(*level.model)) {
        level.model_state = ModelState::stripped;
        out.add(
            Code::model_names_stripped, {.file = level.model->file},
            "none of the model's objects has a name, so no collider, prop or spawn can be found",
            "an optimiser has stripped the names: run gltfpack with -kn -ke, or cook the file that "
            "Blender wrote");
    }
}

} // namespace

std::optional<LevelSource> open_level(const ReadContext& context, const std::string& folder) {
    // The model is read even without metadata, so that one run shows the problems of both.
    std::optional<LevelMetadata> metadata = read_level_metadata(context, folder);
    const std::optional<Located> file = find_level_model(context.files, folder, context.out);
    std::optional<LevelModel> imported;
    const auto settle_names = [&](Model& model) {
        if (!metadata) return;
        settle_group_names(model, {metadata->collider_prefix});
        shorten_group_lists(model, *metadata);
        spell_as_metadata_does(model, *metadata);
        remove_unrendered(model, *metadata, {metadata->collider_prefix});
    };
    if (file) {
        // Blender takes seconds, so its export is kept for an edit to the metadata, and for exits.
        const bool is_slow = extension_of(file->path) == ".blend";
        const Importer& importer = is_slow ? context.import_shared : context.import_own;
        imported = import_level_model(importer, context.files, *file, settle_names, context.out);
    }
    if (!metadata) return std::nullopt;

    LevelSource level{.metadata = *std::move(metadata), .folder = folder, .play = context.play};
    if (imported) {
        take_model(level, *std::move(imported), context.out);
    } else {
        level.model = std::make_shared<Model>();
        level.model_state = file ? ModelState::unusable : ModelState::absent;
    }

    const Json& root = level.metadata.root;
    level.play.read(*level.metadata.document, root, context.out);
    level.play.applies = level.names_known() && root["collision"]["player_physics"].flag(true);
    return level;
}

void free_undrawn_meshes(LevelSource& level) {
    std::vector<ModelMesh>& meshes = level.model->meshes;
    std::vector<bool> is_needed(meshes.size());
    for (std::size_t node = 0; node < level.model->nodes.size(); ++node) {
        if (level.is_drawn(node))
            is_needed[static_cast<std::size_t>(level.model->nodes[node].mesh)] = true;
    }
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh)
        if (!is_needed[mesh]) meshes[mesh] = {};
}

} // namespace levelcook
