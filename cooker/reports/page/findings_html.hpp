#pragma once

// Findings are plain markup, so they read without WebGL or any script.

#include "cooker/reports/page/html.hpp"
#include "validator/base/diagnostics.hpp"

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace levelcook::page {

/// Whether the cook passed, and how many findings there are of each severity.
Html verdict_of(bool has_passed, std::span<const Diagnostic> findings);

using HasSight = std::function<bool(const std::string& id)>;

/// All of them, for a level's page. They are in the order of `gravest_first`.
Html finding_list(std::string_view source, std::span<const Diagnostic> findings,
                  const HasSight& has_sight);

/// For the index, with links into the page at `address`, which may be empty.
Html finding_digest(std::string_view source, std::span<const Diagnostic> findings,
                    std::string_view address);

} // namespace levelcook::page
