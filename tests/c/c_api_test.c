/* Uses the C API from C99, on the fort's gatehouse. What it expects is what
 * fixtures/fort/make_fort.py builds, or is worked out here by brute force. */
#include <levelpack/levelpack.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures = 0;

static void check(bool holds, const char* what, int line) {
    if (holds) return;
    printf("line %d: %s (%s)\n", line, what, lpk_last_error());
    ++failures;
}
#define CHECK(condition) check(condition, #condition, __LINE__)
#define CHECK_OK(call) CHECK((call) == LPK_OK)

static const lpk_vec3 down = {0, 0, -1};
static const lpk_transform unmoved = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

static bool says(lpk_string text, const char* expected) {
    return text.size == strlen(expected) && memcmp(text.data, expected, text.size) == 0;
}

static bool is_near(float a, float b) { return fabsf(a - b) < 0.02F; }

static void test_errors(const char* path) {
    lpk_pack* pack = NULL;
    CHECK(lpk_pack_open("absent.lpak", LPK_OPEN_MAP, &pack) == LPK_ERROR_NOT_FOUND && !pack);
    CHECK(strstr(lpk_last_error(), "absent.lpak") != NULL);
    CHECK(lpk_pack_open(__FILE__, 7, &pack) == LPK_ERROR_INVALID);
    CHECK(lpk_pack_open(path, LPK_OPEN_MAP, NULL) == LPK_ERROR_INVALID);

    static const long double aligned_zeros[16] = {0};
    CHECK(lpk_pack_open_memory(aligned_zeros, sizeof aligned_zeros, &pack) < 0 && !pack);

    lpk_node node;
    lpk_hit hit;
    CHECK(lpk_pack_node_count(NULL) == 0 && lpk_pack_get_node(NULL, 0, &node) == LPK_ERROR_INVALID);
    CHECK(lpk_cast_ray(lpk_pack_collision(NULL), NULL, NULL, &hit) == LPK_ERROR_INVALID);
    CHECK(lpk_value_kind(lpk_value_find(lpk_pack_metadata(NULL), NULL)) == LPK_VALUE_ABSENT);
    lpk_pack_close(NULL);
    lpk_world_destroy(NULL);
    lpk_zone_tracker_destroy(NULL);
}

static void test_contents(const lpk_pack* pack) {
    lpk_pack_info info;
    CHECK_OK(lpk_pack_verify(pack));
    CHECK_OK(lpk_pack_get_info(pack, &info));
    lpk_node beyond;
    CHECK(lpk_pack_get_node(pack, 99999, &beyond) < 0 && strstr(lpk_last_error(), "99999"));
    CHECK(info.kind == LPK_KIND_LEVEL && info.up_axis == LPK_UP_Z && !info.damage_seen);

    const lpk_value level = lpk_value_find(lpk_pack_metadata(pack), "level");
    CHECK(says(lpk_value_as_string(lpk_value_find(level, "name")), "The Gatehouse"));
    CHECK(lpk_value_count(level) > 0 && says(lpk_value_key_at(level, 0), "name"));
    CHECK(lpk_value_kind(lpk_value_at(level, 0)) == LPK_VALUE_STRING);
    CHECK(lpk_value_as_number(lpk_value_at(level, 99), 7) == 7);

    lpk_node gate;
    lpk_node key;
    lpk_mark mark;
    CHECK_OK(lpk_pack_find_node(pack, "Gate", &gate));
    CHECK_OK(lpk_pack_find_node(pack, "Key", &key));
    CHECK_OK(lpk_pack_find_mark(pack, gate.index, &mark));
    CHECK(mark.door && mark.needs.count == 1 && mark.needs.data[0] == (uint32_t)key.index);
    CHECK(lpk_pack_find_node(pack, "Dragon", &key) == LPK_NOTHING);
    CHECK(lpk_pack_get_node(pack, lpk_pack_node_count(pack), &key) == LPK_ERROR_INVALID);

    lpk_body body;
    CHECK_OK(lpk_pack_get_body(pack, (size_t)mark.body, &body));
    CHECK(says(body.name, "Gate") && body.duration > 0 && body.draws.count > 0);
}

/* Each mesh's buffers, read through its layout, must fill its bounds. */
static void test_meshes(const lpk_pack* pack) {
    CHECK(lpk_pack_mesh_count(pack) > 0);
    for (size_t index = 0; index < lpk_pack_mesh_count(pack); ++index) {
        lpk_mesh mesh;
        CHECK_OK(lpk_pack_get_mesh(pack, index, &mesh));
        CHECK(mesh.index_size == 2 &&
              mesh.vertex_bytes == (size_t)mesh.vertex_count * (size_t)mesh.layout.stride);

        float highest = -INFINITY;
        for (uint32_t corner = 0; corner < mesh.full.index_count; ++corner) {
            const size_t vertex = ((const uint16_t*)mesh.indices)[mesh.full.first_index + corner];
            lpk_vec3 position;
            memcpy(&position,
                   (const char*)mesh.vertices + vertex * (size_t)mesh.layout.stride +
                       mesh.layout.position,
                   sizeof position);
            highest = fmaxf(highest, position.z);
        }
        CHECK(highest == mesh.bounds.max.z);
    }
}

static float area_from_above(lpk_vec3 a, lpk_vec3 b, lpk_vec3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Of the colliders over or under a point, from all their triangles. */
static float highest_top(const lpk_pack* pack, lpk_vec3 point) {
    float top = -INFINITY;
    for (size_t index = 0; index < lpk_pack_collider_count(pack); ++index) {
        const lpk_object object = {.collider = (int32_t)index, .instance = -1};
        size_t count = 0;
        CHECK_OK(lpk_copy_triangles(lpk_pack_collision(pack), &object, NULL, &count));
        lpk_vec3* corners = calloc(3 * count, sizeof *corners);
        CHECK_OK(lpk_copy_triangles(lpk_pack_collision(pack), &object, corners, &count));

        for (const lpk_vec3* face = corners; face < corners + 3 * count; face += 3) {
            const float whole = area_from_above(face[0], face[1], face[2]);
            const float a = area_from_above(point, face[1], face[2]) / whole;
            const float b = area_from_above(face[0], point, face[2]) / whole;
            if (a >= 0 && b >= 0 && a + b <= 1)
                top = fmaxf(top, a * face[0].z + b * face[1].z + (1 - a - b) * face[2].z);
        }
        free(corners);
    }
    return top;
}

static bool is_a_collider(const lpk_object* object, void* calls) {
    ++*(int*)calls;
    return object->collider >= 0;
}

static void test_queries(const lpk_pack* pack) {
    enum { SIDE = 17, COUNT = SIDE * SIDE };
    static lpk_ray rays[COUNT];
    static lpk_hit hits[COUNT];
    for (int row = 0; row < SIDE; ++row) {
        for (int column = 0; column < SIDE; ++column) {
            const lpk_vec3 origin = {-13.037F + 1.61F * (float)column,
                                     -12.011F + 2.87F * (float)row, 50};
            rays[row * SIDE + column] = (lpk_ray){origin, down, INFINITY, LPK_ALL_MASKS};
        }
    }

    int calls = 0;
    int misses = 0;
    const lpk_filter filter = {is_a_collider, &calls};
    const lpk_collision* collision = lpk_pack_collision(pack);
    CHECK_OK(lpk_cast_rays(collision, rays, COUNT, &filter, hits));
    for (int i = 0; i < COUNT; ++i) {
        const float top = highest_top(pack, rays[i].origin);
        lpk_hit alone;
        CHECK(hits[i].is_hit ? is_near(hits[i].point.z, top) : top == -INFINITY);
        CHECK(lpk_cast_ray(collision, &rays[i], &filter, &alone) ==
              (hits[i].is_hit ? LPK_OK : LPK_NOTHING));
        CHECK(lpk_any_hit(collision, &rays[i], &filter) == (hits[i].is_hit ? LPK_OK : LPK_NOTHING));
        misses += !hits[i].is_hit;
    }
    CHECK(calls > 0 && misses > 0 && misses < COUNT - SIDE);

    /* The lawn's top is at 0. */
    lpk_hit hit;
    const lpk_capsule ball = {{0, 0, 1}, {0, 0, 1}, 0.25F};
    const lpk_motion fall = {down, 5, LPK_ALL_MASKS};
    CHECK_OK(lpk_sweep_capsule(collision, &ball, &fall, NULL, &hit));
    CHECK(is_near(hit.distance, 0.75F) && says(hit.surface, "grass"));
    CHECK_OK(lpk_closest_point(collision, ball.a, 5, LPK_ALL_MASKS, NULL, &hit));
    CHECK(is_near(hit.distance, 1) && lpk_pack_node_of(pack, &hit) >= 0);

    size_t count = 4;
    const lpk_box sunk = {{0, 0, 0.4F}, {0.5F, 0.5F, 0.5F}, {0, 0, 0, 1}};
    CHECK_OK(lpk_overlap_box(collision, &sunk, LPK_ALL_MASKS, NULL, hits, &count));
    CHECK(count == 1 && is_near(hits[0].distance, 0.1F));
    CHECK_OK(lpk_overlap_capsule(collision, &ball, LPK_ALL_MASKS, NULL, hits, &count));
    CHECK(count == 0);
}

/* North from the middle of the lawn, for two seconds. */
static float walk_north(const lpk_world* world, lpk_player_body body) {
    lpk_move move = {.displacement = {0, 0.08F, -0.05F}, .body = body};
    lpk_move_result moved;
    for (int frame = 0; frame < 120; ++frame) {
        CHECK_OK(lpk_move_and_slide(lpk_world_collision(world), &move, NULL, &moved));
        move.feet = moved.feet;
        move.footing = moved.footing;
    }
    return moved.feet.y;
}

/* It closes the pack. */
static void test_world(lpk_pack* pack) {
    lpk_pack_info info;
    lpk_world* world = NULL;
    lpk_pack_id level = 0;
    CHECK_OK(lpk_pack_get_info(pack, &info));
    CHECK_OK(lpk_world_create(&world));
    CHECK_OK(lpk_world_add_pack(world, pack, NULL, &level));
    lpk_pack_close(pack);

    lpk_body_id gate = 0;
    CHECK_OK(lpk_world_find(world, "Gate", 0, &gate));
    CHECK(is_near(walk_north(world, info.player), 4.42F));
    CHECK_OK(lpk_world_set_time(world, gate, 99, LPK_PLAY_ONCE));
    CHECK(walk_north(world, info.player) > 6);

    lpk_body_id crate = 0;
    lpk_body_state state;
    const lpk_box box = {{0, 3, 1}, {2, 0.5F, 1}, {0, 0, 0, 1}};
    const lpk_shape_settings settings = {"Crate", NULL, LPK_ALL_MASKS};
    CHECK_OK(lpk_world_add_box(world, &box, &settings, &crate));
    CHECK(is_near(walk_north(world, info.player), 2.5F - info.player.radius));
    CHECK_OK(lpk_world_set_enabled(world, crate, false));
    CHECK_OK(lpk_world_get_state(world, crate, &state));
    CHECK(says(state.name, "Crate") && !state.is_enabled && state.transform.origin.y == 3);
    CHECK_OK(lpk_world_remove_body(world, crate));
    CHECK(lpk_world_set_transform(world, crate, &unmoved) == LPK_ERROR_INVALID);
    CHECK_OK(lpk_world_spawn(world, level, "chest", &unmoved, &crate));
    CHECK(lpk_world_spawn(world, level, "dragon", &unmoved, &crate) == LPK_ERROR_INVALID);
    CHECK(strstr(lpk_last_error(), "'dragon'") != NULL);

    const lpk_move bodiless = {.displacement = {0, 0, -1}};
    lpk_move_result moved;
    CHECK(lpk_move_and_slide(lpk_world_collision(world), &bodiless, NULL, &moved) ==
          LPK_ERROR_INVALID);

    lpk_zone_tracker* tracker = NULL;
    const lpk_zone_event* events = NULL;
    size_t count = 0;
    CHECK_OK(lpk_zone_tracker_create(&info.player, &tracker));
    CHECK_OK(lpk_zone_tracker_move(tracker, world, (lpk_vec3){5, 11, 9}, true, &events, &count));
    CHECK_OK(lpk_zone_tracker_move(tracker, world, (lpk_vec3){5, 11, -50}, false, &events, &count));
    CHECK(count == 2 && says(events[0].zone.name, "moat") && events[0].entered &&
          !events[1].entered);
    lpk_zone_tracker_destroy(tracker);
    lpk_world_destroy(world);
}

int main(int count, char** words) {
    lpk_pack* pack = NULL;
    if (count != 2 || lpk_pack_open(words[1], LPK_OPEN_MAP, &pack) != LPK_OK) return EXIT_FAILURE;
    test_errors(words[1]);
    test_contents(pack);
    test_meshes(pack);
    test_queries(pack);
    test_world(pack);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
