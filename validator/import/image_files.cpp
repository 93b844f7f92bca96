#include "validator/import/image_files.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/paths.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

namespace {

using namespace std::string_view_literals;

/// Reads as zeros past its end, so that a check can go on and then find the file too short.
class FileFields {
public:
    explicit FileFields(std::string_view bytes) : bytes_(bytes) {}

    [[nodiscard]] std::uint64_t size() const { return bytes_.size(); }

    [[nodiscard]] std::string_view text(std::uint64_t offset, std::size_t count) const {
        return offset < size() ? bytes_.substr(offset, count) : "";
    }

    [[nodiscard]] std::uint64_t big_endian(std::uint64_t offset, std::size_t count) const {
        std::uint64_t number = 0;
        for (std::size_t i = 0; i < count; ++i)
            number = number << CHAR_BIT | byte(offset + i);
        return number;
    }

    [[nodiscard]] std::uint64_t little_endian(std::uint64_t offset, std::size_t count) const {
        std::uint64_t number = 0;
        for (std::size_t i = 0; i < count; ++i)
            number |= byte(offset + i) << (CHAR_BIT * i);
        return number;
    }

    [[nodiscard]] std::uint64_t byte(std::uint64_t offset) const {
        return offset < size() ? static_cast<unsigned char>(bytes_[offset]) : 0;
    }

private:
    std::string_view bytes_;
};

// Each of these says whether the file has all that its own structure calls for. Offsets and sizes
// are in bytes, from the format's specification.

bool is_whole_png(const FileFields& file) {
    constexpr std::uint64_t kSignatureSize = 8;
    constexpr std::uint64_t kChunkOverhead = 12; // its length, type and checksum

    bool has_pixels = false;
    for (std::uint64_t at = kSignatureSize; at + kChunkOverhead <= file.size();) {
        const std::string_view type = file.text(at + 4, 4);
        if (type == "IEND") return has_pixels;
        if (type == "IDAT") has_pixels = true;
        at += kChunkOverhead + file.big_endian(at, 4);
    }
    return false;
}

// Segments are stepped over, since one may hold a thumbnail with an end of its own.
bool is_whole_jpeg(const FileFields& file) {
    constexpr std::uint64_t kMarker = 0xFF;
    constexpr std::uint64_t kStartOfScan = 0xDA;

    std::uint64_t at = 2;
    while (file.byte(at) == kMarker && file.byte(at + 1) != kStartOfScan) {
        const bool is_padding = file.byte(at + 1) == kMarker;
        at += is_padding ? 1 : 2 + file.big_endian(at + 2, 2);
    }
    return file.text(at, std::string_view::npos).rfind("\xFF\xD9") != std::string_view::npos;
}

bool is_whole_webp(const FileFields& file) {
    constexpr std::uint64_t kUncountedSize = 8;
    return file.text(8, 4) == "WEBP" && kUncountedSize + file.little_endian(4, 4) <= file.size();
}

bool is_whole_bmp(const FileFields& file) {
    const std::uint64_t stated_size = file.little_endian(2, 4); // some writers leave it 0
    const std::uint64_t first_pixel = file.little_endian(10, 4);
    return first_pixel > 0 && first_pixel < file.size() && stated_size <= file.size();
}

// The largest level of detail is listed first, and stored last.
bool is_whole_ktx2(const FileFields& file) {
    const std::uint64_t offset = file.little_endian(80, 8);
    const std::uint64_t length = file.little_endian(88, 8);
    return length > 0 && offset <= file.size() && length <= file.size() - offset;
}

// Only the largest level of detail is counted. No format has less than half a byte for a pixel.
bool is_whole_dds(const FileFields& file) {
    constexpr std::uint64_t kHeaderSize = 128;
    const std::uint64_t pixels = file.little_endian(12, 4) * file.little_endian(16, 4);
    const std::string_view compression = file.text(84, 4);
    const bool takes_a_byte =
        compression == "DXT3" || compression == "DXT5" || compression == "ATI2";
    const std::uint64_t bits = compression == "\0\0\0\0"sv ? file.little_endian(88, 4) : 0;

    std::uint64_t least = takes_a_byte ? pixels : pixels / 2;
    if (bits > 0) least = pixels * (bits / CHAR_BIT);
    return pixels > 0 && file.size() > kHeaderSize && least <= file.size() - kHeaderSize;
}

// Its first image's pixels are in strips or tiles, which two lists of its directory place.
bool is_whole_tiff(const FileFields& file) {
    constexpr std::uint64_t kEntrySize = 12;
    constexpr std::uint64_t kShortType = 3;
    constexpr std::array<std::uint64_t, 4> kTags{273, 279, 324, 325}; // offsets and sizes of each

    const auto number = [&](std::uint64_t offset, std::size_t count) {
        return file.text(0, 1) == "I" ? file.little_endian(offset, count)
                                      : file.big_endian(offset, count);
    };
    const std::uint64_t directory = number(4, 4);
    const std::uint64_t end_of_entries = directory + 2 + number(directory, 2) * kEntrySize;
    if (end_of_entries > file.size()) return false;

    std::uint64_t end_of_last_piece = 0;
    for (std::uint64_t entry = directory + 2; entry < end_of_entries; entry += kEntrySize) {
        if (std::ranges::find(kTags, number(entry, 2)) == kTags.end()) continue;
        const std::size_t size = number(entry + 2, 2) == kShortType ? 2 : 4;
        const std::uint64_t list_size = number(entry + 4, 4) * size;
        const std::uint64_t list = list_size <= 4 ? entry + 8 : number(entry + 8, 4);
        if (list_size == 0 || list + list_size > file.size()) return false;
        end_of_last_piece += number(list + list_size - size, size);
    }
    return end_of_last_piece > 0 && end_of_last_piece <= file.size();
}

bool is_whole_gif(const FileFields& file) { return file.text(file.size() - 2, 2) == "\0;"sv; }

/// For a format that is not looked into. Each of those has a header of at least this size.
bool has_a_header(const FileFields& file) {
    constexpr std::uint64_t kLeastSize = 22;
    return file.size() >= kLeastSize;
}

bool is_whole_avif(const FileFields& file) {
    std::uint64_t at = 0;
    while (at < file.size()) {
        const std::uint64_t box_size = file.big_endian(at, 4);
        const bool runs_to_the_end = box_size <= 1; // or has a 64-bit size
        if (runs_to_the_end) return true;
        at += box_size;
    }
    return at == file.size();
}

constexpr std::uint64_t kTgaHeaderSize = 18;
/// In its type, beside 1, 2 or 3 for a palette, colours or greys.
constexpr std::uint64_t kTgaHasRuns = 8;

bool starts_like_tga(const FileFields& file) {
    const std::uint64_t kind = file.byte(2) & ~kTgaHasRuns;
    return file.byte(1) <= 1 && kind >= 1 && kind <= 3;
}

bool is_whole_tga(const FileFields& file) {
    constexpr std::uint64_t kIsRepeat = 0x80;
    const auto bytes_for = [](std::uint64_t bits) { return (bits + CHAR_BIT - 1) / CHAR_BIT; };
    const std::uint64_t palette_size = file.little_endian(5, 2) * bytes_for(file.byte(7));
    const std::uint64_t pixel_size = bytes_for(file.byte(16));
    const std::uint64_t pixels = file.little_endian(12, 2) * file.little_endian(14, 2);

    std::uint64_t at = kTgaHeaderSize + file.byte(0) + palette_size;
    if ((file.byte(2) & kTgaHasRuns) == 0) return at + pixels * pixel_size <= file.size();

    for (std::uint64_t done = 0; done < pixels && at <= file.size();) {
        const std::uint64_t packet = file.byte(at);
        const std::uint64_t count = (packet & ~kIsRepeat) + 1;
        at += 1 + pixel_size * ((packet & kIsRepeat) != 0 ? 1 : count);
        done += count;
    }
    return at <= file.size();
}

struct ImageFormat {
    std::string_view signature{};
    std::string_view media_type = "application/octet-stream";
    bool (*is_whole)(const FileFields&) = has_a_header;
    std::size_t signature_offset = 0;
};

constexpr auto kImageFormats = std::to_array<ImageFormat>({
    {"\x89PNG", "image/png", is_whole_png},
    {"\xFF\xD8", "image/jpeg", is_whole_jpeg},
    {"RIFF", "image/webp", is_whole_webp},
    {"\xABKTX 20", "image/ktx2", is_whole_ktx2},
    {"DDS ", "image/vnd-ms.dds", is_whole_dds},
    {"BM", "image/bmp", is_whole_bmp},
    {"II*", "image/tiff", is_whole_tiff},
    {"MM\0*"sv, "image/tiff", is_whole_tiff},
    {"ftypavif", "image/avif", is_whole_avif, 4},

    // Formats that some engines read.
    {.signature = "GIF8", .is_whole = is_whole_gif},
    {"8BPS"},    // Photoshop
    {"v/1\x01"}, // OpenEXR
    {"#?R"},     // Radiance
});
constexpr ImageFormat kTga{"", "image/x-tga", is_whole_tga};

/// Null for what is no image.
const ImageFormat* format_of(const FileFields& file, std::string_view name) {
    for (const ImageFormat& format : kImageFormats) {
        if (file.text(format.signature_offset, format.signature.size()) == format.signature)
            return &format;
    }
    const bool may_be_tga = extension_of(name) == ".tga" || extension_of(name).empty();
    return may_be_tga && starts_like_tga(file) ? &kTga : nullptr;
}

} // namespace

std::string_view media_type_of(std::string_view bytes, std::string_view name) {
    const ImageFormat* format = format_of(FileFields(bytes), name);
    return format != nullptr ? format->media_type : ImageFormat{}.media_type;
}

std::optional<std::string> fault_of_image(std::string_view bytes, std::string_view name) {
    if (bytes.empty()) return "is empty";

    const FileFields file(bytes);
    const ImageFormat* format = format_of(file, name);
    if (format == nullptr) {
        // Engines have many formats of their own, but none that is plain text or has a usual name.
        constexpr std::array kUsual{"",     ".png", ".jpg",  ".jpeg", ".webp", ".ktx2", ".dds",
                                    ".bmp", ".tif", ".tiff", ".tga",  ".gif",  ".avif"};
        const std::string extension = extension_of(name);
        const bool has_usual_name = std::ranges::find(kUsual, extension) != kUsual.end();
        const bool is_text =
            bytes.find('\0') == std::string_view::npos && levelpack::text::is_utf8(bytes);
        const bool may_be_text = extension == ".ppm" || extension == ".pgm" || extension == ".svg";
        if (has_usual_name || (is_text && !may_be_text)) return "is not an image";
    } else if (!format->is_whole(file)) {
        return "is cut short or damaged";
    }
    return std::nullopt;
}

} // namespace levelcook
