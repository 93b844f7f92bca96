#include "validator/import/gltf/gltf_file.hpp"

#include <draco/compression/decode.h>

namespace levelcook::gltf {

DracoMesh decode_draco(File& file, const Json& primitive) {
    const Json& packed = primitive["extensions"]["KHR_draco_mesh_compression"];
    const std::string_view bytes = file.view(packed["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) file.fail(packed, "its Draco-compressed data is damaged");
    const draco::Mesh& mesh = *decoded.value();

    DracoMesh result;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face))
            result.indices.push_back(corner.value());
    for (const Json& id : packed["attributes"].members()) {
        const std::size_t width = width_of_attribute(id.key());
        if (width == 0) continue;
        const auto* attribute =
            mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.integer(-1)));
        if (attribute == nullptr) file.fail(id, "its Draco-compressed data lacks an attribute");
        const float divisor =
            attribute->normalized()
                ? 1
                : divisor_of(file.entry("accessors", primitive["attributes"][id.key()]));
        const auto parts = std::min<std::size_t>(width, attribute->num_components());
        std::vector<float>& values = result.attributes[std::string(id.key())];
        values.resize(mesh.num_points() * width, 1); // a colour may lack its alpha
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            float* value = &values[point.value() * width];
            if (!attribute->ConvertValue(attribute->mapped_index(point),
                                         static_cast<std::int8_t>(parts), value))
                file.fail(id, "its Draco-compressed data is damaged");
            for (std::size_t part = 0; part < parts; ++part)
                value[part] /= divisor;
        }
    }
    return result;
}

} // namespace levelcook::gltf
