#pragma once

// What KHR_meshopt_compression adds to the older extension, from its specification. The library has
// this from version 1.0, and Debian's is older. The arguments are those of the library's functions.

#include <cstddef>

namespace levelcook::gltf {

/// Of either version. Zero for success.
int decode_meshopt_attributes(void* destination, std::size_t count, std::size_t stride,
                              const unsigned char* source, std::size_t source_size);

/// From YCoCg to RGBA, in place. `stride` is 4 or 8.
void undo_color_filter(void* buffer, std::size_t count, std::size_t stride);

} // namespace levelcook::gltf
