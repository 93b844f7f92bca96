#include "validator/level/level.hpp"

namespace levelcook {

std::optional<Located> find_level_model(SourceFiles& files, const std::string& folder,
                                        Diagnostics& out, bool& may_stand_in) {
    std::optional<Located> chosen;
    for (const std::string_view name : kModelNames) {
        const Located file = files.locate(folder, name);
        if (file.status == Located::Status::absent) continue;
        if (!chosen)
            chosen = file;
        else
            out.add(Code::model_passed_over, {.file = file.path},
                    fmt::format("{} is passed over, since the folder also has {}", quote(name),
                                quote(file_name_of(chosen->path))),
                    "delete the one that you no longer export");
    }
    if (chosen) return chosen;

    may_stand_in = true;
    std::vector<std::string> models;
    for (const std::string& name : files.list(folder))
        for (const std::string_view extension : {".glb", ".gltf", ".bam", ".obj"})
            if (extension_of(name) == extension) models.push_back(name);
    auto meant = out.closest(kModelNames[0], models);
    if (!meant && !models.empty()) meant = models[0];
    out.add(Code::model_missing, {.file = folder.empty() ? "." : folder},
            "this level has no level_model.glb, .gltf, .bam or .obj",
            meant ? fmt::format("is {} meant? Rename it to 'level_model{}'", quote(*meant),
                                extension_of(*meant))
                  : "in Blender, use File > Export > glTF 2.0 and save it here as level_model.glb");
    return std::nullopt;
}

} // namespace levelcook
