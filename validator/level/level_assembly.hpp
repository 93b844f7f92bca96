#pragma once

#include "validator/level/assembly.hpp"
#include "validator/level/level_model.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/markup/markup.hpp"
#include "validator/level/read_context.hpp"

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace levelcook {

using NameSet = std::set<std::string, std::less<>>;

/// An assembly, and the names that the level uses, which cover what had to be left out of it.
struct AssembledLevel {
    Assembly assembly;
    NameSet collider_names; ///< Those without faces too.
    NameSet preview_names;  ///< Of the colliders in previews.
    NameSet placed_assets;  ///< Those that are undefined or missing too.
    std::vector<LevelModel> prop_models;

    Markup markup;
    std::vector<const MarkValue*> material_surfaces; ///< For each material of the model, or null.
    std::vector<MarkValue> surfaces_in_props;        ///< Each `lc_surface` in their files.
    /// The entries of `instances` whose asset has marks, and which therefore need a node.
    std::map<int, const Json*> listed_nodes;
};

/// Only its nodes, markup and spawns, for which no prop is read.
AssembledLevel outline_level(const LevelSource& level, Diagnostics& out);

/// Reports what it has to leave out or replace, and carries on. It marks the level's previews.
AssembledLevel assemble_level(const ReadContext& context, LevelSource& level);

} // namespace levelcook
