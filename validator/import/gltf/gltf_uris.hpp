#pragma once

// The URI of a buffer or an image, which either holds its data or names a file.

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <string>

namespace levelcook::gltf {

bool is_data_uri(const Json& uri);

/// What a `data:` URI holds.
std::string data_of_uri(const File& file, const Json& uri);

/// The path that any other URI names, from the model's folder.
std::string path_of_uri(const File& file, const Json& uri);

} // namespace levelcook::gltf
