#pragma once

// How the page and the picture number findings, so that a number means the same in both.

#include "validator/base/diagnostics.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace levelcook {

/// The gravest first, and those of one code together.
std::vector<Diagnostic> gravest_first(std::vector<Diagnostic> findings);

/// Findings of one code and one severity.
struct FindingGroup {
    std::size_t first_number = 1;
    std::span<const Diagnostic> findings;

    /// With those that were counted and not kept.
    [[nodiscard]] std::size_t count() const;
};

/// Of findings in that order.
std::vector<FindingGroup> groups_of(std::span<const Diagnostic> findings);

/// False for one about a prop's own model, whose places and names are not the level's.
bool is_about_the_level(const Diagnostic& finding);
bool is_from_playtest(const Diagnostic& finding);

} // namespace levelcook
