#pragma once

// The things of a world, as a query sees them.

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/tree_view.hpp"

#include <levelpack/collision.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace levelpack::detail {

/// A pack's bodies are numbered from 0: the marked ones, then the instances, then the zones. What
/// the game adds is of no pack.
constexpr BodyId body_id(PackId pack, std::uint32_t number) {
    return BodyId{(std::uint64_t{static_cast<std::uint32_t>(pack)} << 32) + number + 1};
}
constexpr PackId pack_of(BodyId body) {
    return PackId{static_cast<std::uint32_t>(static_cast<std::uint64_t>(body) >> 32)};
}
constexpr std::uint32_t number_of(BodyId body) { return static_cast<std::uint32_t>(body) - 1; }

/// Which body a collider or an instance of a pack's own trees belongs to.
struct Claim {
    std::uint32_t body = format::kNone; ///< Its number.
    bool is_away = false;               ///< It has moved or is off, so those trees do not count.
};

/// Whose triangles a search is among: those of a whole pack, or of one body.
struct Site {
    const PackData* pack = &empty_pack();
    PackId pack_id = PackId::none;

    // Of a whole pack: one for each.
    std::vector<Claim> colliders{};
    std::vector<Claim> instances{};

    BodyId body = BodyId::none;

    // Of a body that the game has added, which no record of a pack describes.
    bool is_added = false;
    std::string_view name{};
    std::string_view surface{};
    std::uint32_t mask = 0;
    std::uint32_t tree = format::kNone;

    /// The object must exist.
    [[nodiscard]] const Claim& claim_on(ObjectId object) const {
        return object.instance >= 0 ? instances[static_cast<std::size_t>(object.instance)]
                                    : colliders[static_cast<std::size_t>(object.collider)];
    }
};

/// A pack or a body, where it now stands.
struct Piece {
    enum class Kind : std::uint8_t { pack, tree, capsule };

    Kind kind = Kind::tree;
    /// Its `instance` is `kNone` unless the piece is one.
    format::InstanceLeaf placement{};
    TreeView tree{};
    Capsule capsule{};
    Site site{};
    Bounds bounds{};
    std::uint32_t node = format::kNone; ///< Of the `BoxTree` that holds it.
};

/// The leaf of an instance in a pack that is itself placed.
inline format::InstanceLeaf placed_within(const format::InstanceLeaf& pack,
                                          format::InstanceLeaf instance) {
    const Vec3 reach = transformed_extents(pack.to_world, splat(instance.magnitude));
    instance.magnitude = largest(absolute(pack.to_world.origin) + reach);
    instance.to_world = (pack.to_world.as<double>() * instance.to_world.as<double>()).as<float>();
    instance.to_local = (instance.to_local.as<double>() * pack.to_local.as<double>()).as<float>();
    instance.mirrored = (instance.mirrored != 0) != (pack.mirrored != 0) ? 1 : 0;
    return instance;
}

} // namespace levelpack::detail
