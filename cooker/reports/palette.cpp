#include "cooker/reports/palette.hpp"

#include "validator/base/unicode.hpp"

#include <levelpack/contents.hpp>

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

namespace levelcook::palette {
namespace {

struct FamiliarSurface {
    std::string_view name;
    std::uint32_t color = 0;
};

/// The first surface whose name starts with one of these gets the colour that one expects.
constexpr auto kFamiliarSurfaces = std::to_array<FamiliarSurface>({
    {"default", kPlainSurface},
    {"grass", 0x9CC27E},
    {"stone", 0xA9AEB8},
    {"wood", 0xCFA171},
    {"metal", 0x8CA6BE},
    {"water", 0x7DB9DE},
    {"sand", 0xE6D39A},
    {"dirt", 0xB08F6E},
    {"snow", 0xEDF1F5},
    {"ice", 0xBFE6EE},
    {"concrete", 0x999992},
});

constexpr std::array<std::uint32_t, 8> kOtherSurfaceColors{
    0xC7A4D4, 0x86C7B9, 0xE3A98F, 0xD6C26E, 0x9AA7E0, 0xDD9DB8, 0xAEC45F, 0x7FB0A0,
};

/// Past the list, each channel takes steps of its own size round the pale half of its range.
std::uint32_t other_color(std::uint32_t index) {
    if (index < kOtherSurfaceColors.size()) return kOtherSurfaceColors.at(index);

    constexpr std::uint32_t kDarkest = 110;
    const std::uint32_t red = kDarkest + index * 49 % 127;
    const std::uint32_t green = kDarkest + index * 83 % 131;
    const std::uint32_t blue = kDarkest + index * 31 % 137;
    return red << 16 | green << 8 | blue;
}

} // namespace

std::uint32_t of_severity(Severity severity) {
    switch (severity) {
    case Severity::error: return kError;
    case Severity::warning: return kWarning;
    default: return kNote;
    }
}

Surfaces of_surfaces(const levelpack::Pack& pack) {
    Surfaces surfaces;
    for (const levelpack::Collider& collider : pack.colliders())
        surfaces.emplace(collider.surface, 0);
    for (const levelpack::Instance& instance : pack.instances()) {
        if (instance.collides) surfaces.emplace(instance.surface, 0);
    }

    std::set<std::uint32_t> taken;
    std::uint32_t others = 0;
    for (auto& [name, color] : surfaces) {
        const std::string folded = fold_case(name);
        const auto is_free_for_it = [&](const FamiliarSurface& each) {
            return folded.starts_with(each.name) && !taken.contains(each.color);
        };
        const auto familiar = std::ranges::find_if(kFamiliarSurfaces, is_free_for_it);
        color = familiar != kFamiliarSurfaces.end() ? familiar->color : other_color(others++);
        taken.insert(color);
    }
    return surfaces;
}

} // namespace levelcook::palette
