#pragma once

// `VertexLanes` and `store_far_to_near`, for instruction sets that cannot permute lanes. They need
// `Lanes::from(make)`, whose lane `i` is `make(i)`.

#include "runtime-loader/src/collision/kernel/bits.inl"

struct VertexLanes {
    std::array<float, format::kLeafVertices> numbers{};

    VertexLanes(Lanes first, Lanes second) {
        first.store(numbers.data());
        second.store(numbers.data() + format::kWidth);
    }

    template <int Corner> [[nodiscard]] Lanes pick(const std::byte* triangles) const {
        std::array<format::PackedTriangle, format::kWidth> packed{};
        std::memcpy(packed.data(), triangles, sizeof packed);

        return Lanes::from([&](std::size_t i) {
            constexpr unsigned kFirstBit = Corner * format::kCornerBits;
            return numbers[(packed[i] >> kFirstBit) & format::kCornerMask];
        });
    }
};

/// An insertion sort.
inline void store_far_to_near(const format::TreeNode& node, const Lanes& entry, unsigned hits,
                              float* distances, format::Ref* refs) {
    std::array<float, format::kWidth> entries{};
    entry.store(entries.data());

    for (std::size_t count = 0; hits != 0; hits = without_first(hits)) {
        const unsigned child = first_of(hits);
        std::size_t place = count;
        ++count;
        while (place > 0 && distances[place - 1] < entries[child]) {
            distances[place] = distances[place - 1];
            refs[place] = refs[place - 1];
            --place;
        }
        distances[place] = entries[child];
        refs[place] = node.child(child);
    }
}
