#pragma once

#include "cooker/reports/map_data.hpp"

#include <levelpack/pack.hpp>

#include <string>

namespace levelcook {

struct JobResult;

/// One page that works offline. `pack` is null when the source could not be baked.
std::string report_as_html(const std::string& source, const levelpack::Pack* pack,
                           const JobResult& result, const MapData& map);

} // namespace levelcook
