#pragma once

// What a `World` holds. A pack's own trees stay as they were cooked. A body that leaves its rest is
// struck out of them, and goes into the tree of pieces with the tree that was baked for it.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/src/collision/box_tree.hpp"
#include "runtime-loader/src/collision/site.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/scope.hpp"
#include "runtime-loader/src/world/world_pack.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace levelpack::detail {

/// Metres in one frame. What moves farther has been put there, and sweeps nothing on its way.
inline constexpr float kLongestSweep = 2;

/// A body's last few moves. It may have several in a frame: its own, and those of what it is in.
class PoseHistory {
public:
    void add(std::uint64_t revision, const Transform& pose_before) {
        newest_ = (newest_ + 1) % moves_.size();
        moves_[newest_] = {revision, pose_before};
    }

    /// Where it was at that revision, or as near to then as is known. Null if it has not moved
    /// since.
    [[nodiscard]] const Transform* pose_at(std::uint64_t revision) const {
        const Move* first_since = nullptr;
        for (const Move& move : moves_) {
            const bool is_earlier = first_since == nullptr || move.revision < first_since->revision;
            if (move.revision > revision && is_earlier) first_since = &move;
        }
        return first_since != nullptr ? &first_since->pose_before : nullptr;
    }

private:
    struct Move {
        std::uint64_t revision = 0;
        Transform pose_before{};
    };

    std::array<Move, 4> moves_{};
    std::size_t newest_ = 0;
};

/// A body that the game has added or changed. Any other is at rest in its pack.
struct WorldBody {
    BodyId id = BodyId::none;
    Matrix rest{};  ///< Its pose in its pack. It is the identity for one that the game has added.
    Matrix inner{}; ///< From its tree's space to that of `rest`.
    Capsule capsule{};
    std::string name{};
    std::string surface{};

    // What the game has set.
    std::optional<Matrix> displacement{}; ///< From rest, before what it is inside is moved.
    bool enabled = true;

    // What follows from that, and from what it is inside.
    Matrix shift{}; ///< From the space of `rest` to the world.
    bool is_on = true;
    bool is_away = false;
    Transform pose{};
    PoseHistory history{};
    Piece piece{};
};

class WorldState {
public:
    WorldState() = default;
    WorldState(const WorldState&) = delete;
    WorldState& operator=(const WorldState&) = delete;

    [[nodiscard]] const Scope& scope() const { return scope_; }
    [[nodiscard]] const BoxTree& pieces() const { return pieces_; }
    [[nodiscard]] const std::map<PackId, WorldPack>& packs() const { return packs_; }
    /// It rises with each move.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Null when there is none.
    [[nodiscard]] const WorldPack* find_pack(PackId id) const;
    /// Null too for a body that is at rest.
    [[nodiscard]] const WorldBody* find_changed(BodyId id) const;
    /// The first of that name that the game has added, from that pack unless it is `none`.
    [[nodiscard]] std::optional<BodyId> find_added(std::string_view name, PackId from) const;
    [[nodiscard]] bool has(BodyId id) const;
    [[nodiscard]] std::optional<Transform> pose_of(BodyId id) const;

    PackId add_pack(std::shared_ptr<const Pack> pack, const Matrix& transform);
    bool move_pack(PackId id, const Matrix& transform);
    bool remove_pack(PackId id);

    /// The caller has filled in its shape and its site.
    BodyId add_body(WorldBody&& body, const Transform& pose);
    bool remove_added(BodyId id);

    bool set_pose(BodyId id, const Transform& pose);
    /// With no pose, it is at rest.
    bool set_pose_in_pack(BodyId id, const std::optional<Transform>& pose);
    bool set_enabled(BodyId id, bool enabled);

private:
    /// Null when there is no such body.
    WorldBody* change(BodyId id);
    /// What it is inside, if that has changed.
    [[nodiscard]] const WorldBody* changed_outer(const WorldBody& body) const;
    [[nodiscard]] Matrix outer_shift(const WorldBody& body) const;

    [[nodiscard]] bool has_axes_of(const Pack& pack) const;

    void update_with_contents(WorldBody& body);
    void update(WorldBody& body);
    void update_piece(WorldBody& body);
    void place_piece(Piece& piece, const Matrix& transform, const Bounds& local);
    void place_pack(WorldPack& pack);
    void update_scope();

    std::map<PackId, WorldPack> packs_;
    std::unordered_map<BodyId, WorldBody> bodies_;
    BoxTree pieces_;
    PackId home_ = PackId::none;
    Scope scope_{.home = &empty_pack(), .world = this};
    Handedness handedness_ = Handedness::right;
    std::uint32_t bodies_added_ = 0;
    std::uint64_t revision_ = 1;
};

} // namespace levelpack::detail
