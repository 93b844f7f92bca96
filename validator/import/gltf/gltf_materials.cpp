#include "validator/import/gltf/gltf_file.hpp"

namespace levelcook::gltf {
namespace {

Wrap wrap_of(const Json& mode) {
    return mode.integer() == 33071   ? Wrap::clamp
           : mode.integer() == 33648 ? Wrap::mirror
                                     : Wrap::repeat;
}

class MaterialReader {
public:
    explicit MaterialReader(File& file) : file_(file), model_(file.context.model) {}

    ModelMaterial read(const Json& material) {
        const Json &extensions = material["extensions"], &pbr = material["pbrMetallicRoughness"];
        const Json& glossy = extensions["KHR_materials_pbrSpecularGlossiness"];
        const bool only_glossy = glossy && !pbr;
        std::array<double, 4> base{1, 1, 1, 1};
        std::array<double, 3> glow{};
        file_.numbers(only_glossy ? glossy["diffuseFactor"] : pbr["baseColorFactor"], base);
        file_.numbers(material["emissiveFactor"], glow);
        const double strength =
            extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1);
        const std::string_view alpha = material["alphaMode"].string();

        Material m;
        std::ranges::transform(base, m.base_color.begin(),
                               [](double part) { return static_cast<float>(part); });
        m.emissive = (Vec3d{glow[0], glow[1], glow[2]} * strength).as<float>();
        m.metallic = only_glossy ? 0 : static_cast<float>(pbr["metallicFactor"].number(1));
        m.roughness = static_cast<float>(only_glossy ? 1 - glossy["glossinessFactor"].number(1)
                                                     : pbr["roughnessFactor"].number(1));
        m.alpha_cutoff = static_cast<float>(material["alphaCutoff"].number(0.5));
        m.alpha_mode = alpha == "MASK"    ? AlphaMode::mask
                       : alpha == "BLEND" ? AlphaMode::blend
                                          : AlphaMode::opaque;
        m.double_sided = material["doubleSided"].flag();
        m.unlit = extensions["KHR_materials_unlit"].is_object();
        m.base_color_texture =
            slot(only_glossy ? glossy["diffuseTexture"] : pbr["baseColorTexture"]);
        m.normal_texture = slot(material["normalTexture"]);
        m.metallic_roughness_texture = slot(pbr["metallicRoughnessTexture"]);
        m.occlusion_texture = slot(material["occlusionTexture"]);
        m.emissive_texture = slot(material["emissiveTexture"]);
        return {std::string(material["name"].string()), m};
    }

private:
    TextureSlot slot(const Json& use) {
        TextureSlot result;
        if (!use) return result;
        const Json& texture = file_.entry("textures", use["index"]);
        const Json* source = &texture["source"];
        for (const Json& extension : texture["extensions"].members()) // WebP, KTX2 and the like
            if (!*source) source = &extension["source"];
        if (*source) result.texture = image(*source);
        if (texture["sampler"]) {
            const Json& sampler = file_.entry("samplers", texture["sampler"]);
            result.wrap_u = wrap_of(sampler["wrapS"]);
            result.wrap_v = wrap_of(sampler["wrapT"]);
            result.nearest = sampler["magFilter"].integer() == 9728 ? 1 : 0;
        }
        const Json& transform = use["extensions"]["KHR_texture_transform"];
        result.uv_set =
            static_cast<std::uint8_t>(transform["texCoord"].integer(use["texCoord"].integer()));
        std::array<double, 2> offset{}, scale{1, 1};
        file_.numbers(transform["offset"], offset);
        file_.numbers(transform["scale"], scale);
        const double s = std::sin(transform["rotation"].number()),
                     c = std::cos(transform["rotation"].number());
        const std::array matrix{c * scale[0],     s * scale[1], offset[0],
                                0 - s * scale[0], c * scale[1], offset[1]};
        std::ranges::transform(matrix, result.uv_transform.begin(),
                               [](double part) { return static_cast<float>(part); });
        return result;
    }

    int image(const Json& index) {
        const auto [known, is_new] = images_.try_emplace(file_.index_in("images", index), -1);
        if (!is_new) return known->second;
        const Json& described = file_.entry("images", index);
        const Json& uri = described["uri"];
        auto bytes =
            uri ? file_.inline_data(uri) : std::string(file_.view(described["bufferView"]));
        if (!bytes)
            return known->second = file_.context.load_image(file_.context.folder(),
                                                            file_.path_of(uri), file_.at(uri));
        model_.images.push_back({std::string(described["name"].string()), *std::move(bytes)});
        return known->second = static_cast<int>(model_.images.size()) - 1;
    }

    File& file_;
    Model& model_;
    std::map<std::size_t, int> images_;
};

} // namespace

void read_materials(File& file) {
    MaterialReader reader(file);
    for (const Json& material : file.root()["materials"].items())
        file.context.model.materials.push_back(reader.read(material));
}

} // namespace levelcook::gltf
