#pragma once

// What changes as the level is played. Each mechanism has a few stops, and the search tries a move
// that comes near one at each stop that matters. So the cost grows with the number of doors, and
// not with the number of their combinations.

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/stage/box_index.hpp"
#include "validator/playtest/stage/play_frame.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/world.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace levelcook {

using MechanismId = std::uint32_t;
inline constexpr std::uint32_t kNone = UINT32_MAX;

/// Metres from the body's surface at which it can hold a ladder.
inline constexpr float kLadderReach = 0.4F;

struct Mechanism {
    enum class Kind : std::uint8_t {
        door,
        lift,       ///< Any other body that has a track.
        teleporter, ///< One that is locked. It has no body.
    };
    struct Stop {
        float seconds = 0;
        levelpack::Bounds bounds{}; ///< Empty when it is gone.
    };
    static constexpr std::uint32_t kAtRest = 0;
    static constexpr std::uint32_t kOpen = 1; ///< A door's other stop, and a teleporter's.

    Kind kind = Kind::door;
    std::int32_t node = -1;
    std::string_view name{};
    bool is_locked = false; ///< It has `lc_needs`.
    bool is_solid = false;
    levelpack::BodyId body = levelpack::BodyId::none;
    levelpack::Matrix rest{};
    MechanismId outer = kNone; ///< The one that carries it.
    std::vector<Stop> stops{};
    levelpack::Bounds bounds{}; ///< Around all its stops.
    /// The same in the pack's coordinates, with what carries it at rest.
    levelpack::Bounds own_range{};
};

struct Pose {
    MechanismId mechanism = kNone;
    std::uint32_t stop = Mechanism::kAtRest;

    friend auto operator<=>(const Pose&, const Pose&) = default;
};

/// Sorted, with no mechanism twice.
using Setting = std::vector<Pose>;

/// Both together. Nothing when they disagree.
std::optional<Setting> joined(const Setting& a, const Setting& b);
/// At whichever stop.
bool has_pose_for(const Setting& setting, MechanismId id);

/// Which stops of a lift a move is tried at.
enum class Lifts : std::uint8_t { every_stop, out_of_the_way };

/// The runtime's `World`, with the level's mechanisms in it.
class Mechanisms {
public:
    /// `at_rest` is of the same pack, which must outlive this.
    Mechanisms(const levelpack::Pack& pack, const PlayFrame& at_rest);

    [[nodiscard]] levelpack::Collision collision() const { return world_.collision(); }
    [[nodiscard]] std::span<const Mechanism> all() const { return all_; }
    const Mechanism& operator[](MechanismId id) const { return all_[id]; }

    /// The innermost one that moves it, or `kNone`.
    [[nodiscard]] MechanismId carrier_of(levelpack::ObjectId object) const;
    [[nodiscard]] MechanismId carrier_of_body(std::int32_t body) const;
    /// The one that the node is, or `kNone`.
    [[nodiscard]] MechanismId of_node(std::int32_t node) const;
    [[nodiscard]] std::vector<MechanismId> near(const levelpack::Bounds& box) const {
        return index_.overlapping(box);
    }

    void set(Pose pose);
    void set(const Setting& setting);
    /// Between its stops.
    void set_time(MechanismId id, float seconds);
    void put_all_at_rest();

    [[nodiscard]] std::uint32_t stop_of(MechanismId id) const { return stops_[id]; }
    /// Where it and those that carry it now are.
    [[nodiscard]] Setting poses_under(MechanismId id) const;
    /// From where it rests to where it now is, in the pack's coordinates. Nothing when it is gone.
    [[nodiscard]] std::optional<levelpack::Matrix> shift_of(MechanismId id) const;

    /// Whether the player can have this at any time, by waiting.
    [[nodiscard]] bool is_free(Pose pose) const;
    /// Around all its stops, with what carries it where that now is.
    [[nodiscard]] levelpack::Bounds range_now(MechanismId id) const;
    /// For a move in the box, in rising order. Of many stops, those nearest to `start` are taken.
    [[nodiscard]] std::vector<std::uint32_t> stops_to_try(MechanismId id,
                                                          const levelpack::Bounds& box,
                                                          levelpack::Vec3 start, Lifts lifts) const;
    /// The ways in which the mechanisms near `box` can stand, each with `fixed` in it.
    [[nodiscard]] std::vector<Setting> settings_near(const levelpack::Bounds& box,
                                                     const Setting& fixed, levelpack::Vec3 start,
                                                     Lifts lifts) const;

private:
    void add_body(const levelpack::Pack& pack, const levelpack::Body& body, levelpack::PackId id);
    void measure_stops(const levelpack::Pack& pack);

    PlayFrame frame_;
    levelpack::World world_;
    std::vector<Mechanism> all_;
    std::vector<std::uint32_t> stops_; ///< Where each is. `kNone` between two.
    std::vector<MechanismId> of_body_;
    std::vector<MechanismId> of_collider_;
    std::vector<MechanismId> of_instance_;
    std::vector<MechanismId> of_node_;
    BoxIndex index_;
};

} // namespace levelcook
