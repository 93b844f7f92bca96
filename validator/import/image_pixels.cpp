#include "validator/import/image_pixels.hpp"

// Not every system has them as a library.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

namespace {

/// 16,384 by 16,384, the most that a GPU takes.
constexpr std::int64_t kMostPixels = std::int64_t{1} << 28;

/// Of 255. JPEG's rounding leaves this much colour in a grey image.
constexpr int kGreyTolerance = 3;

} // namespace

const Pixels::Pixel& Pixels::stretched_to(const Pixels& larger, std::size_t index) const {
    const auto their_width = static_cast<std::size_t>(larger.width);
    const auto their_height = static_cast<std::size_t>(larger.height);
    const auto our_width = static_cast<std::size_t>(width);
    const std::size_t column = index % their_width * our_width / their_width;
    const std::size_t row = index / their_width * static_cast<std::size_t>(height) / their_height;
    return values[row * our_width + column];
}

bool Pixels::is_grey() const {
    return std::ranges::all_of(values, [](const Pixel& pixel) {
        const auto [least, most] = std::ranges::minmax({pixel[red], pixel[green], pixel[blue]});
        return most - least <= kGreyTolerance;
    });
}

bool Pixels::is_opaque() const {
    return std::ranges::all_of(values,
                               [](const Pixel& pixel) { return pixel[alpha] == UINT8_MAX; });
}

std::optional<Pixels> decode_image(std::string_view bytes) {
    if (!std::in_range<int>(bytes.size())) return std::nullopt;
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());

    Pixels image;
    if (stbi_info_from_memory(data, size, &image.width, &image.height, nullptr) == 0)
        return std::nullopt;
    const std::int64_t count = std::int64_t{image.width} * std::abs(std::int64_t{image.height});
    if (count <= 0 || count > kMostPixels) return std::nullopt;

    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(data, size, &image.width, &image.height, nullptr,
                              Pixels::channel_count),
        stbi_image_free);
    if (!decoded) {
        const char* reason = stbi_failure_reason();
        if (reason != nullptr && reason == std::string_view("outofmem")) throw std::bad_alloc();
        return std::nullopt;
    }

    image.values.resize(static_cast<std::size_t>(count));
    std::memcpy(image.values.data(), decoded.get(), image.values.size() * sizeof(Pixels::Pixel));
    return image;
}

std::string encode_png(const Pixels& image) {
    const auto append = [](void* file, void* data, int size) {
        static_cast<std::string*>(file)->append(static_cast<const char*>(data),
                                                static_cast<std::size_t>(size));
    };

    const int channels = image.is_opaque() ? Pixels::alpha : Pixels::channel_count;
    std::vector<std::uint8_t> bytes;
    bytes.reserve(image.values.size() * Pixels::channel_count);
    for (const Pixels::Pixel& pixel : image.values)
        bytes.insert(bytes.end(), pixel.begin(), pixel.begin() + channels);

    std::string file;
    const int succeeded =
        stbi_write_png_to_func(append, &file, image.width, image.height, channels, bytes.data(), 0);
    if (succeeded == 0) throw std::bad_alloc(); // nothing else makes it fail
    return file;
}

} // namespace levelcook
