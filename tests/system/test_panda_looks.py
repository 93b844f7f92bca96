"""Pictures that Panda3D draws from packs, against those from the source and against glTF's rules."""

from pathlib import Path

import numpy as np
import pytest

from blenders import virtual_screen
from conftest import PANDA_PYTHON, PROGRAM, close, run
from models import Gltf, write_level, y_up
from pictures import png
from test_panda import ENVIRONMENT

pytestmark = pytest.mark.integration
SCRIPT = Path(__file__).with_name("panda_pictures.py")
METADATA = {"collision": {"player_physics": False}, "spawn": {"position": [0, 0, 0]}}
ROAD = (104, 104, 108)


def picture_of(project, source, pipeline):
    command = [PANDA_PYTHON, SCRIPT, "draw", source, pipeline, "picture.ppm"]
    with virtual_screen(project.root) as screen:
        run(*command, cwd=project.root, env=ENVIRONMENT | {"DISPLAY": screen.display})
    pixels = (project.root / "picture.ppm").read_bytes()[-64 * 64 * 3 :]
    return np.frombuffer(pixels, np.uint8).reshape(64, 64, 3).astype(int)


def linear(shown):
    """IEC 61966-2-1, for a value above its toe."""
    return ((np.asarray(shown) / 255 + 0.055) / 1.055) ** 2.4


def shown(value):
    return (1.055 * np.asarray(value) ** (1 / 2.4) - 0.055) * 255


@pytest.mark.parametrize("pipeline", ["plain", "pbr"])
def test_a_bam_looks_the_same_from_its_pack_as_from_pandas_own_loader(project, pipeline):
    random = np.random.default_rng(1)
    for name in ("colors", "metal", "glow", "normals"):
        pixels = random.integers(60, 200, (4, 4, 3)).repeat(16, axis=0).repeat(16, axis=1)
        if name == "normals":
            pixels[..., 2] = 240
        project.write(f"levels/a/{name}.png", png(pixels.tolist()))
    write_level(project.level, None, METADATA)
    run(PANDA_PYTHON, SCRIPT, "write_bam", project.level, pipeline, env=ENVIRONMENT)
    assert project("cook", env=ENVIRONMENT).status == 0

    wanted = picture_of(project, "levels/a/level_model.bam", pipeline)
    assert wanted.std() > 20
    difference = np.abs(picture_of(project, "levels/a", pipeline) - wanted)
    quarters = difference.reshape(2, 32, 2, 32, 3).mean(axis=(1, 3, 4))
    assert quarters.max() <= 3


def test_a_bams_glow_map_and_a_map_with_a_tiling_of_its_own_are_reported(project):
    for name in ("colors", "glow", "normals"):
        project.write(f"levels/a/{name}.png", png([[(128, 128, 255)]]))
    write_level(project.level, None, METADATA)
    run(PANDA_PYTHON, SCRIPT, "write_bam", project.level, "odd", env=ENVIRONMENT)

    said = run(PROGRAM, "cook", "-v", cwd=project.root, env=ENVIRONMENT).stdout
    assert "glow, gloss and height maps" in said
    assert "texture stages after the first" in said


def add_square(model, x, y, material, **attributes):
    """4 m wide, with north up its image."""
    corners = [(x, y, 0), (x + 4, y, 0), (x + 4, y + 4, 0), (x, y + 4, 0)]
    attributes["NORMAL"] = y_up([(0, 0, 1)] * 4)
    attributes.setdefault("TEXCOORD_0", [(0, 1), (1, 1), (1, 0), (0, 0)])
    arrays = {name: np.array(values, np.float32) for name, values in attributes.items()}
    material["pbrMetallicRoughness"] = {"metallicFactor": 0} | material.get(
        "pbrMetallicRoughness", {}
    )
    mesh = model.mesh(
        corners, [(0, 1, 2), (0, 2, 3)], arrays, material=model.add("materials", **material)
    )
    model.node(f"Square {x} {y}", mesh=mesh)


def add_texture(model, color):
    image = model.add("images", bufferView=model.view(png([[color]])), mimeType="image/png")
    return model.add("textures", source=image)


def colors_of_squares(project, model, pipeline):
    """North-west, north-east, south-west and south-east."""
    write_level(project.level, model, METADATA)
    assert project("cook").status == 0
    return picture_of(project, "levels/a", pipeline)[16::32, 16::32].reshape(4, 3).tolist()


@pytest.mark.parametrize("pipeline", ["plain", "srgb", "pbr", "pbr afterwards"])
def test_a_colour_shows_as_it_was_picked_however_it_is_given(project, pipeline):
    model = Gltf()
    factor = {"pbrMetallicRoughness": {"baseColorFactor": [*linear(ROAD), 1]}}
    image = {"pbrMetallicRoughness": {"baseColorTexture": {"index": add_texture(model, ROAD)}}}
    add_square(model, -4, 0, dict(factor))
    add_square(model, 0, 0, image)
    add_square(model, -4, -4, {}, COLOR_0=[linear(ROAD)] * 4)
    add_square(model, 0, -4, factor | {"extensions": {"KHR_materials_unlit": {}}})

    colors = colors_of_squares(project, model, pipeline)
    # An unlit face leaves the shader, and a real pipeline encodes it with the whole frame.
    unlit = linear(ROAD) * 255 if "pbr" in pipeline else ROAD
    assert colors == [close(ROAD, 1.5)] * 3 + [close(list(unlit), 1.5)]


def test_a_normal_map_leans_the_way_that_gltf_says(project):
    model = Gltf()
    texel = (190, 160, 230)
    bumps = add_texture(model, texel)

    def material(scale):
        grey = {"baseColorFactor": [0.4, 0.4, 0.4, 1]}
        return {"normalTexture": {"index": bumps, "scale": scale}, "pbrMetallicRoughness": grey}

    add_square(model, -4, 0, material(1))
    add_square(model, 0, 0, material(1), TEXCOORD_0=[(1, 1), (0, 1), (0, 0), (1, 0)])
    add_square(model, -4, -4, material(0.5), TANGENT=[(0, 0, -1, -1)] * 4)
    add_square(model, 0, -4, material(3))

    x, y, z = np.array(texel) / 255 * 2 - 1
    normals = [(x, y, z), (-x, y, z), (y / 2, x / 2, z), (3 * x, 3 * y, z)]
    light = [np.dot(each, (0.8, 0.4, 1)) / np.linalg.norm(each) for each in normals]
    expected = [close([shown(0.4 * each)] * 3, 1.5) for each in light]
    assert colors_of_squares(project, model, "pbr") == expected
