#pragma once

// The functions of a `Kernels` table. Each kernels_*.cpp includes this folder inside a namespace of
// its own, so these files cannot include outside headers: the .cpp does that, and first defines
//
//   Lanes              Eight floats, with `all`, `load`, `widen` (from 16-bit integers), `store`,
//                      +, -, *, `min` and `max`.
//   at_most(a, b)      A bit for each lane in which a <= b.
//   prefetch(address)  Asks for a cache line. It cannot fault.
//   VertexLanes        One number for each of a leaf's sixteen vertices, made of two `Lanes`.
//                      `pick<Corner>(triangles)` gives those at one corner of eight triangles.
//   store_far_to_near  Writes the distances and references of the children in `hits`, the farthest
//                      first. It may write all eight slots.

#include "runtime-loader/src/collision/kernel/batch.inl"
#include "runtime-loader/src/collision/kernel/beam.inl"
#include "runtime-loader/src/collision/kernel/walk.inl"

std::optional<RayHit> cast_ray(const Scope& scope, const Ray& ray, Filter filter) {
    RaySearch search(scope, ray, filter, RaySearch::Wanted::nearest);
    walk_everything<RayLeaves>(search);
    return search.result();
}

bool any_hit(const Scope& scope, const Ray& ray, Filter filter) {
    RaySearch search(scope, ray, filter, RaySearch::Wanted::any);
    walk_everything<RayLeaves>(search);
    return search.found();
}

void cast_rays(const Scope& scope, std::span<const Ray> rays, Filter filter,
               std::optional<RayHit>* hits) {
    if (scope.home->level_tree) {
        Batch(scope, rays, filter, hits).run();
        return;
    }

    // Only the level's own tree is walked in a batch.
    for (const Ray& ray : rays) {
        *hits = cast_ray(scope, ray, filter);
        ++hits;
    }
}

void search_volume(VolumeSearch& search) { walk_everything<VolumeLeaves>(search); }

constexpr Kernels kernels_named(std::string_view name) {
    return {.name = name,
            .cast_ray = cast_ray,
            .any_hit = any_hit,
            .cast_rays = cast_rays,
            .search_volume = search_volume};
}
