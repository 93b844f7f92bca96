#include "runtime-loader/src/world/unit_cube.hpp"

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"

#include <array>
#include <cstddef>
#include <span>

namespace levelpack::detail {
namespace {

constexpr format::PackedTriangle packed(unsigned a, unsigned b, unsigned c) {
    return static_cast<format::PackedTriangle>(a | (b << format::kCornerBits) |
                                               (c << (2 * format::kCornerBits)));
}

struct alignas(format::kUnit) CubeLeaf {
    // A face's diagonal spans 4, and the rest is for rounding.
    format::LeafHeader header{.span = 4.01F, .triangle_count = 12, .vertex_count = 8};
    std::array<float, 8> x{-1, 1, -1, 1, -1, 1, -1, 1};
    std::array<float, 8> y{-1, -1, 1, 1, -1, -1, 1, 1};
    std::array<float, 8> z{-1, -1, -1, -1, 1, 1, 1, 1};
    std::array<format::PackedTriangle, 12> triangles{
        packed(0, 4, 6), packed(0, 6, 2), // -x
        packed(1, 3, 7), packed(1, 7, 5), // +x
        packed(0, 1, 5), packed(0, 5, 4), // -y
        packed(2, 6, 7), packed(2, 7, 3), // +y
        packed(0, 2, 3), packed(0, 3, 1), // -z
        packed(4, 5, 7), packed(4, 7, 6), // +z
    };
    std::array<std::byte, format::kTreeTail> tail{};
};

constexpr CubeLeaf kCubeLeaf;

} // namespace

TreeView unit_cube_tree() noexcept {
    const format::TreeRecord record{.bytes = {},
                                    .root = format::make_ref(0, /*leaf=*/true),
                                    .item_count = kCubeLeaf.header.triangle_count,
                                    .bounds = {{-1, -1, -1}, {1, 1, 1}}};
    return {std::as_bytes(std::span(&kCubeLeaf, 1)), record};
}

} // namespace levelpack::detail
