import json
import os
import shutil
from pathlib import Path

import pytest

from conftest import BUILD, FIXTURES, PANDA_PYTHON, ROOT, by_name, close, run
from models import grid, write_level, yard
from props import write_level_with_lamps

pytestmark = pytest.mark.integration
ENVIRONMENT = os.environ | {
    "PYTHONPATH": str(BUILD / "python"),
    "LEVELCOOK_PYTHON": str(PANDA_PYTHON),
}


def in_panda(project, *arguments):
    return json.loads(
        run(
            PANDA_PYTHON,
            Path(__file__).with_name("panda_checks.py"),
            *arguments,
            cwd=project.root,
            env=ENVIRONMENT,
        ).stdout.splitlines()[-1]
    )


@pytest.fixture
def shipped(project):
    """Packs, and no sources."""
    project.copy_fixtures("levels", "assets")
    assert project("cook", "--no-cache").status == 0
    for folder in ("levels", "assets"):
        shutil.rmtree(project.root / folder)
    return project


def test_the_example_game_plays_the_village(shipped):
    game = [PANDA_PYTHON, ROOT / "runtime-loader/examples/panda_game.py", "levels/village"]
    said = run(
        *game,
        "--walk=1,-12",
        "--picture",
        "frame.png",
        "--walk=1,-12",
        cwd=shipped.root,
        env=ENVIRONMENT,
    ).stdout.splitlines()
    assert said[:2] == ["footsteps: stone", "at 1.00 -12.00 0.13"]
    shares = in_panda(shipped, "count_colours", "frame.png")
    assert shares["sky"] > 0.05 and shares["grass"] > 0.3 and shares["brick"] > 0.005
    # The east wall is 0.5 m thick around x = 11, and the body's radius is 0.4 m.
    said = run(
        *game, "--walk=1,-6", "--walk=14,-6", cwd=shipped.root, env=ENVIRONMENT
    ).stdout.splitlines()
    assert said[-2] == "footsteps: grass" and [
        float(word) for word in said[-1].split()[1:]
    ] == close([10.35, -6, 0], 0.05)


def test_the_manager_gives_the_game_what_it_expects(shipped):
    write_level(
        shipped.level, None, {"collision": {"debug": True, "fallback": {"half_extents": [5, 5, 1]}}}
    )
    shipped.cooked("levels/a", "--lenient")
    assert in_panda(shipped, "describe", "levels/courtyard", "out.lpak") == {
        "roots": ["LevelCollision", "LevelInstances"],
        "spawn": [-3, 0, 0.5],
        "assets": ["crate", "tree_oak"],
        "gate": "door",
        "lods": 2,  # one for each of the tree's meshes
        "ground": [
            "COL_Lawn",
            "INST_crate.001",
            "COL_Paving",
        ],  # the gate above the last is on another bit
        "reloaded": "Missing level model",
        "wireframe": True,
        "left": 0,
    }


def test_a_prop_is_what_the_game_expects_of_its_own_file(project):
    write_level_with_lamps(project)
    assert project("cook").status == 0
    assert in_panda(project, "use_props", "levels/a") == {
        "hidden": 0,
        "the copy's flame": [[20, 0, 3], "flame"],
        "flames": [[-4, 4, 3], [4, 4, 3]],
        "hit": [["COL_Post", "iron", "INST_lamp"], ["COL_Foot", "", "INST_lamp"]],
    }


def test_the_manager_takes_and_gives_paths_as_the_game_does(shipped):
    shipped.write("levels/village/level_metadata.json", {"level": {"name": "Uncooked"}})
    assert in_panda(shipped, "use_paths") == {
        "as a path": ["courtyard", "levels", "levels/courtyard/a.png", True],
        "as a string": [True, "levels/courtyard!"],
        "from the file": "Uncooked",
        "from the pack": json.loads(
            (FIXTURES / "levels/courtyard/level_metadata.json").read_text()
        )["level"],
        "logged": [True],
    }


def test_a_large_level_is_solid_only_near_the_player(project):
    model = yard()
    model.box("Squashed", (0, 0, 0), (1, 1, 1), scale=[1, 0, 1])  # has no inverse
    model.node("COL_Plain", grid(200, 100, lambda x, y: x * 0 - 1))
    write_level(project.level, model)
    project("cook")
    assert in_panda(project, "stream", "levels/a") == ["COL_Floor", None, "COL_Plain"]


@pytest.mark.parametrize("is_large", [False, True])
def test_a_nodes_collision_goes_with_it(project, is_large):
    project.copy_fixtures("assets")
    model = yard()
    model.box("COL_Wall", (4, 4, 0), (5, 5, 1), parent=model.box("Wall", (4, 4, 0), (5, 5, 1)))
    model.node("INST_crate", at=(-4, -4, 0))
    if is_large:
        model.node("COL_Plain", grid(200, 100, lambda x, y: x * 0 - 1, left=200))
    crate = {"path": "assets/models/crate.glb", "collision": "visible"}
    write_level(project.level, model, {"assets": {"crate": crate}})
    project("cook")
    assert in_panda(project, "move_nodes", "levels/a") == {
        "at first": ["COL_Wall", "INST_crate", None],
        "moved": ["COL_Floor", "INST_crate", "COL_Wall"],
        "stashed": ["INST_crate", "COL_Floor", None],
        "removed": ["COL_Floor", "COL_Floor", "COL_Wall"],
        "flattened": ["COL_Floor", "COL_Floor", "COL_Wall"],
        "all moved": ["COL_Wall", None, None],
    }


def test_the_collider_of_a_door_in_an_obj_goes_with_it(project):
    lid = "v 4 1 -4\nv 6 1 -4\nv 4 1 -6\nf -3 -2 -1\n"
    metadata = {"objects": {"Door": {"lc_door": True}}, "spawn": {"position": [4.2, 4.2, 1]}}
    write_level(project.level, f"o Door\n{lid}o COL_Door\n{lid}", metadata, "level_model.obj")
    assert project("cook").status == 0
    assert in_panda(project, "move_first_body", "levels/a") == [None, "COL_Door"]


def test_the_adventure_is_played_by_keyboard_and_to_its_end(project):
    project.copy_fixtures("fort")
    assert project("cook", "fort").status == 0
    examples = ROOT / "runtime-loader/examples"
    assert in_panda(project, "play_by_keyboard", examples, "fort/cooked") == close(
        [0, 4.42, 0, 90], 0.02
    )

    game = [PANDA_PYTHON, "-B", examples / "panda_adventure.py", "fort/cooked", "levels/gatehouse"]
    said = run(
        *game, "--picture", "frame.png", "--seconds", "60", cwd=project.root, env=ENVIRONMENT
    )
    assert said.stdout.splitlines()[-1] == "reached INST_chest"


def test_the_village_as_bam_is_the_same_level(shipped):
    shipped.copy_fixtures("assets")
    village = FIXTURES / "levels/village"
    write_level(shipped.level, None, (village / "level_metadata.json").read_bytes())
    assert in_panda(shipped, "save_as_bam", "levels/village", shipped.level / "level_model.bam")
    pack, blender = (
        shipped.cooked("levels/a", "--deny-warnings", env=ENVIRONMENT),
        json.loads((village / "expected.json").read_text()),
    )
    assert pack["tags"] == blender["tags"] and len(pack["textures"]) == 2
    for kind, key, members in (
        ("colliders", "name", ("triangles", "min", "max")),
        ("instances", "node", ("position",)),
    ):
        assert len(pack[kind]) == len(blender[kind])
        for want in blender[kind]:
            assert [by_name(pack[kind], key)[want[key]][member] for member in members] == [
                close(want[member]) for member in members
            ]
    assert [pack["spawn"][key] for key in ("position", "rotation")] == [
        close(blender["spawn"][key]) for key in ("position", "rotation")
    ]
