#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/level/play_settings.hpp"

#include <levelpack/contents.hpp>

#include <optional>
#include <string>
#include <vector>

namespace levelcook {

/// What a pack is made into once it has been checked, from `levelcook.json` or the command line.
/// What neither sets is off, or as the source has it.
struct PackSettings {
    /// A body to make a navigation mesh for.
    struct Agent {
        std::string name = "player";
        /// Only its body and its speed count. Nothing stands for each level's own player.
        std::optional<PlaySettings> play{};
    };

    std::optional<levelpack::UpAxis> up{};
    std::optional<levelpack::Handedness> handedness{};
    std::optional<bool> shared_assets{};
    std::optional<bool> navmesh{};
    std::vector<Agent> agents{}; ///< None means the player.

    /// Lays the keys of `owner` over what is here. The schema has reported their faults.
    void read(const JsonDocument& document, const Json& owner, Diagnostics& out);
    /// Takes all that the other sets.
    void give_way_to(const PackSettings& other);
};

} // namespace levelcook
