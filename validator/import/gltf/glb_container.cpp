#include "validator/import/gltf/glb_container.hpp"

#include "validator/base/codes.hpp"
#include "validator/import/import_context.hpp"

#include <fmt/format.h>

#include <cassert>
#include <cstdint>
#include <cstring>
#include <string>

namespace levelcook::gltf {
namespace {

constexpr std::string_view kGlbMagic = "glTF";
constexpr std::uint32_t kGlbVersion = 2;

// In bytes. The file's header is its magic, version and length; a chunk's is its length and type.
constexpr std::size_t kVersionOffset = 4;
constexpr std::size_t kLengthOffset = 8;
constexpr std::size_t kFileHeaderSize = 12;
constexpr std::size_t kChunkTypeOffset = 4;
constexpr std::size_t kChunkTypeSize = 4;
constexpr std::size_t kChunkHeaderSize = 8;

std::uint32_t word_at(const ImportContext& context, std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    if (offset + sizeof word > bytes.size()) context.refuse(context.whole(), "it is cut short");
    std::memcpy(&word, &bytes[offset], sizeof word);
    return word;
}

/// Checks the file's header, and returns the length that it states.
std::size_t read_glb_header(const ImportContext& context, std::string_view bytes) {
    const std::uint32_t version = word_at(context, bytes, kVersionOffset);
    if (version != kGlbVersion) {
        throw ModelRefusal(Code::model_unsupported, context.whole(),
                           fmt::format("the model is glTF version {}", version),
                           "export it as glTF 2.0");
    }

    const std::size_t length = word_at(context, bytes, kLengthOffset);
    if (length > bytes.size()) {
        const std::string problem =
            fmt::format("it is cut short, with {} of its {} bytes", bytes.size(), length);
        context.refuse(context.whole(), problem);
    }
    return length;
}

/// JSON should be padded with spaces, but some exporters use zeros.
std::string_view without_trailing_zeros(std::string_view chunk) {
    while (chunk.ends_with('\0'))
        chunk.remove_suffix(1);
    return chunk;
}

} // namespace

bool is_glb(std::string_view bytes) { return bytes.starts_with(kGlbMagic); }

GlbChunks split_glb(const ImportContext& context, std::string_view bytes) {
    assert(is_glb(bytes));
    const std::size_t end = read_glb_header(context, bytes);

    std::optional<std::string_view> json;
    std::optional<std::string_view> binary;
    std::size_t offset = kFileHeaderSize;
    while (offset + kChunkHeaderSize <= end) {
        const std::size_t start = offset + kChunkHeaderSize;
        const std::size_t length = word_at(context, bytes, offset);
        if (length > end - start)
            context.refuse(context.whole(), "a chunk runs past the end of the file");

        const std::string_view type = bytes.substr(offset + kChunkTypeOffset, kChunkTypeSize);
        const std::string_view chunk = bytes.substr(start, length);
        if (type == "JSON" && !json) json = without_trailing_zeros(chunk);
        if (type.starts_with("BIN") && !binary) binary = chunk;
        offset = start + length;
    }

    if (!json) context.refuse(context.whole(), "it has no table of contents");
    return {*json, binary};
}

} // namespace levelcook::gltf
