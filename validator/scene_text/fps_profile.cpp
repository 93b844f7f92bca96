// Rules F1 to F3, about the file, are here. F4 and F5 are the reflected reader's strict mode, and
// the rest are in fps_rules.cpp.

#include "validator/scene_text/fps_profile.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/json.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/text_file.hpp"
#include "validator/scene_text/fps_findings.hpp"
#include "validator/scene_text/fps_mesh_files.hpp"
#include "validator/scene_text/fps_rules.hpp"
#include "validator/scene_text/reflected.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <levelpack/scene.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

namespace levelcook {
namespace {

constexpr JsonRules kStartupJsonRules{
    .on_syntax = Code::fps_3,
    .on_limit = Code::fps_3,
    .on_duplicate = std::nullopt, // the game takes the last of a repeated key
    .most_values = kMaxReflectedValues,
    .message_prefix = "F3: ",
};

std::optional<std::string> read_startup_file(SourceFiles& files, const std::string& path,
                                             Diagnostics& out) {
    const Located file = files.locate("", path);
    const Location where{.file = path};
    if (file.is_link || !file.is_file()) {
        const std::string_view message = file.is_link ? "the startup scene is a symbolic link"
                                                      : "the startup scene is not a regular file";
        report_fps_rule(out, Code::fps_1, where, message, "put the file itself there");
        return std::nullopt;
    }
    if (file.size > kMaxTextBytes) {
        report_fps_rule(out, Code::fps_2, where, "the startup scene is over the limit of 64 MiB",
                        "split it");
        return std::nullopt;
    }

    std::optional<std::string> bytes = files.read(file, kMaxTextBytes, "the scene", where, out);
    if (bytes && bytes->empty()) {
        report_fps_rule(out, Code::fps_2, where, "the startup scene is empty",
                        "save it again; the game never uses a .bak");
        return std::nullopt;
    }
    return bytes;
}

} // namespace

std::optional<SceneDocument> read_fps_scene(SourceFiles& files, const std::string& path,
                                            const MeshCheck& check_mesh,
                                            std::optional<TextFile>& text, Diagnostics& out) {
    const std::size_t errors_before = out.error_count();
    std::optional<std::string> bytes = read_startup_file(files, path, out);
    if (!bytes) return std::nullopt;

    // The bytes are not decoded, since the game takes no byte-order mark and no other encoding.
    text.emplace(path, *std::move(bytes));
    const auto json = JsonDocument::parse(*text, out, kStartupJsonRules);
    if (!json) return std::nullopt;

    const auto entities = read_entities(*json, Strictness::strict, out);
    if (!entities) return std::nullopt;

    FpsMeshFiles mesh_files(files, path, check_mesh);
    check_fps_rules(*json, *entities, mesh_files, out);
    if (out.error_count() != errors_before) return std::nullopt;

    SceneDocument document = to_document(*json, *entities, Strictness::strict);
    for (levelpack::SceneNode& node : document.scene.nodes) {
        if (!node.modelPath.empty()) node.modelPath = mesh_files.resolve(node.modelPath);
    }
    return document;
}

} // namespace levelcook
