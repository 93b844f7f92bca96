#pragma once

#include "cooker/reports/picture/map_data.hpp"
#include "validator/base/diagnostics.hpp"

#include <span>
#include <string>
#include <string_view>

namespace levelcook {

/// The bytes of a picture of the map, with its key below it. `diagnostics` are those of the job
/// that the map was gathered from, in the order of `gravest_first`.
std::string map_as_png(const MapData& map, std::span<const Diagnostic> diagnostics);

/// Whether the file is a picture that `map_as_png` drew.
bool is_map_png(std::string_view bytes);

} // namespace levelcook
