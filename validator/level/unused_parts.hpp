#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/import/model.hpp"

#include <cstddef>
#include <set>

namespace levelcook {

/// What a reader gives that only some uses of a model have a place for.
struct UsedParts {
    std::set<std::size_t> motions{}; ///< By node.
    std::set<std::size_t> edges{};   ///< By node.
    bool fixtures = false;
    bool can_be_marked = false; ///< As a level's own model can.
};

/// Reports the rest as not carried.
void note_unused_parts(const Model& model, const UsedParts& used, Diagnostics& out);

} // namespace levelcook
