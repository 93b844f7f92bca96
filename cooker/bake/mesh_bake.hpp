#pragma once

#include "validator/import/model.hpp"

namespace levelcook {

struct BakedMesh {
    levelpack::ContentId id{};
    levelpack::VertexLayout layout;
    std::uint32_t vertex_count = 0, index_size = 0;
    levelpack::Bounds bounds;
    std::string vertices, indices;
    std::vector<levelpack::Lod> lods;
};

/// Welds, orders and interleaves a primitive, and adds a level of detail for each of `lod_shares`.
BakedMesh bake_mesh(const Primitive& primitive, std::span<const float> lod_shares);

} // namespace levelcook
