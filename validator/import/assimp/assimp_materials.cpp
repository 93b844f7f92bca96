#include "validator/import/assimp/assimp_materials.hpp"

#include "validator/base/paths.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/image_merging.hpp"
#include "validator/import/import_context.hpp"

#include <levelpack/render.hpp>

#include <assimp/commonMetaData.h>
#include <assimp/scene.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook::assimp {

using namespace levelpack;

namespace {

Wrap wrap_of_mode(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
    return mode == aiTextureMapMode_Wrap ? Wrap::repeat : Wrap::clamp;
}

/// Blender gives some of an FBX's properties meanings of its own.
bool is_fbx_from_blender(const aiScene& scene) {
    aiString generator;
    if (scene.mMetaData == nullptr || !scene.mMetaData->HasKey("UpAxisSign")) return false;
    scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator);
    return std::string_view(generator.C_Str()).starts_with("Blender");
}

class MaterialConverter {
public:
    MaterialConverter(ImportContext& context, const aiScene& scene, const aiMaterial& source)
        : context_(context), scene_(scene), source_(source),
          is_from_blender_(is_fbx_from_blender(scene)) {}

    void add() && {
        read_colors();
        read_opacity();
        read_finish();
        note_other_maps();
        context_.add_material({source_.GetName().C_Str(), material_}, std::move(losses_));
    }

private:
    // In these formats a texture replaces the colour, where in a model the two are multiplied.
    void read_colors() {
        material_.base_color_texture = slot_of({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
        material_.emissive_texture =
            slot_of({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
        material_.occlusion_texture = slot_of({aiTextureType_AMBIENT_OCCLUSION});

        aiColor3D color(1);
        if (material_.base_color_texture.texture < 0) source_.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        material_.base_color = {color.r, color.g, color.b, 1};

        aiColor3D glow(0);
        source_.Get(AI_MATKEY_COLOR_EMISSIVE, glow);
        if (material_.emissive_texture.texture >= 0 && glow.IsBlack()) glow = aiColor3D(1);
        material_.emissive = {glow.r, glow.g, glow.b};

        int two_sided = 0;
        source_.Get(AI_MATKEY_TWOSIDED, two_sided);
        material_.double_sided = two_sided != 0;
    }

    void read_opacity() {
        float opacity = 1;
        source_.Get(AI_MATKEY_OPACITY, opacity);
        material_.base_color[3] = opacity;
        if (opacity < 1) material_.alpha_mode = AlphaMode::blend;

        const TextureSlot mask = slot_of({aiTextureType_OPACITY});
        if (mask.texture < 0) return;
        material_.alpha_mode = AlphaMode::blend;
        if (const auto merged = with_opacity(context_, material_.base_color_texture, mask)) {
            material_.base_color_texture = *merged;
        } else {
            losses_.insert("an opacity map that cannot be merged with its colour");
        }
    }

    void read_finish() {
        const TextureSlot bumps =
            slot_of({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
        if (is_height_map(context_, bumps)) {
            losses_.insert("a grey height map, which is no normal map");
        } else {
            material_.normal_texture = bumps;
        }

        read_finish_factors();
        const TextureSlot metallic = slot_of({aiTextureType_METALNESS});
        const TextureSlot roughness =
            slot_of({is_from_blender_ ? aiTextureType_SHININESS : aiTextureType_DIFFUSE_ROUGHNESS});
        if (metallic.texture < 0 && roughness.texture < 0) return;
        if (const auto merged = metallic_roughness_of(context_, metallic, roughness)) {
            material_.metallic_roughness_texture = *merged;
            if (metallic.texture >= 0) material_.metallic = 1;
            if (roughness.texture >= 0) material_.roughness = 1;
        } else {
            losses_.insert("metal or roughness maps that cannot be merged");
        }
    }

    void read_finish_factors() {
        constexpr float kMostShininess = 100; // as Blender maps it to a roughness
        float shininess = 0;
        source_.Get(AI_MATKEY_SHININESS, shininess);
        material_.roughness = 1 - std::sqrt(std::clamp(shininess / kMostShininess, 0.0F, 1.0F));
        source_.Get(AI_MATKEY_ROUGHNESS_FACTOR, material_.roughness);
        material_.roughness = std::clamp(material_.roughness, 0.0F, 1.0F);

        if (is_from_blender_) source_.Get(AI_MATKEY_REFLECTIVITY, material_.metallic);
        source_.Get(AI_MATKEY_METALLIC_FACTOR, material_.metallic);
    }

    void note_other_maps() {
        for (int number = aiTextureType_DIFFUSE; number <= AI_TEXTURE_TYPE_MAX; ++number) {
            const auto type = static_cast<aiTextureType>(number);
            aiString path;
            unsigned index = taken_.contains(type) ? 1 : 0;
            for (; source_.GetTexture(type, index, &path) == AI_SUCCESS; ++index)
                losses_.insert("the map " + quote(file_name_of(path.C_Str())));
        }
    }

    /// The material's first texture of the first of those types that it has.
    TextureSlot slot_of(std::initializer_list<aiTextureType> types) {
        for (const aiTextureType type : types) {
            aiString path;
            unsigned uv_set = 0;
            std::array modes{aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
            const aiReturn found = source_.GetTexture(type, 0, &path, nullptr, &uv_set, nullptr,
                                                      nullptr, modes.data());
            if (found != AI_SUCCESS || path.length == 0) continue;

            taken_.insert(type);
            return {.texture = image_named(path),
                    .uv_set = static_cast<std::uint8_t>(uv_set),
                    .wrap_u = wrap_of_mode(modes[0]),
                    .wrap_v = wrap_of_mode(modes[1]),
                    .uv_transform = uv_transform_for(type)};
        }
        return {};
    }

    std::array<float, 6> uv_transform_for(aiTextureType type) {
        aiUVTransform stated;
        source_.Get(AI_MATKEY_UVTRANSFORM(type, 0), stated);
        if (stated.mRotation != 0) losses_.insert("a turned texture");

        // Assimp's V runs up the image, and a model's runs down.
        aiVector2D scale = stated.mScaling;
        if (is_from_blender_ && scale.x != 0 && scale.y != 0) scale = {1 / scale.x, 1 / scale.y};
        return {scale.x, 0, stated.mTranslation.x, 0, scale.y, 1 - scale.y - stated.mTranslation.y};
    }

    /// Its index, or -1 after a report.
    int image_named(const aiString& path) {
        // An embedded texture with no height is an image file, and its width is its size in bytes.
        const aiTexture* embedded = scene_.GetEmbeddedTexture(path.C_Str());
        if (embedded == nullptr || embedded->mHeight != 0)
            return context_.load_image(context_.folder(), path.C_Str(), context_.whole());

        const auto [entry, is_new] =
            context_.loaded_images.try_emplace({context_.model.file, path.C_Str()});
        if (is_new) {
            std::string bytes(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
            entry->second =
                context_.add_image(file_name_of(path.C_Str()), std::move(bytes), context_.whole());
        }
        return entry->second;
    }

    ImportContext& context_;
    const aiScene& scene_;
    const aiMaterial& source_;
    bool is_from_blender_;
    Material material_;
    std::set<aiTextureType> taken_;
    std::set<std::string> losses_;
};

} // namespace

void add_materials(ImportContext& context, const aiScene& scene) {
    for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials))
        MaterialConverter(context, scene, *source).add();
}

} // namespace levelcook::assimp
