#include "validator/import/gltf/gltf_uris.hpp"

#include "validator/base/json.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <array>
#include <cassert>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace levelcook::gltf {
namespace {

constexpr std::size_t kEscapeSize = 3; // characters, as in "%20"
constexpr int kHexadecimal = 16;

constexpr unsigned kBitsPerLetter = 6; // of base64
constexpr unsigned kBitsPerByte = 8;
constexpr std::uint8_t kNotBase64 = 0xFF;

/// For each character, the bits that it stands for.
constexpr auto kBase64Values = [] {
    constexpr std::string_view kAlphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 1U << kBitsPerByte> values{};
    values.fill(kNotBase64);
    for (std::size_t i = 0; i < kAlphabet.size(); ++i)
        values[static_cast<unsigned char>(kAlphabet[i])] = static_cast<std::uint8_t>(i);
    return values;
}();

/// The byte that `text` starts with an escape for, if it does.
std::optional<char> leading_escape(std::string_view text) {
    if (!text.starts_with('%') || text.size() < kEscapeSize) return std::nullopt;

    const char* digits = text.data() + 1;
    const char* end = text.data() + kEscapeSize;
    unsigned byte = 0;
    const std::from_chars_result parsed = std::from_chars(digits, end, byte, kHexadecimal);
    if (parsed.ptr != end) return std::nullopt;
    return static_cast<char>(byte);
}

/// A percent sign that starts no escape stands for itself.
std::string percent_decoded(std::string_view rest) {
    std::string decoded;
    while (!rest.empty()) {
        const std::optional<char> escaped = leading_escape(rest);
        decoded += escaped.value_or(rest.front());
        rest.remove_prefix(escaped ? kEscapeSize : 1);
    }
    return decoded;
}

std::optional<std::string> base64_decoded(std::string_view letters) {
    std::string bytes;
    unsigned bits = 0;
    unsigned unspent_bits = 0;
    for (const char letter : letters) {
        const bool is_filler = letter == '=' || letter == '\n' || letter == '\r';
        if (is_filler) continue;

        const unsigned value = kBase64Values[static_cast<unsigned char>(letter)];
        if (value == kNotBase64) return std::nullopt;

        bits = (bits << kBitsPerLetter) | value;
        unspent_bits += kBitsPerLetter;
        if (unspent_bits >= kBitsPerByte) {
            unspent_bits -= kBitsPerByte;
            bytes += static_cast<char>(bits >> unspent_bits);
        }
    }
    return bytes;
}

} // namespace

bool is_data_uri(const Json& uri) { return uri.string().starts_with("data:"); }

std::string data_of_uri(const File& file, const Json& uri) {
    assert(is_data_uri(uri));
    const std::string_view written = uri.string();
    const std::size_t comma = written.find(',');
    if (comma == std::string_view::npos) file.fail(uri, "a data URI has no data");

    const std::string_view header = written.substr(0, comma);
    std::string content = percent_decoded(written.substr(comma + 1));
    if (!header.ends_with(";base64")) return content;

    std::optional<std::string> bytes = base64_decoded(content);
    if (!bytes) file.fail(uri, "a data URI is not base64");
    return *std::move(bytes);
}

std::string path_of_uri(const File& file, const Json& uri) {
    const std::string_view written = uri.string();
    std::string decoded = percent_decoded(written);
    if (decoded == written) return decoded;

    // Some exporters write a file's name as it is, percent signs and all.
    SourceFiles& files = file.context.files;
    const std::string_view folder = file.context.folder();
    const bool is_literal =
        files.locate(folder, decoded).is_absent() && files.locate(folder, written).is_file();
    return is_literal ? std::string(written) : decoded;
}

} // namespace levelcook::gltf
