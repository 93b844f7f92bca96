#pragma once

// The binary wrapping of a .glb file.

#include "validator/import/import_context.hpp"

#include <optional>
#include <string_view>

namespace levelcook::gltf {

/// Views of the file's bytes.
struct GlbChunks {
    std::string_view json{};
    std::optional<std::string_view> binary{};
};

bool is_glb(std::string_view bytes);

/// Finds the first chunk of each kind. Refuses a damaged file, and one of another version.
GlbChunks split_glb(const ImportContext& context, std::string_view bytes);

} // namespace levelcook::gltf
