#include "validator/import/image_merging.hpp"

#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/image_pixels.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/model.hpp"

#include <array>
#include <cassert>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

using Pixel = Pixels::Pixel;

/// In the job's memo, since many props may share a material.
struct MergedMap {
    std::optional<SharedBytes> file;
};
struct MapGreyness {
    bool is_grey = false;
};

/// Null for an empty slot.
const ModelImage* image_in(const ImportContext& context, const TextureSlot& slot) {
    if (slot.texture < 0) return nullptr;
    return &context.model.images[static_cast<std::size_t>(slot.texture)];
}

std::optional<Pixels> pixels_or_white(const ModelImage* image) {
    if (image != nullptr) return decode_image(*image->file.content);
    return Pixels{
        .width = 1, .height = 1, .values = {{UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}}};
}

bool lie_alike(const TextureSlot& a, const TextureSlot& b) {
    if (a.texture < 0 || b.texture < 0) return true;
    return a.uv_transform == b.uv_transform && a.uv_set == b.uv_set;
}

/// `prepare` may change the second image, and `mix` makes a pixel of one from each.
template <class Prepare, class Mix>
std::optional<TextureSlot> merge(ImportContext& context, std::string_view purpose,
                                 const TextureSlot& first, const TextureSlot& second,
                                 Prepare prepare, Mix mix) {
    assert(first.texture >= 0 || second.texture >= 0);
    if (!lie_alike(first, second)) return std::nullopt;
    const std::array images{image_in(context, first), image_in(context, second)};

    const auto make = [&]() -> MergedMap {
        const std::optional<Pixels> a = pixels_or_white(images[0]);
        std::optional<Pixels> b = pixels_or_white(images[1]);
        if (!a || !b) return {};
        prepare(*b);

        const Pixels& larger = a->values.size() >= b->values.size() ? *a : *b;
        Pixels result{.width = larger.width, .height = larger.height};
        result.values.reserve(larger.values.size());
        for (std::size_t i = 0; i < larger.values.size(); ++i)
            result.values.push_back(mix(a->stretched_to(result, i), b->stretched_to(result, i)));
        return {context.files.share(encode_png(result))};
    };

    std::string key(purpose);
    std::string name;
    for (const ModelImage* image : images) {
        key += image != nullptr ? " " + image->file.key() : " none";
        if (image != nullptr) name += (name.empty() ? "" : "+") + image->name;
    }
    const MergedMap& merged = context.files.memo().remember<MergedMap>(key, make);
    if (!merged.file) return std::nullopt;

    TextureSlot slot = first.texture >= 0 ? first : second;
    slot.texture =
        context.add_made_image(extension_of(name) == ".png" ? name : name + ".png", *merged.file);
    return slot;
}

} // namespace

std::optional<TextureSlot> with_opacity(ImportContext& context, const TextureSlot& color,
                                        const TextureSlot& opacity) {
    const bool is_one_image = color.texture >= 0 && image_in(context, color)->file.content ==
                                                        image_in(context, opacity)->file.content;
    if (is_one_image) return color;

    // An opacity map has its values in its alpha, or else in its greys.
    const auto move_to_alpha = [](Pixels& map) {
        if (!map.is_opaque()) return;
        for (Pixel& pixel : map.values)
            pixel[Pixels::alpha] = pixel[Pixels::green];
    };
    return merge(context, "opacity", color, opacity, move_to_alpha,
                 [](Pixel pixel, const Pixel& mask) {
                     pixel[Pixels::alpha] = mask[Pixels::alpha];
                     return pixel;
                 });
}

std::optional<TextureSlot> metallic_roughness_of(ImportContext& context,
                                                 const TextureSlot& metallic,
                                                 const TextureSlot& roughness) {
    // These channels are right both for a grey image and for one that is packed already.
    const auto mix = [](const Pixel& metal, const Pixel& rough) {
        return Pixel{UINT8_MAX, rough[Pixels::green], metal[Pixels::blue], UINT8_MAX};
    };
    return merge(context, "metal", metallic, roughness, [](const Pixels& /*map*/) {}, mix);
}

bool is_height_map(ImportContext& context, const TextureSlot& slot) {
    const ModelImage* image = image_in(context, slot);
    if (image == nullptr) return false;

    const auto measure = [&] {
        const std::optional<Pixels> pixels = decode_image(*image->file.content);
        return MapGreyness{pixels && pixels->is_grey()};
    };
    return context.files.memo().remember<MapGreyness>(image->file.key(), measure).is_grey;
}

} // namespace levelcook
