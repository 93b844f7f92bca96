"""Runs under the Python that has Panda3D, on a display. test_panda_looks.py judges its pictures."""

import os
import sys

from direct.showbase.ShowBase import ShowBase
from panda3d import core

from levelpack.panda import LevelManager

SETTINGS = """load-display pandagl
win-size 64 64
audio-library-name null
model-cache-dir
"""
METRES_IN_VIEW = 8
VERTEX_SHADER = """#version 130
uniform mat4 p3d_ModelViewProjectionMatrix, p3d_TextureMatrix;
in vec4 p3d_Vertex, p3d_Color, p3d_Tangent;
in vec3 p3d_Normal;
in vec2 p3d_MultiTexCoord0;
out vec4 color;
out vec2 uv;
out mat3 frame;
void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    color = p3d_Color;
    uv = (p3d_TextureMatrix * vec4(p3d_MultiTexCoord0, 0, 1)).xy;
    frame = mat3(p3d_Tangent.xyz, cross(p3d_Normal, p3d_Tangent.xyz) * p3d_Tangent.w, p3d_Normal);
}"""
# It reads what a PBR shader does. A level face is lit to just its base colour, and a face that
# leans east or north gets more.
FRAGMENT_SHADER = """#version 130
uniform struct { vec4 baseColor; vec4 emission; float roughness; float metallic; } p3d_Material;
uniform sampler2D p3d_TextureModulate, p3d_TextureSelector, p3d_TextureNormal, p3d_TextureEmission;
uniform vec4 p3d_ColorScale;
in vec4 color;
in vec2 uv;
in mat3 frame;
void main() {
    vec3 normal = normalize(frame * (2 * texture(p3d_TextureNormal, uv).rgb - 1));
    float metal = p3d_Material.metallic * texture(p3d_TextureSelector, uv).b;
    vec3 lit = (p3d_Material.baseColor * color * p3d_ColorScale * texture(p3d_TextureModulate, uv)).rgb;
    lit *= dot(normal, vec3(0.8, 0.4, 1)) * (1 - metal / 2);
    lit += p3d_Material.emission.rgb * texture(p3d_TextureEmission, uv).rgb;
    vec3 shown = mix(12.92 * lit, 1.055 * pow(lit, vec3(1 / 2.4)) - 0.055, step(0.0031308, lit));
    gl_FragColor = vec4(shown, 1);
}"""


def open_window(pipeline):
    core.load_prc_file_data("", SETTINGS + f"framebuffer-srgb {int(pipeline == 'srgb')}")
    base = ShowBase()
    base.disable_mouse()
    lens = core.OrthographicLens()
    lens.film_size = METRES_IN_VIEW
    base.cam.node().set_lens(lens)
    base.camera.set_pos_hpr(0, 0, 20, 0, -90, 0)
    return base


def start_shader(base):
    base.render.set_shader(core.Shader.make(core.Shader.SL_GLSL, VERTEX_SHADER, FRAGMENT_SHADER))


def draw(source, pipeline, picture):
    """From above. The source is a .bam for Panda3D's own loader, or else a level's name."""
    base = open_window(pipeline)
    if pipeline == "pbr":
        start_shader(base)
    if source.endswith(".bam"):
        base.loader.load_model(core.Filename.from_os_specific(os.path.abspath(source))).reparent_to(
            base.render
        )
    else:
        assert LevelManager(base).load_level(source)
    if pipeline == "pbr afterwards":
        start_shader(base)

    for _ in range(2):
        base.taskMgr.step()
    image = core.PNMImage()
    assert base.win.get_screenshot(image)
    image.remove_alpha()
    image.write(picture)


def square(parent, x, y, corner_colors=((1, 1, 1, 1),) * 4):
    """4 m wide, with its south-west corner there."""
    columns = core.GeomVertexArrayFormat(core.GeomVertexFormat.get_v3n3c4t2().arrays[0])
    columns.add_column("tangent", 4, core.Geom.NT_float32, core.Geom.C_other)
    data = core.GeomVertexData(
        "", core.GeomVertexFormat.register_format(columns), core.Geom.UH_static
    )
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    for column, values in {
        "vertex": [(x + 4 * u, y + 4 * v, 0, 1) for u, v in corners],
        "normal": [(0, 0, 1, 0)] * 4,
        "color": corner_colors,
        "texcoord": [(u, v, 0, 1) for u, v in corners],
        "tangent": [(1, 0, 0, 1)] * 4,
    }.items():
        writer = core.GeomVertexWriter(data, column)
        for value in values:
            writer.add_data4(*value)

    faces = core.GeomTriangles(core.Geom.UH_static)
    faces.add_vertices(0, 1, 2)
    faces.add_vertices(0, 2, 3)
    geom = core.Geom(data)
    geom.add_primitive(faces)
    path = parent.attach_new_node(core.GeomNode("Square"))
    path.node().add_geom(geom)
    path.set_attrib(core.ColorAttrib.make_vertex())
    return path


def texture(file, is_srgb=False):
    loaded = core.TexturePool.load_texture(file)
    loaded.minfilter = core.SamplerState.FT_linear_mipmap_linear
    if is_srgb:
        loaded.format = core.Texture.F_srgb
    return loaded


def paint_plainly(squares, folder):
    squares[0].set_color(0.4, 0.4, 0.42, 1)
    squares[1].set_color_scale(0.9, 0.5, 0.2, 1)
    squares[1].set_texture(texture(f"{folder}/colors.png"))
    squares[2].set_texture(texture(f"{folder}/colors.png"))
    squares[2].set_tex_scale(core.TextureStage.get_default(), 2, -1)


def paint_for_pbr(squares, folder):
    modes = core.TextureStage
    maps = [
        [],
        [(modes.M_modulate, "colors", True), (modes.M_selector, "metal", False)],
        [(modes.M_normal, "normals", False), (modes.M_emission, "glow", True)],
        [],
    ]
    for path, own in zip(squares, maps, strict=True):
        material = core.Material()
        material.base_color = (0.3, 0.2, 0.6, 1)
        material.metallic = 0.8
        material.emission = (0.2, 0.1, 0, 0)
        path.set_material(material)
        for mode, name, is_srgb in own:
            stage = core.TextureStage(name)
            stage.mode = mode
            path.set_texture(stage, texture(f"{folder}/{name}.png", is_srgb))


def paint_with_what_is_not_carried(squares, folder):
    for name, mode, path in [
        ("glow", core.TextureStage.M_glow, squares[0]),
        ("colors", core.TextureStage.M_modulate, squares[1]),
        ("normals", core.TextureStage.M_normal, squares[1]),
    ]:
        stage = core.TextureStage(name)
        stage.mode = mode
        path.set_texture(stage, texture(f"{folder}/{name}.png"))
        if name == "colors":
            path.set_tex_scale(stage, 4)


def write_bam(folder, pipeline):
    core.load_prc_file_data("", "model-cache-dir")
    root = core.NodePath("Root")
    squares = [square(root, x, y) for x, y in [(-4, -4), (0, -4), (-4, 0)]]
    squares.append(square(root, 0, 0, [(0.5, 0.3, 0.1, 1), (0.2, 0.3, 0.6, 1)] * 2))
    painters = {"plain": paint_plainly, "pbr": paint_for_pbr, "odd": paint_with_what_is_not_carried}
    painters[pipeline](squares, folder)
    assert root.write_bam_file(f"{folder}/level_model.bam")


globals()[sys.argv[1]](*sys.argv[2:])
