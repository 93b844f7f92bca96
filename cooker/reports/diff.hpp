#pragma once

#include <levelpack/pack.hpp>

#include <string>
#include <vector>

namespace levelcook {

struct Change {
    /// `added`, `removed`, `moved` or `changed`.
    std::string kind;
    /// `collider`, `instance`, `asset`, `spawn`, `zone`, `node`, `metadata` or `pack`.
    std::string subject;
    /// Empty for the spawn and the pack.
    std::string name;
    std::string message;
};

/// Takes verified packs. Empty only when the two hold the same bytes.
std::vector<Change> compare_packs(const levelpack::Pack& before, const levelpack::Pack& after);

} // namespace levelcook
