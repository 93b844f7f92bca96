#pragma once

// Each takes a pack that has been verified.

#include "validator/base/json_writer.hpp"

#include <levelpack/pack.hpp>

namespace levelcook {

std::string inspect_as_json(const levelpack::Pack& pack);
std::string inspect_as_text(const levelpack::Pack& pack);

/// Wavefront OBJ with an object for each collider and colliding instance, which Blender's importer
/// lays over the level.
std::string collision_as_obj(const levelpack::Pack& pack);

struct Change {
    std::string kind;    ///< `added`, `removed`, `moved` or `changed`.
    std::string subject; ///< `collider`, `instance`, `asset`, `spawn`, `zone`, `node`, `metadata`
                         ///< or `pack`.
    std::string name, message;
};
/// Empty only when the two hold the same bytes.
std::vector<Change> compare_packs(const levelpack::Pack& before, const levelpack::Pack& after);

std::uint64_t collision_triangles(const levelpack::Pack& pack);
/// All that queries read.
std::uint64_t collision_bytes(const levelpack::Pack& pack);
std::string title_of(const levelpack::Pack& pack);

} // namespace levelcook
