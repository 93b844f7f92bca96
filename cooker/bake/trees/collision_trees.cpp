#include "cooker/bake/trees/collision_trees.hpp"

#include "cooker/bake/trees/binary_tree.hpp"
#include "validator/base/parallel.hpp"

#include <cstring>

namespace levelcook {

using namespace levelpack;

namespace {

class TriangleLeaves final : public LeafEncoder {
public:
    explicit TriangleLeaves(std::span<const Soup* const> soups) : soups_(soups) {}

    [[nodiscard]] std::uint32_t capacity() const override { return format::kLeafTriangles; }

    [[nodiscard]] std::size_t measure(std::span<const Item> items) const override {
        const Local local = gather(items);
        return local.vertex_count > format::kLeafVertices
                   ? 0
                   : format::leaf_bytes(local.vertex_count, local.triangle_count);
    }

    void write(std::span<const Item> items, char* to) const override {
        const Local local = gather(items);
        const Soup& soup = *soups_[items[0].group()];
        format::LeafHeader header{.collider = items[0].group(),
                                  .triangle_count = static_cast<std::uint8_t>(local.triangle_count),
                                  .vertex_count = static_cast<std::uint8_t>(local.vertex_count)};
        for (const Item& item : items)
            header.span = std::max(header.span, sum(item.high - item.low) * 1.001F);
        std::memcpy(to, &header, sizeof header);
        to += sizeof header;
        for (std::size_t v = 0; v < local.vertex_count; ++v) {
            const auto position =
                std::bit_cast<std::array<float, 3>>(soup.vertices[local.vertices[v]]);
            for (std::size_t axis = 0; axis < 3; ++axis)
                std::memcpy(to + (axis * local.vertex_count + v) * sizeof(float), &position[axis],
                            sizeof(float));
        }
        std::memcpy(to + local.vertex_count * sizeof(Vec3), local.triangles.data(),
                    local.triangle_count * sizeof(std::uint16_t));
    }

private:
    struct Local {
        std::array<std::uint32_t, std::size_t{3} * format::kLeafTriangles + 1> vertices{};
        std::array<std::uint16_t, format::kLeafTriangles> triangles{};
        std::uint32_t vertex_count = 0, triangle_count = 0;
    };

    [[nodiscard]] Local gather(std::span<const Item> items) const {
        Local local;
        const Soup& soup = *soups_[items[0].group()];
        for (const Item& item : items) {
            for (std::uint32_t t = item.index; t < item.index + item.weight(); ++t) {
                std::uint32_t packed = 0;
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    const std::uint32_t vertex = soup.triangles[t][corner];
                    // All sixteen slots, without a branch, so that the compiler can compare them at
                    // once.
                    std::uint32_t found = 0;
                    for (std::uint32_t slot = 0; slot < format::kLeafVertices; ++slot)
                        found |= (local.vertices[slot] == vertex ? slot + 1 : 0) &
                                 (slot < local.vertex_count ? ~0U : 0);
                    local.vertices[local.vertex_count] = vertex;
                    packed |= (found != 0 ? found - 1 : local.vertex_count) << 4 * corner;
                    local.vertex_count += found == 0 ? 1 : 0;
                }
                local.triangles[local.triangle_count++] = static_cast<std::uint16_t>(packed);
            }
        }
        return local;
    }

    std::span<const Soup* const> soups_;
};

// The halves of a quad stay together, which halves the work of the build and shares their vertices.
void add_items(const Soup& soup, std::uint32_t group, std::vector<Item>& items) {
    const auto bounds_of = [&](std::size_t triangle) {
        Bounds box;
        for (const std::uint32_t vertex : soup.triangles[triangle])
            box.add(soup.vertices[vertex]);
        return box;
    };
    for (std::uint32_t t = 0; t < soup.triangles.size(); t += items.back().weight()) {
        const Bounds box = bounds_of(t);
        Item& item = items.emplace_back(Item{box.min, t, box.max, group * 2});
        if (t + 1 == soup.triangles.size()) continue;
        const auto [a, b, c] = soup.triangles[t];
        int shared = 0;
        for (const std::uint32_t vertex : soup.triangles[t + 1])
            shared += vertex == a || vertex == b || vertex == c ? 1 : 0;
        const Bounds next = bounds_of(t + 1);
        Bounds both = box;
        both.add(next);
        if (shared == 2 && half_area(both.size()) <=
                               1.5F * std::max(half_area(box.size()), half_area(next.size())))
            item = {both.min, t, both.max, group * 2 + 1};
    }
}

float magnitude_of(const TreePlacement& placement) {
    const Vec3 low = absolute(placement.local_bounds.min),
               high = absolute(placement.local_bounds.max);
    const Vec3 reach{std::max(low.x, high.x), std::max(low.y, high.y), std::max(low.z, high.z)};
    return largest(absolute(placement.transform.origin) +
                   transformed_extents(placement.transform, reach));
}

class InstanceLeaves final : public LeafEncoder {
public:
    explicit InstanceLeaves(std::span<const TreePlacement> placements) : placements_(placements) {}

    [[nodiscard]] std::uint32_t capacity() const override { return 1; }
    [[nodiscard]] std::size_t measure(std::span<const Item> /*items*/) const override {
        return sizeof(format::InstanceLeaf);
    }

    void write(std::span<const Item> items, char* to) const override {
        const TreePlacement& placement = placements_[items[0].index];
        const Matrix to_world = placement.transform.as<double>();
        const format::InstanceLeaf leaf{inverse(to_world).as<float>(),
                                        placement.tree,
                                        placement.instance,
                                        magnitude_of(placement),
                                        to_world.determinant() < 0 ? 1U : 0U,
                                        placement.transform};
        std::memcpy(to, &leaf, sizeof leaf);
    }

private:
    std::span<const TreePlacement> placements_;
};

} // namespace

BakedTree build_triangle_tree(std::span<const Soup* const> soups, unsigned threads) {
    std::size_t total = 0;
    for (const Soup* soup : soups)
        total += soup->triangles.size();
    std::vector<Item> items;
    items.reserve(total);
    for (std::uint32_t group = 0; group < soups.size(); ++group)
        add_items(*soups[group], group, items);
    std::vector<std::size_t> leaves;
    BakedTree tree = build_tree(std::move(items), TriangleLeaves(soups), threads, &leaves);

    std::vector<std::uint32_t> numbered(soups.size());
    for (const std::size_t offset : leaves) {
        format::LeafHeader header;
        std::memcpy(static_cast<void*>(&header), &tree.bytes[offset], sizeof header);
        header.first_triangle = numbered[header.collider];
        numbered[header.collider] += header.triangle_count;
        std::memcpy(&tree.bytes[offset], &header, sizeof header);
    }
    return tree;
}

BakedTree build_instance_tree(std::span<const TreePlacement> placements, unsigned threads) {
    std::vector<Item> items;
    items.reserve(placements.size());
    for (const TreePlacement& placement : placements) {
        const Bounds box =
            grown(transformed(placement.transform.as<double>(), placement.local_bounds),
                  2 * format::kSeamTolerance * magnitude_of(placement));
        items.push_back({box.min, static_cast<std::uint32_t>(items.size()), box.max, 0});
    }
    return build_tree(std::move(items), InstanceLeaves(placements), threads);
}

bool can_be_instanced(const Transform& transform) {
    const Matrix forward = transform.as<double>(), back = inverse(forward);
    const double stretch = largest(transformed_extents(forward, splat(1.0))),
                 shrink = largest(transformed_extents(back, splat(1.0)));
    return is_finite(back) && stretch * shrink < 1e5 && shrink < 1e9 && stretch < 1e9;
}

} // namespace levelcook
