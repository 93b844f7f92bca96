#include "validator/scene_text/scene_document.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/text_file.hpp"
#include "validator/scene_text/detect_format.hpp"
#include "validator/scene_text/node_json.hpp"
#include "validator/scene_text/reflected.hpp"
#include "validator/scene_text/text_dialects.hpp"

#include <cassert>

namespace levelcook {

using namespace levelpack;

namespace {

std::optional<SceneDocument> parse_reflected_scene(const JsonDocument& json, Diagnostics& out) {
    if (json.value_count() > kMaxReflectedValues) {
        out.add(Code::limit_exceeded, json.file().whole(),
                "the scene has more than the limit of 4,000,000 JSON values", "split it");
        return std::nullopt;
    }

    const auto entities = read_entities(json, Strictness::permissive, out);
    if (!entities) return std::nullopt;
    return to_document(json, *entities, Strictness::permissive);
}

std::optional<SceneDocument> parse_json_scene(const TextFile& file, Diagnostics& out) {
    const auto json = JsonDocument::parse(file, out, {.on_duplicate = Code::scene_value_ignored});
    if (!json) return std::nullopt;

    if (const auto look_alike = find_look_alike(json->root())) {
        out.add(Code::scene_other_format, file.at(0), "this is " + *look_alike,
                "open it in the editor that wrote it, and save it as a reflected .sparkscene");
        return std::nullopt;
    }
    if (is_node_json(json->root())) return parse_node_json(*json, out);
    return parse_reflected_scene(*json, out);
}

using DialectParser = SceneDocument (*)(const TextFile&, Diagnostics&);

std::optional<SceneDocument> parse_text_scene(const TextFile& file, DialectParser parse_dialect,
                                              Diagnostics& out) {
    const std::size_t errors_before = out.error_count();
    SceneDocument document = parse_dialect(file, out);
    if (out.error_count() != errors_before) return std::nullopt;
    assert(document.origins.size() == document.scene.nodes.size());

    if (document.scene.nodes.empty()) {
        out.add(Code::scene_invalid, file.at(0), "the scene has no nodes",
                "a .scene file needs at least one");
        return std::nullopt;
    }
    if (has_too_many_nodes(document)) {
        out.add(Code::limit_exceeded, file.at(document.origins.back().node),
                "a .scene file is limited to 100,000 nodes", "split it, or use node JSON");
        return std::nullopt;
    }
    return document;
}

} // namespace

std::optional<SceneDocument> parse_scene(const TextFile& file, Diagnostics& out) {
    switch (detect_syntax(file)) {
    case SceneSyntax::json: return parse_json_scene(file, out);
    case SceneSyntax::rows: return parse_text_scene(file, parse_rows, out);
    case SceneSyntax::ini: return parse_text_scene(file, parse_ini, out);
    case SceneSyntax::object_lines: return parse_text_scene(file, parse_object_lines, out);
    }
    return std::nullopt;
}

std::optional<std::string_view> reserved_shape(std::string_view mesh_path) {
    constexpr std::string_view kPrefix = "__spark_primitive_";
    if (!mesh_path.starts_with(kPrefix)) return std::nullopt;

    const std::string_view name = mesh_path.substr(kPrefix.size());
    if (name == "Cube.obj") return "cube";
    if (name == "Sphere.obj") return "sphere";
    if (name == "Cylinder.obj") return "cylinder";
    if (name == "Plane.obj" || name == "ground__.obj" || name == "sprite__.obj") return "plane";
    return "";
}

} // namespace levelcook
