#pragma once

// What an OBJ file says, as it says it. Every name is a view of the `Source`'s text.

#include "validator/import/model.hpp"

#include <levelpack/math.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook::obj {

inline constexpr std::uint32_t kNoIndex = UINT32_MAX;

/// The file's lists, which all of its objects share.
struct Vertices {
    std::vector<levelpack::Vec3> positions;
    /// As written, of the positions as far as the last that states one.
    std::vector<std::optional<levelpack::Vec3>> colors;
    float full_color = 1; ///< What stands for full brightness in this file.
    std::vector<Uv> uvs;
    std::vector<levelpack::Vec3> normals;
};

/// Indices into `Vertices`, from 0. A corner that has been read always has a position.
struct Corner {
    std::uint32_t position = kNoIndex;
    std::uint32_t uv = kNoIndex;
    std::uint32_t normal = kNoIndex;
};

/// Polygons, laid end to end.
struct Faces {
    std::vector<Corner> corners;
    std::vector<std::uint32_t> sizes;            ///< How many corners each has.
    std::vector<std::uint32_t> smoothing_groups; ///< Of each.
};

/// What the latest `usemtl` and `s` statements chose.
struct Shading {
    std::string_view material{};
    bool smooth = false;

    friend auto operator<=>(const Shading&, const Shading&) = default;
};

/// An `o`; or, in a file that has none, a `g`. The groups inside an `o` are only listed.
struct Object {
    std::string_view name{};
    std::set<std::string_view> groups{}; ///< The other names that its faces are given.
    std::map<Shading, Faces> faces{};
    std::vector<std::uint32_t> loose_positions{};      ///< Those of its points and lines.
    std::vector<std::array<std::uint32_t, 2>> edges{}; ///< Of its lines.
    levelpack::Bounds declared{};                      ///< Of the positions written under it.
};

struct Contents {
    Vertices vertices;
    bool groups_are_objects = false; ///< It has no `o`.
    std::vector<Object> objects;     ///< The first has no name, and holds what precedes the others.
    std::vector<std::string_view> libraries; ///< The argument of each distinct `mtllib`.
    std::map<std::string, std::set<std::string_view>>
        not_carried; ///< With the objects that have it.
};

} // namespace levelcook::obj
