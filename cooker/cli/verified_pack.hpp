#pragma once

#include "validator/base/diagnostics.hpp"

#include <levelpack/pack.hpp>

#include <filesystem>
#include <optional>

namespace levelcook {

/// A pack, or why there is none.
struct VerifiedPack {
    std::optional<levelpack::Pack> pack;
    SourceFindings findings;
};

/// Every command opens packs this way, so that damage is never reported as content.
VerifiedPack open_verified(const std::filesystem::path& file);

} // namespace levelcook
