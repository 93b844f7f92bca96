#pragma once

#include "cooker/reports/map_data.hpp"

#include <levelpack/pack.hpp>

#include <string>
#include <string_view>

namespace levelcook {

struct JobResult;

/// One page that works offline. `pack` is null when the source could not be baked.
std::string report_as_html(const std::string& source, const levelpack::Pack* pack,
                           const JobResult& result, const MapData& map);

/// Whether the file is a page that `report_as_html` wrote.
bool is_report_html(std::string_view bytes);

} // namespace levelcook
