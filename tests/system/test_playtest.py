import math
import random

import pytest

from conftest import close
from models import Gltf, box, wall_in, write_level, yard
from scenes import nodes


def findings(project, model, metadata=None, *options):
    write_level(project.level, model, metadata)
    found = project("validate", "--playtest", "--no-cache", *options)["diagnostics"]
    return [
        (each["code"], each.get("position")) for each in found if each["code"].startswith("play-")
    ]


def codes(*arguments):
    return [code for code, _ in findings(*arguments)]


def turned(model, degrees):
    """Turns the whole level about Z, off the playtest's grid."""
    half = math.radians(degrees) / 2
    top = model.add(
        "nodes",
        children=model.json["scenes"][0]["nodes"],
        rotation=[0, math.sin(half), 0, math.cos(half)],
    )
    model.json["scenes"][0]["nodes"] = [top]
    return model


def tiled_yard(tile, missing=None, count=8):
    model, size = Gltf(), tile * count / 2
    for x in range(count):
        for y in range(count):
            if (x, y) != missing:
                model.box(
                    f"COL_Tile_{x}_{y}",
                    (x * tile - size, y * tile - size, -0.3),
                    ((x + 1) * tile - size, (y + 1) * tile - size, 0),
                )
    wall_in(model, size)
    model.node("SpawnPoint", at=(0.5 - size, 0.5 - size, 0))
    return model


@pytest.mark.parametrize("seed", range(12))
def test_a_missing_tile_is_found_and_nothing_else_is(project, seed):
    rng = random.Random(seed)
    tile, missing, degrees = (
        rng.choice([0.9, 1, 2, 3]),
        (rng.randrange(2, 8), rng.randrange(8)),
        rng.choice([0, rng.uniform(0, 90)]),
    )
    x, y = ((index - 3.5) * tile for index in missing)
    centre = complex(x, y) * complex(
        math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    )
    ((code, position),) = findings(project, turned(tiled_yard(tile, missing), degrees))
    assert code == "play-gap" and math.dist(position, (centre.real, centre.imag, 0)) < 2
    assert findings(project, turned(tiled_yard(tile), degrees)) == []
    fenced = tiled_yard(tile, missing)
    fenced.box(
        "COL_Fence", ((missing[0] - 4) * tile - 0.2, -20, 0), ((missing[0] - 4) * tile - 0.1, 20, 3)
    )
    assert findings(project, turned(fenced, degrees)) == []


def split_floor(width, depth=None):
    model = Gltf()
    model.box("COL_West", (-8, -8, -4), (0.13, 8, 0))
    model.box("COL_East", (0.13 + width, -8, -4), (8, 8, 0))
    if depth:
        model.box("COL_Pit", (0, -8, -4), (8, 8, -depth))
    wall_in(model, 8)
    model.node("SpawnPoint", at=(-4, 0, 0))
    return model


@pytest.mark.parametrize(
    "width, expected",
    [
        (0, []),
        (0.01, ["play-crack"]),
        (0.3, ["play-crack"]),
        (0.7, ["play-crack"]),
        (0.9, ["play-gap"]),
    ],
)
@pytest.mark.parametrize("degrees", [0, 31])
def test_a_crack_narrower_than_the_player_is_only_a_note(project, width, expected, degrees):
    assert codes(project, turned(split_floor(width), degrees)) == expected


def with_goal(model, low, high):
    model.box("ZONE_goal", low, high)
    return model


GOAL = {"zones": {"goal": {}}}


@pytest.mark.parametrize("seed", range(10))
def test_a_doorway_is_passed_just_when_the_player_fits(project, seed):
    rng = random.Random(seed)
    middle, thickness, degrees, radius = (
        rng.uniform(-3, 3),
        rng.choice([0.05, 0.3, 2]),
        rng.choice([0, 45, rng.uniform(0, 90)]),
        rng.choice([0.4, 0.3, 0.5]),
    )
    for spare, expected in ((0.1, []), (-0.1, ["play-zone-unreachable"])):
        model = with_goal(yard(6, walls=True), (-5, 4, 0), (-4, 5, 2))
        model.box("COL_Left", (-6, 0, 0), (middle - radius - spare / 2, thickness, 3))
        model.box("COL_Right", (middle + radius + spare / 2, 0, 0), (6, thickness, 3))
        assert (
            codes(project, turned(model, degrees), GOAL | {"player": {"radius": radius}})
            == expected
        )


def test_a_pit_is_a_trap_unless_there_is_a_way_out(project):
    ((code, position),) = findings(project, split_floor(3, depth=1))
    assert code == "play-trap" and position == close([1.6, 0, -1], 1.5)
    assert codes(project, split_floor(3, depth=1), {"playtest": {"starts": [[1.5, 0, -1]]}}) == [
        "play-trap"
    ]
    assert codes(project, split_floor(3, depth=0.45)) == []
    assert codes(project, split_floor(3, depth=1), {"player": {"jump": 1.1}}) == []
    assert codes(project, split_floor(3, depth=1), {"player": {"jump": 0.8}}) == ["play-trap"]
    assert (
        codes(
            project,
            split_floor(3, depth=3),
            {"playtest": {"links": [{"from": [1, 0, -3], "to": [-1, 0, 0]}]}},
        )
        == []
    )
    assert (
        codes(
            project,
            split_floor(3, depth=3),
            {"playtest": {"accept": [{"center": [1.5, 0, 0], "half_extents": [2, 9, 1]}]}},
        )
        == []
    )


def test_stairs_are_climbed(project):
    for rise, expected in ((0.45, []), (0.55, ["play-zone-unreachable"])):
        model = with_goal(yard(8), (6, -1, 8 * rise), (7, 1, 8 * rise + 1))
        for step in range(8):
            model.box("COL_Stairs", (2 + step * 0.45, -1, 0), (8, 1, (step + 1) * rise))
        assert codes(project, model, GOAL | {"playtest": {"open_edges": True}}) == expected


def test_open_edges_ghost_floors_and_things_out_of_reach(project):
    assert codes(project, yard()) == ["play-open-edge"]
    bridged = split_floor(3)
    bridged.box("Bridge", (0, -1, -0.2), (4, 1, 0))
    assert sorted(codes(project, bridged)) == ["play-gap", "play-ghost-floor"]
    model = yard(walls=True)
    model.box("Table", (3, 3, 0), (5, 5, 0.8), extras={"metadata": "a"})
    model.node("Star", at=(0, 0, 6), extras={"metadata": "a"})
    model.box("COL_Roof", (-9, -9, 3), (-5, -5, 3.2))
    assert codes(
        project, model, {"objects": {"a": {}}, "zones": {"COL_Roof": {}, "COL_Floor": {}}}
    ) == [
        "play-zone-unreachable",
        "play-object-unreachable",
    ]
    assert codes(project, yard(spawn=(20, 0, 0))) == ["play-no-start"]


def test_nothing_is_reached_through_a_ceiling_or_a_wall(project):
    model = with_goal(yard(walls=True), (-1, -1, 3.1), (1, 1, 5))
    model.box("COL_Ceiling", (-10, -10, 3), (10, 10, 3.1))
    model.box("COL_Screen", (5, -10, 0), (5.3, 10, 3))
    model.node("Key", at=(5.8, 0, 1), extras={"metadata": "a"})
    metadata = GOAL | {"player": {"jump": 1.2}, "objects": {"a": {}}}
    assert codes(project, model, metadata) == ["play-zone-unreachable", "play-object-unreachable"]


def test_drawn_stairs_need_collision(project):
    for names, expected in ((["Stairs"], ["play-ghost-floor"]), (["Stairs", "COL_Stairs"], [])):
        model = yard(walls=True)
        for name in names:
            top = model.node(name)
            steps = [
                box((3 + 0.3 * i, -1, 0), (3.3 + 0.3 * i, 1, 0.2 * (i + 1))) for i in range(10)
            ]
            faces = [
                [8 * i + corner for corner in face]
                for i, step in enumerate(steps)
                for face in step[1]
            ]
            model.node("", ([point for step in steps for point in step[0]], faces), parent=top)
        assert codes(project, model) == expected


def test_an_endless_plain_stops_the_playtest(project):
    assert codes(project, yard(400), {"player": {"radius": 0.05, "height": 0.5}}) == [
        "play-too-large"
    ]


def test_the_result_is_the_same_on_any_number_of_threads(project):
    assert findings(project, tiled_yard(9, (3, 3)), None, "-j1") == findings(
        project, tiled_yard(9, (3, 3)), None, "-j5"
    )


def test_a_scene_is_walked_with_the_projects_player(project):
    floor = {"name": "Floor", "type": "plane", "scale": [20, 1, 20]}
    ledge = {"name": "Ledge", "type": "cube", "position": [0, 1, 6], "scale": [4, 2, 4]}
    spawn = {
        "name": "S",
        "type": "SpawnPoint",
        "position": [0, 1.8, 0],
        "properties": {"tag": "default"},
    }
    project.write(
        "a.json",
        nodes(floor, ledge, spawn, {"name": "Prize", "type": "trigger", "position": [0, 2.5, 6]}),
    )
    project.write("levelcook.json", {"playtest": {"open_edges": True}})
    (found,) = project("validate", "--playtest")["diagnostics"]
    assert (found["code"], found["node"], found["position"]) == (
        "play-zone-unreachable",
        "Prize",
        [0, 2.5, 6],
    )
    project.write("levelcook.json", {"playtest": {"open_edges": True}, "player": {"jump": 2.1}})
    assert project("validate", "--playtest")["diagnostics"] == []
