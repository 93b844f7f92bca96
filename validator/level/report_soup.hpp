#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/level/build_soup.hpp"

#include <levelpack/math.hpp>

#include <optional>
#include <string_view>

namespace levelcook {

/// Reports what `build_soup` found. A piece around `inhabited` is a room, and may face inward.
void report_soup(const BuiltSoup& built, std::string_view name, const Location& where,
                 std::optional<levelpack::Vec3> inhabited, Diagnostics& out);

} // namespace levelcook
