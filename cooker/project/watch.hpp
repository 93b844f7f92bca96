#pragma once

#include "cooker/project/request.hpp"

namespace levelcook {

/// Returns once a source, or anything that one depends on, has changed and come to rest.
void wait_for_change(const CookRequest& request, const CookedProject& last);

} // namespace levelcook
