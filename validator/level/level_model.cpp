#include "validator/level/level_model.hpp"

#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/import.hpp"
#include "validator/import/model.hpp"
#include "validator/level/range_check.hpp"

#include <functional>
#include <utility>

namespace levelcook {

std::optional<LevelModel> import_level_model(const Importer& importer, SourceFiles& files,
                                             const Located& file,
                                             const std::function<void(Model&)>& settle_names,
                                             Diagnostics& out) {
    std::optional<Model> model = importer(files, file, out);
    if (!model) return std::nullopt;
    settle_names(*model);
    for (const ModelNode& node : model->nodes)
        out.meet(node.name);

    turn_z_up(*model);

    auto mesh_bounds = measure_model(*model, out);
    if (!mesh_bounds) return std::nullopt;

    return LevelModel{.model = std::make_shared<Model>(*std::move(model)),
                      .mesh_bounds = *std::move(mesh_bounds)};
}

} // namespace levelcook
