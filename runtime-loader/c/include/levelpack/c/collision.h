#ifndef LEVELPACK_C_COLLISION_H
#define LEVELPACK_C_COLLISION_H

#include <levelpack/c/pack.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C */

#define LPK_ALL_MASKS 0xFFFFFFFFU

/* What queries are asked of. It is borrowed from a pack, or from a world, whose changes it follows.
 */
typedef struct lpk_collision lpk_collision;

/* In a world. 0 is none, and no id is given out twice. */
typedef uint32_t lpk_pack_id;
typedef uint64_t lpk_body_id;

typedef struct lpk_object {
    int32_t collider;
    int32_t instance;
    lpk_pack_id pack;
    lpk_body_id body;
} lpk_object;

/* The query passes through an object for which `accepts` is false. That must return, and must not
 * change the world. Where a function takes a filter, it takes null too. */
typedef struct lpk_filter {
    bool (*accepts)(const lpk_object* object, void* user);
    void* user;
} lpk_filter;

typedef struct lpk_ray {
    lpk_vec3 origin;
    lpk_vec3 direction;
    float max_distance; /* It may be INFINITY. */
    uint32_t mask;      /* As everywhere, 0 meets nothing. LPK_ALL_MASKS is the usual. */
} lpk_ray;

/* With a equal to b, it is a sphere. */
typedef struct lpk_capsule {
    lpk_vec3 a, b;
    float radius;
} lpk_capsule;

typedef struct lpk_box {
    lpk_vec3 center;
    lpk_vec3 half_extents;
    lpk_quat rotation;
} lpk_box;

typedef struct lpk_motion {
    lpk_vec3 direction;
    float max_distance;
    uint32_t mask;
} lpk_motion;

typedef struct lpk_hit {
    lpk_object object;
    lpk_string name;
    lpk_string surface;
    uint32_t triangle;
    lpk_vec3 point;
    lpk_vec3 normal;
    float distance;      /* For an overlap, its depth. */
    bool is_hit;         /* Where it is false, the rest is all zeros. */
    bool front_face;     /* Of a ray. */
    bool started_inside; /* Of a sweep. */
} lpk_hit;

/* Null for a null pack. */
LPK_API const lpk_collision* lpk_pack_collision(const lpk_pack* pack);
/* For a hit on that pack: the node that it came from, and the collider among its asset's nodes. */
LPK_API int32_t lpk_pack_node_of(const lpk_pack* pack, const lpk_hit* hit);
LPK_API int32_t lpk_pack_asset_node_of(const lpk_pack* pack, const lpk_hit* hit);

LPK_API lpk_status lpk_collision_bounds(const lpk_collision* collision, lpk_bounds* bounds);

/* These give LPK_NOTHING when they find nothing. */
LPK_API lpk_status lpk_cast_ray(const lpk_collision* collision, const lpk_ray* ray,
                                const lpk_filter* filter, lpk_hit* hit);
LPK_API lpk_status lpk_any_hit(const lpk_collision* collision, const lpk_ray* ray,
                               const lpk_filter* filter);
LPK_API lpk_status lpk_sweep_capsule(const lpk_collision* collision, const lpk_capsule* capsule,
                                     const lpk_motion* motion, const lpk_filter* filter,
                                     lpk_hit* hit);
LPK_API lpk_status lpk_closest_point(const lpk_collision* collision, lpk_vec3 point,
                                     float max_distance, uint32_t mask, const lpk_filter* filter,
                                     lpk_hit* hit);

/* It writes one hit for each ray. */
LPK_API lpk_status lpk_cast_rays(const lpk_collision* collision, const lpk_ray* rays, size_t count,
                                 const lpk_filter* filter, lpk_hit* hits);

/* `count` gives the room in `contacts`, and gets how many were written, the deepest first. */
LPK_API lpk_status lpk_overlap_capsule(const lpk_collision* collision, const lpk_capsule* capsule,
                                       uint32_t mask, const lpk_filter* filter, lpk_hit* contacts,
                                       size_t* count);
LPK_API lpk_status lpk_overlap_box(const lpk_collision* collision, const lpk_box* box,
                                   uint32_t mask, const lpk_filter* filter, lpk_hit* contacts,
                                   size_t* count);

/* Three corners for each of an object's triangles. `count` gives the room, in triangles, and gets
 * how many the object has. So with no room and no corners, it asks for that. */
LPK_API lpk_status lpk_copy_triangles(const lpk_collision* collision, const lpk_object* object,
                                      lpk_vec3* corners, size_t* count);

/* ---- The controller */

/* What one move hands to the next. Start with all zeros, and do so again after a teleport. */
typedef struct lpk_footing {
    lpk_pack_id pack;
    lpk_body_id body;
    lpk_transform pose;
    uint64_t revision;
} lpk_footing;

typedef struct lpk_move {
    lpk_vec3 feet;
    lpk_vec3 displacement; /* This frame's, with gravity. */
    lpk_player_body body;  /* Start from the player of lpk_pack_info. */
    lpk_footing footing;
} lpk_move;

typedef struct lpk_move_result {
    lpk_hit ground;
    lpk_hit wall;
    lpk_footing footing;
    lpk_body_id pushed_by;
    lpk_vec3 feet;
    lpk_vec3 carried;
    float turned;
    bool hit_ceiling;
    bool crushed;
} lpk_move_result;

LPK_API lpk_status lpk_move_and_slide(const lpk_collision* collision, const lpk_move* move,
                                      const lpk_filter* filter, lpk_move_result* result);

/* NOLINTEND(modernize-use-using, performance-enum-size) */

#ifdef __cplusplus
}
#endif
#endif
