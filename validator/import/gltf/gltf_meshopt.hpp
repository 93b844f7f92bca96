#pragma once

// KHR_meshopt_compression, and EXT_meshopt_compression, which is a part of it.

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <string>
#include <string_view>

namespace levelcook::gltf {

/// A buffer view's bytes. `settings` is its extension object, which names the `compressed` bytes.
std::string decode_meshopt(const File& file, const Json& settings, std::string_view compressed);

} // namespace levelcook::gltf
