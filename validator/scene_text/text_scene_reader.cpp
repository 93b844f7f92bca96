#include "runtime-loader/platform/files.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/wording.hpp"
#include "validator/scene_text/detect_format.hpp"
#include "validator/scene_text/scene_document.hpp"
#include "validator/scene_text/scene_saving.hpp"

#include <levelpack/result.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/text_scene_reader.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace levelpack {
namespace {

// Enough to act on, and few enough for an editor's dialog.
constexpr std::size_t kMostListedErrors = 10;

Error unreadable_scene(std::string_view name, int error_number) {
    ErrorCode code = ErrorCode::io;
    std::string reason = levelcook::why_unreadable(error_number);
    if (error_number == ENOENT) {
        code = ErrorCode::not_found;
    } else if (error_number == EFBIG) {
        code = ErrorCode::invalid;
        reason = "it is over the limit of 64 MiB";
    }
    return Error(code, fmt::format("cannot read {}: {}", levelcook::quote(name), reason));
}

Error invalid_scene(const levelcook::Diagnostics& findings) {
    std::string message;
    std::size_t listed = 0;
    for (const levelcook::Diagnostic& finding : findings.sorted()) {
        if (finding.severity != levelcook::Severity::error) continue;
        if (listed == kMostListedErrors) break;

        if (listed > 0) message += '\n';
        message += levelcook::render_line(finding);
        ++listed;
    }

    if (findings.error_count() > kMostListedErrors) {
        const std::size_t unlisted = findings.error_count() - kMostListedErrors;
        message += "\nand " + levelcook::count_of(unlisted, "more error");
    }
    return Error(ErrorCode::invalid, message);
}

} // namespace

Result<Scene> TextSceneReader::read(const std::filesystem::path& file) const {
    const std::string name = platform::to_utf8(file);
    std::optional<std::string> bytes = levelcook::read_whole_file(file, levelcook::kMaxTextBytes);
    if (!bytes) return unreadable_scene(name, errno);

    levelcook::Diagnostics findings;
    const auto decoded = levelcook::TextFile::decode(name, *std::move(bytes), findings);
    std::optional<levelcook::SceneDocument> document = levelcook::parse_scene(decoded, findings);
    if (!document || findings.has_errors()) return invalid_scene(findings);
    return std::move(document->scene);
}

std::optional<Result<std::string>> TextSceneReader::text_of(const SceneSave& save) const {
    const std::string name = platform::to_utf8(save.file);
    if (!save.basis.empty()) {
        auto bytes = levelcook::read_whole_file(save.basis, levelcook::kMaxTextBytes);
        if (!bytes) return unreadable_scene(platform::to_utf8(save.basis), errno);

        levelcook::Diagnostics ignored;
        const auto basis = levelcook::TextFile::decode(name, *std::move(bytes), ignored);
        auto revised = levelcook::revised_scene(basis, save.node_json, save.indices_in_basis);
        const bool is_a_copy = save.basis != save.file;
        if (revised || !is_a_copy || levelcook::extension_of(name) != ".json") return revised;
    }

    // The engine reads no JSON from a .scene file, so a new one gets rows.
    if (levelcook::extension_of(name) != ".scene") return std::nullopt;
    const levelcook::TextFile no_rows(name, std::string(levelcook::kRowsHeader));
    return levelcook::revised_scene(no_rows, save.node_json, {});
}

bool TextSceneReader::recognizes(const std::filesystem::path& file) const {
    const std::filesystem::path extension = file.extension();
    const bool is_named_like_scene =
        extension == ".sparkscene" || extension == ".scene" || extension == ".json";
    return is_named_like_scene && read(file).has_value();
}

} // namespace levelpack
