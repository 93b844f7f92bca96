// A node's material stays a path for the game to load, so nothing else would notice a missing one.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/level/scene_assembly.hpp"
#include "validator/level/scene_source.hpp"

#include <cstddef>
#include <set>
#include <string_view>

namespace levelcook {

void check_scene_materials(const SceneSource& scene, const AssembledScene& assembled,
                           SourceFiles& files, Diagnostics& out) {
    std::set<std::string_view> seen;
    for (std::size_t index = 0; index < scene.nodes().size(); ++index) {
        const std::string_view path = scene.nodes()[index].materialPath;
        if (path.empty() || assembled.outcomes[index] != NodeOutcome::created) continue;

        const bool is_first_use = seen.insert(path).second;
        if (!is_first_use) continue;

        const Located file = files.locate("", path);
        if (file.is_file()) continue;
        files.report(file, Code::material_missing, "the material", scene.at_material(index), out);
    }
}

} // namespace levelcook
