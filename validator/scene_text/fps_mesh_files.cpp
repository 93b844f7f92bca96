#include "validator/scene_text/fps_mesh_files.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <fmt/format.h>

namespace levelcook {
namespace {

/// The scene's folder, or the one above it when that is called Scenes.
std::string game_root_of(const SourceFiles& files, std::string_view scene_path) {
    const std::string_view folder = folder_of(scene_path);
    if (folder.empty()) return files.root().filename() == kScenesFolder ? ".." : "";
    if (file_name_of(folder) == kScenesFolder) return std::string(folder_of(folder));
    return std::string(folder);
}

std::optional<MeshPathFault> find_spelling_fault(std::string_view path) {
    constexpr const char* kShowExample = "write it like \"Assets/Models/crate.obj\"";
    if (reserved_shape(path)) {
        return MeshPathFault{"is a built-in primitive",
                             "export the shape as an .obj under Assets/"};
    }
    if (path.find('\\') != std::string_view::npos) {
        return MeshPathFault{"has a backslash, which only Windows takes", "use forward slashes"};
    }
    if (!path.starts_with("Assets/")) {
        return MeshPathFault{"does not start with Assets/", kShowExample};
    }
    if (path.find("/../") != std::string_view::npos) {
        return MeshPathFault{"has a '..' in it", kShowExample};
    }
    if (!path.ends_with(".obj") || path.ends_with("/.obj")) {
        return MeshPathFault{"does not end in .obj, in lower case", "export the mesh as OBJ"};
    }
    return std::nullopt;
}

} // namespace

FpsMeshFiles::FpsMeshFiles(SourceFiles& files, std::string_view scene_path,
                           const MeshCheck& check_mesh)
    : files_(files), check_mesh_(check_mesh), game_root_(game_root_of(files, scene_path)) {}

std::optional<MeshPathFault> FpsMeshFiles::find_fault(const std::string& mesh_path) {
    if (auto fault = find_spelling_fault(mesh_path)) return fault;

    const std::string from_our_root = game_root_.empty() ? mesh_path : game_root_ + "/" + mesh_path;
    const Located file = files_.locate("", from_our_root);
    if (file.status == Located::Status::wrong_case) {
        return MeshPathFault{fmt::format("is spelt {} on disk", quote(file.actual)),
                             "make the two match in case"};
    }
    if (leaves_game_root(file)) {
        return MeshPathFault{"leads out of the project", "copy the file into Assets/"};
    }
    if (!file.is_file()) {
        const std::string help =
            fmt::format("the game looks for {}: beside the scene, or beside its Scenes folder",
                        quote(file.path));
        return MeshPathFault{"names no file", help};
    }

    if (const std::optional<std::string> reason = check_mesh_(file)) {
        return MeshPathFault{"is not OBJ geometry: " + *reason, "export it again", Code::fps_13};
    }
    return std::nullopt;
}

std::string FpsMeshFiles::resolve(const std::string& mesh_path) {
    return files_.locate(game_root_, mesh_path).path;
}

bool FpsMeshFiles::leaves_game_root(const Located& file) const {
    if (file.status == Located::Status::outside) return true;
    if (!file.is_file() || game_root_.empty()) return false;

    // A link may stay inside our root and still leave the game's.
    return !file.actual.starts_with(game_root_ + "/");
}

} // namespace levelcook
