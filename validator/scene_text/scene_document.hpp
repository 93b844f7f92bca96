#pragma once

// A scene's text, read into nodes. This much needs no models, so editors link it too, as
// `levelpack::text`.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/text_file.hpp"

#include <levelpack/scene.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace levelcook {

struct SceneDocument {
    /// Where a node's parts stand in the text. Each is a byte offset.
    struct Origin {
        std::size_t node = 0;
        std::size_t model = 0;
        std::size_t material = 0;
    };

    levelpack::Scene scene;
    std::vector<Origin> origins;               ///< One for each node.
    std::vector<levelpack::Matrix> transforms; ///< Exact; empty when each node's own numbers are.
};

/// Tells the format from the content. Empty after an error.
std::optional<SceneDocument> parse_scene(const TextFile& file, Diagnostics& out);

/// The shape that a `__spark_primitive_` name stands for: empty for an unknown one, nothing for an
/// ordinary path.
std::optional<std::string_view> reserved_shape(std::string_view mesh_path);

} // namespace levelcook
