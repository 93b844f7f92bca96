#ifndef LEVELPACK_C_CONTENTS_H
#define LEVELPACK_C_CONTENTS_H

#include <levelpack/c/pack.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C */

typedef struct lpk_indices {
    const uint32_t* data;
    size_t count;
} lpk_indices;

typedef struct lpk_node {
    int32_t index;
    int32_t parent;
    lpk_string name;
    lpk_string type;
    lpk_transform transform;
    lpk_quat rotation;
    lpk_vec3 euler;
    lpk_vec3 scale;
    lpk_value properties;
    lpk_string model_path;
    lpk_string material_path;
} lpk_node;

typedef struct lpk_collider {
    lpk_string name;
    lpk_string surface;
    uint32_t mask;
    uint32_t triangle_count;
    lpk_bounds bounds;
} lpk_collider;

typedef struct lpk_asset {
    lpk_string name;
    size_t draw_count;               /* For lpk_pack_get_asset_draw. */
    size_t node_count;               /* For lpk_pack_get_asset_node. */
    const lpk_transform* transforms; /* Of its drawn instances, ready for a GPU. */
    size_t transform_count;
    uint32_t first_instance;
    uint32_t instance_count;
    uint32_t collision_triangles;
    lpk_bounds bounds;
    lpk_vec3 scale;
    bool placeholder;
} lpk_asset;

typedef struct lpk_instance {
    lpk_string name;
    lpk_string surface;
    uint32_t asset;
    int32_t node;
    uint32_t mask;
    lpk_transform transform;
    lpk_quat rotation;
    lpk_vec3 scale;
    bool drawn;
    bool collides;
} lpk_instance;

typedef struct lpk_spawn {
    lpk_string name;
    lpk_string tag;
    int32_t node;
    int32_t priority;
    lpk_vec3 position;
    lpk_quat rotation;
    lpk_vec3 facing;
    lpk_vec3 position_with_offset;
    bool enabled;
} lpk_spawn;

enum { LPK_ZONE_BOX = 0, LPK_ZONE_SPHERE = 1 };

typedef struct lpk_zone {
    lpk_string name;
    int32_t node;
    int32_t shape;
    lpk_transform transform;
    lpk_value data;
} lpk_zone;

typedef struct lpk_camera {
    lpk_string name;
    int32_t node;
    int32_t instance;
    lpk_vec3 position;
    lpk_quat rotation;
    lpk_vec3 direction;
    float fov, near_plane, far_plane, view_height;
    bool is_main;
} lpk_camera;

enum { LPK_LIGHT_DIRECTIONAL = 0, LPK_LIGHT_POINT = 1, LPK_LIGHT_SPOT = 2 };

typedef struct lpk_light {
    lpk_string name;
    int32_t node;
    int32_t instance;
    lpk_vec3 position;
    lpk_quat rotation;
    lpk_vec3 direction;
    int32_t kind;
    lpk_vec3 color;
    float intensity, range, spot_angle, inner_spot_angle;
} lpk_light;

typedef struct lpk_body {
    lpk_string name;
    int32_t node;
    int32_t parent;
    lpk_transform rest;
    lpk_bounds bounds;
    lpk_indices colliders, instances, zones, draws;
    float duration; /* Seconds of its track. It is 0 without one. */
} lpk_body;

typedef struct lpk_mark {
    lpk_string name;
    int32_t node;
    int32_t body;
    lpk_bounds bounds;
    lpk_indices needs;
    lpk_string exit;
    lpk_string arrive;
    int32_t teleport;
    bool door, ladder, kill, swim, goal, passable, needed;
} lpk_mark;

typedef struct lpk_path {
    lpk_string name;
    const lpk_vec3* points;
    size_t point_count;
    int32_t node;
    bool closed;
} lpk_path;

/* The count of a null pack is 0. */
LPK_API size_t lpk_pack_node_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_node(const lpk_pack* pack, size_t index, lpk_node* node);
LPK_API size_t lpk_pack_collider_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_collider(const lpk_pack* pack, size_t index,
                                         lpk_collider* collider);
LPK_API size_t lpk_pack_asset_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_asset(const lpk_pack* pack, size_t index, lpk_asset* asset);
LPK_API size_t lpk_pack_instance_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_instance(const lpk_pack* pack, size_t index,
                                         lpk_instance* instance);
LPK_API size_t lpk_pack_spawn_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_spawn(const lpk_pack* pack, size_t index, lpk_spawn* spawn);
LPK_API size_t lpk_pack_zone_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_zone(const lpk_pack* pack, size_t index, lpk_zone* zone);
LPK_API size_t lpk_pack_camera_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_camera(const lpk_pack* pack, size_t index, lpk_camera* camera);
LPK_API size_t lpk_pack_light_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_light(const lpk_pack* pack, size_t index, lpk_light* light);
LPK_API size_t lpk_pack_body_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_body(const lpk_pack* pack, size_t index, lpk_body* body);
LPK_API size_t lpk_pack_mark_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_mark(const lpk_pack* pack, size_t index, lpk_mark* mark);
LPK_API size_t lpk_pack_path_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_path(const lpk_pack* pack, size_t index, lpk_path* path);

LPK_API lpk_status lpk_pack_get_asset_node(const lpk_pack* pack, size_t asset, size_t index,
                                           lpk_node* node);
/* Each gives LPK_NOTHING when there is none. The first is where the player starts. */
LPK_API lpk_status lpk_pack_find_spawn(const lpk_pack* pack, lpk_spawn* spawn);
LPK_API lpk_status lpk_pack_find_node(const lpk_pack* pack, const char* name, lpk_node* node);
LPK_API lpk_status lpk_pack_find_mark(const lpk_pack* pack, int32_t node, lpk_mark* mark);

/* NOLINTEND(modernize-use-using, performance-enum-size) */

#ifdef __cplusplus
}
#endif
#endif
