#pragma once

// The lights and cameras of a level's models.

#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/roles.hpp"

#include <span>

namespace levelcook {

/// In the model's own space, without those of previews and overlays.
Fixtures fixtures_of(const Model& model, std::span<const Assignment> roles);

/// Adds those of each instance's asset.
void add_fixtures_of_props(Assembly& assembly);

} // namespace levelcook
