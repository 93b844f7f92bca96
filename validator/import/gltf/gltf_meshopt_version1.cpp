#include "validator/import/gltf/gltf_meshopt_version1.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace levelcook::gltf {

namespace {

constexpr unsigned char kVersion1 = 0xA1;

// Elements are taken in blocks, and a block's in groups.
constexpr std::size_t kGroupSize = 16;
constexpr std::size_t kMostInBlock = 256;
constexpr std::size_t kMostBlockBytes = 8192;

/// Bytes of an element that share one way to take differences.
constexpr std::size_t kChannelSize = 4;
constexpr std::size_t kLeastTailSize = 24; // bytes

/// How one byte of each element of a block is stored.
enum class Control : std::uint8_t { narrow_groups, wide_groups, zeros, literal };
enum class ChannelMode : std::uint8_t { byte_deltas, short_deltas, rotated_xor };

using EncodedBytes = std::span<const unsigned char>;

unsigned two_bits_of(EncodedBytes packed, std::size_t index) {
    constexpr std::size_t kInAByte = 4;
    return (unsigned{packed[index / kInAByte]} >> (2 * (index % kInAByte))) & 3U;
}

/// Gives zeros past its end.
class DeltaStream {
public:
    explicit DeltaStream(EncodedBytes bytes) : rest_(bytes) {}

    [[nodiscard]] bool was_read_exactly() const { return rest_.empty() && !ran_out_; }

    EncodedBytes take(std::size_t count) {
        static constexpr std::array<unsigned char, kMostInBlock> kZeros{};
        assert(count <= kZeros.size());
        if (count > rest_.size()) ran_out_ = true;
        if (ran_out_) return EncodedBytes(kZeros).first(count);

        const EncodedBytes taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    /// One byte of each of `count` elements.
    std::array<unsigned char, kMostInBlock> take_deltas(Control control, std::size_t count) {
        std::array<unsigned char, kMostInBlock> deltas{};
        if (control == Control::zeros) return deltas;
        if (control == Control::literal) {
            std::ranges::copy(take(count), deltas.begin());
            return deltas;
        }

        constexpr std::array<unsigned, 5> kBitsOfDelta{0, 1, 2, 4, 8};
        const std::size_t groups = (count + kGroupSize - 1) / kGroupSize;
        const EncodedBytes modes = take((groups + 3) / 4);
        for (std::size_t group = 0; group < groups; ++group) {
            const unsigned mode =
                two_bits_of(modes, group) + (control == Control::wide_groups ? 1 : 0);
            take_group(kBitsOfDelta[mode],
                       std::span(deltas).subspan(group * kGroupSize, kGroupSize));
        }
        return deltas;
    }

private:
    /// A delta with all its bits set stands for a whole byte that follows the group.
    void take_group(unsigned bits, std::span<unsigned char> deltas) {
        if (bits == 0) return;
        const EncodedBytes packed = take(kGroupSize * bits / CHAR_BIT);
        const unsigned all_set = (1U << bits) - 1;

        for (unsigned i = 0; i < kGroupSize; ++i) {
            // Single bits are packed from the lowest, and wider deltas from the highest.
            const unsigned place = i * bits % CHAR_BIT;
            const unsigned shift = bits == 1 ? place : CHAR_BIT - bits - place;
            const unsigned delta = (unsigned{packed[i * bits / CHAR_BIT]} >> shift) & all_set;
            const bool is_elsewhere = delta == all_set && bits < CHAR_BIT;
            deltas[i] = is_elsewhere ? take(1)[0] : static_cast<unsigned char>(delta);
        }
    }

    EncodedBytes rest_;
    bool ran_out_ = false;
};

/// Adds zigzag-encoded differences to the parts of a word, each of which wraps by itself.
std::uint32_t add_differences(std::uint32_t previous, std::uint32_t deltas, unsigned part_bits) {
    const std::uint32_t mask = (1U << part_bits) - 1;
    std::uint32_t sum = 0;
    for (unsigned shift = 0; shift < kChannelSize * CHAR_BIT; shift += part_bits) {
        const std::uint32_t zigzag = (deltas >> shift) & mask;
        const std::uint32_t difference = (zigzag & 1) != 0 ? ~(zigzag >> 1) : zigzag >> 1;
        sum |= (((previous >> shift) + difference) & mask) << shift;
    }
    return sum;
}

/// `settings` has the mode in its low four bits, and a rotation above them.
std::optional<std::uint32_t> next_word(std::uint32_t previous, std::uint32_t deltas,
                                       unsigned char settings) {
    const auto mode = static_cast<ChannelMode>(settings & 0xF);
    const int rotation = settings >> 4;
    if (mode == ChannelMode::rotated_xor) return previous ^ std::rotr(deltas, rotation);
    if (mode > ChannelMode::rotated_xor || rotation != 0) return std::nullopt;
    return add_differences(previous, deltas,
                           mode == ChannelMode::byte_deltas ? CHAR_BIT : 2 * CHAR_BIT);
}

/// `words` are the block's elements, and `previous` the element before them, which is updated.
bool decode_block(DeltaStream& stream, EncodedBytes channel_settings,
                  std::span<std::uint32_t> previous, std::span<std::uint32_t> words) {
    const std::size_t channels = previous.size();
    const std::size_t count = words.size() / channels;
    const EncodedBytes controls = stream.take(channels);

    for (std::size_t channel = 0; channel < channels; ++channel) {
        std::array<std::uint32_t, kMostInBlock> deltas{};
        for (std::size_t byte = 0; byte < kChannelSize; ++byte) {
            const auto control =
                static_cast<Control>(two_bits_of(controls, channel * kChannelSize + byte));
            const auto of_byte = stream.take_deltas(control, count);
            for (std::size_t i = 0; i < count; ++i)
                deltas[i] |= std::uint32_t{of_byte[i]} << (CHAR_BIT * byte);
        }

        for (std::size_t i = 0; i < count; ++i) {
            const auto word = next_word(previous[channel], deltas[i], channel_settings[channel]);
            if (!word) return false;
            previous[channel] = *word;
            words[i * channels + channel] = *word;
        }
    }
    return true;
}

template <class Part> void undo_color_filter_of(std::span<unsigned char> element) {
    std::array<Part, 4> parts{};
    std::memcpy(parts.data(), element.data(), sizeof parts);

    // The highest bit that is set in the alpha says how many bits each part has.
    const int full = (1 << std::bit_width(static_cast<unsigned>(parts[3] | 1))) - 1;
    const int luma = parts[0];
    // NOLINTBEGIN(bugprone-signed-char-misuse): these signed bytes are numbers
    const int orange = static_cast<std::make_signed_t<Part>>(parts[1]);
    const int green = static_cast<std::make_signed_t<Part>>(parts[2]);
    // NOLINTEND(bugprone-signed-char-misuse)
    const int alpha = parts[3] & (full >> 1);

    const std::array color{luma + orange - green, luma + green, luma - orange - green,
                           alpha << 1 | (alpha & 1)};
    const float scale = std::numeric_limits<Part>::max() / static_cast<float>(full);
    for (std::size_t i = 0; i < parts.size(); ++i)
        parts[i] = static_cast<Part>(
            std::lround(static_cast<float>(std::clamp(color[i], 0, full)) * scale));
    std::memcpy(element.data(), parts.data(), sizeof parts);
}

} // namespace

int decode_meshopt_attributes(void* destination, std::size_t count, std::size_t stride,
                              const unsigned char* source, std::size_t source_size) {
    assert(stride > 0 && stride % kChannelSize == 0 && stride <= kMostInBlock);
    if (source_size == 0 || source[0] != kVersion1)
        return meshopt_decodeVertexBuffer(destination, count, stride, source, source_size);

    // The stream ends with a first element to start from, and with each channel's settings.
    const std::size_t channels = stride / kChannelSize;
    const std::size_t tail_size = std::max(stride + channels, kLeastTailSize);
    const EncodedBytes bytes = EncodedBytes(source, source_size).subspan(1);
    if (bytes.size() < tail_size) return -1;
    std::vector<std::uint32_t> previous(channels);
    std::memcpy(previous.data(), bytes.last(stride + channels).data(), stride);

    DeltaStream stream(bytes.first(bytes.size() - tail_size));
    const std::size_t block_size =
        std::min(kMostBlockBytes / stride / kGroupSize * kGroupSize, kMostInBlock);
    std::vector<std::uint32_t> words;
    for (std::size_t first = 0; first < count; first += block_size) {
        words.resize(std::min(block_size, count - first) * channels);
        if (!decode_block(stream, bytes.last(channels), previous, words)) return -1;
        std::memcpy(static_cast<char*>(destination) + first * stride, words.data(),
                    words.size() * kChannelSize);
    }
    return stream.was_read_exactly() ? 0 : -1;
}

void undo_color_filter(void* buffer, std::size_t count, std::size_t stride) {
    const std::span all(static_cast<unsigned char*>(buffer), count * stride);
    for (std::size_t i = 0; i < count; ++i) {
        const std::span element = all.subspan(i * stride, stride);
        if (stride == 4 * sizeof(std::uint8_t)) {
            undo_color_filter_of<std::uint8_t>(element);
        } else {
            undo_color_filter_of<std::uint16_t>(element);
        }
    }
}

} // namespace levelcook::gltf
