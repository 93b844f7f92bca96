#pragma once

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/world.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace levelpack {

/// A zone of a pack in a world. All the volumes of one name are one zone.
struct TrackedZone {
    PackId pack = PackId::none;
    std::uint32_t index = 0; ///< Into `Pack::zones()`: the volume that was met.
    Zone zone{};             ///< That volume, as its pack has it.
};

struct ZoneEvent : TrackedZone {
    enum class Kind : std::uint8_t { entered, left };

    Kind kind = Kind::entered;
    float share = 0; ///< How far along the move it happened, from 0 to 1.
};

/// Follows one thing from frame to frame, and says which zones it enters and leaves. It tests the
/// whole way between two places, so it misses no thin zone at any speed. Zones move with their
/// bodies; one that goes more than 2 m in a frame has been put there. What it returns is valid
/// until the next call that is not const.
class ZoneTracker {
public:
    /// Follows a point.
    ZoneTracker();
    /// Follows a body by its feet. It is in a zone when any part of it is.
    explicit ZoneTracker(const PlayerBody& body);
    ZoneTracker(ZoneTracker&&) noexcept;
    ZoneTracker& operator=(ZoneTracker&&) noexcept;
    ~ZoneTracker();

    /// Moves in a straight line from the last place. The events are in the order in which they
    /// happened. In another world, it leaves the last one's zones.
    std::span<const ZoneEvent> move(const World& world, Vec3 to);
    /// As `move`, but through nothing on the way. The first call is always one of these.
    std::span<const ZoneEvent> teleport(const World& world, Vec3 to);
    /// For a crouch. It counts from the next move.
    void set_body(const PlayerBody& body) noexcept;

    [[nodiscard]] std::span<const TrackedZone> inside() const noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace levelpack
