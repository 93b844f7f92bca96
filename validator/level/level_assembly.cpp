#include "validator/level/level_assembly.hpp"

#include "validator/base/diagnostics.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_assets.hpp"
#include "validator/level/level_geometry.hpp"
#include "validator/level/level_nodes.hpp"
#include "validator/level/level_previews.hpp"
#include "validator/level/level_props.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/level_spawn.hpp"
#include "validator/level/level_stored_metadata.hpp"
#include "validator/level/level_zones.hpp"
#include "validator/level/read_context.hpp"

#include <cstddef>
#include <string>
#include <utility>

namespace levelcook {
namespace {

/// It outlives the source, so it shares the two files that it points into.
std::function<Location(int)> node_locator(const LevelSource& level) {
    return [model = level.model, metadata = level.metadata.document](int node) {
        const auto index = static_cast<std::size_t>(node);
        if (node >= 0 && index < model->nodes.size()) return model->at(model->nodes[index]);
        return metadata->at(metadata->root()["spawn"]["position"]);
    };
}

} // namespace

AssembledLevel assemble_level(const ReadContext& context, LevelSource& level) {
    const bool is_placeholder = level.model_state == ModelState::absent;
    const bool has_model = !is_placeholder && level.model_state != ModelState::unusable;

    AssembledLevel assembled;
    Assembly& assembly = assembled.assembly;
    assembly.placeholder = is_placeholder;
    assembly.metadata = stored_metadata(level.metadata);
    assembly.play = level.play;
    assembly.locate = node_locator(level);
    assembly.file = has_model ? level.model->file : level.metadata.document->file().path();

    LevelAssets assets(context, level.metadata);
    for (std::string& name : mark_previews(level, assets))
        assembled.preview_names.insert(std::move(name));

    assembly.nodes = assemble_nodes(level);
    if (const auto spawn = choose_spawn(level)) assembly.spawns.push_back(*spawn);
    add_geometry(context, level, assembled);
    add_props(context, level, assets, assembled);
    assembled.prop_models = assets.models();
    assembly.zones = assemble_zones(level, context.out);
    return assembled;
}

} // namespace levelcook
