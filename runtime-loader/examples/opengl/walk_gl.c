/* Walks a level that was cooked with --up y, through the C API.
 *
 *   walk_gl PACK                           W and S walk, and the arrow keys turn and look
 *   walk_gl PACK PICTURE.ppm [X Z]...      walks to each point, saves what it sees there, and ends
 */
#include "renderer.h"

#include <levelpack/levelpack.h>

#include <epoxy/gl.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 800, HEIGHT = 600, LONGEST_WALK = 3600 /* frames */ };
static const float FRAME = 1.0F / 60;    /* seconds */
static const float LONGEST_FRAME = 0.1F; /* seconds */
static const float WALKING_SPEED = 5;    /* metres a second */
static const float TURNING_SPEED = 2;    /* radians a second */
static const float STEEPEST_LOOK = 1.5F; /* radians */
static const float EYE_HEIGHT = 0.9F;    /* of the body's */
static const float CLOSE_ENOUGH = 0.01F; /* metres */

typedef struct Player {
    const lpk_collision* collision;
    lpk_player_body body;
    lpk_move_result last;
    float falling_speed;
    float heading;
    float pitch;
} Player;

static void step(Player* player, float metres, float seconds) {
    player->falling_speed += player->body.gravity * seconds;
    const lpk_move move = {.feet = player->last.feet,
                           .displacement = {-sinf(player->heading) * metres,
                                            -player->falling_speed * seconds,
                                            -cosf(player->heading) * metres},
                           .body = player->body,
                           .footing = player->last.footing};
    lpk_move_and_slide(player->collision, &move, NULL, &player->last);
    if (player->last.ground.is_hit) player->falling_speed = 0;
}

static void show(GLFWwindow* window, const Renderer* renderer, const Player* player) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);

    View view = {player->last.feet, player->heading, player->pitch, (float)width / (float)height};
    view.eye.y += EYE_HEIGHT * player->body.height;
    renderer_draw(renderer, &view);
}

static float axis_of_keys(GLFWwindow* window, int more, int less) {
    return (float)(glfwGetKey(window, more) - glfwGetKey(window, less));
}

static void play(GLFWwindow* window, const Renderer* renderer, Player* player) {
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        const float seconds = fminf((float)glfwGetTime(), LONGEST_FRAME);
        glfwSetTime(0);
        player->heading +=
            axis_of_keys(window, GLFW_KEY_LEFT, GLFW_KEY_RIGHT) * TURNING_SPEED * seconds;
        player->pitch += axis_of_keys(window, GLFW_KEY_UP, GLFW_KEY_DOWN) * TURNING_SPEED * seconds;
        player->pitch = fmaxf(-STEEPEST_LOOK, fminf(player->pitch, STEEPEST_LOOK));
        step(player, axis_of_keys(window, GLFW_KEY_W, GLFW_KEY_S) * WALKING_SPEED * seconds,
             seconds);

        show(window, renderer, player);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

/* As far as it gets. */
static void walk_to(Player* player, float x, float z) {
    for (int frame = 0; frame < LONGEST_WALK; ++frame) {
        const lpk_vec3 feet = player->last.feet;
        const float metres_left = hypotf(x - feet.x, z - feet.z);
        if (metres_left < CLOSE_ENOUGH && player->last.ground.is_hit) break;
        if (metres_left >= CLOSE_ENOUGH) player->heading = atan2f(feet.x - x, feet.z - z);
        step(player, fminf(metres_left, WALKING_SPEED * FRAME), FRAME);
    }

    const lpk_vec3 feet = player->last.feet;
    const lpk_string surface =
        player->last.ground.is_hit ? player->last.ground.surface : (lpk_string){"air", 3};
    printf("at %.2f %.2f %.2f on %.*s\n", feet.x, feet.y, feet.z, (int)surface.size, surface.data);
}

static bool save_picture(const char* path) {
    FILE* file = fopen(path, "wb");
    if (!file) return false;
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int row = HEIGHT - 1; row >= 0; --row) {
        unsigned char pixels[WIDTH * 3];
        glReadPixels(0, row, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE, pixels);
        fwrite(pixels, 1, sizeof pixels, file);
    }
    return fclose(file) == 0;
}

static GLFWwindow* open_window(void) {
    if (!glfwInit()) return NULL;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(WIDTH, HEIGHT, "walk_gl", NULL, NULL);
    if (window) glfwMakeContextCurrent(window);
    return window;
}

/* Gives what went wrong, or null. */
static const char* run(const lpk_pack* pack, int word_count, char** words) {
    lpk_pack_info info;
    lpk_spawn spawn;
    if (lpk_pack_verify(pack) != LPK_OK || lpk_pack_get_info(pack, &info) != LPK_OK)
        return lpk_last_error();
    if (info.up_axis != LPK_UP_Y || info.handedness != LPK_RIGHT_HANDED)
        return "cook the level with --up y --handedness right";
    if (lpk_pack_find_spawn(pack, &spawn) != LPK_OK) return "the level has no spawn";

    GLFWwindow* window = open_window();
    if (!window) return "there is no window with OpenGL 3.3";
    Renderer* renderer = renderer_create(pack);
    if (!renderer) return "there is not enough memory";

    Player player = {.collision = lpk_pack_collision(pack),
                     .body = info.player,
                     .last = {.feet = spawn.position_with_offset},
                     .heading = atan2f(-spawn.facing.x, -spawn.facing.z)};
    const char* fault = NULL;
    if (word_count == 0) {
        play(window, renderer, &player);
    } else {
        for (int i = 1; i + 1 < word_count; i += 2)
            walk_to(&player, strtof(words[i], NULL), strtof(words[i + 1], NULL));
        show(window, renderer, &player);
        if (!save_picture(words[0])) fault = "the picture cannot be written";
    }
    renderer_destroy(renderer);
    return fault;
}

int main(int count, char** words) {
    lpk_pack* pack = NULL;
    const char* fault = "usage: walk_gl PACK [PICTURE.ppm [X Z]...]";
    if (count >= 2) {
        const bool is_open = lpk_pack_open(words[1], LPK_OPEN_MAP, &pack) == LPK_OK;
        fault = is_open ? run(pack, count - 2, words + 2) : lpk_last_error();
    }
    if (fault) fprintf(stderr, "%s\n", fault);

    glfwTerminate();
    lpk_pack_close(pack);
    return fault ? EXIT_FAILURE : EXIT_SUCCESS;
}
