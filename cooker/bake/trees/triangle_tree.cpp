#include "cooker/bake/trees/best_split.hpp"
#include "cooker/bake/trees/collision_trees.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/tree.hpp"
#include "validator/base/soup.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// A factor on a leaf's span, so that rounding never leaves it shorter than an edge.
constexpr float kSpanSlack = 1.001F;
/// A factor. Two triangles are one item only if their box has at most this much of the area of the
/// larger one's, so that pairing costs the tree little.
constexpr float kMostPairGrowth = 1.5F;

/// The triangles of a would-be leaf, with their vertices numbered from 0. When the vertices are too
/// many for a leaf, that is all that it tells.
class LeafMesh {
public:
    /// Indices in the soup, with room for every corner.
    std::array<std::uint32_t, std::size_t{3} * format::kLeafTriangles> vertices{};
    std::array<format::PackedTriangle, format::kLeafTriangles> triangles{};
    std::uint32_t vertex_count = 0;
    std::uint32_t triangle_count = 0;

    [[nodiscard]] bool fits() const { return vertex_count <= format::kLeafVertices; }

    void add_triangle(const std::array<std::uint32_t, 3>& corners) {
        assert(triangle_count < triangles.size());
        std::uint32_t packed = 0;
        for (unsigned corner = 0; corner < 3; ++corner)
            packed |= add_vertex(corners[corner]) << (corner * format::kCornerBits);
        triangles[triangle_count] = static_cast<format::PackedTriangle>(packed);
        ++triangle_count;
    }

private:
    /// Returns its number in the leaf.
    std::uint32_t add_vertex(std::uint32_t vertex) {
        // The top byte of a product with the golden ratio spreads a grid's vertices over the table.
        constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
        for (auto slot = static_cast<std::uint8_t>(vertex * kGoldenRatio >> 24);; ++slot) {
            std::uint8_t& number_plus_one = table_[slot];
            if (number_plus_one == 0) {
                vertices[vertex_count] = vertex;
                ++vertex_count;
                number_plus_one = static_cast<std::uint8_t>(vertex_count);
                return vertex_count - 1;
            }
            if (vertices[number_plus_one - 1U] == vertex) return number_plus_one - 1U;
        }
    }

    std::array<std::uint8_t, 256> table_{}; ///< A hash table of `vertices`.
};

class TriangleLeafEncoder final : public LeafEncoder {
public:
    explicit TriangleLeafEncoder(std::span<const Soup* const> soups) : soups_(soups) {}

    [[nodiscard]] std::uint32_t capacity() const override { return format::kLeafTriangles; }

    [[nodiscard]] std::size_t measure(std::span<const Item> items) const override {
        const LeafMesh mesh = mesh_of(items);
        return mesh.fits() ? format::leaf_bytes(mesh.vertex_count, mesh.triangle_count) : 0;
    }

    /// Leaves `first_triangle` at 0, since that depends on the leaves before this one.
    void write(std::span<const Item> items, char* to) const override {
        const LeafMesh mesh = mesh_of(items);
        assert(mesh.fits());

        const format::LeafHeader header{
            .collider = items[0].group(),
            .span = span_of(items),
            .triangle_count = static_cast<std::uint8_t>(mesh.triangle_count),
            .vertex_count = static_cast<std::uint8_t>(mesh.vertex_count)};
        std::memcpy(to, &header, sizeof header);

        // A row of every vertex's x, then one of y, then one of z.
        const Soup& soup = soup_of(items);
        char* rows = to + sizeof header;
        const std::size_t row_bytes = mesh.vertex_count * sizeof(float);
        for (std::size_t vertex = 0; vertex < mesh.vertex_count; ++vertex) {
            const auto position =
                std::bit_cast<std::array<float, 3>>(soup.vertices[mesh.vertices[vertex]]);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                char* row = rows + axis * row_bytes;
                std::memcpy(row + vertex * sizeof(float), &position[axis], sizeof(float));
            }
        }

        std::memcpy(rows + 3 * row_bytes, mesh.triangles.data(),
                    mesh.triangle_count * sizeof(format::PackedTriangle));
    }

private:
    [[nodiscard]] const Soup& soup_of(std::span<const Item> items) const {
        return *soups_[items[0].group()];
    }

    [[nodiscard]] LeafMesh mesh_of(std::span<const Item> items) const {
        LeafMesh mesh;
        const Soup& soup = soup_of(items);
        for (const Item& item : items) {
            assert(item.group() == items[0].group());
            const std::uint32_t end = item.index + item.weight();
            for (std::uint32_t triangle = item.index; triangle < end; ++triangle)
                mesh.add_triangle(soup.triangles[triangle]);
        }
        return mesh;
    }

    static float span_of(std::span<const Item> items) {
        float span = 0;
        for (const Item& item : items)
            span = std::max(span, sum(item.high - item.low) * kSpanSlack);
        return span;
    }

    std::span<const Soup* const> soups_;
};

inline Bounds bounds_of_triangle(const Soup& soup, std::size_t triangle) {
    Bounds box;
    for (const std::uint32_t vertex : soup.triangles[triangle])
        box.add(soup.vertices[vertex]);
    return box;
}

bool share_an_edge(const std::array<std::uint32_t, 3>& first,
                   const std::array<std::uint32_t, 3>& second) {
    int shared_corners = 0;
    for (const std::uint32_t vertex : second) {
        const bool is_shared = vertex == first[0] || vertex == first[1] || vertex == first[2];
        shared_corners += is_shared ? 1 : 0;
    }
    return shared_corners == 2;
}

/// The item that starts at a triangle. The halves of a quad stay together, which halves the work of
/// the build and shares their vertices.
Item item_at_triangle(const Soup& soup, std::uint32_t triangle, std::uint32_t group) {
    const Bounds box = bounds_of_triangle(soup, triangle);
    const std::uint32_t next = triangle + 1;
    const bool next_is_neighbour = next < soup.triangles.size() &&
                                   share_an_edge(soup.triangles[triangle], soup.triangles[next]);
    if (!next_is_neighbour) return Item::single(box, triangle, group);

    const Bounds next_box = bounds_of_triangle(soup, next);
    Bounds both = box;
    both.add(next_box);

    const float larger_area = std::max(half_area(box.size()), half_area(next_box.size()));
    const bool stays_tight = half_area(both.size()) <= kMostPairGrowth * larger_area;
    return stays_tight ? Item::pair(both, triangle, group) : Item::single(box, triangle, group);
}

std::vector<Item> items_of_soups(std::span<const Soup* const> soups) {
    std::size_t triangle_count = 0;
    for (const Soup* soup : soups)
        triangle_count += soup->triangles.size();

    std::vector<Item> items;
    items.reserve(triangle_count);
    for (std::uint32_t group = 0; group < soups.size(); ++group) {
        const Soup& soup = *soups[group];
        std::uint32_t triangle = 0;
        while (triangle < soup.triangles.size()) {
            const Item item = item_at_triangle(soup, triangle, group);
            items.push_back(item);
            triangle += item.weight();
        }
    }
    return items;
}

/// Numbers each collider's triangles in tree order, and notes which piece each is of.
class TriangleNumbering {
public:
    explicit TriangleNumbering(std::span<const Soup* const> soups)
        : soups_(soups), numbered_(soups.size()), runs_(soups.size()) {}

    void number(char* leaf, std::span<const Item> items) {
        format::LeafHeader header;
        std::memcpy(static_cast<void*>(&header), leaf, sizeof header);
        header.first_triangle = numbered_[header.collider];
        numbered_[header.collider] += header.triangle_count;
        std::memcpy(leaf, &header, sizeof header);

        const Soup& soup = *soups_[header.collider];
        if (soup.runs.empty()) return;
        std::vector<BakedTree::Run>& runs = runs_[header.collider];
        std::uint32_t next = header.first_triangle;
        for (const Item& item : items) {
            for (std::uint32_t half = 0; half < item.weight(); ++half, ++next) {
                const std::uint32_t piece = soup.piece_of(item.index + half);
                if (runs.empty() || runs.back().piece != piece)
                    runs.push_back({header.collider, next, piece});
            }
        }
    }

    [[nodiscard]] std::vector<BakedTree::Run> runs() const {
        std::vector<BakedTree::Run> all;
        for (const std::vector<BakedTree::Run>& of_one_soup : runs_)
            all.insert(all.end(), of_one_soup.begin(), of_one_soup.end());
        return all;
    }

private:
    std::span<const Soup* const> soups_;
    std::vector<std::uint32_t> numbered_;
    std::vector<std::vector<BakedTree::Run>> runs_;
};

} // namespace

BakedTree build_triangle_tree(std::span<const Soup* const> soups, unsigned threads) {
    TriangleNumbering numbering(soups);
    const auto number = [&](char* leaf, std::span<const Item> items) {
        numbering.number(leaf, items);
    };
    BakedTree tree = build_tree(items_of_soups(soups), TriangleLeafEncoder(soups), threads, number);
    tree.runs = numbering.runs();
    return tree;
}

} // namespace levelcook
