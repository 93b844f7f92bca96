#pragma once

#include "validator/playtest/stage/lattice.hpp"

#include <levelpack/math.hpp>

#include <cstdint>
#include <vector>

namespace levelcook {

/// Finds which of many boxes overlap one.
class BoxIndex {
public:
    /// Boxes are numbered in the order in which they are added.
    void add(const levelpack::Bounds& box);
    /// In rising order.
    [[nodiscard]] std::vector<std::uint32_t> overlapping(const levelpack::Bounds& box) const;

private:
    std::vector<levelpack::Bounds> boxes_;
    HashMap<LatticeKey, std::vector<std::uint32_t>> bins_;
    std::vector<std::uint32_t> huge_; ///< Those that span too many bins.
};

} // namespace levelcook
