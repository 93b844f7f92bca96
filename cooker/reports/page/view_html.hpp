#pragma once

#include "cooker/reports/page/html.hpp"
#include "cooker/reports/page/plan.hpp"

namespace levelcook::page {

/// The view, with its switches and its key.
Html view_of(const Plan& plan);

/// The plan, three.js and the viewer, for the end of the page.
Html scripts_for(Plan& plan);

} // namespace levelcook::page
