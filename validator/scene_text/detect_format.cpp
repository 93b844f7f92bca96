#include "validator/scene_text/detect_format.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/text_file.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::array kIniMarks{"[Scene]", "[Object]", "[Camera]", "[SpawnPoint]"};

bool mentions(std::string_view content, std::string_view part) {
    return content.find(part) != std::string_view::npos;
}

bool starts_with_letter(std::string_view content) {
    if (content.empty()) return false;
    const char first = content.front();
    return (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
}

std::string_view skip_leading_comments(std::string_view content) {
    content = text::trim(content);
    while (content.starts_with("//")) {
        take_line(content);
        content = text::trim(content);
    }
    return content;
}

// A word with a colon on its line is rather a JSON key that lacks its quotes.
bool starts_like_rows(std::string_view content) {
    if (content.starts_with('#')) return true;
    const std::string_view first_line = content.substr(0, content.find('\n'));
    return starts_with_letter(first_line) && !mentions(first_line, ":");
}

// A .json file may hold rows instead, even between lines of braces.
bool json_file_holds_rows(std::string_view content) {
    content = skip_leading_comments(content);
    if (content.starts_with('{')) return starts_like_rows(text::trim(content.substr(1)));

    const bool is_broken_json = !content.starts_with('#') && mentions(content, R"("nodes":)");
    return !is_broken_json;
}

bool has_components_of_kind(const Json& root, Json::Kind kind) {
    return std::ranges::any_of(root["entities"].items(), [&](const Json& entity) {
        return entity["components"].kind() == kind;
    });
}

} // namespace

SceneSyntax detect_syntax(const TextFile& file) {
    const std::string_view content = file.text();
    const std::string extension = extension_of(file.path());
    if (extension == ".json") {
        return json_file_holds_rows(content) ? SceneSyntax::rows : SceneSyntax::json;
    }

    if (skip_leading_comments(content).starts_with('{')) return SceneSyntax::json;
    if (extension == ".sparkscene" && !content.starts_with(kRowsHeader)) return SceneSyntax::json;

    std::string_view rest = content;
    if (take_line(rest) == kRowsHeader) return SceneSyntax::rows;

    for (const std::string_view mark : kIniMarks) {
        if (mentions(content, mark)) return SceneSyntax::ini;
    }
    return SceneSyntax::object_lines;
}

std::optional<std::string> find_look_alike(const Json& root) {
    const bool is_scene_file_json =
        !root["entities"] && root["objects"].is_array() && root["version"];
    if (is_scene_file_json) {
        return "the editor's SceneFile JSON, which has \"objects\" where a reflected scene has "
               "\"entities\"";
    }

    const bool is_component_map = has_components_of_kind(root, Json::Kind::object) &&
                                  !has_components_of_kind(root, Json::Kind::array);
    if (is_component_map) {
        return "component-map JSON, whose \"components\" is an object, and the engine would lose "
               "every component";
    }
    return std::nullopt;
}

bool is_node_json(const Json& root) {
    if (root["entities"]) return false;
    if (root["nodes"]) return true;
    return root["metadata"] && !root["version"];
}

} // namespace levelcook
