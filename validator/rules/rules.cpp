// Every rule, in the order in which it runs. Findings at one place are shown in that order, and all
// the findings about a model are at one place, since it has no lines.
//
// A rule reads its subject, reports, and changes nothing. It lives in its family's file, and
// each family is declared and called here.

#include "validator/rules/rules.hpp"

#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/marked_acceptance.hpp"
#include "validator/level/markup/markup.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/scene_assembly.hpp"
#include "validator/level/scene_models.hpp"
#include "validator/level/scene_source.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/scene_host.hpp>

#include <cstddef>
#include <utility>

namespace levelcook {

using namespace levelpack;

// Each is in the file of its name: `check_level_names` in level_names.cpp.
void check_level_names(const LevelSource&, Diagnostics&);
void check_prop_names(const LevelSource&, const AssembledLevel&, Diagnostics&); // there too
void check_level_hidden(const LevelSource&, const AssembledLevel&, Diagnostics&);
void check_level_spawn_markers(const LevelSource&, const AssembledLevel&, Diagnostics&);
void check_level_children(const LevelSource&, const AssembledLevel&, Diagnostics&);
void check_level_leftovers(const LevelSource&, const AssembledLevel&, Diagnostics&);
void check_level_references(const LevelSource&, const AssembledLevel&, Diagnostics&);
void check_level_proportions(const LevelSource&, const AssembledLevel&, Diagnostics&);
void check_level_twins(const LevelSource&, const AssembledLevel&, Diagnostics&);

void check_scene_properties(const SceneSource&, std::size_t node, const SceneObject&, Diagnostics&);
void check_scene_types(const SceneSource&, const AssembledScene&, Diagnostics&);
void check_scene_materials(const SceneSource&, const AssembledScene&, SourceFiles&, Diagnostics&);
void check_scene_spawn_tie(const SceneSource&, const AssembledScene&, Diagnostics&);
void check_scene_hierarchy(const SceneSource&, Diagnostics&);

void check_mark_uses(const Markup&, const Assembly&, Diagnostics&);
void check_team_schemas(const ReadContext&, const LevelSource&, const AssembledLevel&);
void check_team_schemas(const ReadContext&, const Assembly& scene);
void check_spawns(const Assembly&, const Pack&, Diagnostics&);

std::optional<Assembly> read_and_check_level(const ReadContext& context,
                                             const std::string& folder) {
    Diagnostics& out = context.out;
    std::optional<LevelSource> level = open_level(context, folder);
    if (!level) return std::nullopt;

    check_level_names(*level, out);

    AssembledLevel assembled = assemble_level(context, *level);
    accept_what_is_meant(assembled.markup, assembled.assembly, out);
    check_level_hidden(*level, assembled, out);
    check_level_spawn_markers(*level, assembled, out);
    check_prop_names(*level, assembled, out);
    check_level_children(*level, assembled, out);
    check_level_leftovers(*level, assembled, out);
    check_level_references(*level, assembled, out);
    check_level_proportions(*level, assembled, out);
    check_level_twins(*level, assembled, out);
    check_mark_uses(assembled.markup, assembled.assembly, out);
    check_team_schemas(context, *level, assembled);

    if (level->model_state == ModelState::unusable) return std::nullopt;
    free_undrawn_meshes(*level);
    return std::move(assembled.assembly);
}

std::optional<Assembly> read_and_check_scene(const ReadContext& context, const std::string& file) {
    Diagnostics& out = context.out;
    SceneModels models(context);
    const std::optional<SceneSource> scene = open_scene(context, file, models);
    if (!scene) return std::nullopt;

    // An object's own faults come before whatever assembling its shapes meets.
    const auto check_object = [&](std::size_t node, const SceneObject& object) {
        check_scene_properties(*scene, node, object, out);
    };

    AssembledScene assembled = assemble_scene(context, *scene, models, check_object);
    accept_what_is_meant(assembled.markup, assembled.assembly, out);
    check_scene_types(*scene, assembled, out);
    check_scene_materials(*scene, assembled, context.files, out);
    check_scene_spawn_tie(*scene, assembled, out);
    check_scene_hierarchy(*scene, out);
    check_mark_uses(assembled.markup, assembled.assembly, out);
    check_team_schemas(context, assembled.assembly);

    if (!assembled.is_in_range) return std::nullopt;
    return std::move(assembled.assembly);
}

void check_baked(const Assembly& assembly, const Pack& pack, Diagnostics& out) {
    if (!assembly.play.can_be_played()) return;

    // A level in which nothing collides has been told so, and one cause gives one message.
    const bool is_scene = assembly.kind == PackKind::scene;
    const bool has_baked_triangles = !pack.collision().bounds().empty();
    if (is_scene || has_baked_triangles) check_spawns(assembly, pack, out);
}

} // namespace levelcook
