#include "validator/playtest/stage/mechanisms.hpp"

#include "validator/playtest/stage/lift_stops.hpp"

#include <levelpack/gameplay.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <memory>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// Of a lift's stops in a move's way. The rest, farther down its shaft, say nothing new.
constexpr std::size_t kMostStopsTried = 8;
/// For one place. It is five doors within a stride of each other.
constexpr std::size_t kMostSettings = 32;

template <class Index> MechanismId entry_of(const std::vector<MechanismId>& table, Index index) {
    return std::cmp_less(index, 0) ? kNone : table[static_cast<std::size_t>(index)];
}

} // namespace

std::optional<Setting> joined(const Setting& a, const Setting& b) {
    Setting both;
    std::ranges::set_union(a, b, std::back_inserter(both));
    if (std::ranges::adjacent_find(both, {}, &Pose::mechanism) != both.end()) return std::nullopt;
    return both;
}

bool has_pose_for(const Setting& setting, MechanismId id) {
    return std::ranges::binary_search(setting, id, {}, &Pose::mechanism);
}

Mechanisms::Mechanisms(const Pack& pack, const PlayFrame& at_rest)
    : frame_(at_rest), of_collider_(pack.colliders().size(), kNone),
      of_instance_(pack.instances().size(), kNone), of_node_(pack.nodes().size(), kNone) {
    const std::shared_ptr<const Pack> borrowed(std::shared_ptr<const Pack>(), &pack);
    const PackId id = world_.add(borrowed);
    for (const Body& body : pack.bodies())
        add_body(pack, body, id);

    for (const Mark& mark : pack.marks()) {
        if (mark.teleport < 0 || mark.needs.empty() || of_node(mark.node) != kNone) continue;
        of_node_[static_cast<std::size_t>(mark.node)] = static_cast<MechanismId>(all_.size());
        all_.push_back({.kind = Mechanism::Kind::teleporter,
                        .node = mark.node,
                        .name = mark.name,
                        .is_locked = true,
                        .stops = {{}, {0, at_rest.convert(mark.bounds)}}});
    }

    stops_.assign(all_.size(), Mechanism::kAtRest);
    measure_stops(pack);
    for (Mechanism& mechanism : all_) {
        for (const Mechanism::Stop& stop : mechanism.stops)
            mechanism.bounds.add(stop.bounds);
        index_.add(mechanism.bounds);
    }
}

void Mechanisms::add_body(const Pack& pack, const Body& body, PackId id) {
    const Mark mark = pack.find_mark(body.node).value_or(Mark{});
    MechanismId carrier = carrier_of_body(body.parent);
    if (mark.door || !body.track.empty()) {
        Mechanism added{.kind = mark.door ? Mechanism::Kind::door : Mechanism::Kind::lift,
                        .node = body.node,
                        .name = body.name,
                        .is_locked = !mark.needs.empty(),
                        .body = world_.body(id, static_cast<std::size_t>(body.index)),
                        .rest = body.rest.as<double>(),
                        .outer = carrier};
        const std::vector<float> times =
            mark.door ? std::vector{0.0F, body.duration()}
                      : stop_times_of(body, PlayFrame(pack, 1), pack.player());
        for (const float seconds : times)
            added.stops.push_back({seconds});

        carrier = static_cast<MechanismId>(all_.size());
        of_node_[static_cast<std::size_t>(body.node)] = carrier;
        all_.push_back(std::move(added));
    }

    of_body_.push_back(carrier);
    const bool is_solid = !body.colliders.empty() || !body.instances.empty();
    for (MechanismId over = carrier; is_solid && over != kNone; over = all_[over].outer)
        all_[over].is_solid = true;
    for (const std::uint32_t collider : body.colliders)
        of_collider_[collider] = carrier;
    for (const std::uint32_t instance : body.instances)
        of_instance_[instance] = carrier;
}

// A stop's bounds hold all that the mechanism carries, wherever the others have put that.
void Mechanisms::measure_stops(const Pack& pack) {
    std::vector<Bounds> contents(all_.size());
    for (const Body& body : pack.bodies())
        if (const MechanismId id = carrier_of_body(body.index); id != kNone)
            contents[id].add(body.bounds);
    for (const Mark& mark : pack.marks())
        if (const MechanismId id = carrier_of_body(mark.body); id != kNone)
            contents[id].add(grown(mark.bounds, mark.ladder ? kLadderReach : 0));

    std::vector<std::vector<Matrix>> shifts(all_.size());
    for (auto id = static_cast<MechanismId>(all_.size()); id-- > 0;) {
        Mechanism& mechanism = all_[id];
        if (mechanism.body == BodyId::none) continue;
        for (std::uint32_t stop = 0; stop < mechanism.stops.size(); ++stop) {
            set({id, stop});
            const std::optional<Matrix> shift = shift_of(id);
            if (!shift) continue;
            shifts[id].push_back(*shift);
            const Bounds placed = transformed(*shift, contents[id]);
            mechanism.stops[stop].bounds = placed;
            mechanism.own_range.add(placed);
            if (mechanism.outer != kNone) contents[mechanism.outer].add(placed);
        }
        set({id, Mechanism::kAtRest});
    }

    for (Mechanism& mechanism : all_) {
        if (mechanism.body == BodyId::none) continue;
        for (Mechanism::Stop& stop : mechanism.stops) {
            for (MechanismId outer = mechanism.outer; outer != kNone; outer = all_[outer].outer) {
                const Bounds carried = stop.bounds;
                for (const Matrix& shift : shifts[outer])
                    stop.bounds.add(transformed(shift, carried));
            }
            stop.bounds = frame_.convert(stop.bounds);
        }
    }
}

MechanismId Mechanisms::carrier_of(ObjectId object) const {
    return object.instance >= 0 ? entry_of(of_instance_, object.instance)
                                : entry_of(of_collider_, object.collider);
}

MechanismId Mechanisms::carrier_of_body(std::int32_t body) const {
    return entry_of(of_body_, body);
}

MechanismId Mechanisms::of_node(std::int32_t node) const { return entry_of(of_node_, node); }

void Mechanisms::set(Pose pose) {
    if (std::exchange(stops_[pose.mechanism], pose.stop) == pose.stop) return;
    const Mechanism& mechanism = all_[pose.mechanism];
    if (mechanism.body == BodyId::none) return;

    if (pose.stop == Mechanism::kAtRest) {
        world_.reset(mechanism.body);
        world_.set_enabled(mechanism.body, true);
    } else if (!world_.set_time(mechanism.body, mechanism.stops[pose.stop].seconds)) {
        world_.set_enabled(mechanism.body, false); // a door that has no track
    }
}

void Mechanisms::set(const Setting& setting) {
    for (const Pose pose : setting)
        set(pose);
}

void Mechanisms::set_time(MechanismId id, float seconds) {
    stops_[id] = kNone;
    world_.set_time(all_[id].body, seconds);
}

void Mechanisms::put_all_at_rest() {
    for (MechanismId id = 0; id < all_.size(); ++id)
        set({id, Mechanism::kAtRest});
}

Setting Mechanisms::poses_under(MechanismId id) const {
    Setting poses;
    for (; id != kNone; id = all_[id].outer)
        poses.insert(poses.begin(), {id, stops_[id]}); // an outer one comes first
    return poses;
}

std::optional<Matrix> Mechanisms::shift_of(MechanismId id) const {
    const Mechanism& mechanism = all_[id];
    if (!world_.is_enabled(mechanism.body)) return std::nullopt;
    return world_.transform(mechanism.body).value().as<double>() * inverse(mechanism.rest);
}

Bounds Mechanisms::range_now(MechanismId id) const {
    const Mechanism& mechanism = all_[id];
    if (mechanism.outer == kNone) return mechanism.bounds;
    const std::optional<Matrix> shift = shift_of(mechanism.outer);
    return shift ? frame_.convert(transformed(*shift, mechanism.own_range)) : Bounds{};
}

bool Mechanisms::is_free(Pose pose) const {
    const Mechanism& mechanism = all_[pose.mechanism];
    if (mechanism.kind != Mechanism::Kind::lift) return false;
    return !mechanism.is_locked || pose.stop == Mechanism::kAtRest;
}

std::vector<std::uint32_t> Mechanisms::stops_to_try(MechanismId id, const Bounds& box, Vec3 start,
                                                    Lifts lifts) const {
    const Mechanism& mechanism = all_[id];
    if (mechanism.kind != Mechanism::Kind::lift) return {Mechanism::kAtRest, Mechanism::kOpen};

    std::vector<std::uint32_t> in_the_way;
    std::optional<std::uint32_t> away;
    for (std::uint32_t stop = 0; stop < mechanism.stops.size(); ++stop) {
        if (overlap(mechanism.stops[stop].bounds, box)) {
            in_the_way.push_back(stop);
        } else if (!away) {
            away = stop;
        }
    }

    std::vector<std::uint32_t> stops{Mechanism::kAtRest};
    stops.push_back(away.value_or(static_cast<std::uint32_t>(mechanism.stops.size() - 1)));
    if (lifts == Lifts::every_stop) {
        const auto distance_to = [&](std::uint32_t stop) {
            const Bounds& bounds = mechanism.stops[stop].bounds;
            const float to_floor_or_roof =
                std::min(std::abs(bounds.min.z - start.z), std::abs(bounds.max.z - start.z));
            return flat_distance(bounds.center(), start) + to_floor_or_roof;
        };
        std::ranges::stable_sort(in_the_way, {}, distance_to);
        in_the_way.resize(std::min(in_the_way.size(), kMostStopsTried));
        stops.insert(stops.end(), in_the_way.begin(), in_the_way.end());
    }
    std::ranges::sort(stops);
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
    return stops;
}

std::vector<Setting> Mechanisms::settings_near(const Bounds& box, const Setting& fixed, Vec3 start,
                                               Lifts lifts) const {
    std::vector<Setting> settings{fixed};
    for (const MechanismId id : near(box)) {
        if (has_pose_for(fixed, id)) continue;

        std::vector<Setting> wider;
        for (const Setting& setting : settings)
            for (const std::uint32_t stop : stops_to_try(id, box, start, lifts))
                wider.push_back(joined(setting, {{id, stop}}).value());

        // Too many are thinned evenly. That keeps the first, all at rest, and the last, all open.
        const std::size_t count = std::min(wider.size(), kMostSettings);
        settings.clear();
        for (std::size_t i = 0; i < count; ++i)
            settings.push_back(wider[i * (wider.size() - 1) / std::max<std::size_t>(count - 1, 1)]);
    }
    return settings;
}

} // namespace levelcook
