#pragma once

#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/markup/markup.hpp"

#include <cstddef>
#include <set>

namespace levelcook {

/// Makes a body of each node that is marked as one, with the track of its `lc_travel`. It comes
/// before the colliders, which are kept apart by body.
void add_bodies(const Markup& markup, Assembly& assembly);

/// Gives each body that has no track its own keyframes. Returns the nodes whose keyframes it used.
std::set<std::size_t> add_keyframes(const Model& model, Assembly& assembly, Diagnostics& out);

} // namespace levelcook
