#pragma once

// What the picture's map and its key have in common.

#include "cooker/reports/canvas.hpp"
#include "validator/base/diagnostics.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <span>
#include <string>

namespace levelcook::picture {

inline constexpr Rgb kPaper = rgb(0xF4F2EC);
inline constexpr Rgb kInk = rgb(0x2B3038);

/// Around the map, with room for a badge on its very edge.
inline constexpr int kMargin = 30 * kPixel;

/// Metres. Nothing in a level is this high, so nothing hides a line drawn here.
inline constexpr float kAboveAll = 1e9F;

/// A disc with a white rim, and a letter or number in it.
void paint_badge(Canvas& canvas, levelpack::Vec3 center, Rgb color, const std::string& label);

/// Numbered from 1, in the colour of its severity.
void paint_finding_badge(Canvas& canvas, levelpack::Vec3 center,
                         std::span<const Diagnostic> diagnostics, std::size_t index);

} // namespace levelcook::picture
