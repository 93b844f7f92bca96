#pragma once

// What the player sees, and would take for solid.

#include "runtime-loader/format/geometry.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/playtest/findings/survey.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace levelcook {

struct Drawn {
    const Part* part = nullptr;
    levelpack::Transform transform{};
    int node = -1;
    const AssembledInstance* instance = nullptr; ///< Null for a part of the level itself.

    /// Calls `visit(triangle)` for each, in the play frame and wound outward.
    template <class Visit>
    void for_each_triangle(const Primitive& primitive, const PlayFrame& frame, Visit visit) const {
        const std::size_t second = transform.determinant() < 0 ? 2 : 1;
        const auto corner = [&](std::size_t at) {
            return transform.point(primitive.positions[primitive.indices[at]]);
        };
        for (std::size_t at = 0; at < primitive.indices.size(); at += 3)
            visit(frame.convert(
                levelpack::Triangle{corner(at), corner(at + second), corner(at + 3 - second)}));
    }
};

/// Those near where the player gets to, without what is marked as passable, or as something to take
/// or to climb.
std::vector<Drawn> drawn_parts(const Survey& survey);

/// In quotes, or "a mesh".
std::string name_of_drawn(const Survey& survey, int node);
/// Whether it is in water or in a kill zone, or at the surface of one, where nothing need be solid.
bool is_in_a_liquid(const Survey& survey, levelpack::Vec3 point);

} // namespace levelcook
