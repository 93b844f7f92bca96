#include "validator/level/level_assembly.hpp"

#include "validator/base/diagnostics.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/fixtures.hpp"
#include "validator/level/level_assets.hpp"
#include "validator/level/level_geometry.hpp"
#include "validator/level/level_markup.hpp"
#include "validator/level/level_nodes.hpp"
#include "validator/level/level_previews.hpp"
#include "validator/level/level_props.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/level_spawn.hpp"
#include "validator/level/level_stored_metadata.hpp"
#include "validator/level/level_zones.hpp"
#include "validator/level/marked_bodies.hpp"
#include "validator/level/marked_meanings.hpp"
#include "validator/level/marked_paths.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/unused_parts.hpp"

#include <cstddef>
#include <map>
#include <string>
#include <utility>

namespace levelcook {
namespace {

/// It outlives the source, so it shares the two files that it points into.
std::function<Location(int)> node_locator(const LevelSource& level,
                                          const AssembledLevel& assembled) {
    return [model = level.model, metadata = level.metadata.document,
            listed = assembled.listed_nodes](int node) {
        const auto index = static_cast<std::size_t>(node);
        if (node >= 0 && index < model->nodes.size()) return model->at(model->nodes[index]);
        if (listed.contains(node)) return metadata->at(*listed.at(node));
        return metadata->at(metadata->root()["spawn"]["position"]);
    };
}

/// An OBJ has no parents, so there an object and its collider move together by their names.
void join_twins_without_hierarchy(const LevelSource& level, Assembly& assembly) {
    const std::string& prefix = level.metadata.collider_prefix;
    std::map<std::string, int> body_of_twin;
    for (const AssembledBody& body : assembly.bodies) {
        const std::string& name = assembly.node_at(body.node).name;
        const std::string twin =
            name.starts_with(prefix) ? name.substr(prefix.size()) : prefix + name;
        body_of_twin.try_emplace(twin, assembly.body_of(body.node));
    }

    for (std::size_t index = 0; index < level.model->nodes.size(); ++index) {
        const ModelNode& node = level.model->nodes[index];
        const auto found = body_of_twin.find(node.name);
        if (node.base && found != body_of_twin.end() && assembly.body_of_node[index] < 0)
            assembly.body_of_node[index] = found->second;
    }
}

} // namespace

AssembledLevel outline_level(const LevelSource& level, Diagnostics& out) {
    AssembledLevel assembled;
    Assembly& assembly = assembled.assembly;
    assembly.nodes = assemble_nodes(level);
    add_nodes_for_listed_instances(level.metadata, assembled);
    assembly.locate = node_locator(level, assembled);
    read_level_markup(level, assembled, out);
    add_spawns(level, assembled);
    return assembled;
}

AssembledLevel assemble_level(const ReadContext& context, LevelSource& level) {
    const bool is_placeholder = level.model_state == ModelState::absent;
    const bool has_model = !is_placeholder && level.model_state != ModelState::unusable;
    const Model& model = *level.model;

    LevelAssets assets(context, level.metadata);
    const std::vector<std::string> previews = mark_previews(level, assets);

    AssembledLevel assembled = outline_level(level, context.out);
    assembled.preview_names.insert(previews.begin(), previews.end());

    Assembly& assembly = assembled.assembly;
    assembly.placeholder = is_placeholder;
    assembly.metadata = stored_metadata(level.metadata);
    assembly.play = level.play;
    assembly.file = has_model ? model.file : level.metadata.document->file().path();

    add_bodies(assembled.markup, assembly);
    join_twins_without_hierarchy(level, assembly);
    add_geometry(context, level, assembled);
    add_props(context, level, assets, assembled);
    assembled.prop_models = assets.models();
    assembled.surfaces_in_props = assets.marked_surfaces();
    assembly.zones = assemble_zones(level, assembled.markup, context.out);

    assembly.fixtures = fixtures_of(model, level.roles);
    add_fixtures_of_props(assembly);
    add_marks(context, level.folder, assembled.markup, assembly);

    const UsedParts used{.motions = add_keyframes(model, assembly, context.out),
                         .edges = add_paths(assembled.markup, model, assembly, context.out),
                         .fixtures = true,
                         .can_be_marked = true};
    note_unused_parts(model, used, context.out);
    return assembled;
}

} // namespace levelcook
