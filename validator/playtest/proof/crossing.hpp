#pragma once

#include "validator/playtest/atlas/atlas.hpp"
#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>

#include <vector>

namespace levelcook {

/// The corners of a way across a region of open ground, ending with `to`.
std::vector<levelpack::Vec3> way_across(const Stage& stage, const Atlas& atlas, PlaceId region,
                                        levelpack::Vec3 from, levelpack::Vec3 to);

} // namespace levelcook
