#include "cooker/reports/map_key.hpp"

#include "cooker/reports/canvas.hpp"
#include "cooker/reports/map_data.hpp"
#include "cooker/reports/map_style.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <string>

namespace levelcook::picture {

using namespace levelpack;

namespace {

/// The rest are counted in one more row, so that the key stays small beside the map.
constexpr std::size_t kMostListedFindings = 12;
/// Bytes, so that one long name leaves room for the others.
constexpr std::size_t kLongestSurfaceName = 20;

constexpr int kRowHeight = 20 * kPixel;
constexpr float kSmallGap = 6 * kPixel;

constexpr float kLongestScaleBar = 200 * kPixel;
constexpr float kScaleBarThickness = 3 * kPixel;

constexpr float kSwatchRadius = 6 * kPixel;
constexpr float kSwatchToName = 10 * kPixel; // from its centre

constexpr float kBadgeColumn = kMargin + 8 * kPixel; // of the centres
constexpr float kFindingColumn = kBadgeColumn + 16 * kPixel;

/// A bar whose length is a power of ten. Gives the x at which the row goes on.
float paint_scale_bar(Canvas& canvas, float middle, float samples_per_metre) {
    const float most_metres = kLongestScaleBar / samples_per_metre;
    const float metres = std::pow(10.0F, std::floor(std::log10(most_metres)));
    const float bar_length = metres * samples_per_metre;

    const Vec3 start{kMargin, middle, kAboveAll};
    canvas.draw_line(start, start + Vec3{bar_length, 0, 0}, kScaleBarThickness, kInk);

    const float label_left = start.x + (bar_length + kSmallGap);
    const float label_width = canvas.write(label_left, middle, rounded(metres) + " m", kInk);
    return label_left + (label_width + kMargin);
}

void paint_surfaces(Canvas& canvas, const MapData& map, float left, float middle) {
    for (const MapData::Surface& surface : map.surfaces) {
        canvas.fill_disc({left, middle, 0}, kSwatchRadius, rgb(surface.color));

        const std::string name = surface.name.substr(0, kLongestSurfaceName);
        const float name_width = canvas.write(left + kSwatchToName, middle, name, kInk);
        left += name_width + kMargin;
    }
    if (map.reach) canvas.write(left, middle, "faded: out of reach", kInk);
}

std::string finding_in_key(const Diagnostic& diagnostic) {
    const auto& position = diagnostic.where.position;
    const std::string place = position ? coordinates(*position) : "";
    return fmt::format("{} {}", info_of(diagnostic.code).name, place);
}

void paint_findings(Canvas& canvas, std::span<const Diagnostic> diagnostics, float middle) {
    const std::size_t listed = std::min(diagnostics.size(), kMostListedFindings);
    for (std::size_t i = 0; i < listed; ++i) {
        paint_finding_badge(canvas, {kBadgeColumn, middle, 0}, diagnostics, i);
        canvas.write(kFindingColumn, middle, finding_in_key(diagnostics[i]), kInk);
        middle += kRowHeight;
    }

    const std::size_t unlisted = diagnostics.size() - listed;
    if (unlisted > 0)
        canvas.write(kFindingColumn, middle, fmt::format("and {} more", unlisted), kInk);
}

} // namespace

int height_of_key(std::size_t finding_count) {
    constexpr std::size_t kOtherRows = 2; // the scale and the surfaces, and a blank one at the foot
    const std::size_t finding_rows = std::min(finding_count, kMostListedFindings + 1);
    return kRowHeight * static_cast<int>(kOtherRows + finding_rows);
}

void paint_key(Canvas& canvas, const MapData& map, std::span<const Diagnostic> diagnostics,
               float samples_per_metre) {
    const auto first_row = static_cast<float>(canvas.height() - height_of_key(diagnostics.size()));
    assert(first_row > 0);

    const float after_scale_bar = paint_scale_bar(canvas, first_row, samples_per_metre);
    paint_surfaces(canvas, map, after_scale_bar, first_row);
    paint_findings(canvas, diagnostics, first_row + kRowHeight + kSmallGap);
}

} // namespace levelcook::picture
