#include "validator/scene_text/scene_search.hpp"

#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/unicode.hpp"
#include "validator/scene_text/detect_format.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr SceneLook kIsScene{.is_scene = true};
constexpr SceneLook kIsNoScene{};

bool has_key_in_any_case(const Json& object, std::string_view key) {
    const auto matches = [&](const Json& member) { return fold_case(member.key()) == key; };
    return std::ranges::any_of(object.members(), matches);
}

bool has_typed_first_item(const Json& list) {
    return !list.items().empty() && list.items().front()["type"];
}

SceneLook look_at_json(const Json& root) {
    // One with a misspelt key is taken too, so that the mistake is reported.
    if (root["metadata"] && root["nodes"]) return kIsScene;
    if (root["metadata"]["sceneName"] && is_node_json(root)) return kIsScene;

    if (has_key_in_any_case(root, "metadata") && has_key_in_any_case(root, "nodes"))
        return {.doubt = R"(has a scene's "metadata" and "nodes", but not in lower case)"};

    if (has_typed_first_item(root["nodes"]))
        return {.doubt = R"(has "nodes" as a scene does, but no "metadata")"};
    if (root["entities"].is_array() && (root["version"] || root["sceneVersion"]))
        return {.doubt = "looks like a scene of the editor's, but is not named .sparkscene"};
    return kIsNoScene;
}

SceneLook look_at_text(TextFile file) {
    const std::string_view content = text::trim(file.text());
    if (content.empty()) return {.doubt = "is empty"};
    if (is_lfs_pointer(content)) return {.doubt = "is a Git LFS pointer"};
    if (content.starts_with(kRowsHeader))
        return {.doubt = "holds a scene's rows, but is not named .scene"};

    const auto mentions_key = [&](std::string_view key) {
        return content.find('"' + std::string(key) + '"') != std::string_view::npos;
    };
    const bool has_metadata = mentions_key("metadata") || mentions_key("Metadata");
    const bool has_nodes = mentions_key("nodes") || mentions_key("Nodes");
    const bool is_surely_meant =
        mentions_key("metadata") && (mentions_key("nodes") || mentions_key("sceneName"));
    const bool has_its_end = content.ends_with('}') || content.ends_with(']');

    // A project may have large files of other data, which are not worth parsing.
    if (!has_metadata && !has_nodes && !mentions_key("entities") && has_its_end) return kIsNoScene;

    Diagnostics ignored;
    const auto json = JsonDocument::parse(std::move(file), ignored, {.on_duplicate = {}});
    if (json) return look_at_json(json->root());
    return is_surely_meant ? kIsScene : SceneLook{.doubt = "is cut short, or is not valid JSON"};
}

} // namespace

SceneLook look_for_scene(const std::filesystem::path& file) {
    const std::string extension = extension_of(platform::to_utf8(file));
    if (extension == ".sparkscene" || extension == ".scene")
        return {.is_scene = !platform::is_folder(file)};

    const bool is_our_own =
        file.filename() == "level_metadata.json" || file.filename() == "levelcook.json";
    if (extension != ".json" || is_our_own) return kIsNoScene;

    std::optional<std::string> bytes = read_whole_file(file, kMaxTextBytes);
    if (!bytes) return {.doubt = "cannot be read, or is over the 64 MiB that a scene may have"};
    Diagnostics ignored;
    return look_at_text(TextFile::decode("", *std::move(bytes), ignored));
}

} // namespace levelcook
