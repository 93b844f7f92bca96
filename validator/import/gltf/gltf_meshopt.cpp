#include "validator/import/gltf/gltf_meshopt.hpp"

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_meshopt_version1.hpp"

#include <meshoptimizer.h>

#include <cstddef>
#include <cstdint>

namespace levelcook::gltf {
namespace {

// Bytes. The library asserts what these allow, so they are checked before it is called.
constexpr std::size_t kVertexAlignment = 4;
constexpr std::size_t kLargestVertex = 256;
constexpr std::size_t kFourBytes = 4 * sizeof(std::int8_t);
constexpr std::size_t kFourShorts = 4 * sizeof(std::int16_t);

// The codec never packs tighter than 1,024 to 1, so a size past that is a lie, and is not
// allocated.
constexpr std::size_t kMostExpansion = 1024;

using MeshoptDecoder = int (*)(void* destination, std::size_t count, std::size_t stride,
                               const unsigned char* source, std::size_t source_size);
using MeshoptFilter = void (*)(void* buffer, std::size_t count, std::size_t stride);

/// Null when no mode of that name takes such elements.
MeshoptDecoder decoder_for(std::string_view mode, std::size_t count, std::size_t stride) {
    const bool is_vertex = stride > 0 && stride <= kLargestVertex && stride % kVertexAlignment == 0;
    const bool is_index = stride == sizeof(std::uint16_t) || stride == sizeof(std::uint32_t);
    if (mode == "ATTRIBUTES" && is_vertex) return decode_meshopt_attributes;
    if (mode == "INDICES" && is_index) return meshopt_decodeIndexSequence;
    if (mode == "TRIANGLES" && is_index && count % 3 == 0) return meshopt_decodeIndexBuffer;
    return nullptr;
}

/// Null when no filter of that name takes such elements.
MeshoptFilter filter_for(std::string_view name, std::string_view mode, std::size_t stride) {
    if (mode != "ATTRIBUTES") return nullptr;
    if (name == "OCTAHEDRAL" && (stride == kFourBytes || stride == kFourShorts))
        return meshopt_decodeFilterOct;
    if (name == "QUATERNION" && stride == kFourShorts) return meshopt_decodeFilterQuat;
    if (name == "COLOR" && (stride == kFourBytes || stride == kFourShorts))
        return undo_color_filter;
    if (name == "EXPONENTIAL") return meshopt_decodeFilterExp;
    return nullptr;
}

} // namespace

std::string decode_meshopt(const File& file, const Json& settings, std::string_view compressed) {
    const std::string_view mode = settings["mode"].string();
    const std::string_view filter_name = settings["filter"].string("NONE");
    const std::size_t count = file.size(settings, "count");
    const std::size_t stride = file.size(settings, "byteStride");

    const MeshoptDecoder decoder = decoder_for(mode, count, stride);
    const MeshoptFilter filter = filter_for(filter_name, mode, stride);
    const bool lacks_filter = filter_name != "NONE" && filter == nullptr;
    const bool is_too_large = count * stride > kMostExpansion * compressed.size();
    if (decoder == nullptr || lacks_filter || is_too_large)
        file.fail(settings, "its meshopt compression has settings that do not exist");

    std::string bytes(count * stride, '\0');
    const auto* source = reinterpret_cast<const unsigned char*>(compressed.data());
    const int error = decoder(bytes.data(), count, stride, source, compressed.size());
    if (error != 0)
        file.fail(settings, "its meshopt-compressed data is damaged, or of a newer version");

    if (filter != nullptr) filter(bytes.data(), count, stride);
    return bytes;
}

} // namespace levelcook::gltf
