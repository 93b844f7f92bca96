#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/import.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace levelcook {

/// A level's own model, or a prop's: Z up, finite, and within range.
struct LevelModel {
    std::shared_ptr<Model> model;
    std::vector<levelpack::Bounds> mesh_bounds; ///< Each in its mesh's own space.
};

/// Empty after an error. `settle_names` may change the model's names.
std::optional<LevelModel> import_level_model(const Importer& importer, SourceFiles& files,
                                             const Located& file,
                                             const std::function<void(Model&)>& settle_names,
                                             Diagnostics& out);

} // namespace levelcook
