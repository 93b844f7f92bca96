#include "renderer.h"

#include <epoxy/gl.h>
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
#include <stdlib.h>

/* The shader's locations. An instance's matrix takes four. */
enum { POSITION, NORMAL, UV, COLOR, INSTANCE };

static const char* const vertex_shader =
    "#version 330\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 uv;\n"
    "layout(location = 3) in vec4 color;\n"
    "layout(location = 4) in mat4x3 instance;\n"
    "uniform mat4x3 placement;\n"
    "uniform mat2x3 uv_transform;\n"
    "uniform vec3 eye;\n"
    "uniform float heading, pitch, aspect;\n"
    "out vec3 world_normal; out vec2 image_uv; out vec4 tint;\n"
    "const float NEAREST = 0.1; // metres\n"
    "vec2 turned(vec2 v, float by) { return mat2(cos(by), sin(by), -sin(by), cos(by)) * v; }\n"
    "void main() {\n"
    "    mat4 to_world = mat4(instance) * mat4(placement);\n"
    "    world_normal = transpose(inverse(mat3(to_world))) * normal;\n"
    "    image_uv = vec3(uv, 1) * uv_transform;\n"
    "    tint = color;\n"
    "    vec3 seen = (to_world * vec4(position, 1)).xyz - eye;\n"
    "    seen.xz = turned(seen.xz, heading);\n"
    "    seen.yz = turned(seen.yz, -pitch);\n"
    "    // A quarter turn from the top of the view to its bottom, and no far plane.\n"
    "    gl_Position = vec4(seen.x / aspect, seen.y, -seen.z - 2 * NEAREST, -seen.z);\n"
    "}\n";

static const char* const fragment_shader =
    "#version 330\n"
    "uniform sampler2D image;\n"
    "uniform vec4 base_color;\n"
    "uniform vec3 emissive;\n"
    "uniform float alpha_cutoff;\n"
    "in vec3 world_normal; in vec2 image_uv; in vec4 tint;\n"
    "out vec4 shown;\n"
    "const vec3 TO_SUN = vec3(0.48, 0.8, 0.36);\n"
    "void main() {\n"
    "    vec4 color = base_color * tint * texture(image, image_uv);\n"
    "    if (color.a < alpha_cutoff) discard;\n"
    "    float light = 0.6 + 0.4 * dot(normalize(world_normal), TO_SUN);\n"
    "    shown = vec4(pow(color.rgb * light + emissive, vec3(1 / 2.2)), 1);\n"
    "}\n";

struct Renderer {
    const lpk_pack* pack;
    GLuint program;
    GLuint* meshes;    /* A vertex array for each. */
    GLuint* images;    /* A white one, and then the pack's. */
    GLuint* instances; /* One that stands still, and then a buffer for each asset. */
};

static GLuint make_program(void) {
    const GLuint program = glCreateProgram();
    const GLenum kinds[] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
    const char* const sources[] = {vertex_shader, fragment_shader};
    for (int i = 0; i < 2; ++i) {
        const GLuint shader = glCreateShader(kinds[i]);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

static GLuint upload(GLenum target, const void* bytes, size_t size) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}

/* OpenGL takes an offset into a buffer as a pointer. */
static const void* at_offset(size_t bytes) {
    return (const void*)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

static void point_at(GLuint location, GLint parts, GLenum type, GLsizei stride, int32_t offset) {
    if (offset < 0) return;
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, parts, type, type != GL_FLOAT, stride,
                          at_offset((size_t)offset));
}

static GLuint upload_mesh(const lpk_mesh* mesh) {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, mesh->index_bytes);
    upload(GL_ARRAY_BUFFER, mesh->vertices, mesh->vertex_bytes);

    const lpk_vertex_layout* layout = &mesh->layout;
    point_at(POSITION, 3, GL_FLOAT, layout->stride, layout->position);
    point_at(NORMAL, 3, GL_FLOAT, layout->stride, layout->normal);
    point_at(UV, 2, GL_FLOAT, layout->stride, layout->uv0);
    point_at(COLOR, 4, GL_UNSIGNED_SHORT, layout->stride, layout->color);
    return array;
}

/* White, for null and for an image that stb cannot read. */
static GLuint upload_image(const lpk_texture* texture) {
    static const unsigned char white[] = {255, 255, 255, 255};
    int width = 1;
    int height = 1;
    unsigned char* pixels = texture ? stbi_load_from_memory(texture->bytes, (int)texture->size,
                                                            &width, &height, NULL, 4)
                                    : NULL;

    GLuint image = 0;
    glGenTextures(1, &image);
    glBindTexture(GL_TEXTURE_2D, image);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, pixels ? width : 1, pixels ? height : 1, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, pixels ? pixels : white);
    glGenerateMipmap(GL_TEXTURE_2D);
    stbi_image_free(pixels);
    return image;
}

Renderer* renderer_create(const lpk_pack* pack) {
    Renderer* renderer = calloc(1, sizeof *renderer);
    if (!renderer) return NULL;
    renderer->pack = pack;
    renderer->meshes = calloc(lpk_pack_mesh_count(pack) + 1, sizeof(GLuint));
    renderer->images = calloc(lpk_pack_texture_count(pack) + 1, sizeof(GLuint));
    renderer->instances = calloc(lpk_pack_asset_count(pack) + 1, sizeof(GLuint));
    if (!renderer->meshes || !renderer->images || !renderer->instances) {
        renderer_destroy(renderer);
        return NULL;
    }
    renderer->program = make_program();

    lpk_mesh mesh;
    for (size_t i = 0; lpk_pack_get_mesh(pack, i, &mesh) == LPK_OK; ++i)
        renderer->meshes[i] = upload_mesh(&mesh);

    lpk_texture texture;
    renderer->images[0] = upload_image(NULL);
    for (size_t i = 0; lpk_pack_get_texture(pack, i, &texture) == LPK_OK; ++i)
        renderer->images[i + 1] = upload_image(&texture);

    static const lpk_transform unmoved = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    lpk_asset asset;
    renderer->instances[0] = upload(GL_ARRAY_BUFFER, &unmoved, sizeof unmoved);
    for (size_t i = 0; lpk_pack_get_asset(pack, i, &asset) == LPK_OK; ++i)
        renderer->instances[i + 1] = upload(GL_ARRAY_BUFFER, asset.transforms,
                                            asset.transform_count * sizeof(lpk_transform));
    return renderer;
}

static GLint uniform(const Renderer* renderer, const char* name) {
    return glGetUniformLocation(renderer->program, name);
}

static void use_material(const Renderer* renderer, int32_t index) {
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    lpk_material material = {.base_color = {1, 1, 1, 1},
                             .base_color_texture = {.texture = -1},
                             .emissive_texture = {.texture = -1}};
    if (index >= 0) lpk_pack_get_material(renderer->pack, (size_t)index, &material);

    /* The image of what glows is not drawn, and its colour alone would make it all glow. */
    const lpk_vec3 glow =
        material.emissive_texture.texture < 0 ? material.emissive : (lpk_vec3){0, 0, 0};
    glUniform3f(uniform(renderer, "emissive"), glow.x, glow.y, glow.z);
    glUniform4fv(uniform(renderer, "base_color"), 1, material.base_color);
    glUniform1f(uniform(renderer, "alpha_cutoff"),
                material.alpha_mode == LPK_ALPHA_MASK ? material.alpha_cutoff : 0);

    const lpk_texture_slot* slot = &material.base_color_texture;
    glUniformMatrix2x3fv(uniform(renderer, "uv_transform"), 1, GL_FALSE, slot->uv_transform);
    glBindTexture(GL_TEXTURE_2D, renderer->images[slot->texture + 1]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[slot->wrap_u]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[slot->wrap_v]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, slot->nearest ? GL_NEAREST : GL_LINEAR);
}

static void draw_copies(const Renderer* renderer, const lpk_draw* draw, GLuint instances,
                        size_t count) {
    lpk_mesh mesh;
    if (lpk_pack_get_mesh(renderer->pack, draw->mesh, &mesh) != LPK_OK) return;
    use_material(renderer, draw->material);
    glUniformMatrix4x3fv(uniform(renderer, "placement"), 1, GL_FALSE, &draw->transform.x.x);

    glBindVertexArray(renderer->meshes[draw->mesh]);
    glVertexAttrib4f(COLOR, 1, 1, 1, 1); /* for a mesh that has none */
    glBindBuffer(GL_ARRAY_BUFFER, instances);
    for (GLuint column = 0; column < 4; ++column) {
        point_at(INSTANCE + column, 3, GL_FLOAT, sizeof(lpk_transform),
                 (int32_t)(column * sizeof(lpk_vec3)));
        glVertexAttribDivisor(INSTANCE + column, 1);
    }
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)mesh.full.index_count,
                            mesh.index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                            at_offset((size_t)mesh.full.first_index * mesh.index_size),
                            (GLsizei)count);
}

void renderer_draw(const Renderer* renderer, const View* view) {
    glClearColor(0.6F, 0.8F, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(renderer->program);
    glUniform3f(uniform(renderer, "eye"), view->eye.x, view->eye.y, view->eye.z);
    glUniform1f(uniform(renderer, "heading"), view->heading);
    glUniform1f(uniform(renderer, "pitch"), view->pitch);
    glUniform1f(uniform(renderer, "aspect"), view->aspect);

    const lpk_pack* pack = renderer->pack;
    lpk_draw draw;
    for (size_t i = 0; i < lpk_pack_draw_count(pack); ++i) {
        lpk_pack_get_draw(pack, i, &draw);
        draw_copies(renderer, &draw, renderer->instances[0], 1);
    }
    for (size_t i = 0; i < lpk_pack_asset_count(pack); ++i) {
        lpk_asset asset;
        lpk_pack_get_asset(pack, i, &asset);
        for (size_t part = 0; part < asset.draw_count; ++part) {
            lpk_pack_get_asset_draw(pack, i, part, &draw);
            draw_copies(renderer, &draw, renderer->instances[i + 1], asset.transform_count);
        }
    }
}

void renderer_destroy(Renderer* renderer) {
    free(renderer->meshes);
    free(renderer->images);
    free(renderer->instances);
    free(renderer);
}
