#pragma once

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace levelcook::gltf {

/// A file's binary data. A buffer is loaded, and a view decompressed, when it is first wanted.
class Buffers {
public:
    explicit Buffers(const File& file) : file_(file) {}

    /// The bytes of the buffer view that `index` names. Valid while this and the file live.
    std::string_view view(const Json& index);

private:
    /// The range that `owner` gives by "buffer", "byteOffset" and "byteLength".
    std::string_view slice(const Json& owner);
    std::string_view buffer(const Json& index);
    std::string_view stored_bytes(std::size_t number, const Json& description);
    [[nodiscard]] std::string load(const Json& uri) const;

    const File& file_;
    std::map<std::size_t, std::string> loaded_buffers_;
    std::map<std::size_t, std::string> decompressed_views_;
};

} // namespace levelcook::gltf
