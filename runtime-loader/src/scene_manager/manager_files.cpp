// SceneManager: saving the scene, and listing those on disk.

#include "runtime-loader/format/crc32c.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/src/scene_manager/manager_state.hpp"
#include "runtime-loader/src/scene_manager/node_json_writer.hpp"
#include "runtime-loader/src/scene_manager/plain_node_json.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_manager.hpp>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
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
    return platform::is_link(path) ? platform::real_path(path) : path;
}

bool is_loadable_scene(const fs::path& file, const SceneReader* reader) {
    if (file.extension() != format::kExtension)
        return reader != nullptr && reader->recognizes(file);

    const auto pack = Pack::open(file);
    return pack && pack->kind() == PackKind::scene;
}

bool has_content(const fs::path& file) {
    const platform::FileStatus status = platform::status_of(file);
    return status.kind == platform::FileKind::file && status.size > 0;
}

std::optional<std::uint32_t> checksum_of(const fs::path& file) {
    const auto mapped = platform::map_file(file);
    if (!mapped) return std::nullopt;
    return format::crc32c(mapped->bytes);
}

/// What replacing the file with node JSON would lose, if anything.
Result<std::optional<std::string>> loss_in(const fs::path& file) {
    const auto mapped = platform::map_file(file);
    if (!mapped) return mapped.error();
    return detail::beyond_node_json(
        {reinterpret_cast<const char*>(mapped->bytes.data()), mapped->bytes.size()});
}

} // namespace

void SceneManager::State::remember_file(const fs::path& file, const platform::FileStamp& stamp) {
    path = file;
    const bool is_text = lower_case_extension(file) != format::kExtension;
    const std::optional<std::uint32_t> checksum = is_text ? checksum_of(file) : std::nullopt;
    std::erase_if(known_files,
                  [&](const KnownFile& known) { return platform::is_same_file(known.path, file); });

    if (checksum && platform::stamp_of(file) == stamp) {
        known_files.push_back({.path = file, .checksum = *checksum, .ids = {}});
        for (int index = 0; index < nodes.size(); ++index)
            known_files.back().ids.push_back(nodes.id(index));
    }

    dirty = false;
    load_has_failed = false;
    error.clear();
}

bool SceneManager::State::is_current_file(const fs::path& file) const {
    return platform::is_same_file(file, path);
}

std::vector<int> SceneManager::State::indices_in(const fs::path& file) const {
    const auto is_it = [&](const KnownFile& known) {
        return platform::is_same_file(known.path, file);
    };
    const auto known = std::ranges::find_if(known_files, is_it);
    if (known == known_files.end() || known->checksum != checksum_of(file)) return {};
    const std::vector<NodeId>& ids_in_file = known->ids;

    std::vector<int> indices;
    for (int index = 0; index < nodes.size(); ++index) {
        const auto found = std::ranges::lower_bound(ids_in_file, nodes.id(index));
        const bool is_in_file = found != ids_in_file.end() && *found == nodes.id(index);
        indices.push_back(is_in_file ? static_cast<int>(found - ids_in_file.begin()) : -1);
    }
    return indices;
}

Result<std::string> SceneManager::State::text_to_save(const fs::path& file) const {
    auto json = detail::to_node_json(metadata, nodes.nodes());
    if (!json) return json;

    const bool replaces = has_content(file);
    if (replaces && load_has_failed && nodes.size() == 0) {
        return Error(ErrorCode::invalid,
                     "the last load failed, and the empty scene would replace what is there");
    }

    SceneSave save{.file = file, .node_json = *json};
    const bool is_a_copy = has_content(path) && path.extension() == file.extension();
    if (replaces || is_a_copy) save.basis = replaces ? file : fs::path(path);

    std::optional<std::string> loss;
    if (!save.basis.empty()) {
        const auto found = loss_in(save.basis);
        if (!found) return found.error();
        loss = *found;
    }

    save.indices_in_basis = indices_in(save.basis);
    std::optional<Result<std::string>> written =
        reader != nullptr ? reader->text_of(save) : std::nullopt;
    const bool is_plain_node_json = !save.basis.empty() && !loss;
    if (written && (*written || !is_plain_node_json)) return *std::move(written);
    if (!replaces || !loss) return json;
    return Error(ErrorCode::invalid,
                 "it holds " + *loss + ", which would be lost; save under a new name");
}

Result<void> SceneManager::State::check_console_save(const fs::path& file) const {
    const bool replaces_another = has_content(file) && !is_current_file(file);
    if (!replaces_another || (!load_has_failed && nodes.size() > 0)) return {};

    const std::string why = load_has_failed ? "the last load failed" : "the scene is empty";
    return Error(ErrorCode::invalid, "cannot save '" + platform::to_utf8(file) + "': " + why +
                                         ", and what is there would be lost; load it first");
}

bool SceneManager::SaveScene(const fs::path& path) const {
    const std::string refusal = "cannot save '" + platform::to_utf8(path) + "': ";
    const std::string extension = lower_case_extension(path);
    if (extension == format::kExtension || extension == ".sparkscene") {
        return state_->fail(refusal + "scenes are not saved as " + extension +
                            "; use a .json or a .scene name");
    }

    const auto content = state_->text_to_save(path);
    if (!content) return state_->fail(refusal + content.error().message());
    const auto written = platform::replace_file(through_link(path), *content);
    if (!written) return state_->fail(written.error().message());

    state_->remember_file(path, platform::stamp_of(path));
    return true;
}

ScenePaths SceneManager::GetAvailableScenes(const fs::path& folder) const {
    ScenePaths found;
    std::error_code ignored;
    for (const platform::FolderEntry& entry : platform::entries_of(folder, ignored)) {
        if (is_loadable_scene(entry.path, state_->reader)) found.push_back(entry.path);
    }
    std::ranges::sort(found);
    return found;
}

} // namespace levelpack
