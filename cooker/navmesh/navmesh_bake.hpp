#pragma once

#include "runtime-loader/format/axes.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/route.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/pack_settings.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <span>
#include <string>
#include <vector>

namespace levelcook {

struct BakedNavigation {
    struct Agent {
        std::string name;
        levelpack::PlayerBody body;
        levelpack::Vec3 origin{};
        float tile_size = 0;
        std::vector<std::string> tiles{};
        std::vector<std::vector<Leg>> links{};
        std::vector<levelpack::format::NavDoorRecord> doors{};
    };

    std::vector<std::string> surfaces;
    std::vector<Agent> agents;
};

/// `pack` is the assembly's, in its axes. The result is in `axes`, and is the same on any number of
/// threads.
BakedNavigation bake_navigation(const Assembly& assembly, const levelpack::Pack& pack,
                                std::span<const PackSettings::Agent> agents,
                                levelpack::format::Axes axes, unsigned threads, Diagnostics& out);

/// The bytes of the pack with those sections added.
std::string with_navigation(const levelpack::Pack& pack, const BakedNavigation& navigation);

} // namespace levelcook
