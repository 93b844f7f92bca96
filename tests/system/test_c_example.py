"""The C example, built against an installation and run on a virtual screen."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from blenders import virtual_screen
from conftest import BUILD, ROOT, close, run
from models import Gltf, box, write_level, y_up, yard
from pictures import png

pytestmark = pytest.mark.integration
WIDTH, HEIGHT = 800, 600
EYE = 0.9 * 2  # metres above the feet
SKY = (153, 204, 255)
KEEP = Path(os.environ.get("LEVELCOOK_KEEP", "absent"), "samples/keep")


@pytest.fixture(scope="module")
def walk_gl(tmp_path_factory):
    folder = tmp_path_factory.mktemp("walk_gl")
    run("cmake", "--install", BUILD, "--prefix", folder / "prefix")
    options = [
        f"-DCMAKE_PREFIX_PATH={folder}/prefix",
        "-DCMAKE_C_FLAGS=-Wall -Wextra -Wpedantic -Werror",
    ]
    run(
        "cmake",
        "-G",
        "Ninja",
        "-S",
        ROOT / "runtime-loader/examples/opengl",
        "-B",
        folder,
        *options,
    )
    run("cmake", "--build", folder)
    return folder / "walk_gl"


def walked(walk_gl, project, level, *points):
    """What it says at each point, and its picture at the last. The points are Blender's x and y."""
    assert project("cook", "--up", "y", "--shared-assets").status == 0
    words = [number for x, y in points for number in (x, -y)]
    with virtual_screen(project.root) as screen:
        said = run(
            walk_gl,
            f"cooked/{level}.lpak",
            "picture.ppm",
            *words,
            cwd=project.root,
            env=os.environ | {"DISPLAY": screen.display},
        )
    pixels = (project.root / "picture.ppm").read_bytes()[-WIDTH * HEIGHT * 3 :]
    return said.stdout.splitlines(), np.frombuffer(pixels, np.uint8).reshape(
        HEIGHT, WIDTH, 3
    ).astype(int)


def hue_of(pixel):
    """Which of red, green and blue are strong."""
    return tuple(int(part > max(pixel) / 2) for part in pixel)


def test_it_draws_each_thing_where_it_stands(walk_gl, project):
    red, green, blue, yellow, cyan, pink = (
        (1, 0, 0),
        (0, 1, 0),
        (0, 0, 1),
        (1, 1, 0),
        (0, 1, 1),
        (1, 0, 1),
    )
    post = Gltf()
    paint = post.add("materials", pbrMetallicRoughness={"baseColorFactor": [*cyan, 1]})
    post.node("Post", mesh=post.mesh(*box((-0.5, 0, 0), (0.5, 1, 1)), material=paint), at=(0, 0, 1))
    post.write(project.root / "assets/post.glb")

    model = yard(size=20, spawn=(0, -6, 0))
    image = png((255 * np.array([[red, green], [blue, yellow]])).tolist())
    model.add(
        "textures",
        source=model.add("images", bufferView=model.view(image)),
        sampler=model.add("samplers", magFilter=9728),
    )
    picture = model.add("materials", pbrMetallicRoughness={"baseColorTexture": {"index": 0}})
    corners = [(-2, 8, 4), (-2, 8, 0), (2, 8, 0), (2, 8, 4)]
    uvs = {
        "TEXCOORD_0": np.array([(0, 0), (0, 1), (1, 1), (1, 0)], np.float32),
        "NORMAL": y_up([(0, -1, 0)] * 4),
    }
    model.node("Banner", mesh=model.mesh(corners, [(0, 1, 2), (0, 2, 3)], uvs, material=picture))
    model.node(
        "Kite",
        mesh=model.mesh(*box((3, 8, 5), (5, 9, 7)), {"COLOR_0": np.array([pink] * 8, np.float32)}),
    )
    for x in (-5, 5):
        model.node("INST_post", at=(x, 8, 0))
    write_level(project.level, model, {"assets": {"post": {"path": "assets/post.glb"}}})

    said, seen = walked(walk_gl, project, "levels/a", (0, 0))
    assert [float(word) for word in said[0].split()[1:4]] == close([0, 0, 0], 0.02)

    def pixel_at(x, z):
        """On the plane 8 m ahead. The view is a quarter turn high."""
        scale = HEIGHT / 2 / 8
        return seen[round(HEIGHT / 2 - (z - EYE) * scale), round(WIDTH / 2 + x * scale)]

    expected = {
        (-1, 3): red,
        (1, 3): green,
        (-1, 1): blue,
        (1, 1): yellow,
        (4, 6): pink,
        (-5, 1.5): cyan,
        (5, 1.5): cyan,
    }
    assert {place: hue_of(pixel_at(*place)) for place in expected} == expected
    assert [tuple(pixel_at(*place)) for place in [(-4, 6), (0, 4.1), (5, 2.1)]] == [SKY] * 3


@pytest.mark.skipif(not KEEP.is_dir(), reason="the keep is not part of this repository")
def test_it_walks_the_keep_up_to_its_door(walk_gl, project):
    shutil.copytree(KEEP, project.root, dirs_exist_ok=True)
    said, seen = walked(walk_gl, project, "levels/keep", (0, -10), (0, 4))
    assert [line.split()[-1] for line in said] == ["grass", "grass"]
    assert [float(word) for word in said[-1].split()[1:4]] == close([0, 0, -4], 0.02)

    def strongest_at(share_across, share_down):
        pixel = seen[int(share_down * HEIGHT), int(share_across * WIDTH)]
        return "grey" if np.ptp(pixel) < 30 else "RGB"[pixel.argmax()]

    door, wall, lawn = (0.5, 0.5), (0.2, 0.2), (0.5, 0.95)
    assert [strongest_at(*each) for each in (door, wall, lawn)] == ["R", "grey", "G"]


def test_it_says_how_to_cook_a_pack_that_has_z_up(walk_gl, project):
    write_level(project.level, yard())
    project("cook")
    done = run(walk_gl, project.root / "cooked/levels/a.lpak", check=False)
    assert (done.returncode, "--up y" in done.stderr) == (1, True)
