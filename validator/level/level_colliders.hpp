#pragma once

// Which of a level's meshes collide, and which go together.

#include "validator/level/build_soup.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_source.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace levelcook {

/// The meshes that make one collider.
struct GatheredCollider {
    std::string name{};
    std::string surface{};
    std::uint32_t mask = 0;
    std::size_t node = 0; ///< The first that has the name.
    std::vector<PlacedMesh> meshes{};
    std::vector<int> nodes{}; ///< Of each piece.
    BuiltSoup built{};
};

/// Sorted by name. Objects of one name make one collider, unless their bodies, surfaces or masks
/// differ. A name that has no faces gives one without meshes.
std::vector<GatheredCollider> gather_colliders(const LevelSource& level,
                                               const AssembledLevel& assembled);

} // namespace levelcook
