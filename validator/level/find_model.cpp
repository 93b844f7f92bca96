#include "validator/level/find_model.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/read_context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

namespace levelcook {
namespace {

bool has_level_model_extension(std::string_view name) {
    const std::string extension = extension_of(name);
    return std::ranges::find(kModelNames, extension, extension_of) != kModelNames.end();
}

std::string help_for_missing_model(SourceFiles& files, const std::string& folder,
                                   Diagnostics& out) {
    std::vector<std::string> models;
    for (const std::string& name : files.list(folder)) {
        if (has_level_model_extension(name)) models.push_back(name);
    }
    if (models.empty())
        return "in Blender, save it here as level_model.blend, or export it as level_model.glb";

    const std::string meant = out.closest(kModelNames.front(), models).value_or(models.front());
    return fmt::format("is {} meant? Rename it to 'level_model{}'", quote(meant),
                       extension_of(meant));
}

} // namespace

std::optional<Located> find_level_model(SourceFiles& files, const std::string& folder,
                                        Diagnostics& out) {
    std::optional<Located> chosen;
    for (const std::string_view name : kModelNames) {
        const Located file = files.locate(folder, name);
        if (file.status == Located::Status::absent) continue;

        if (chosen) {
            out.add(
                Code::model_passed_over, {.file = file.path},
                fmt::format("{} is passed over, since the folder also has {}", quote(name),
                            quote(file_name_of(chosen->path))),
                extension_of(name) == ".blend"
                    ? "that is fine if the export is kept up to date; delete the export to cook "
                      "from the .blend"
                    : "delete the one that you no longer export");
        } else {
            chosen = file;
        }
    }

    if (!chosen) {
        out.add(Code::model_missing, {.file = folder.empty() ? "." : folder},
                "this level has no level_model.glb, .gltf, .bam, .obj, .fbx, .dae or .blend",
                help_for_missing_model(files, folder, out));
    }
    return chosen;
}

} // namespace levelcook
