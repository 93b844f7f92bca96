#pragma once

#include "cooker/project/request.hpp"

namespace levelcook {

/// A Makefile rule for each pack, for Make and Ninja.
void write_depfile(const CookRequest& request, CookedProject& project);

} // namespace levelcook
