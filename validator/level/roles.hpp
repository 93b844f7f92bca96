#pragma once

#include "validator/import/model.hpp"

namespace levelcook {

inline constexpr std::string_view kUsualPrefix = "COL_", kInstancePrefix = "INST_",
                                  kZonePrefix = "ZONE_", kSpawnName = "SpawnPoint";

enum class Role : std::uint8_t { scenery, collider, instance, zone, spawn };

/// What a node is for. It takes that from its nearest ancestor-or-self whose name has a meaning:
/// its `owner`. Scenery is owned by its nearest ancestor-or-self that has a name at all.
struct Assignment {
    Role role = Role::scenery;
    std::size_t owner = 0;
};

std::vector<Assignment> assign_roles(const Model& model,
                                     std::initializer_list<std::string_view> collider_prefixes);

/// `INST_tree.001` places `tree`, and `ZONE_cave.002` is part of `cave`.
std::string_view subject_of(std::string_view name);

} // namespace levelcook
