#include "runtime-loader/c/calls.hpp"

#include <levelpack/gameplay.hpp>
#include <levelpack/world.hpp>
#include <levelpack/zone_tracker.hpp>

#include <cstdint>
#include <vector>

using namespace levelpack;
using namespace levelpack::c_api;

struct lpk_world {
    World world;
    lpk_collision collision{world.collision()};
};

struct lpk_zone_tracker {
    ZoneTracker tracker;
    std::vector<lpk_zone_event> events{};
};

namespace {

constexpr std::string_view kUnknownId = "that id is not in the world";
constexpr std::string_view kUnknownOrFlat =
    "that id is not in the world, or the transform is flat or not finite";
constexpr std::string_view kUnplaceablePack = "the transform is flat or not finite, or the pack "
                                              "has other axes than the world and is not turned";

/// `change` says whether it was made.
template <class Change> lpk_status make(lpk_world* world, std::string_view why_not, Change change) {
    if (world == nullptr) return fail_on_null();
    return guarded([&]() -> lpk_status {
        return change(world->world) ? LPK_OK : fail(LPK_ERROR_INVALID, why_not);
    });
}

/// `add` gives the new id.
template <class Id, class Add>
lpk_status make_new(lpk_world* world, Id* id, std::string_view why_not, Add add) {
    if (id == nullptr) return fail_on_null();
    return make(world, why_not, [&](World& changed) {
        const auto added = static_cast<Id>(add(changed));
        if (added != 0) *id = added;
        return added != 0;
    });
}

ShapeSettings settings_from(const lpk_shape_settings* given) {
    ShapeSettings settings;
    if (given == nullptr) return settings;
    if (given->name != nullptr) settings.name = given->name;
    if (given->surface != nullptr) settings.surface = given->surface;
    settings.mask = given->mask;
    return settings;
}

} // namespace

lpk_status lpk_world_create(lpk_world** world) {
    if (world == nullptr) return fail_on_null();
    return guarded([&] {
        *world = new lpk_world;
        return LPK_OK;
    });
}

void lpk_world_destroy(lpk_world* world) { delete world; }

const lpk_collision* lpk_world_collision(const lpk_world* world) {
    return world != nullptr ? &world->collision : nullptr;
}

lpk_status lpk_world_add_pack(lpk_world* world, const lpk_pack* pack,
                              const lpk_transform* transform, lpk_pack_id* id) {
    if (pack == nullptr) return fail_on_null();
    return make_new(world, id, kUnplaceablePack, [&](World& own) {
        return own.add(pack->pack, transform != nullptr ? from_c(*transform) : Transform());
    });
}

lpk_status lpk_world_remove_pack(lpk_world* world, lpk_pack_id pack) {
    return make(world, kUnknownId, [&](World& own) { return own.remove(PackId{pack}); });
}

lpk_status lpk_world_set_pack_transform(lpk_world* world, lpk_pack_id pack,
                                        const lpk_transform* transform) {
    if (transform == nullptr) return fail_on_null();
    return make(world, kUnknownOrFlat,
                [&](World& own) { return own.set_transform(PackId{pack}, from_c(*transform)); });
}

lpk_status lpk_world_find(const lpk_world* world, const char* name, lpk_pack_id pack,
                          lpk_body_id* body) {
    if (any_is_null(world, name, body)) return fail_on_null();
    return give_if_any(world->world.find(name, PackId{pack}), *body,
                       [](BodyId found) { return static_cast<lpk_body_id>(found); });
}

lpk_body_id lpk_world_body(const lpk_world* world, lpk_pack_id pack, size_t index) {
    return world != nullptr ? static_cast<lpk_body_id>(world->world.body(PackId{pack}, index)) : 0;
}

lpk_body_id lpk_world_instance(const lpk_world* world, lpk_pack_id pack, size_t index) {
    return world != nullptr ? static_cast<lpk_body_id>(world->world.instance(PackId{pack}, index))
                            : 0;
}

lpk_body_id lpk_world_zone(const lpk_world* world, lpk_pack_id pack, size_t index) {
    return world != nullptr ? static_cast<lpk_body_id>(world->world.zone(PackId{pack}, index)) : 0;
}

lpk_status lpk_world_spawn(lpk_world* world, lpk_pack_id pack, const char* asset,
                           const lpk_transform* transform, lpk_body_id* body) {
    if (any_is_null(world, asset, transform)) return fail_on_null();
    return guarded([&]() -> lpk_status {
        const auto owner = world->world.pack(PackId{pack});
        if (owner && !owner->find_asset(asset))
            return fail(LPK_ERROR_INVALID, "that pack has no asset '" + std::string(asset) + "'");
        return make_new(world, body, kUnknownOrFlat, [&](World& own) {
            return own.spawn(PackId{pack}, asset, from_c(*transform));
        });
    });
}

lpk_status lpk_world_add_box(lpk_world* world, const lpk_box* box,
                             const lpk_shape_settings* settings, lpk_body_id* body) {
    if (box == nullptr) return fail_on_null();
    return make_new(world, body, "the box is flat or not finite",
                    [&](World& own) { return own.add_box(from_c(*box), settings_from(settings)); });
}

lpk_status lpk_world_add_capsule(lpk_world* world, const lpk_capsule* capsule, lpk_vec3 origin,
                                 const lpk_shape_settings* settings, lpk_body_id* body) {
    if (capsule == nullptr) return fail_on_null();
    return make_new(world, body, "the capsule has no radius, or is not finite", [&](World& own) {
        return own.add_capsule(from_c(*capsule), from_c(origin), settings_from(settings));
    });
}

lpk_status lpk_world_remove_body(lpk_world* world, lpk_body_id body) {
    return make(world, kUnknownId, [&](World& own) { return own.remove(BodyId{body}); });
}

lpk_status lpk_world_set_transform(lpk_world* world, lpk_body_id body,
                                   const lpk_transform* transform) {
    if (transform == nullptr) return fail_on_null();
    return make(world, kUnknownOrFlat,
                [&](World& own) { return own.set_transform(BodyId{body}, from_c(*transform)); });
}

lpk_status lpk_world_set_time(lpk_world* world, lpk_body_id body, double seconds,
                              int32_t playback) {
    static_assert(Playback{LPK_PLAY_LOOP} == Playback::loop &&
                  Playback{LPK_PLAY_THERE_AND_BACK} == Playback::there_and_back);
    if (playback < LPK_PLAY_ONCE || playback > LPK_PLAY_THERE_AND_BACK)
        return fail(LPK_ERROR_INVALID, "the playback is none of the LPK_PLAY_ numbers");
    return make(world, "that id is not of a body that has a track, or the time is not finite",
                [&](World& own) {
                    return own.set_time(BodyId{body}, seconds, static_cast<Playback>(playback));
                });
}

lpk_status lpk_world_reset(lpk_world* world, lpk_body_id body) {
    return make(world, "that id is not of a pack's body",
                [&](World& own) { return own.reset(BodyId{body}); });
}

lpk_status lpk_world_set_enabled(lpk_world* world, lpk_body_id body, bool enabled) {
    return make(world, kUnknownId,
                [&](World& own) { return own.set_enabled(BodyId{body}, enabled); });
}

lpk_status lpk_world_get_state(const lpk_world* world, lpk_body_id body, lpk_body_state* state) {
    if (any_is_null(world, state)) return fail_on_null();
    const BodyId id{body};
    const std::optional<Transform> transform = world->world.transform(id);
    if (!transform) return fail(LPK_ERROR_INVALID, kUnknownId);
    *state = {to_c(world->world.name(id)), to_c(*transform), world->world.is_enabled(id)};
    return LPK_OK;
}

lpk_status lpk_zone_tracker_create(const lpk_player_body* body, lpk_zone_tracker** tracker) {
    if (tracker == nullptr) return fail_on_null();
    return guarded([&] {
        *tracker =
            new lpk_zone_tracker{body != nullptr ? ZoneTracker(from_c(*body)) : ZoneTracker()};
        return LPK_OK;
    });
}

void lpk_zone_tracker_destroy(lpk_zone_tracker* tracker) { delete tracker; }

lpk_status lpk_zone_tracker_move(lpk_zone_tracker* tracker, const lpk_world* world, lpk_vec3 to,
                                 bool is_teleport, const lpk_zone_event** events, size_t* count) {
    if (any_is_null(tracker, world, events, count)) return fail_on_null();
    return guarded([&] {
        ZoneTracker& own = tracker->tracker;
        tracker->events.clear();
        for (const ZoneEvent& event : is_teleport ? own.teleport(world->world, from_c(to))
                                                  : own.move(world->world, from_c(to))) {
            tracker->events.push_back({.zone = to_zone(event.zone),
                                       .pack = static_cast<lpk_pack_id>(event.pack),
                                       .index = event.index,
                                       .share = event.share,
                                       .entered = event.kind == ZoneEvent::Kind::entered});
        }
        *events = tracker->events.data();
        *count = tracker->events.size();
        return LPK_OK;
    });
}
