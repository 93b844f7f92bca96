#pragma once

#include "runtime-loader/format/records.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>
#include <levelpack/render.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace levelcook {

struct BakedMesh {
    levelpack::ContentId id{};
    levelpack::format::LayoutRecord layout;
    std::uint32_t vertex_count = 0;
    std::uint32_t index_size = 0; ///< Bytes.
    levelpack::Bounds bounds;
    std::string vertices;
    std::string indices;
    std::vector<levelpack::format::LodRecord> lods;
};

/// Welds, orders and interleaves a primitive, and adds a level of detail for each of `lod_shares`.
BakedMesh bake_mesh(const Primitive& primitive, std::span<const float> lod_shares);

} // namespace levelcook
