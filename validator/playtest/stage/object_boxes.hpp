#pragma once

#include "validator/level/assembly.hpp"
#include "validator/level/node_tree.hpp"
#include "validator/playtest/stage/play_frame.hpp"
#include "validator/playtest/stage/volume.hpp"

#include <levelpack/math.hpp>

#include <map>
#include <vector>

namespace levelcook {

/// Fits an upright box to an object, turned as the object is. One along the world's axes would
/// reach through the wall that a turned lever or ladder hangs on.
class ObjectBoxes {
public:
    ObjectBoxes(const Assembly& assembly, const PlayFrame& frame);

    /// With all that is under it. An Empty's is at its position.
    [[nodiscard]] Volume box_of(int node) const;

private:
    /// What was made of one node.
    struct Made {
        std::vector<const Part*> parts;
        std::vector<const AssembledCollider*> colliders;
        std::vector<const AssembledInstance*> instances;
        std::vector<const AssembledZone*> zones;
    };

    void add_points_of(int node, std::vector<levelpack::Vec3>& points) const;

    const Assembly& assembly_;
    const PlayFrame& frame_;
    NodeTree tree_;
    std::map<int, Made> made_of_;
};

} // namespace levelcook
