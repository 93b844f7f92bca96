/* Draws a pack with OpenGL 3.3. Its vertices, indices and instances go to the GPU as they are. */
#ifndef RENDERER_H
#define RENDERER_H

#include <levelpack/levelpack.h>

typedef struct Renderer Renderer;

/* Y is up. With both angles at 0 it looks along -Z. They are in radians, to the left and upward. */
typedef struct View {
    lpk_vec3 eye;
    float heading;
    float pitch;
    float aspect;
} View;

/* Null when there is no memory. */
Renderer* renderer_create(const lpk_pack* pack);
void renderer_draw(const Renderer* renderer, const View* view);
/* What it has on the GPU goes with the window. */
void renderer_destroy(Renderer* renderer);

#endif
