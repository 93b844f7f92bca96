#pragma once

#include "runtime-loader/src/pack/tree_view.hpp"

namespace levelpack::detail {

/// The cube from -1 to 1, as a tree of one leaf. Each of the game's boxes places it.
TreeView unit_cube_tree() noexcept;

} // namespace levelpack::detail
