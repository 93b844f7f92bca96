#ifndef LEVELPACK_C_WORLD_H
#define LEVELPACK_C_WORLD_H

#include <levelpack/c/collision.h>
#include <levelpack/c/contents.h>
#include <levelpack/c/pack.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C */

/* Packs, and the things in them that move. An id that is not in it, or a transform that is not
 * finite or is squashed flat, gives LPK_ERROR_INVALID and changes nothing. */
typedef struct lpk_world lpk_world;

enum { LPK_PLAY_ONCE = 0, LPK_PLAY_LOOP = 1, LPK_PLAY_THERE_AND_BACK = 2 };

LPK_API lpk_status lpk_world_create(lpk_world** world);
/* Null is fine. */
LPK_API void lpk_world_destroy(lpk_world* world);
/* Null for a null world. */
LPK_API const lpk_collision* lpk_world_collision(const lpk_world* world);

/* With a null transform, the pack stands as it was cooked. The world does not need your handle,
 * but keep it if you will ask about the pack's nodes or metadata. */
LPK_API lpk_status lpk_world_add_pack(lpk_world* world, const lpk_pack* pack,
                                      const lpk_transform* transform, lpk_pack_id* id);
LPK_API lpk_status lpk_world_remove_pack(lpk_world* world, lpk_pack_id pack);
LPK_API lpk_status lpk_world_set_pack_transform(lpk_world* world, lpk_pack_id pack,
                                                const lpk_transform* transform);

/* By its name or its metadata's id; in all packs, if `pack` is 0. It may give LPK_NOTHING. */
LPK_API lpk_status lpk_world_find(const lpk_world* world, const char* name, lpk_pack_id pack,
                                  lpk_body_id* body);
/* By an index into the pack's bodies, instances or zones. Each gives 0 when there is none. */
LPK_API lpk_body_id lpk_world_body(const lpk_world* world, lpk_pack_id pack, size_t index);
LPK_API lpk_body_id lpk_world_instance(const lpk_world* world, lpk_pack_id pack, size_t index);
LPK_API lpk_body_id lpk_world_zone(const lpk_world* world, lpk_pack_id pack, size_t index);

/* The world copies the texts. A null one is the usual. */
typedef struct lpk_shape_settings {
    const char* name;
    const char* surface;
    uint32_t mask;
} lpk_shape_settings;

LPK_API lpk_status lpk_world_spawn(lpk_world* world, lpk_pack_id pack, const char* asset,
                                   const lpk_transform* transform, lpk_body_id* body);
/* Null settings are the usual ones. */
LPK_API lpk_status lpk_world_add_box(lpk_world* world, const lpk_box* box,
                                     const lpk_shape_settings* settings, lpk_body_id* body);
LPK_API lpk_status lpk_world_add_capsule(lpk_world* world, const lpk_capsule* capsule,
                                         lpk_vec3 origin, const lpk_shape_settings* settings,
                                         lpk_body_id* body);
LPK_API lpk_status lpk_world_remove_body(lpk_world* world, lpk_body_id body);

LPK_API lpk_status lpk_world_set_transform(lpk_world* world, lpk_body_id body,
                                           const lpk_transform* transform);
LPK_API lpk_status lpk_world_set_time(lpk_world* world, lpk_body_id body, double seconds,
                                      int32_t playback);
LPK_API lpk_status lpk_world_reset(lpk_world* world, lpk_body_id body);
LPK_API lpk_status lpk_world_set_enabled(lpk_world* world, lpk_body_id body, bool enabled);

typedef struct lpk_body_state {
    lpk_string name; /* Valid until the body or its pack is removed. */
    lpk_transform transform;
    bool is_enabled;
} lpk_body_state;

LPK_API lpk_status lpk_world_get_state(const lpk_world* world, lpk_body_id body,
                                       lpk_body_state* state);

/* ---- Zones that something enters and leaves */

typedef struct lpk_zone_tracker lpk_zone_tracker;

typedef struct lpk_zone_event {
    lpk_zone zone;
    lpk_pack_id pack;
    uint32_t index;
    float share;  /* How far along the move it happened, from 0 to 1. */
    bool entered; /* Else it left. */
} lpk_zone_event;

/* It follows a body by its feet; or a point, if that is null. */
LPK_API lpk_status lpk_zone_tracker_create(const lpk_player_body* body, lpk_zone_tracker** tracker);
/* Null is fine. */
LPK_API void lpk_zone_tracker_destroy(lpk_zone_tracker* tracker);
/* The events are the tracker's, and last until its next move. A teleport meets nothing on the way.
 */
LPK_API lpk_status lpk_zone_tracker_move(lpk_zone_tracker* tracker, const lpk_world* world,
                                         lpk_vec3 to, bool is_teleport,
                                         const lpk_zone_event** events, size_t* count);

/* NOLINTEND(modernize-use-using, performance-enum-size) */

#ifdef __cplusplus
}
#endif
#endif
