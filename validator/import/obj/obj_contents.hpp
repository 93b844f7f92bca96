#pragma once

// What an OBJ file says, as it says it. Every name is a view of the `Source`'s text.

#include "validator/import/model.hpp"

#include <levelpack/math.hpp>

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook::obj {

inline constexpr std::uint32_t kNoIndex = UINT32_MAX;

/// The colour of a vertex that states none, in a file where others do.
inline constexpr Color kWhite{UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX};

/// The file's lists, which all of its objects share.
struct Vertices {
    std::vector<levelpack::Vec3> positions;
    std::vector<Color> colors; ///< Of the positions, as far as the last that states one.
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
    std::vector<std::uint32_t> sizes; ///< How many corners each has.
};

/// What the latest `usemtl` and `s` statements chose.
struct Shading {
    std::string_view material{};
    bool smooth = false;

    friend auto operator<=>(const Shading&, const Shading&) = default;
};

/// An `o`; or, in a file that has none, a `g`.
struct Object {
    std::string_view name{};
    std::map<Shading, Faces> faces{};
    std::vector<std::uint32_t> loose_positions{}; ///< Those of its points and lines.
    levelpack::Bounds declared{};                 ///< Of the positions written under it.
};

struct Contents {
    Vertices vertices;
    std::vector<Object> objects; ///< The first has no name, and holds what precedes the others.
    /// The file names at least one material library, and none is absent.
    bool has_its_libraries = false;
    std::set<std::string> not_carried;
};

} // namespace levelcook::obj
