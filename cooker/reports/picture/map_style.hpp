#pragma once

// What the picture's map and its key have in common.

#include "cooker/reports/picture/canvas.hpp"
#include "validator/base/diagnostics.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <span>
#include <string>

namespace levelcook::picture {

inline constexpr Rgb kPaper = rgb(0xF4F2EC);
inline constexpr Rgb kInk = rgb(0x2B3038);
inline constexpr Rgb kStepGrey = rgb(0x6D7278);

/// These are laid over a floor's own colour: out of reach, in a trap and under a prop.
inline constexpr Rgb kFaded = kPaper * 0.93F;
inline constexpr float kFadedOpacity = 0.62F;
inline constexpr float kTrapOpacity = 0.9F;
inline constexpr float kPropOpacity = 0.35F;

inline constexpr float kWallThickness = 1.5F * kPixel;
inline constexpr float kStepThickness = 0.6F * kPixel;
inline constexpr float kZoneThickness = 2 * kPixel;
inline constexpr float kBadgeRadius = 9 * kPixel;

/// Around the map, with room for a badge on its very edge.
inline constexpr int kMargin = 30 * kPixel;

/// Metres. Nothing in a level is this high, so nothing hides a line drawn here.
inline constexpr float kAboveAll = 1e9F;

/// A disc with a white rim, and a letter or number in it. It widens to hold a long one.
void paint_badge(Canvas& canvas, levelpack::Vec3 center, Rgb color, const std::string& label);

/// Numbered from 1, in the colour of its severity.
void paint_finding_badge(Canvas& canvas, levelpack::Vec3 center,
                         std::span<const Diagnostic> diagnostics, std::size_t index);

} // namespace levelcook::picture
