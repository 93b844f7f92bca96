#pragma once

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

namespace levelcook {

/// A box or an ellipsoid, in the pack's coordinates.
class Volume {
public:
    Volume(levelpack::Zone::Shape shape, const levelpack::Matrix& transform)
        : shape_(shape), transform_(transform), inverse_(inverse(transform)) {}

    /// The point itself, when that is inside.
    [[nodiscard]] levelpack::Vec3d nearest_to(levelpack::Vec3d point) const;
    [[nodiscard]] levelpack::Bounds bounds() const;

private:
    levelpack::Zone::Shape shape_;
    levelpack::Matrix transform_;
    levelpack::Matrix inverse_;
};

} // namespace levelcook
