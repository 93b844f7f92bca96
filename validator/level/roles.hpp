#pragma once

// What the names in a level's model, or in a prop's, mean.

#include "validator/import/model.hpp"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace levelcook {

/// Of colliders. A level's metadata may set another.
inline constexpr std::string_view kUsualPrefix = "COL_";
inline constexpr std::string_view kInstancePrefix = "INST_";
inline constexpr std::string_view kZonePrefix = "ZONE_";
inline constexpr std::string_view kSpawnName = "SpawnPoint";
inline constexpr std::string_view kOverlayPrefix = "lc_overlay_";
/// The custom property that links an object of the model to an entry of `objects`.
inline constexpr std::string_view kTagProperty = "metadata";

enum class Role : std::uint8_t {
    scenery,
    collider,
    instance,
    zone,
    spawn,
    preview, ///< A copy of a part of a prop under its placeholder. Only the prop itself is cooked.
    overlay, ///< From `levelcook export`, and left in the scene. It is not cooked.
};

/// What a node is for. It takes that from its nearest ancestor-or-self whose name has a meaning:
/// its `owner`. Scenery is owned by its nearest ancestor-or-self that has a name at all.
struct Assignment {
    Role role = Role::scenery;
    std::size_t owner = 0;
};

/// The role that a name gives by itself.
Role role_named(std::string_view name, std::initializer_list<std::string_view> collider_prefixes);

/// `g Room COL_Wall` puts faces in two groups. An object from such a line takes the name that has a
/// role, if one does.
void settle_group_names(Model& model, std::initializer_list<std::string_view> collider_prefixes);

/// One for each node.
std::vector<Assignment> assign_roles(const Model& model,
                                     std::initializer_list<std::string_view> collider_prefixes);

/// `INST_tree.001` places `tree`, and `ZONE_cave.002` is part of `cave`.
std::string_view subject_of(std::string_view name);

/// Whether the name is within a slip or two of `kSpawnName`, in either case.
bool resembles_spawn_name(std::string_view name);

} // namespace levelcook
