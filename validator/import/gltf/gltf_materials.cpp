#include "validator/import/gltf/gltf_materials.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_textures.hpp"

#include <levelpack/math.hpp>
#include <levelpack/render.hpp>

#include <array>
#include <string>
#include <string_view>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

constexpr double kUsualAlphaCutoff = 0.5; // the specification's default

AlphaMode alpha_mode_of(std::string_view name) {
    if (name == "MASK") return AlphaMode::mask;
    if (name == "BLEND") return AlphaMode::blend;
    return AlphaMode::opaque;
}

/// White when `factor` is absent.
std::array<float, 4> base_color_of(const File& file, const Json& factor) {
    const auto [red, green, blue, alpha] = file.numbers<4>(factor, {1, 1, 1, 1});
    return {static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue),
            static_cast<float>(alpha)};
}

Vec3 emissive_of(const File& file, const Json& material) {
    const auto [red, green, blue] = file.numbers<3>(material["emissiveFactor"], {0, 0, 0});
    const Json& extension = material["extensions"]["KHR_materials_emissive_strength"];
    const double strength = extension["emissiveStrength"].number(1);
    return (Vec3d{red, green, blue} * strength).as<float>();
}

Material read_material(const File& file, TextureReader& textures, const Json& source) {
    const Json& extensions = source["extensions"];
    const Json& metal_rough = source["pbrMetallicRoughness"];
    const Json& glossy = extensions["KHR_materials_pbrSpecularGlossiness"];
    // The older, glossy model can only be approximated, so the usual one is preferred.
    const bool is_only_glossy = glossy && !metal_rough;

    Material material;
    if (is_only_glossy) {
        material.base_color = base_color_of(file, glossy["diffuseFactor"]);
        material.metallic = 0;
        material.roughness = static_cast<float>(1 - glossy["glossinessFactor"].number(1));
    } else {
        material.base_color = base_color_of(file, metal_rough["baseColorFactor"]);
        material.metallic = static_cast<float>(metal_rough["metallicFactor"].number(1));
        material.roughness = static_cast<float>(metal_rough["roughnessFactor"].number(1));
    }

    material.emissive = emissive_of(file, source);
    material.alpha_cutoff = static_cast<float>(source["alphaCutoff"].number(kUsualAlphaCutoff));
    material.alpha_mode = alpha_mode_of(source["alphaMode"].string());
    material.double_sided = source["doubleSided"].flag();
    material.unlit = extensions["KHR_materials_unlit"].is_object();

    const Json& base = is_only_glossy ? glossy["diffuseTexture"] : metal_rough["baseColorTexture"];
    material.base_color_texture = textures.read(base);
    material.normal_texture = textures.read(source["normalTexture"]);
    material.metallic_roughness_texture = textures.read(metal_rough["metallicRoughnessTexture"]);
    material.occlusion_texture = textures.read(source["occlusionTexture"]);
    material.emissive_texture = textures.read(source["emissiveTexture"]);
    return material;
}

} // namespace

void add_materials(const File& file, Buffers& buffers) {
    TextureReader textures(file, buffers);
    for (const Json& source : file.root()["materials"].items()) {
        const Material values = read_material(file, textures, source);
        file.context.model.materials.push_back({std::string(source["name"].string()), values});
    }
}

} // namespace levelcook::gltf
