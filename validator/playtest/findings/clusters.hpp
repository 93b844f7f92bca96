#pragma once

#include <levelpack/math.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace levelcook {

/// The index of the point that is nearest to the mean of them all.
std::size_t most_central(std::span<const levelpack::Vec3> points);

/// Indices of the points, in groups. Points closer than `distance` end up together, and so may
/// those that are twice as far apart.
std::vector<std::vector<std::size_t>> cluster(std::span<const levelpack::Vec3> points,
                                              float distance);
/// The same, with the points themselves.
std::vector<std::vector<levelpack::Vec3>> patches_of(std::span<const levelpack::Vec3> points,
                                                     float distance);

levelpack::Bounds bounds_of(std::span<const levelpack::Vec3> points);

} // namespace levelcook
