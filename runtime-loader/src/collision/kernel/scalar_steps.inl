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
