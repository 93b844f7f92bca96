#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/world/world_pack.hpp"
#include "runtime-loader/src/world/world_state.hpp"
#include "runtime-loader/src/world/zone_crossing.hpp"

#include <levelpack/character.hpp>
#include <levelpack/zone_tracker.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace levelpack {
namespace detail {

/// A part of the move that is spent in a zone.
struct Stay {
    TrackedZone zone;
    Crossing crossing;
    bool goes_on = false; ///< From the last move.
};

/// A pack that the tracker has met. It is kept alive for the events that name its zones.
struct KnownPack {
    std::shared_ptr<const Pack> pack;
    std::vector<std::optional<Transform>> volumes; ///< Where each last was, unless it was off.
    bool is_gone = false;
};

} // namespace detail

namespace {

using detail::KnownPack;
using detail::Stay;
using detail::WorldPack;
using detail::WorldState;

/// Metres along a move. Volumes of one zone that lie this close leave no gap to fall out by.
constexpr double kClosedGap = 1e-3;

auto identity_of(const TrackedZone& zone) { return std::pair(zone.pack, zone.zone.name); }

std::optional<Transform> volume_now(const WorldState& world, const WorldPack& pack,
                                    std::size_t index) {
    const Matrix at_rest = pack.data().zones[index].transform.as<double>();
    const detail::WorldBody* changed = world.find_changed(pack.id_of(WorldPack::Part::zone, index));
    if (changed == nullptr) return (pack.transform * at_rest).as<float>();
    if (!changed->is_on) return std::nullopt;
    return (changed->shift * at_rest).as<float>();
}

/// Where a move began as a volume sees it, to which the volume stood still.
Vec3d start_as_seen(Vec3d from, Vec3d to, const Transform& before, const Transform& now) {
    if (before == now) return from;
    const Vec3d seen = (now.as<double>() * inverse(before.as<double>())).point(from);
    const bool has_jumped = length(seen - from) > detail::kLongestSweep;
    const bool has_come_along = length(to - seen) < length(to - from);
    return has_jumped && !has_come_along ? from : seen;
}

} // namespace

struct ZoneTracker::State {
    std::optional<PlayerBody> body;
    std::optional<Vec3> place;
    std::map<PackId, KnownPack> packs;
    std::vector<TrackedZone> inside;
    std::vector<Stay> stays;
    std::vector<ZoneEvent> events;

    std::span<const ZoneEvent> go(const World& world, Vec3 to) {
        events.clear();
        if (!is_finite(to)) return events;

        const WorldState& state = *detail::Access::world(world.collision());
        std::erase_if(packs, [](const auto& entry) { return entry.second.is_gone; });
        for (auto& [id, known] : packs)
            known.is_gone = state.find_pack(id) == nullptr;

        stays.clear();
        for (const TrackedZone& zone : inside)
            stays.push_back({.zone = zone, .crossing = {}, .goes_on = true});

        const Capsule end =
            body ? capsule_of(*body, to, world.collision().up()) : Capsule{to, to, 0};
        for (const auto& [id, pack] : state.packs())
            find_stays(state, pack, end, to);
        make_events(length(to - place.value_or(to)));
        place = to;
        return events;
    }

    void find_stays(const WorldState& world, const WorldPack& pack, const Capsule& end, Vec3 to) {
        const PackId id = pack.piece.site.pack_id;
        KnownPack& known = packs[id];
        if (!known.pack)
            known = {pack.pack, std::vector<std::optional<Transform>>(pack.data().zones.size())};

        for (std::size_t index = 0; index < known.volumes.size(); ++index) {
            const std::optional<Transform> now = volume_now(world, pack, index);
            const std::optional<Transform> before = std::exchange(known.volumes[index], now);
            if (!now) continue;

            Vec3d from = place.value_or(to).as<double>();
            if (place && before) from = start_as_seen(from, to.as<double>(), *before, *now);

            const bool is_box =
                pack.data().zones[index].shape == static_cast<std::uint32_t>(Zone::Shape::box);
            const auto crossing =
                detail::cross_zone(is_box ? Zone::Shape::box : Zone::Shape::sphere,
                                   now->as<double>(), end, to.as<double>() - from);
            if (!crossing) continue;
            const TrackedZone zone{id, static_cast<std::uint32_t>(index),
                                   pack.pack->zones()[index]};
            stays.push_back({.zone = zone, .crossing = *crossing});
        }
    }

    /// Joins the stays in each zone that follow on from each other.
    void make_events(double metres) {
        std::ranges::sort(stays, {}, [](const Stay& stay) {
            return std::tuple(identity_of(stay.zone), stay.crossing.first, !stay.goes_on,
                              stay.zone.index);
        });

        inside.clear();
        for (auto next = stays.begin(); next != stays.end();) {
            const Stay& first = *next;
            const Stay* last = &first;
            const auto follows_on = [&](const Stay& stay) {
                return identity_of(stay.zone) == identity_of(first.zone) &&
                       (stay.crossing.first - last->crossing.last) * metres <= kClosedGap;
            };
            for (++next; next != stays.end() && follows_on(*next); ++next) {
                if (next->crossing.last >= last->crossing.last) last = &*next;
            }

            const ZoneEvent entry{first.zone, ZoneEvent::Kind::entered,
                                  static_cast<float>(first.crossing.first)};
            const ZoneEvent exit{last->zone, ZoneEvent::Kind::left,
                                 static_cast<float>(last->crossing.last)};
            if (!first.goes_on) add_last_of_its_moment(entry);
            if (last->crossing.last == 1) {
                inside.push_back(last->zone);
            } else if (first.goes_on) {
                add_first_of_its_moment(exit); // so that a teleport leaves before it enters
            } else {
                add_last_of_its_moment(exit);
            }
        }
    }

    void add_first_of_its_moment(const ZoneEvent& event) {
        events.insert(std::ranges::lower_bound(events, event.share, {}, &ZoneEvent::share), event);
    }

    void add_last_of_its_moment(const ZoneEvent& event) {
        events.insert(std::ranges::upper_bound(events, event.share, {}, &ZoneEvent::share), event);
    }
};

ZoneTracker::ZoneTracker() : state_(std::make_unique<State>()) {}
ZoneTracker::ZoneTracker(const PlayerBody& body) : ZoneTracker() { set_body(body); }
ZoneTracker::ZoneTracker(ZoneTracker&&) noexcept = default;
ZoneTracker& ZoneTracker::operator=(ZoneTracker&&) noexcept = default;
ZoneTracker::~ZoneTracker() = default;

std::span<const ZoneEvent> ZoneTracker::move(const World& world, Vec3 to) {
    return state_->go(world, to);
}

std::span<const ZoneEvent> ZoneTracker::teleport(const World& world, Vec3 to) {
    state_->place.reset();
    return state_->go(world, to);
}

void ZoneTracker::set_body(const PlayerBody& body) noexcept { state_->body = body; }

std::span<const TrackedZone> ZoneTracker::inside() const noexcept { return state_->inside; }

} // namespace levelpack
