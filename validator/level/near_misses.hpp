#pragma once

// Names that were probably meant to give an object a role.

#include "validator/level/level_metadata.hpp"

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace levelcook {

/// A prefix that gives an object a role.
struct Convention {
    std::string_view prefix{};
    std::string_view consequence{}; ///< Of getting it wrong.
    /// Whether the metadata expects an object of that name.
    std::function<bool(std::string_view)> is_listed{};

    /// The prefix without its separator.
    [[nodiscard]] std::string_view word() const;
    [[nodiscard]] std::string name_for(std::string_view subject) const;
};

/// Of colliders, props and zones. They refer to `metadata`.
std::array<Convention, 3> conventions_of(const LevelMetadata& metadata);

struct NearMiss {
    std::string meant;
    std::string problem;
};

std::optional<NearMiss> find_prefix_near_miss(std::string_view name,
                                              std::span<const Convention> conventions);

/// As Unreal, Godot and others mark a collider; or as levelcook does in other levels.
bool follows_other_convention(std::string_view name);

} // namespace levelcook
