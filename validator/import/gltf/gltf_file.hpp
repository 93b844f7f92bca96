#pragma once

// glTF 2.0, from the Khronos specification.

#include "validator/import/readers.hpp"

namespace levelcook::gltf {

/// The document and its buffers. Every index and range is checked where it is used; a bad one
/// throws `ModelRefusal`.
class File {
public:
    File(ImportContext& importing, std::string bytes);

    ImportContext& context;
    bool has_wrong_bounds = false; ///< Reported once.

    [[nodiscard]] const Json& root() const { return document_->root(); }
    [[nodiscard]] Location at(const Json& value) const;
    [[noreturn]] void fail(const Json& where, std::string_view problem) const;

    /// The entry of a top-level list that `index` names.
    [[nodiscard]] const Json& entry(std::string_view list, const Json& index) const;
    [[nodiscard]] std::size_t index_in(std::string_view list, const Json& index) const;
    /// A count or offset. Without a fallback, it is required.
    [[nodiscard]] std::uint64_t size(const Json& owner, std::string_view key,
                                     std::optional<std::uint64_t> fallback = std::nullopt) const;
    /// Leaves `into` as it is when the list is absent.
    void numbers(const Json& list, std::span<double> into) const;

    /// A buffer view's bytes, decompressed if need be.
    std::string_view view(const Json& index);
    /// What a `data:` URI holds; nothing for another kind.
    [[nodiscard]] std::optional<std::string> inline_data(const Json& uri) const;
    /// The path that a URI names, from the model's folder.
    [[nodiscard]] std::string path_of(const Json& uri) const;

private:
    std::string split_container();
    void check_requirements() const;
    std::string_view buffer(const Json& index);
    std::string_view slice(const Json& owner);
    std::string decompress(const Json& packed);

    std::string bytes_;
    std::optional<std::string_view> binary_chunk_;
    bool is_binary_ = false;
    std::unique_ptr<JsonDocument> document_;
    std::map<std::size_t, std::string> buffers_, decompressed_;
};

/// An accessor's elements as `width` floats each, with normalisation and sparse values applied.
/// A three-part colour is given an alpha of 1.
std::vector<float> read_floats(File& file, const Json& index, std::size_t width);
std::vector<std::uint32_t> read_indices(File& file, const Json& index);

/// A primitive that `KHR_draco_mesh_compression` holds.
struct DracoMesh {
    std::vector<std::uint32_t> indices;
    std::map<std::string, std::vector<float>, std::less<>> attributes;
};
DracoMesh decode_draco(File& file, const Json& primitive);
std::size_t width_of_attribute(std::string_view name);
/// What a stored component is divided by: 1 unless the accessor is normalised.
float divisor_of(const Json& accessor);

/// How a node deforms its mesh.
struct Pose {
    std::vector<double> weights; ///< Of the morph targets.
    std::vector<levelpack::Matrix>
        joints; ///< From the mesh's space to the world; empty without a skin.
};
ModelMesh read_mesh(File& file, const Json& mesh, const Pose& pose);
/// From the accessors' counts alone.
std::uint64_t count_triangles(const File& file, const Json& mesh);

void read_materials(File& file);

} // namespace levelcook::gltf
