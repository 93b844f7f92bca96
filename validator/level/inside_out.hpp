#pragma once

#include "validator/base/soup.hpp"

#include <levelpack/math.hpp>

#include <vector>

namespace levelcook {

/// The bounds of each closed piece that faces inward and is not a hollow in another.
std::vector<levelpack::Bounds> find_inside_out(const Soup& soup);

} // namespace levelcook
