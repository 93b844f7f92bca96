#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"

#include <levelpack/contents.hpp>

#include <optional>

namespace levelcook {

/// What a pack is made into once it has been checked, from `levelcook.json` or the command line.
/// What neither sets is off, or as the source has it.
struct PackSettings {
    std::optional<levelpack::UpAxis> up{};
    std::optional<levelpack::Handedness> handedness{};
    std::optional<bool> shared_assets{};

    /// Lays the keys of `owner` over what is here. The schema has reported their faults.
    void read(const JsonDocument& document, const Json& owner, Diagnostics& out);
    /// Takes all that the other sets.
    void give_way_to(const PackSettings& other);
};

} // namespace levelcook
