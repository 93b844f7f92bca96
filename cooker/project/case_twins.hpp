#pragma once

#include "cooker/project/request.hpp"

namespace levelcook {

/// Reports names that differ only in case, in each folder on the way to a file that a source asked
/// for. It is not a job's work, since each would list the folder that holds all the levels.
void check_case_twins(const CookRequest& request, CookedProject& project);

} // namespace levelcook
