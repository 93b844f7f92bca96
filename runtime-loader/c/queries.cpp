#include "runtime-loader/c/calls.hpp"

#include <levelpack/character.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

using namespace levelpack;
using namespace levelpack::c_api;

namespace {

lpk_object to_object(ObjectId object) {
    return {object.collider, object.instance, static_cast<lpk_pack_id>(object.pack),
            static_cast<lpk_body_id>(object.body)};
}

ObjectId object_from(const lpk_object& object) {
    return {object.collider, object.instance, PackId{object.pack}, BodyId{object.body}};
}

Ray ray_from(const lpk_ray& ray) {
    return {from_c(ray.origin), from_c(ray.direction), ray.max_distance, ray.mask};
}

/// A `Filter` refers to it, so write it in the query's own expression.
struct CallersFilter {
    const lpk_filter* filter;

    bool operator()(ObjectId id) const {
        const lpk_object object = to_object(id);
        return filter == nullptr || filter->accepts == nullptr ||
               filter->accepts(&object, filter->user);
    }
};

lpk_hit hit_from(const Touch& touch, Vec3 normal, float distance) {
    return {.object = to_object(touch),
            .name = to_c(touch.object),
            .surface = to_c(touch.surface),
            .triangle = touch.triangle,
            .point = to_c(touch.point),
            .normal = to_c(normal),
            .distance = distance,
            .is_hit = true};
}

lpk_hit hit_of_ray(const RayHit& found) {
    lpk_hit hit = hit_from(found, found.normal, found.distance);
    hit.front_face = found.front_face;
    return hit;
}

lpk_hit hit_of_sweep(const SweepHit& found) {
    lpk_hit hit = hit_from(found, found.normal, found.distance);
    hit.started_inside = found.started_inside;
    return hit;
}

/// `overlap` fills a span of contacts, and says with how many.
template <class Overlap>
lpk_status give_contacts(lpk_hit* contacts, size_t& count, Overlap overlap) {
    return guarded([&] {
        std::vector<Contact> found(count);
        count = overlap(std::span(found));
        for (size_t i = 0; i < count; ++i)
            contacts[i] = hit_from(found[i], found[i].normal, found[i].depth);
        return LPK_OK;
    });
}

} // namespace

const lpk_collision* lpk_pack_collision(const lpk_pack* pack) {
    return pack != nullptr ? &pack->collision : nullptr;
}

int32_t lpk_pack_node_of(const lpk_pack* pack, const lpk_hit* hit) {
    if (any_is_null(pack, hit) || !hit->is_hit) return -1;
    return pack->pack->node_of(object_from(hit->object), hit->triangle);
}

int32_t lpk_pack_asset_node_of(const lpk_pack* pack, const lpk_hit* hit) {
    if (any_is_null(pack, hit) || !hit->is_hit) return -1;
    return pack->pack->asset_node_of(object_from(hit->object), hit->triangle);
}

lpk_status lpk_collision_bounds(const lpk_collision* collision, lpk_bounds* bounds) {
    if (any_is_null(collision, bounds)) return fail_on_null();
    *bounds = to_c(collision->queries.bounds());
    return LPK_OK;
}

lpk_status lpk_cast_ray(const lpk_collision* collision, const lpk_ray* ray,
                        const lpk_filter* filter, lpk_hit* hit) {
    if (any_is_null(collision, ray, hit)) return fail_on_null();
    return give_if_any(collision->queries.cast_ray(ray_from(*ray), CallersFilter{filter}), *hit,
                       hit_of_ray);
}

lpk_status lpk_any_hit(const lpk_collision* collision, const lpk_ray* ray,
                       const lpk_filter* filter) {
    if (any_is_null(collision, ray)) return fail_on_null();
    return collision->queries.any_hit(ray_from(*ray), CallersFilter{filter}) ? LPK_OK : LPK_NOTHING;
}

lpk_status lpk_sweep_capsule(const lpk_collision* collision, const lpk_capsule* capsule,
                             const lpk_motion* motion, const lpk_filter* filter, lpk_hit* hit) {
    if (any_is_null(collision, capsule, motion, hit)) return fail_on_null();
    const Motion way{from_c(motion->direction), motion->max_distance, motion->mask};
    return give_if_any(
        collision->queries.sweep_capsule(from_c(*capsule), way, CallersFilter{filter}), *hit,
        hit_of_sweep);
}

lpk_status lpk_closest_point(const lpk_collision* collision, lpk_vec3 point, float max_distance,
                             uint32_t mask, const lpk_filter* filter, lpk_hit* hit) {
    if (any_is_null(collision, hit)) return fail_on_null();
    return give_if_any(
        collision->queries.closest_point(from_c(point), max_distance, mask, CallersFilter{filter}),
        *hit,
        [](const ClosestPoint& found) { return hit_from(found, found.normal, found.distance); });
}

lpk_status lpk_cast_rays(const lpk_collision* collision, const lpk_ray* rays, size_t count,
                         const lpk_filter* filter, lpk_hit* hits) {
    if (collision == nullptr || (count > 0 && any_is_null(rays, hits))) return fail_on_null();

    constexpr size_t kRaysAtOnce = 128; // on the stack
    std::array<Ray, kRaysAtOnce> batch;
    std::array<std::optional<RayHit>, kRaysAtOnce> found;
    for (size_t first = 0; first < count; first += kRaysAtOnce) {
        const size_t size = std::min(kRaysAtOnce, count - first);
        std::transform(rays + first, rays + first + size, batch.begin(), ray_from);
        collision->queries.cast_rays(std::span(batch).first(size), found, CallersFilter{filter});
        for (size_t i = 0; i < size; ++i)
            hits[first + i] = found[i] ? hit_of_ray(*found[i]) : lpk_hit{};
    }
    return LPK_OK;
}

lpk_status lpk_overlap_capsule(const lpk_collision* collision, const lpk_capsule* capsule,
                               uint32_t mask, const lpk_filter* filter, lpk_hit* contacts,
                               size_t* count) {
    if (any_is_null(collision, capsule, contacts, count)) return fail_on_null();
    return give_contacts(contacts, *count, [&](std::span<Contact> room) {
        return collision->queries.overlap_capsule(from_c(*capsule), room, mask,
                                                  CallersFilter{filter});
    });
}

lpk_status lpk_overlap_box(const lpk_collision* collision, const lpk_box* box, uint32_t mask,
                           const lpk_filter* filter, lpk_hit* contacts, size_t* count) {
    if (any_is_null(collision, box, contacts, count)) return fail_on_null();
    return give_contacts(contacts, *count, [&](std::span<Contact> room) {
        return collision->queries.overlap_box(from_c(*box), room, mask, CallersFilter{filter});
    });
}

lpk_status lpk_copy_triangles(const lpk_collision* collision, const lpk_object* object,
                              lpk_vec3* corners, size_t* count) {
    if (any_is_null(collision, object, count) || (*count > 0 && corners == nullptr))
        return fail_on_null();
    return guarded([&] {
        const std::vector<Triangle> triangles = collision->queries.triangles(object_from(*object));
        for (const Triangle& triangle :
             std::span(triangles).first(std::min(*count, triangles.size()))) {
            for (const Vec3 corner : triangle)
                *corners++ = to_c(corner);
        }
        *count = triangles.size();
        return LPK_OK;
    });
}

lpk_status lpk_move_and_slide(const lpk_collision* collision, const lpk_move* move,
                              const lpk_filter* filter, lpk_move_result* result) {
    if (any_is_null(collision, move, result)) return fail_on_null();
    const bool has_a_body = move->body.radius > 0 && move->body.mask != 0;
    if (!has_a_body) {
        return fail(LPK_ERROR_INVALID, "the body's radius or mask is 0, so nothing would hold it; "
                                       "start from the player of lpk_pack_info");
    }

    const lpk_footing& before = move->footing;
    const Move wanted{.feet = from_c(move->feet),
                      .displacement = from_c(move->displacement),
                      .body = from_c(move->body),
                      .footing = {PackId{before.pack}, BodyId{before.body}, from_c(before.pose),
                                  before.revision}};

    const MoveResult moved = move_and_slide(collision->queries, wanted, CallersFilter{filter});
    const Footing& after = moved.footing;
    *result = {.ground = moved.ground ? hit_of_sweep(*moved.ground) : lpk_hit{},
               .wall = moved.wall ? hit_of_sweep(*moved.wall) : lpk_hit{},
               .footing = {static_cast<lpk_pack_id>(after.pack),
                           static_cast<lpk_body_id>(after.body), to_c(after.pose), after.revision},
               .pushed_by = static_cast<lpk_body_id>(moved.pushed_by),
               .feet = to_c(moved.feet),
               .carried = to_c(moved.carried),
               .turned = moved.turned,
               .hit_ceiling = moved.hit_ceiling,
               .crushed = moved.crushed};
    return LPK_OK;
}
