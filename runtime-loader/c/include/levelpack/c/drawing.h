#ifndef LEVELPACK_C_DRAWING_H
#define LEVELPACK_C_DRAWING_H

#include <levelpack/c/pack.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C */

typedef struct lpk_draw {
    uint32_t mesh;
    int32_t material;
    int32_t node;
    int32_t asset_node;
    lpk_transform transform;
} lpk_draw;

/* Byte offsets within a vertex, or -1. */
typedef struct lpk_vertex_layout {
    int32_t stride;
    int32_t position; /* 3 floats. */
    int32_t normal;   /* 3 floats. */
    int32_t uv0;      /* 2 floats, from the image's top left. */
    int32_t uv1;
    int32_t color;   /* 4 unsigned 16-bit values: linear RGBA. */
    int32_t tangent; /* 4 floats, as in glTF. */
} lpk_vertex_layout;

typedef struct lpk_lod {
    uint32_t first_index;
    uint32_t index_count;
    float error;
} lpk_lod;

/* Its buffers lie in the pack, and can go to a GPU as they are. */
typedef struct lpk_mesh {
    uint8_t id[16];
    const void* vertices;
    size_t vertex_bytes;
    const void* indices;
    size_t index_bytes;
    size_t lod_count; /* For lpk_pack_get_lod. */
    lpk_lod full;     /* The first of those. */
    lpk_vertex_layout layout;
    uint32_t vertex_count;
    uint32_t index_size; /* 2 or 4 bytes. */
    lpk_bounds bounds;
} lpk_mesh;

enum { LPK_WRAP_REPEAT = 0, LPK_WRAP_CLAMP = 1, LPK_WRAP_MIRROR = 2 };
enum { LPK_ALPHA_OPAQUE = 0, LPK_ALPHA_MASK = 1, LPK_ALPHA_BLEND = 2 };

typedef struct lpk_texture_slot {
    int32_t texture;
    int32_t uv_set;
    int32_t wrap_u, wrap_v;
    float uv_transform[6]; /* u' = m[0] u + m[1] v + m[2], and v' = m[3] u + m[4] v + m[5]. */
    bool nearest;
} lpk_texture_slot;

/* glTF's metallic-roughness model. Colours are linear. */
typedef struct lpk_material {
    lpk_string name;
    float base_color[4];
    lpk_vec3 emissive; /* With emissive_strength applied. */
    float metallic, roughness, alpha_cutoff;
    float normal_scale, occlusion_strength, emissive_strength;
    int32_t alpha_mode;
    lpk_texture_slot base_color_texture;
    lpk_texture_slot normal_texture;
    lpk_texture_slot metallic_roughness_texture;
    lpk_texture_slot occlusion_texture;
    lpk_texture_slot emissive_texture;
    bool double_sided;
    bool unlit;
} lpk_material;

typedef struct lpk_texture {
    uint8_t id[16];
    lpk_string name;
    lpk_string media_type;
    const void* bytes; /* The image file, unchanged. */
    size_t size;
} lpk_texture;

/* These draws are the level's own. A prop's are its asset's. */
LPK_API size_t lpk_pack_draw_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_draw(const lpk_pack* pack, size_t index, lpk_draw* draw);
LPK_API size_t lpk_pack_mesh_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_mesh(const lpk_pack* pack, size_t index, lpk_mesh* mesh);
LPK_API size_t lpk_pack_material_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_material(const lpk_pack* pack, size_t index,
                                         lpk_material* material);
LPK_API size_t lpk_pack_texture_count(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_texture(const lpk_pack* pack, size_t index, lpk_texture* texture);

LPK_API lpk_status lpk_pack_get_asset_draw(const lpk_pack* pack, size_t asset, size_t index,
                                           lpk_draw* draw);
LPK_API lpk_status lpk_pack_get_lod(const lpk_pack* pack, size_t mesh, size_t index, lpk_lod* lod);

/* NOLINTEND(modernize-use-using, performance-enum-size) */

#ifdef __cplusplus
}
#endif
#endif
