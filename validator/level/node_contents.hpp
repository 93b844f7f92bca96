#pragma once

#include "validator/level/assembly.hpp"

#include <levelpack/math.hpp>

#include <vector>

namespace levelcook {

/// What was made of a node, by its bounds.
struct NodeContents {
    levelpack::Bounds drawn;
    levelpack::Bounds solid;
    levelpack::Bounds zones;

    void add(const NodeContents& other);
    [[nodiscard]] levelpack::Bounds all() const;
};

/// For each node, its own.
std::vector<NodeContents> contents_of_nodes(const Assembly& assembly);
/// The same, with all that is under each.
std::vector<NodeContents> with_descendants(std::vector<NodeContents> own, const Assembly& assembly);

} // namespace levelcook
