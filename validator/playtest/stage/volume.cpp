#include "validator/playtest/stage/volume.hpp"

#include <algorithm>
#include <cstddef>

namespace levelcook {

using namespace levelpack;

Vec3d Volume::nearest_to(Vec3d point) const {
    Vec3d local = inverse_.point(point);
    if (shape_ == Zone::Shape::sphere) local = local / std::max(length(local), 1.0);
    for (std::size_t axis = 0; axis < 3; ++axis)
        local[axis] = std::clamp(local[axis], -1.0, 1.0);
    return transform_.point(local);
}

Bounds Volume::bounds() const { return transformed(transform_, {splat(-1.0F), splat(1.0F)}); }

} // namespace levelcook
