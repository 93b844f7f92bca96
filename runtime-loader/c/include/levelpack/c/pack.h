#ifndef LEVELPACK_C_PACK_H
#define LEVELPACK_C_PACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define LPK_API __attribute__((visibility("default")))
#elif defined(LPK_BUILDING)
#define LPK_API __declspec(dllexport)
#else
#define LPK_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C */

/* ---- Errors. Those below 0 set lpk_last_error. */

typedef int32_t lpk_status;
enum {
    LPK_OK = 0,
    LPK_NOTHING = 1, /* No hit, or nothing of that name. It is no error, and writes no result. */
    LPK_ERROR_NOT_FOUND = -1,
    LPK_ERROR_IO = -2,
    LPK_ERROR_NOT_A_PACK = -3,
    LPK_ERROR_TOO_NEW = -4,
    LPK_ERROR_DAMAGED = -5,
    LPK_ERROR_INVALID = -6, /* A null pointer, an index past the end, an id that is unknown. */
    LPK_ERROR_NO_MEMORY = -7
};

/* Of this thread's last call that failed. It ends with a zero, and lasts until the next one does.
 */
LPK_API const char* lpk_last_error(void);
LPK_API const char* lpk_version(void);

/* ---- Shapes */

/* It does not end with a zero. Print it with "%.*s". */
typedef struct lpk_string {
    const char* data;
    size_t size;
} lpk_string;

typedef struct lpk_vec3 {
    float x, y, z;
} lpk_vec3;

typedef struct lpk_quat {
    float x, y, z, w;
} lpk_quat;

/* Where the three axes and the origin end up, like GLSL's mat4x3. */
typedef struct lpk_transform {
    lpk_vec3 x, y, z, origin;
} lpk_transform;

/* Empty when min.x > max.x. */
typedef struct lpk_bounds {
    lpk_vec3 min, max;
} lpk_bounds;

typedef struct lpk_player_body {
    float radius, height, step, slope, jump, gravity, crouch;
    uint32_t mask;
} lpk_player_body;

/* ---- Packs */

typedef struct lpk_pack lpk_pack;

enum { LPK_OPEN_MAP = 0, LPK_OPEN_COPY = 1 };
enum { LPK_KIND_LEVEL = 1, LPK_KIND_SCENE = 2, LPK_KIND_SHARED = 3 };
enum { LPK_UP_Y = 1, LPK_UP_Z = 2 };
enum { LPK_RIGHT_HANDED = 1, LPK_LEFT_HANDED = 2 };

typedef struct lpk_pack_info {
    uint32_t format_version;
    int32_t kind;
    int32_t up_axis;
    int32_t handedness;
    lpk_transform from_source;
    lpk_player_body player;
    bool is_placeholder;
    bool damage_seen;
} lpk_pack_info;

/* It finds the pack's shared packs by itself. */
LPK_API lpk_status lpk_pack_open(const char* path, int32_t mode, lpk_pack** pack);
/* The bytes are used in place. They must be aligned to 16, and outlive the pack, its worlds and the
 * zone trackers that have moved in those. */
LPK_API lpk_status lpk_pack_open_memory(const void* bytes, size_t size, lpk_pack** pack);
/* Gives the shared pack of a name such as "shared/HASH.lpak", or null. The handle stays yours: you
 * may close it once the pack that needs it is open. */
typedef const lpk_pack* (*lpk_shared_opener)(const char* file, void* user);
/* The same, for a pack that was cooked with --shared-assets. */
LPK_API lpk_status lpk_pack_open_memory_with(const void* bytes, size_t size,
                                             lpk_shared_opener open_shared, void* user,
                                             lpk_pack** pack);
/* Null is fine. */
LPK_API void lpk_pack_close(lpk_pack* pack);
LPK_API lpk_status lpk_pack_verify(const lpk_pack* pack);
LPK_API lpk_status lpk_pack_get_info(const lpk_pack* pack, lpk_pack_info* info);

/* ---- Metadata and custom properties. What is not there is an absent value, so look-ups chain. */

/* A view of one JSON value. Copy it freely. All zeros is an absent one. */
typedef struct lpk_value {
    uint64_t opaque[3];
} lpk_value;

enum {
    LPK_VALUE_ABSENT = 0,
    LPK_VALUE_NULL = 1,
    LPK_VALUE_BOOLEAN = 2,
    LPK_VALUE_INTEGER = 3,
    LPK_VALUE_BIG_UNSIGNED = 4,
    LPK_VALUE_REAL = 5,
    LPK_VALUE_STRING = 6,
    LPK_VALUE_ARRAY = 7,
    LPK_VALUE_OBJECT = 8
};

LPK_API lpk_value lpk_pack_metadata(const lpk_pack* pack);
LPK_API int32_t lpk_value_kind(lpk_value value);
/* Each gives the fallback, or an empty string, for a value of another kind. */
LPK_API bool lpk_value_as_bool(lpk_value value, bool fallback);
LPK_API int64_t lpk_value_as_integer(lpk_value value, int64_t fallback);
LPK_API uint64_t lpk_value_as_unsigned(lpk_value value, uint64_t fallback);
LPK_API double lpk_value_as_number(lpk_value value, double fallback);
LPK_API lpk_string lpk_value_as_string(lpk_value value);
/* Of an array's items, or an object's members. Those are sorted by their keys. */
LPK_API size_t lpk_value_count(lpk_value value);
LPK_API lpk_value lpk_value_at(lpk_value value, size_t index);
LPK_API lpk_string lpk_value_key_at(lpk_value value, size_t index);
LPK_API lpk_value lpk_value_find(lpk_value value, const char* key);
/* The same, for a name that a pack gave, such as a hit's surface. */
LPK_API lpk_value lpk_value_find_string(lpk_value value, lpk_string key);

/* NOLINTEND(modernize-use-using, performance-enum-size) */

#ifdef __cplusplus
}
#endif
#endif
