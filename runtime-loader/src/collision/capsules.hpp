#pragma once

// The one shape in a world that is not made of triangles.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/src/collision/penetration.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <optional>
#include <vector>

namespace levelpack::detail {

/// Its axis, as a triangle without area. The capsule is all that lies within its radius of that.
inline Triangled axis_of(const Capsule& capsule) {
    return {capsule.a.as<double>(), capsule.b.as<double>(), capsule.b.as<double>()};
}

/// The unit normal at the part of its surface that is nearest to `point`.
Vec3d outward_from(const Capsule& capsule, Vec3d point);

/// Where a ray with a unit direction first meets its surface, from outside or from inside.
std::optional<double> ray_meets(const Capsule& capsule, Vec3d origin, Vec3d direction);

/// How deep the first shape is in the capsule `other`.
std::optional<Penetration> capsule_in_capsule(const Capsule& capsule, const Capsule& other);
std::optional<Penetration> box_in_capsule(const Matrix& frame, Vec3d half_extents,
                                          const Capsule& other);

/// Their corners lie on its surface.
std::vector<Triangle> triangles_of(const Capsule& capsule);

} // namespace levelpack::detail
