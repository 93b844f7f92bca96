#include "validator/import/assimp/assimp_materials.hpp"

#include "validator/base/paths.hpp"
#include "validator/import/import_context.hpp"

#include <levelpack/render.hpp>

#include <assimp/scene.h>

#include <span>
#include <string>
#include <utility>

namespace levelcook::assimp {

using namespace levelpack;

namespace {

/// The index of the material's image of that type, or -1.
int image_of(ImportContext& context, const aiScene& scene, const aiMaterial& material,
             aiTextureType type) {
    aiString path;
    const bool has_texture = material.GetTexture(type, 0, &path) == AI_SUCCESS;
    if (!has_texture || path.length == 0) return -1;

    // An embedded texture with no height is an image file, and its width is its size in bytes.
    const aiTexture* embedded = scene.GetEmbeddedTexture(path.C_Str());
    if (embedded != nullptr && embedded->mHeight == 0) {
        std::string bytes(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
        return context.add_image(file_name_of(path.C_Str()), std::move(bytes));
    }
    return context.load_image(context.folder(), path.C_Str(), context.whole());
}

Material convert_material(ImportContext& context, const aiScene& scene, const aiMaterial& source) {
    Material material;
    material.base_color_texture.texture = image_of(context, scene, source, aiTextureType_DIFFUSE);
    material.normal_texture.texture = image_of(context, scene, source, aiTextureType_NORMALS);
    material.emissive_texture.texture = image_of(context, scene, source, aiTextureType_EMISSIVE);

    // In these formats a texture replaces the colour, where in a model the two are multiplied.
    aiColor3D color(1);
    const bool is_textured = material.base_color_texture.texture >= 0;
    if (!is_textured) source.Get(AI_MATKEY_COLOR_DIFFUSE, color);

    float opacity = 1;
    source.Get(AI_MATKEY_OPACITY, opacity);
    material.base_color = {color.r, color.g, color.b, opacity};
    if (opacity < 1) material.alpha_mode = AlphaMode::blend;

    aiColor3D glow(0);
    source.Get(AI_MATKEY_COLOR_EMISSIVE, glow);
    material.emissive = {glow.r, glow.g, glow.b};

    int two_sided = 0;
    source.Get(AI_MATKEY_TWOSIDED, two_sided);
    material.double_sided = two_sided != 0;
    return material;
}

} // namespace

void add_materials(ImportContext& context, const aiScene& scene) {
    for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
        const Material values = convert_material(context, scene, *source);
        context.model.materials.push_back({source->GetName().C_Str(), values});
    }
}

} // namespace levelcook::assimp
