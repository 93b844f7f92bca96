#include "cooker/reports/picture/map_style.hpp"

#include "cooker/reports/palette.hpp"
#include "cooker/reports/picture/canvas.hpp"
#include "cooker/reports/picture/lettering.hpp"
#include "validator/base/diagnostics.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cassert>
#include <utility>

namespace levelcook::picture {

using namespace levelpack;

namespace {

constexpr Rgb kWhite = rgb(0xFFFFFF);
constexpr float kBadgeRim = 1.5F * kPixel;
constexpr float kRoomForLabel = 6 * kPixel; // each side of the centre, in a round badge

} // namespace

void paint_badge(Canvas& canvas, Vec3 center, Rgb color, const std::string& label) {
    const float width = width_of_words(label);
    const int stretch = std::max(0, static_cast<int>(width / 2 - kRoomForLabel));
    for (const auto& [radius, fill] :
         {std::pair(kBadgeRadius + kBadgeRim, kWhite), std::pair(kBadgeRadius, color)}) {
        for (int offset = -stretch; offset <= stretch; ++offset)
            canvas.fill_disc(center + Vec3{static_cast<float>(offset), 0, 0}, radius, fill);
    }
    write_words(canvas, center.x - width / 2, center.y, label, kWhite);
}

void paint_finding_badge(Canvas& canvas, Vec3 center, std::span<const Diagnostic> diagnostics,
                         std::size_t index) {
    assert(index < diagnostics.size());
    const Rgb color = rgb(palette::of_severity(diagnostics[index].severity));
    paint_badge(canvas, center, color, std::to_string(index + 1));
}

} // namespace levelcook::picture
