#pragma once

#include "cooker/project/request.hpp"

namespace levelcook {

/// Reports each pattern and object of `levelcook.json` that matches nothing, as far as a cook of
/// these sources can tell.
void check_settings_match(const CookRequest& request, CookedProject& project);

} // namespace levelcook
