#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/progress.hpp"
#include "validator/base/route.hpp"
#include "validator/level/assembly.hpp"
#include "validator/playtest/findings/reach_map.hpp"

#include <levelpack/pack.hpp>

#include <optional>

namespace levelcook {

struct Played {
    PlaySummary summary;
    ReachMap reach;
};

/// Plays the level from its spawns, and reports what would spoil play. Nothing when it has nowhere
/// to start or is too large. The result is the same on any number of threads.
std::optional<Played> playtest(const Assembly& assembly, const levelpack::Pack& pack,
                               unsigned threads, const Progress& progress, Diagnostics& out);

} // namespace levelcook
