#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/markup/markup.hpp"

namespace levelcook {

/// Has `out` drop what `lc_accept` says is meant: findings on that object or one under it, and
/// those inside its zones.
void accept_what_is_meant(const Markup& markup, const Assembly& assembly, Diagnostics& out);

} // namespace levelcook
