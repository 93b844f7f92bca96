// SceneManager: saving the scene, and listing those on disk.

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/src/scene_manager/manager_state.hpp"
#include "runtime-loader/src/scene_manager/node_json_writer.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_manager.hpp>

#include <algorithm>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace levelpack {
namespace fs = std::filesystem;
namespace {

std::string lower_case_extension(const fs::path& path) {
    std::string extension = platform::to_utf8(path.extension());
    for (char& letter : extension)
        letter = text::ascii_lower(letter);
    return extension;
}

/// Replacing the file that a link points to lets the link survive.
fs::path through_link(const fs::path& path) {
    std::error_code ignored;
    return fs::is_symlink(path, ignored) ? fs::weakly_canonical(path, ignored) : path;
}

bool is_loadable_scene(const fs::path& file, const SceneReader* reader) {
    if (file.extension() != format::kExtension)
        return reader != nullptr && reader->recognizes(file);

    const auto pack = Pack::open(file);
    return pack && pack->kind() == PackKind::scene;
}

} // namespace

bool SceneManager::SaveScene(const fs::path& path) const {
    const std::string refusal = "cannot save '" + platform::to_utf8(path) + "': ";
    const std::string extension = lower_case_extension(path);
    if (extension == format::kExtension || extension == ".sparkscene") {
        return state_->fail(refusal + "scenes are saved as node JSON, not as " + extension +
                            "; use a .json name");
    }

    const auto json = detail::to_node_json(state_->metadata, state_->nodes.nodes());
    if (!json) return state_->fail(refusal + json.error().message());

    const auto written = platform::replace_file(through_link(path), *json);
    if (!written) return state_->fail(written.error().message());

    state_->path = path;
    state_->dirty = false;
    state_->error.clear();
    return true;
}

std::vector<fs::path> SceneManager::GetAvailableScenes(const fs::path& folder) const {
    std::vector<fs::path> found;
    std::error_code error;
    fs::directory_iterator entry(folder, error);
    for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
        if (is_loadable_scene(entry->path(), state_->reader)) found.push_back(entry->path());
    }
    std::ranges::sort(found);
    return found;
}

} // namespace levelpack
