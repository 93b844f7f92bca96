#pragma once

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <levelpack/render.hpp>

#include <cstddef>
#include <map>

namespace levelcook::gltf {

/// Reads textures with their samplers, and adds each image to the model when it is first used.
class TextureReader {
public:
    TextureReader(const File& file, Buffers& buffers) : file_(file), buffers_(buffers) {}

    /// `use` is a material's reference to a texture. An absent one gives an empty slot.
    levelpack::TextureSlot read(const Json& use);

private:
    // Each returns an index into the model's images, or -1 after a report.
    int image_at(const Json& index);
    int add_image(const Json& image);

    const File& file_;
    Buffers& buffers_;
    std::map<std::size_t, int> images_; ///< From the file's index to the model's.
};

} // namespace levelcook::gltf
