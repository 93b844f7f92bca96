#pragma once

#include "runtime-loader/format/records.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>
#include <levelpack/render.hpp>

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace levelcook {

struct BakedMesh {
    levelpack::ContentId id{};
    levelpack::format::LayoutRecord layout;
    std::int32_t tangent_offset = -1; ///< Bytes into a vertex.
    std::uint32_t vertex_count = 0;
    std::uint32_t index_size = 0; ///< Bytes.
    levelpack::Bounds bounds;
    std::string vertices;
    std::string indices;
    std::vector<levelpack::format::LodRecord> lods;
};

struct LodPlan {
    std::vector<float> shares{}; ///< Of the triangles, for each extra level of detail.
    /// It meets another material's triangles, which would come apart from it if its edge moved.
    bool keeps_border = false;

    friend bool operator<(const LodPlan& a, const LodPlan& b) {
        return std::tie(a.shares, a.keeps_border) < std::tie(b.shares, b.keeps_border);
    }
};

/// Welds, orders and interleaves a primitive, and adds its levels of detail.
BakedMesh bake_mesh(const Primitive& primitive, const LodPlan& lods);

} // namespace levelcook
