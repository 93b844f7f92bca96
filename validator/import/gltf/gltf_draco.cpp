#include "validator/import/gltf/gltf_draco.hpp"

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_accessors.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <draco/compression/decode.h>

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace levelcook::gltf {
namespace {

constexpr std::string_view kDracoIsDamaged = "its Draco-compressed data is damaged";

std::vector<std::uint32_t> draco_indices(const draco::Mesh& mesh) {
    std::vector<std::uint32_t> indices;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face))
            indices.push_back(corner.value());
    }
    return indices;
}

/// `id` is a member of the extension's "attributes": Draco's number, under glTF's name.
std::vector<float> draco_attribute(const File& file, const Json& primitive, const draco::Mesh& mesh,
                                   const Json& id) {
    const auto number = static_cast<std::uint32_t>(id.integer(-1));
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(number);
    if (attribute == nullptr) file.fail(id, "its Draco-compressed data lacks an attribute");

    // Draco does the dividing when its own flag is set, and otherwise the accessor decides.
    float divisor = 1;
    if (!attribute->normalized())
        divisor = divisor_of(file.entry("accessors", primitive["attributes"][id.key()]));

    const std::size_t width = width_of_attribute(id.key());
    const auto parts = std::min<std::size_t>(width, attribute->num_components());
    std::vector<float> values(mesh.num_points() * width, 1); // a colour may lack its alpha
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        float* element = &values[point.value() * width];
        const bool converted = attribute->ConvertValue(attribute->mapped_index(point),
                                                       static_cast<std::int8_t>(parts), element);
        if (!converted) file.fail(id, kDracoIsDamaged);

        for (std::size_t part = 0; part < parts; ++part)
            element[part] /= divisor;
    }
    return values;
}

} // namespace

std::optional<DracoMesh> decode_draco(const File& file, Buffers& buffers, const Json& primitive) {
    const Json& compression = primitive["extensions"]["KHR_draco_mesh_compression"];
    if (!compression) return std::nullopt;

    const std::string_view bytes = buffers.view(compression["bufferView"]);
    draco::DecoderBuffer input;
    input.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&input);
    if (!decoded.ok()) file.fail(compression, kDracoIsDamaged);
    const draco::Mesh& mesh = *decoded.value();

    DracoMesh result;
    result.indices = draco_indices(mesh);
    for (const Json& id : compression["attributes"].members()) {
        const std::string name(id.key());
        const bool is_wanted = width_of_attribute(name) > 0;
        if (is_wanted) result.attributes[name] = draco_attribute(file, primitive, mesh, id);
    }
    return result;
}

} // namespace levelcook::gltf
