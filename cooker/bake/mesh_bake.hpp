#pragma once

#include "model/model.hpp"

namespace levelcook {

struct BakedMesh {
    ContentId id{};
    VertexLayout layout;
    std::uint32_t vertex_count = 0, index_size = 0;
    Bounds bounds;
    std::string vertices, indices;
    std::vector<Lod> lods;
};

/// Welds, orders and interleaves a primitive, and adds a level of detail for each of `lod_shares`.
BakedMesh bake_mesh(const Primitive& primitive, std::span<const float> lod_shares);

} // namespace levelcook
