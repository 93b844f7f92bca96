#include "validator/level/scene_models.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/range_check.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/unused_parts.hpp"

#include <algorithm>
#include <utility>

namespace levelcook {
namespace {

/// Null after an error.
std::shared_ptr<const Model> import_scene_model(const ReadContext& context, const Located& file,
                                                Diagnostics& out) {
    std::optional<Model> model = context.import_shared(context.files, file, out);
    if (!model) return nullptr;

    const bool is_in_range = measure_model(*model, out).has_value();
    if (!is_in_range) return nullptr;

    const auto has_triangles = [](const ModelMesh& mesh) { return mesh.triangle_count() > 0; };
    if (std::ranges::none_of(model->meshes, has_triangles)) {
        out.add(Code::model_unreadable, {.file = file.path}, quote(file.path) + " has no faces",
                "export it again");
        return nullptr;
    }
    note_unused_parts(*model, {}, out);
    return std::make_shared<const Model>(*std::move(model));
}

} // namespace

const SceneModels::Imported& SceneModels::get(const Located& file) {
    const auto [entry, is_new] = imported_.try_emplace(file.path);
    Imported& imported = entry->second;
    if (is_new) {
        Diagnostics found;
        imported.model = import_scene_model(context_, file, found);
        imported.findings = found.sorted();
    }
    return imported;
}

std::optional<std::string> SceneModels::fault_of(const Located& file) {
    const Imported& imported = get(file);
    if (imported.model) return std::nullopt;

    for (const Diagnostic& finding : imported.findings) {
        if (is_never_the_sources_fault(finding.code)) return std::nullopt; // it is reported later
        if (finding.severity == Severity::error) return finding.message;
    }
    return std::nullopt;
}

} // namespace levelcook
