#pragma once

// What the cache knows about a source: its last few results, each with all that it depended on.

#include "cooker/cache/archive.hpp"
#include "cooker/cache/known_digests.hpp"
#include "cooker/cache/store.hpp"
#include "cooker/job/inputs.hpp"
#include "cooker/job/job.hpp"
#include "cooker/job/source.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/digest_value.hpp"
#include "validator/base/route.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace levelcook {

struct PastCook {
    Digest options{};
    Inputs inputs;
    std::vector<Diagnostic> diagnostics;
    std::optional<std::vector<std::string>> objects_met;
    std::optional<PlaySummary> play;
    bool succeeded = false;
    Digest pack{}; ///< Of its bytes, which is also their key in the store.
    std::uint64_t pack_size = 0;
    std::vector<Digest> shared; ///< The same, of the shared packs that it needs.
};
LEVELCOOK_MEMBERS(PastCook, options, inputs, diagnostics, objects_met, play, succeeded, pack,
                  pack_size, shared)

/// The result that still holds; or nothing, with the reason in `why_not`.
std::optional<PastCook> recall(const Store& store, const Source& source, const JobOptions& options,
                               KnownDigests& known, std::string& why_not);

void memorize(const Store& store, const Source& source, const JobOptions& options,
              const JobResult& result, const Digest& pack);

} // namespace levelcook
