#pragma once

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>

#include <optional>

namespace levelpack::detail {

/// The part of a move in which something touches a zone, as shares of the move.
struct Crossing {
    double first = 0;
    double last = 0;
};

/// Of a capsule, which may be a point, that ends at `end` after `motion`. `last` is exactly 1 when
/// it ends inside.
std::optional<Crossing> cross_zone(Zone::Shape shape, const Matrix& transform, const Capsule& end,
                                   Vec3d motion);

} // namespace levelpack::detail
