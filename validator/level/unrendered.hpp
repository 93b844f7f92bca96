#pragma once

#include "validator/import/model.hpp"
#include "validator/level/level_metadata.hpp"

#include <initializer_list>
#include <string_view>

namespace levelcook {

/// Whether a name or a custom property says that the object is for the game.
bool is_meant_for_the_game(const ModelNode& node, const LevelMetadata& metadata,
                           std::initializer_list<std::string_view> collider_prefixes);

/// Removes the meshes that Blender does not render, such as cutters, unless they mean something.
/// Only here are the level's names known, so the export keeps them all.
void remove_unrendered(Model& model, const LevelMetadata& metadata,
                       std::initializer_list<std::string_view> collider_prefixes);

} // namespace levelcook
