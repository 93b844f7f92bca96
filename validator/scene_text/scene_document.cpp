#include "validator/scene_text/scene_document.hpp"

#include "runtime-loader/format/hierarchy.hpp"
#include "validator/base/source_files.hpp"
#include "validator/scene_text/reflected.hpp"

#include <unordered_map>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::string_view kRowsHeader = "# SparkEngine Scene v1.0";

// Rows may also stand between lines of braces, but then no quoted key follows the brace.
bool looks_like_json(std::string_view text, bool named_json) {
    text = text::trim(text);
    while (text.starts_with("//") && !take_line(text).empty())
        text = text::trim(text);
    const auto has = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
    if (!text.starts_with('{'))
        return named_json && !text.starts_with('#') &&
               has(R"("nodes":)"); // broken, but meant as JSON
    const std::string_view next = text::trim(text.substr(1));
    const bool word_follows = !next.empty() && (next[0] | 0x20) >= 'a' && (next[0] | 0x20) <= 'z';
    const std::string_view first_line = next.substr(0, next.find('\n'));
    return !named_json || !(next.starts_with('#') ||
                            (word_follows && first_line.find(':') == std::string_view::npos));
}

std::optional<SceneDocument> parse_json_scene(const TextFile& file, Diagnostics& out) {
    const auto json = JsonDocument::parse(file, out, {.on_duplicate = Code::scene_value_ignored});
    if (!json) return std::nullopt;
    const Json& root = json->root();
    if (const auto format = find_look_alike(root)) {
        out.add(Code::scene_other_format, file.at(0), "this is " + *format,
                "open it in the editor that wrote it, and save it as a reflected .sparkscene");
        return std::nullopt;
    }
    if (root["nodes"] && !root["entities"]) return parse_node_json(*json, out);
    if (root["metadata"] && !root["entities"] && !root["version"])
        return parse_node_json(*json, out);
    if (json->value_count() > kMaxReflectedValues) {
        out.add(Code::limit_exceeded, file.whole(),
                "the scene has more than the limit of 4,000,000 JSON values", "split it");
        return std::nullopt;
    }
    const auto entities = read_entities(*json, Strictness::permissive, out);
    return entities ? std::optional(to_document(*json, *entities, Strictness::permissive))
                    : std::nullopt;
}

std::optional<SceneDocument> parse_text_scene(const TextFile& file, bool named_json,
                                              Diagnostics& out) {
    const std::string_view text = file.text();
    std::string_view rest = text;
    const auto has = [&](std::string_view section) {
        return text.find(section) != std::string_view::npos;
    };
    const std::size_t errors = out.error_count();
    auto document = named_json || take_line(rest) == kRowsHeader ? parse_rows(file, out)
                    : has("[Scene]") || has("[Object]") || has("[Camera]") || has("[SpawnPoint]")
                        ? parse_ini(file, out)
                        : parse_object_lines(file, out);
    if (out.error_count() != errors) return std::nullopt;
    if (document.scene.nodes.empty())
        out.add(Code::scene_invalid, file.at(0), "the scene has no nodes",
                "a .scene file needs at least one");
    if (document.scene.nodes.size() > kMaxTextSceneNodes)
        out.add(Code::limit_exceeded, file.at(document.origins.back().node),
                "a .scene file is limited to 100,000 nodes", "split it, or use node JSON");
    return document;
}

} // namespace

std::optional<SceneDocument> parse_scene(const TextFile& file, Diagnostics& out) {
    const std::size_t errors = out.error_count();
    const std::string extension = extension_of(file.path());
    const bool is_json = looks_like_json(file.text(), extension == ".json") ||
                         (extension == ".sparkscene" && !file.text().starts_with(kRowsHeader));
    auto document =
        is_json ? parse_json_scene(file, out) : parse_text_scene(file, extension == ".json", out);
    if (!is_json && out.error_count() != errors) return std::nullopt;
    return document;
}

std::optional<std::string> find_look_alike(const Json& root) {
    if (!root["entities"] && root["objects"].is_array() && root["version"])
        return "the editor's SceneFile JSON, which has \"objects\" where a reflected scene has "
               "\"entities\"";
    const auto entities = root["entities"].items();
    const auto has = [&](Json::Kind kind) {
        return std::ranges::any_of(
            entities, [&](const Json& entity) { return entity["components"].kind() == kind; });
    };
    if (has(Json::Kind::object) && !has(Json::Kind::array))
        return "component-map JSON, whose \"components\" is an object, and the engine would lose "
               "every component";
    return std::nullopt;
}

void check_parents(const SceneDocument& document, const TextFile& file, Diagnostics& out) {
    const auto& nodes = document.scene.nodes;
    format::for_each_bad_parent(
        nodes.size(), [&](std::size_t i) { return nodes[i].parentIndex; },
        [&](std::size_t i) {
            const bool exists =
                nodes[i].parentIndex >= 0 && nodes[i].parentIndex < std::ssize(nodes);
            out.add(Code::scene_invalid, file.at(document.origins[i].node).about(nodes[i].name),
                    fmt::format("the parentIndex of {} is {}, which {}", quote(nodes[i].name),
                                nodes[i].parentIndex,
                                exists ? "makes a cycle: it is the node itself or its descendant"
                                       : "is out of range"),
                    fmt::format("use -1 for a root, or another node's index from 0 to {}",
                                nodes.size() - 1));
        });
}

void check_unique_names(const SceneDocument& document, const TextFile& file, Code code,
                        Diagnostics& out) {
    std::unordered_map<std::string_view, std::size_t> first(document.scene.nodes.size());
    for (std::size_t i = 0; i < document.scene.nodes.size(); ++i) {
        const std::string& name = document.scene.nodes[i].name;
        if (const auto [owner, is_new] = first.try_emplace(name, i); !is_new && !name.empty())
            out.add(code, file.at(document.origins[i].node).about(name),
                    fmt::format("the name {} is already used on line {}", quote(name),
                                file.at(document.origins[owner->second].node).line),
                    "rename one of the two");
    }
}

bool is_scene_file(const std::filesystem::path& file) {
    std::error_code error;
    const std::string extension = platform::to_utf8(file.extension());
    if (extension == ".sparkscene" || extension == ".scene") return !fs::is_directory(file, error);
    if (extension != ".json" || file.filename() == "level_metadata.json") return false;
    auto bytes = read_whole_file(file, kMaxTextBytes);
    if (!bytes) return false;
    Diagnostics ignored;
    TextFile text = TextFile::decode("", *std::move(bytes), ignored);
    if (text.text().find("\"metadata\"") == std::string::npos ||
        text.text().find("\"nodes\"") == std::string::npos)
        return false;
    // One that is broken is taken too, so that a typing mistake does not make a scene drop out in
    // silence.
    const auto json = JsonDocument::parse(std::move(text), ignored, {.on_duplicate = {}});
    return !json || (json->root()["metadata"] && json->root()["nodes"]);
}

std::optional<std::string_view> reserved_shape(std::string_view mesh_path) {
    constexpr std::string_view kPrefix = "__spark_primitive_";
    if (!mesh_path.starts_with(kPrefix)) return std::nullopt;
    const std::string_view name = mesh_path.substr(kPrefix.size());
    if (name == "Cube.obj") return "cube";
    if (name == "Sphere.obj") return "sphere";
    if (name == "Cylinder.obj") return "cylinder";
    return name == "Plane.obj" || name == "ground__.obj" || name == "sprite__.obj" ? "plane" : "";
}

} // namespace levelcook
