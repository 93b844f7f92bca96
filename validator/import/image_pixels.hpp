#pragma once

// Decoding and encoding, by stb. A texture goes into a pack unchanged, unless a material needs two
// images in one.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// Rows from the top, with a byte for each channel.
struct Pixels {
    enum Channel : std::uint8_t { red, green, blue, alpha, channel_count };
    using Pixel = std::array<std::uint8_t, channel_count>;

    int width = 0;
    int height = 0;
    std::vector<Pixel> values{};

    /// The nearest pixel to that of a larger image.
    [[nodiscard]] const Pixel& stretched_to(const Pixels& larger, std::size_t index) const;
    [[nodiscard]] bool is_grey() const;
    [[nodiscard]] bool is_opaque() const;
};

/// Nothing for a file that is damaged, huge, or not a PNG, JPEG, TGA or BMP.
std::optional<Pixels> decode_image(std::string_view bytes);
/// With an alpha channel only if it needs one.
std::string encode_png(const Pixels& image);

} // namespace levelcook
