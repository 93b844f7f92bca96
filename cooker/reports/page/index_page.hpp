#pragma once

// The page that lists a project's levels.

#include "validator/base/diagnostics.hpp"

#include <levelpack/pack.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {
struct JobResult;
}

namespace levelcook::page {

struct Exit {
    std::string name{};
    std::string target{}; ///< The name of a pack under the cooked root, without `.lpak`.
    std::string arrive{};
};

/// What the index says of one source, besides its findings.
struct LevelFacts {
    std::string title{};
    bool has_passed = false;
    std::string playtest{};
    std::vector<Exit> exits{};
};

/// `pack` is null when the source could not be baked.
LevelFacts facts_of(const levelpack::Pack* pack, const JobResult& result);

struct IndexEntry {
    std::string source{};
    std::string pack_name{}; ///< As an exit names it.
    std::string page{};      ///< From the index's folder. It is empty when none could be made.
    LevelFacts facts{};
    std::vector<Diagnostic> findings{};
};

/// `problems` belong to no level.
std::string index_page(std::string_view project, std::span<const IndexEntry> levels,
                       std::span<const SourceFindings> problems);

} // namespace levelcook::page
