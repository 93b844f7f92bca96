// For instruction sets that cannot permute lanes.

/// One number for each of a leaf's sixteen vertices.
struct VertexLanes {
    std::array<float, 16> numbers{};

    VertexLanes(Lanes first, Lanes second) {
        first.store(numbers.data());
        second.store(numbers.data() + 8);
    }

    /// The numbers at one corner of eight triangles.
    template <int Corner> [[nodiscard]] Lanes pick(const std::byte* triangles) const {
        std::array<std::uint16_t, 8> packed{};
        std::memcpy(packed.data(), triangles, sizeof packed);
        return Lanes::from([&](std::size_t i) { return numbers[packed[i] >> 4 * Corner & 15]; });
    }
};

/// Writes the children in `hits`, the farthest first.
inline void store_far_to_near(const format::TreeNode& node, const Lanes& entry, unsigned hits,
                              float* distances, format::Ref* refs) {
    std::array<float, format::kWidth> all{};
    entry.store(all.data());
    for (std::size_t count = 0; hits != 0; hits &= hits - 1) {
        const auto child = static_cast<unsigned>(std::countr_zero(hits));
        std::size_t slot = count++;
        for (; slot > 0 && distances[slot - 1] < all[child]; --slot) {
            distances[slot] = distances[slot - 1];
            refs[slot] = refs[slot - 1];
        }
        distances[slot] = all[child];
        refs[slot] = node.base + node.children[child];
    }
}
