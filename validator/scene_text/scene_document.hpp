#pragma once

// A scene's text, read into nodes. This much needs no models, so editors link it too, as
// `levelpack::text`.

#include "validator/base/json.hpp"

#include <levelpack/scene.hpp>

namespace levelcook {

inline constexpr std::size_t kMaxTextSceneNodes = 100'000;

struct SceneDocument {
    /// Where a node's parts stand in the text. Each is a byte offset.
    struct Origin {
        std::size_t node = 0, model = 0, material = 0;
    };

    levelpack::Scene scene;
    std::vector<Origin> origins;
    std::vector<levelpack::Matrix> transforms; ///< Exact; empty when each node's own numbers are.
};

/// Tells the format from the content. Empty after an error.
std::optional<SceneDocument> parse_scene(const TextFile& file, Diagnostics& out);

// One for each format. After an error, what the text dialects return is not to be used.
std::optional<SceneDocument> parse_node_json(const JsonDocument& json, Diagnostics& out);
SceneDocument parse_rows(const TextFile& file, Diagnostics& out);
SceneDocument parse_ini(const TextFile& file, Diagnostics& out);
SceneDocument parse_object_lines(const TextFile& file, Diagnostics& out);

/// Reports each parent that is out of range or closes a cycle.
void check_parents(const SceneDocument& document, const TextFile& file, Diagnostics& out);
/// Reports each name that an earlier node has, as `code`.
void check_unique_names(const SceneDocument& document, const TextFile& file, Code code,
                        Diagnostics& out);

/// Names the format when the JSON is one of those that only look like a scene.
std::optional<std::string> find_look_alike(const Json& root);

/// Whether a search should take the file as a scene.
bool is_scene_file(const std::filesystem::path& file);

/// The shape that a `__spark_primitive_` name stands for: empty for an unknown one, nothing for an
/// ordinary path.
std::optional<std::string_view> reserved_shape(std::string_view mesh_path);

} // namespace levelcook
