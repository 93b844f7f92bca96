#pragma once

#include "cooker/bake/trees/collision_trees.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/pack_writer.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/numbers.hpp"
#include "tests/support/triangle_meshes.hpp"
#include "validator/base/soup.hpp"

#include <levelpack/pack.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace support {

/// A level that is built in code, with Z up. Its pack has nothing but collision, and its trees come
/// from the cooker's own builder.
class TestWorld {
public:
    struct Prop {
        TriangleMesh mesh;
        std::uint32_t tree = 0;
    };

    void add_collider(const TriangleMesh& mesh, const levelpack::Matrix& transform = {},
                      std::uint32_t mask = 1);
    void add_box(levelpack::Vec3d low, levelpack::Vec3d high);

    /// A tree for instances to share. It is nowhere until one is added.
    Prop add_prop(const TriangleMesh& mesh);
    void add_instance(const Prop& prop, const levelpack::Matrix& transform, std::uint32_t mask = 1);

    /// Makes a body of the last collider, standing at `rest`.
    void mark_last_collider(const levelpack::Matrix& rest);
    void add_zone(const std::string& name, const levelpack::Matrix& transform,
                  levelpack::Zone::Shape shape = levelpack::Zone::Shape::box);

    /// As `pack`, for a world to keep.
    std::shared_ptr<const levelpack::Pack> shared_pack();
    /// Of all that has been added, and verified. It is valid until the next call.
    const levelpack::Pack& pack();

    /// Every triangle in world space, for a brute-force search.
    [[nodiscard]] std::span<const brute_force::Solid> solids() const { return solids_; }

private:
    void add_solids(const TriangleMesh& mesh, const levelpack::Matrix& transform,
                    std::uint32_t mask);

    /// All but what `pack` adds last.
    levelpack::format::DraftSections sections_;
    std::vector<levelcook::Soup> collider_soups_;
    std::vector<int> body_of_collider_;
    std::vector<levelcook::TreePlacement> placements_;
    std::vector<brute_force::Solid> solids_;

    std::string bytes_;
    std::optional<levelpack::Pack> pack_;
};

/// About `triangles` loose ones, a connected ramp, and props that are turned, stretched, mirrored
/// or squashed flat. Each object has one of the three lowest bits for its mask.
TestWorld random_world(Random& random, int triangles);

/// One or more of the bits that a random world uses.
std::uint32_t random_mask(Random& random);

} // namespace support
