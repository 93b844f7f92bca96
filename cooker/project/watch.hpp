#pragma once

#include "cooker/project/request.hpp"

namespace levelcook {

/// Returns once a source, or anything that one depends on, has changed and come to rest; or once a
/// pack that could not be written has been, as when the game has let go of it.
void wait_for_change(const CookRequest& request, const CookedProject& last);

} // namespace levelcook
