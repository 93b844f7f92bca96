"""Windows and Linux make the same packs, findings and pictures from the same sources."""

import json
import math
import os
import random
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from conftest import FIXTURES, PROGRAM, contents, run
from models import Gltf, write_level, yard
from packaged import unzip_for_windows
from pictures import RED_DOT

pytestmark = pytest.mark.packages

# LEVELCOOK_MORE_SOURCES lists further folders of levels and scenes, as PATH does.
MORE = [Path(each) for each in os.environ.get("LEVELCOOK_MORE_SOURCES", "").split(":") if each]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    exe = unzip_for_windows(tmp_path_factory.mktemp("zip")) / "levelcook.exe"
    return {"linux": [PROGRAM], "windows": ["wine", exe]}


def same_on_both(programs, folder, *commands):
    """Each command writes into `.made`. Gives what they wrote."""
    said, made = {}, {}
    for system, program in programs.items():
        done = [
            run(*program, *words, "--format=json", cwd=folder, check=False) for words in commands
        ]
        said[system] = [(each.returncode, json.loads(each.stdout)) for each in done]
        made[system] = contents(folder / ".made")
        shutil.rmtree(folder / ".made", ignore_errors=True)

    assert said["windows"] == said["linux"]
    assert made["windows"].keys() == made["linux"].keys()
    assert [name for name, data in made["linux"].items() if made["windows"][name] != data] == []
    return made["linux"]


def cook(*options):
    return ["cook", "--no-cache", "--root", ".", "-o", ".made", *options]


@pytest.mark.parametrize("source", [FIXTURES, FIXTURES / "fort", *MORE], ids=lambda path: path.name)
def test_a_project(programs, tmp_path, source):
    skipped = shutil.ignore_patterns("cooked", ".levelcook-cache")
    folder = shutil.copytree(source, tmp_path / "copy", ignore=skipped)
    # A level that fails its playtest has no pack, so it is cooked without one too.
    assert same_on_both(programs, folder, cook("--lenient"), cook("--playtest"))


@pytest.mark.parametrize("source", [FIXTURES, FIXTURES / "fort"], ids=lambda path: path.name)
def test_packs_for_another_engine(programs, tmp_path, source):
    skipped = shutil.ignore_patterns("cooked", ".levelcook-cache")
    folder = shutil.copytree(source, tmp_path / "copy", ignore=skipped)
    options = ["--lenient", "--up=y", "--handedness=left", "--shared-assets", "--navmesh"]
    assert same_on_both(programs, folder, cook(*options))


def test_reports(programs, project):
    project.copy_fixtures("fort")
    commands = [
        ["report", "levels/gatehouse", "-o", f".made/map.{kind}"] for kind in ("png", "html")
    ]
    assert len(same_on_both(programs, project.root / "fort", *commands)) == 2


def level_of_props(project, props):
    model = yard()
    assets = {}
    for number, (suffix, content) in enumerate(props):
        project.write(f"props/p{number}{suffix}", content)
        assets[f"p{number}"] = {"path": f"props/p{number}{suffix}"}
        model.node(f"INST_p{number}", at=(5, 5, 3 * number))
    write_level(project.level, model, {"assets": assets})


def test_the_formats_that_assimp_reads(programs, project):
    corners = ["0 0 0", "1 0.1 0", "0 1 0.3"]
    vertices = "\n".join(corners)
    stl = "".join(f"vertex {corner}\n" for corner in corners)
    ply = "".join(f"property float {axis}\n" for axis in "xyz")
    props = [(path.suffix, path.read_bytes()) for path in sorted(FIXTURES.glob("assets/**/*.fbx"))]
    props += [(path.suffix, path.read_bytes()) for path in sorted(FIXTURES.glob("assets/**/*.dae"))]
    props += [
        (".stl", f"solid a\nfacet normal 0 0 1\nouter loop\n{stl}endloop\nendfacet\nendsolid a\n"),
        (".off", f"OFF\n3 1 0\n{vertices}\n3 0 1 2\n"),
        (
            ".ply",
            f"ply\nformat ascii 1.0\nelement vertex 3\n{ply}element face 1\n"
            f"property list uchar int vertex_indices\nend_header\n{vertices}\n3 0 1 2\n",
        ),
    ]
    level_of_props(project, props)
    assert "levels/a.lpak" in same_on_both(programs, project.root, cook())


def test_angles_that_assimp_turns_into_matrices(programs, project):
    """It calls `sinf` and `cosf`, and two C libraries disagree on about one angle in a hundred."""
    rng = random.Random(1)
    collada = (FIXTURES / "assets/units/z_up_metres.dae").read_text()
    geometry = re.search(r'<geometry id="([^"]+)"', collada)[1]
    nodes = "".join(
        f'<node name="n{number}"><rotate>0 0 1 {rng.uniform(-360, 360):.3f}</rotate>'
        f'<instance_geometry url="#{geometry}"/></node>'
        for number in range(1000)
    )
    level_of_props(
        project, [(".dae", collada.replace("</visual_scene>", nodes + "</visual_scene>"))]
    )
    assert "levels/a.lpak" in same_on_both(programs, project.root, cook())


def test_colours_and_quarter_turns(programs, project):
    """The first go through `powf`. At the second, a sine is all but zero."""
    rng = random.Random(1)
    vertices = "".join(f"v {n % 3} {n // 3} {n % 2} {rng.random():.6f} 0 0\n" for n in range(9000))
    faces = "".join(f"f {n + 1} {n + 2} {n + 3}\n" for n in range(0, 9000, 3))

    turned = Gltf()
    project.write("props/dot.png", RED_DOT)
    turned.json |= {"images": [{"uri": "dot.png"}], "textures": [{"source": 0}]}
    for quarters in range(1, 5):
        turn = {"KHR_texture_transform": {"rotation": quarters * math.pi / 2}}
        material = turned.add("materials", emissiveTexture={"index": 0, "extensions": turn})
        corners = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
        places = {"TEXCOORD_0": np.float32([(0, 0), (1, 0), (0, 1)])}
        mesh = turned.mesh(corners, [(0, 1, 2)], places, material=material)
        turned.node(f"Turned{quarters}", mesh=mesh)
    turned.write(project.root / "turned.glb")

    glb = (project.root / "turned.glb").read_bytes()
    level_of_props(project, [(".obj", vertices + faces), (".glb", glb)])
    assert "levels/a.lpak" in same_on_both(programs, project.root, cook())
