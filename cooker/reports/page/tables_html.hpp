#pragma once

#include "cooker/reports/page/html.hpp"

#include <levelpack/pack.hpp>

namespace levelcook::page {

/// What `inspect` says of a pack, with every row.
Html tables_of(const levelpack::Pack& pack);

} // namespace levelcook::page
