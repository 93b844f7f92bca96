#pragma once

#include <levelpack/pack.hpp>

#include <string>
#include <string_view>

namespace levelcook {
struct JobResult;
}

namespace levelcook::page {

/// One file that works offline. `pack` is null when the source could not be baked, and the findings
/// are in the order of `gravest_first`. `index_address` is empty for a page that stands alone.
std::string level_page(std::string_view source, const levelpack::Pack* pack,
                       const JobResult& result, std::string_view index_address);

} // namespace levelcook::page
