#include "validator/import/gltf/gltf_materials.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_textures.hpp"

#include <levelpack/math.hpp>
#include <levelpack/render.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string>
#include <string_view>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

constexpr double kUsualAlphaCutoff = 0.5; // the specification's default
constexpr double kUsualIor = 1.5;         // likewise
constexpr double kIorTolerance = 0.06;    // Blender's default was 1.45, which looks the same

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

void read_emission(const File& file, const Json& source, Material& material) {
    const auto [red, green, blue] = file.numbers<3>(source["emissiveFactor"], {0, 0, 0});
    const Json& extension = source["extensions"]["KHR_materials_emissive_strength"];
    const double strength = extension["emissiveStrength"].number(1);
    material.emissive = (Vec3d{red, green, blue} * strength).as<float>();
    material.emissive_strength = static_cast<float>(strength);
}

/// The older, glossy model can only be approximated, so the usual one is preferred if it has a
/// colour.
bool is_only_glossy(const Json& source) {
    const Json& metal_rough = source["pbrMetallicRoughness"];
    const bool has_color = metal_rough["baseColorFactor"] || metal_rough["baseColorTexture"];
    return source["extensions"]["KHR_materials_pbrSpecularGlossiness"] && !has_color;
}

/// Whether the extension's values are those that have no effect. Blender writes some for every
/// material.
bool changes_nothing(const Json& extension) {
    const auto is_usual = [](const Json& value) {
        const std::string_view key = value.key();
        if (key == "ior") return std::abs(value.number() - kUsualIor) <= kIorTolerance;
        if (key == "specularFactor") return value.number() == 1;
        if (key == "specularColorFactor") return value.vector() == Vec3d{1, 1, 1};
        return value.is_number() && value.number() == 0;
    };
    return extension.key().starts_with("KHR_materials_") &&
           std::ranges::all_of(extension.members(), is_usual);
}

std::set<std::string> losses_of(const Json& source) {
    std::set<std::string> losses;
    for (const Json& extension : source["extensions"].members()) {
        const std::string_view name = extension.key();
        const bool is_carried =
            name == "KHR_materials_unlit" || name == "KHR_materials_emissive_strength";
        if (!is_carried && !changes_nothing(extension)) losses.emplace(name);
    }
    return losses;
}

Material read_material(const File& file, TextureReader& textures, const Json& source) {
    const Json& extensions = source["extensions"];
    const Json& metal_rough = source["pbrMetallicRoughness"];
    const Json& glossy = extensions["KHR_materials_pbrSpecularGlossiness"];
    Material material;
    if (is_only_glossy(source)) {
        material.base_color = base_color_of(file, glossy["diffuseFactor"]);
        material.metallic = 0;
        material.roughness = static_cast<float>(1 - glossy["glossinessFactor"].number(1));
    } else {
        material.base_color = base_color_of(file, metal_rough["baseColorFactor"]);
        material.metallic = static_cast<float>(metal_rough["metallicFactor"].number(1));
        material.roughness = static_cast<float>(metal_rough["roughnessFactor"].number(1));
    }

    read_emission(file, source, material);
    material.alpha_cutoff = static_cast<float>(source["alphaCutoff"].number(kUsualAlphaCutoff));
    material.alpha_mode = alpha_mode_of(source["alphaMode"].string());
    material.double_sided = source["doubleSided"].flag();
    material.unlit = extensions["KHR_materials_unlit"].is_object();

    const Json& base =
        is_only_glossy(source) ? glossy["diffuseTexture"] : metal_rough["baseColorTexture"];
    material.base_color_texture = textures.read(base);
    const auto normal_scale = static_cast<float>(source["normalTexture"]["scale"].number(1));
    const auto occlusion = static_cast<float>(source["occlusionTexture"]["strength"].number(1));
    // A map at a strength of 0 has no effect, which is the same as to have none.
    if (normal_scale != 0) {
        material.normal_texture = textures.read(source["normalTexture"]);
        material.normal_scale = normal_scale;
    }
    material.metallic_roughness_texture = textures.read(metal_rough["metallicRoughnessTexture"]);
    if (occlusion != 0) {
        material.occlusion_texture = textures.read(source["occlusionTexture"]);
        material.occlusion_strength = occlusion;
    }
    material.emissive_texture = textures.read(source["emissiveTexture"]);
    return material;
}

} // namespace

void add_materials(const File& file, Buffers& buffers) {
    TextureReader textures(file, buffers);
    for (const Json& source : file.root()["materials"].items()) {
        const Material values = read_material(file, textures, source);
        const Json& extras = source["extras"];
        file.context.add_material({.name = std::string(source["name"].string()),
                                   .values = values,
                                   .properties = extras.is_object() ? Data::from(extras) : Data{}},
                                  losses_of(source));
    }
}

} // namespace levelcook::gltf
