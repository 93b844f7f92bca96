#include "validator/import/gltf/gltf_requirements.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/import_context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace levelcook::gltf {
namespace {

constexpr auto kUnderstoodExtensions = std::to_array<std::string_view>({
    // These are read.
    "KHR_mesh_quantization",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_draco_mesh_compression",
    "EXT_mesh_gpu_instancing",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "KHR_texture_basisu",
    "EXT_texture_webp",
    "EXT_texture_avif",
    "MSFT_texture_dds",
    // These are safe to pass over, since no vertex moves.
    "KHR_animation_pointer",
    "KHR_xmp_json_ld",
    "KHR_node_selectability",
    "KHR_node_hoverability",
    "KHR_techniques_webgl",
    "KHR_technique_webgl",
    "KHR_blend",
    "EXT_blend",
    "EXT_mesh_manifold",
    "EXT_texture_astc",
    "MSFT_packing_normalRoughnessMetallic",
    "MSFT_packing_occlusionRoughnessMetallic",
});

/// Whoever's it is. What it changes is reported with the material, or among the lights.
bool only_changes_shading(std::string_view extension) {
    const std::string_view subject = extension.substr(extension.find('_') + 1);
    return subject.starts_with("materials_") || subject.starts_with("lights_");
}

bool is_understood(std::string_view extension) {
    return std::ranges::find(kUnderstoodExtensions, extension) != kUnderstoodExtensions.end();
}

void check_version(const File& file) {
    const Json& asset = file.root()["asset"];
    const Json& version = asset["version"];
    if (!version) file.fail(file.root(), "it is JSON, but not glTF: it has no asset.version");

    // Any 2.x can be read as 2.0, unless it says otherwise.
    const bool is_version_2 = version.string().starts_with("2.");
    const bool needs_later_reader = asset["minVersion"].string("2.0") != "2.0";
    if (!is_version_2 || needs_later_reader) {
        throw ModelRefusal(Code::model_unsupported, file.at(version),
                           "the model is glTF version " + file.describe(version),
                           "export it as glTF 2.0");
    }
}

void check_extensions(const File& file) {
    bool understands_all = true;
    for (const Json& extension : file.root()["extensionsRequired"].items()) {
        if (is_understood(extension.string()) || only_changes_shading(extension.string())) continue;

        understands_all = false;
        file.context.out.add(
            Code::model_unsupported, file.at(extension),
            fmt::format("the model requires the glTF extension {}, which levelcook cannot read",
                        quote(extension.string())),
            "export it without that extension");
    }
    if (!understands_all) throw ModelRefusal();
}

} // namespace

void check_requirements(const File& file) {
    check_version(file);
    check_extensions(file);
}

} // namespace levelcook::gltf
