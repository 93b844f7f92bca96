#include "validator/import/gltf/gltf_buffers.hpp"

#include "validator/base/disk.hpp"
#include "validator/base/json.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/gltf/gltf_meshopt.hpp"
#include "validator/import/gltf/gltf_uris.hpp"
#include "validator/import/import_context.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <utility>

namespace levelcook::gltf {

std::string_view Buffers::view(const Json& index) {
    const Json& description = file_.entry("bufferViews", index);
    const Json& ratified = description["extensions"]["KHR_meshopt_compression"];
    const Json& compression =
        ratified ? ratified : description["extensions"]["EXT_meshopt_compression"];
    if (!compression) return slice(description);

    const std::size_t number = file_.index_in("bufferViews", index);
    const auto [entry, is_new] = decompressed_views_.try_emplace(number);
    if (is_new) entry->second = decode_meshopt(file_, compression, slice(compression));
    return entry->second;
}

std::string_view Buffers::slice(const Json& owner) {
    const std::string_view bytes = buffer(owner["buffer"]);
    const std::uint64_t offset = file_.size(owner, "byteOffset", 0);
    const std::uint64_t length = file_.size(owner, "byteLength");
    if (offset + length > bytes.size())
        file_.fail(owner, "a buffer view runs past the end of its buffer");
    return bytes.substr(offset, length);
}

std::string_view Buffers::buffer(const Json& index) {
    const Json& description = file_.entry("buffers", index);
    const std::string_view bytes = stored_bytes(file_.index_in("buffers", index), description);

    const std::uint64_t stated = file_.size(description, "byteLength");
    if (bytes.size() < stated) {
        file_.fail(description,
                   fmt::format("its data has {} bytes, and should have {}", bytes.size(), stated));
    }
    return bytes;
}

std::string_view Buffers::stored_bytes(std::size_t number, const Json& description) {
    if (const Json& uri = description["uri"]) {
        const auto [entry, is_new] = loaded_buffers_.try_emplace(number);
        if (is_new) entry->second = load(uri);
        return entry->second;
    }

    // Only the first buffer can be the binary chunk of a .glb.
    const std::optional<std::string_view> chunk = file_.binary_chunk();
    if (number != 0 || !chunk) file_.fail(description, "a buffer has no data");
    return *chunk;
}

std::string Buffers::load(const Json& uri) const {
    if (is_data_uri(uri)) return data_of_uri(file_, uri);

    ImportContext& context = file_.context;
    const Located data_file = context.locate_side_file(context.folder(), path_of_uri(file_, uri));
    std::optional<std::string> bytes = context.files.read(
        data_file, kMaxModelBytes, "the model's data file", file_.at(uri), context.out);
    if (!bytes) throw ModelRefusal();
    return *std::move(bytes);
}

} // namespace levelcook::gltf
