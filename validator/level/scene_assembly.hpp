#pragma once

#include "validator/level/assembly.hpp"
#include "validator/level/markup/markup.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/scene_models.hpp"
#include "validator/level/scene_source.hpp"

#include <levelpack/scene_host.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace levelcook {

/// What became of a scene's node. Each stays in the pack as data.
enum class NodeOutcome : std::uint8_t {
    created,      ///< Whatever it describes is in the assembly, or has been reported.
    unknown_type, ///< It describes nothing.
    out_of_range, ///< That has been reported, and nothing more need be said of it.
};

struct AssembledScene {
    Assembly assembly;
    std::vector<NodeOutcome> outcomes; ///< One for each node.
    bool is_in_range = true;           ///< Otherwise it must not be baked.
    Markup markup;
};

/// Only its nodes, markup and spawns, for which no model is read.
AssembledScene outline_scene(const SceneSource& scene, Diagnostics& out);

/// Is shown each object, with the index of its node, before its shapes are assembled.
using SceneObjectVisitor = std::function<void(std::size_t node, const levelpack::SceneObject&)>;

/// Reports what it has to leave out or replace, and carries on.
AssembledScene assemble_scene(const ReadContext& context, const SceneSource& scene,
                              SceneModels& models, const SceneObjectVisitor& visit);

} // namespace levelcook
