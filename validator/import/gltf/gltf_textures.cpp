#include "validator/import/gltf/gltf_textures.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/gltf/gltf_codes.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_uris.hpp"
#include "validator/import/import_context.hpp"

#include <levelpack/math.hpp>
#include <levelpack/render.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

Wrap wrap_of(const Json& mode) {
    switch (code_from<WrapMode>(mode)) {
    case WrapMode::clamp: return Wrap::clamp;
    case WrapMode::mirror: return Wrap::mirror;
    default: return Wrap::repeat;
    }
}

void apply_sampler(const Json& sampler, TextureSlot& slot) {
    slot.wrap_u = wrap_of(sampler["wrapS"]);
    slot.wrap_v = wrap_of(sampler["wrapT"]);
    const bool is_nearest = code_from<MagFilter>(sampler["magFilter"]) == MagFilter::nearest;
    slot.nearest = is_nearest ? 1 : 0;
}

/// The texture's own image, or else the first that an extension gives: WebP, KTX2 and the like.
/// It may be absent.
const Json& image_index_of(const Json& texture) {
    const Json& own = texture["source"];
    if (own) return own;

    for (const Json& extension : texture["extensions"].members()) {
        if (const Json& other = extension["source"]) return other;
    }
    return own;
}

/// Near a quarter turn, C libraries disagree on what is left of a sine or a cosine.
double without_dust(double value) {
    constexpr double kDust = 1e-9;
    return std::abs(value) < kDust ? 0 : value;
}

/// Of KHR_texture_transform. The identity when `transform` is absent.
std::array<float, 6> uv_transform_of(const File& file, const Json& transform) {
    const auto [offset_u, offset_v] = file.numbers<2>(transform["offset"], {0, 0});
    const auto [scale_u, scale_v] = file.numbers<2>(transform["scale"], {1, 1});
    const double radians = transform["rotation"].number();
    const double sine = without_dust(std::sin(radians));
    const double cosine = without_dust(std::cos(radians));

    // Subtracting from zero, since negating would turn 0 into -0.
    const Vec3 u_row = Vec3d{cosine * scale_u, sine * scale_v, offset_u}.as<float>();
    const Vec3 v_row = Vec3d{0 - sine * scale_u, cosine * scale_v, offset_v}.as<float>();
    return {u_row.x, u_row.y, u_row.z, v_row.x, v_row.y, v_row.z};
}

} // namespace

TextureSlot TextureReader::read(const Json& use) {
    TextureSlot slot;
    if (!use) return slot;

    const Json& texture = file_.entry("textures", use["index"]);
    if (const Json& image = image_index_of(texture)) slot.texture = image_at(image);
    if (const Json& sampler = texture["sampler"])
        apply_sampler(file_.entry("samplers", sampler), slot);

    const Json& transform = use["extensions"]["KHR_texture_transform"];
    const std::int64_t plain_uv_set = use["texCoord"].integer();
    slot.uv_set = static_cast<std::uint8_t>(transform["texCoord"].integer(plain_uv_set));
    slot.uv_transform = uv_transform_of(file_, transform);
    return slot;
}

int TextureReader::image_at(const Json& index) {
    const auto [entry, is_new] = images_.try_emplace(file_.index_in("images", index));
    if (is_new) entry->second = add_image(file_.entry("images", index));
    return entry->second;
}

int TextureReader::add_image(const Json& image) {
    ImportContext& context = file_.context;
    const std::string_view name = image["name"].string();
    const Json& uri = image["uri"];
    if (const Json& view = image["bufferView"]; view && !uri)
        return context.add_image(name, std::string(buffers_.view(view)), file_.at(image));
    if (is_data_uri(uri)) return context.add_image(name, data_of_uri(file_, uri), file_.at(image));

    if (uri.string().empty()) {
        context.out.add(Code::texture_missing, file_.at(image),
                        fmt::format("the image {}of {} has no data and names no file",
                                    name.empty() ? "" : quote(name) + " ", context.quoted_name()),
                        "save or pack the image in your editor, and export again");
        return -1;
    }
    return context.load_image(context.folder(), path_of_uri(file_, uri), file_.at(uri));
}

} // namespace levelcook::gltf
