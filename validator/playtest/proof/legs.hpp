#pragma once

#include "validator/base/route.hpp"

#include <levelpack/math.hpp>

#include <span>
#include <vector>

namespace levelcook {

/// As few of the points as keep the line within a few centimetres of them all.
std::vector<levelpack::Vec3> simplified(std::span<const levelpack::Vec3> points);

/// Joins the pieces that go on in the same manner, and leaves out those that go nowhere.
std::vector<Leg> joined_legs(std::span<const Leg> pieces);

} // namespace levelcook
