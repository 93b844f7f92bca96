#include "cooker/reports/map_style.hpp"

#include "cooker/reports/canvas.hpp"
#include "validator/base/diagnostics.hpp"

#include <levelpack/math.hpp>

#include <cassert>

namespace levelcook::picture {

using namespace levelpack;

namespace {

constexpr Rgb kWhite = rgb(0xFFFFFF);
constexpr Rgb kErrorRed = rgb(0xD1342B);
constexpr Rgb kWarningOrange = rgb(0xD97A06);
constexpr Rgb kNoteBlue = rgb(0x2F6FD0);

constexpr float kBadgeRadius = 9 * kPixel; // holds two digits
constexpr float kBadgeRim = 1.5F * kPixel;

Rgb color_of_severity(Severity severity) {
    switch (severity) {
    case Severity::error: return kErrorRed;
    case Severity::warning: return kWarningOrange;
    default: return kNoteBlue;
    }
}

} // namespace

void paint_badge(Canvas& canvas, Vec3 center, Rgb color, const std::string& label) {
    canvas.fill_disc(center, kBadgeRadius + kBadgeRim, kWhite);
    canvas.fill_disc(center, kBadgeRadius, color);
    canvas.write_centered(center, label, kWhite);
}

void paint_finding_badge(Canvas& canvas, Vec3 center, std::span<const Diagnostic> diagnostics,
                         std::size_t index) {
    assert(index < diagnostics.size());
    const Rgb color = color_of_severity(diagnostics[index].severity);
    paint_badge(canvas, center, color, std::to_string(index + 1));
}

} // namespace levelcook::picture
