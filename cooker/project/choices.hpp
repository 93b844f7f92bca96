#pragma once

// What a level's marks may name, for an editor to offer. No model is read.

#include "cooker/job/source.hpp"
#include "validator/base/diagnostics.hpp"

#include <levelpack/math.hpp>

#include <string>
#include <vector>

namespace levelcook {

struct PropChoice {
    std::string name{};
    std::string path{};
    levelpack::Vec3 scale{1, 1, 1};
};

struct Choices {
    std::string collider_prefix{};
    std::vector<PropChoice> assets{};
    std::vector<PropChoice> models{}; ///< The project's files that could be assets, and are none.
    std::vector<std::string> surfaces{};
    std::vector<std::string> zones{};
    std::vector<std::string> objects{};
    std::vector<std::string> spawn_tags{};
    std::vector<std::string> levels{};
};

/// A level that has no metadata yet has the project's choices. Faults are left to the cook.
Choices choices_for(const Source& level);

} // namespace levelcook
