#include "validator/level/scene_models.hpp"

#include "validator/level/range_check.hpp"

namespace levelcook {

const SceneModels::Imported& SceneModels::get(const Located& file) {
    const auto [entry, is_new] = imported_.try_emplace(file.path);
    if (!is_new) return entry->second;
    Diagnostics found;
    auto model = context_.import_shared(context_.files, file, found);
    if (model && measure_model(*model, found)) {
        if (std::ranges::any_of(model->meshes, &ModelMesh::triangle_count))
            entry->second.model = std::make_shared<const Model>(*std::move(model));
        else
            found.add(Code::model_unreadable, {.file = file.path},
                      quote(file.path) + " has no faces", "export it again");
    }
    entry->second.findings = found.sorted();
    return entry->second;
}

std::optional<std::string> SceneModels::fault_of(const Located& file) {
    const Imported& imported = get(file);
    const auto error = std::ranges::find(imported.findings, Severity::error, &Diagnostic::severity);
    return imported.model || error == imported.findings.end() ? std::nullopt
                                                              : std::optional(error->message);
}

} // namespace levelcook
