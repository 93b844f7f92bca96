#pragma once

// The rows below the picture's map: one for the scale and the surfaces, and one for each finding.

#include "cooker/reports/canvas.hpp"
#include "cooker/reports/map_data.hpp"
#include "validator/base/diagnostics.hpp"

#include <cstddef>
#include <span>

namespace levelcook::picture {

/// In samples.
int height_of_key(std::size_t finding_count);

/// At the foot of the canvas, which must have left that height for it.
void paint_key(Canvas& canvas, const MapData& map, std::span<const Diagnostic> diagnostics,
               float samples_per_metre);

} // namespace levelcook::picture
