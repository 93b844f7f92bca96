#pragma once

#include "validator/base/source_files.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/scene_collider.hpp"
#include "validator/level/scene_models.hpp"
#include "validator/level/scene_source.hpp"

#include <levelpack/scene_host.hpp>

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// Makes one asset for each model and built-in shape of a scene, when a node first needs it. Each
/// function gives an index of `assets`.
class SceneAssets {
public:
    SceneAssets(const ReadContext& context, const SceneSource& scene, SceneModels& models,
                std::vector<AssembledAsset>& assets)
        : context_(context), scene_(scene), models_(models), assets_(assets) {}

    /// Empty, after a report, when the node draws nothing. A cube stands in for a missing model.
    std::optional<std::size_t> of_mesh(std::size_t node, const levelpack::MeshSettings& mesh);

    /// The collider must be a built-in shape.
    std::size_t of_collider(const SceneCollider& collider);

private:
    std::size_t of_primitive(std::string_view shape);
    std::size_t of_shape(const std::string& name, const std::function<ModelMesh()>& make_mesh);
    std::size_t of_model(std::size_t node, std::string_view path);
    std::size_t of_stand_in(const std::string& name);

    void report_no_mesh(std::size_t node, std::string_view reason) const;
    /// Null after a report.
    std::shared_ptr<const Model> load_model(const Located& file);
    std::size_t add(const std::string& name, const std::shared_ptr<const Model>& model);

    const ReadContext& context_;
    const SceneSource& scene_;
    SceneModels& models_;
    std::vector<AssembledAsset>& assets_;
    std::map<std::string, std::size_t> by_name_;
    std::map<std::string, std::size_t> by_written_path_; ///< So each spelling is reported once.
};

} // namespace levelcook
