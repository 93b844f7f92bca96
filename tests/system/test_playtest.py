import math
import random

import numpy as np
import pytest

from conftest import close
from models import Gltf, box, split_floor, wall_in, write_level, yard
from playing import GOAL, codes, codes_and_nodes, findings, of_playtest, turned, turned_point
from scenes import nodes

TILES = 8  # along each side of a tiled yard


def corner_of_tile(tile, size):
    """The south-west one. The yard is centred on the origin."""
    return tuple((index - TILES / 2) * size for index in tile)


def middle_of_tile(tile, size):
    return tuple(edge + size / 2 for edge in corner_of_tile(tile, size))


def tiled_yard(size, missing=None, heights=None):
    """Walled in, with the spawn on tile (0, 0). A tile's top is at 0 unless `heights` has it."""
    model = Gltf()
    for column, row in np.ndindex(TILES, TILES):
        if (column, row) == missing:
            continue
        top = (heights or {}).get((column, row), 0)
        low = corner_of_tile((column, row), size)
        high = corner_of_tile((column + 1, row + 1), size)
        model.box(f"COL_Tile_{column}_{row}", (*low, min(top, 0) - 0.3), (*high, top))

    half_side = size * TILES / 2
    wall_in(model, half_side)
    model.node("SpawnPoint", at=(0.5 - half_side, 0.5 - half_side, 0))
    return model


@pytest.mark.parametrize("seed", range(12))
def test_a_missing_tile_is_found_and_nothing_else_is(project, seed):
    rng = random.Random(seed)
    size = rng.choice([0.9, 1, 2, 3])
    missing = (rng.randrange(2, TILES), rng.randrange(TILES))
    degrees = rng.choice([0, rng.uniform(0, 90)])

    (gap,) = findings(project, turned(tiled_yard(size, missing), degrees))
    hole = turned_point(*middle_of_tile(missing, size), degrees)
    assert gap["code"] == "play-gap"
    assert math.dist(gap["position"], (*hole, 0)) < 2

    whole = tiled_yard(size)
    assert codes(project, turned(whole, degrees)) == []

    fenced = tiled_yard(size, missing)
    west_of_hole, _ = corner_of_tile(missing, size)
    fenced.box("COL_Fence", (west_of_hole - 0.2, -20, 0), (west_of_hole - 0.1, 20, 3))
    assert codes(project, turned(fenced, degrees)) == []


@pytest.mark.parametrize(
    "width, expected",
    [
        (0, []),
        (0.01, ["play-crack"]),
        (0.3, ["play-crack"]),
        (0.7, ["play-crack"]),
        (0.9, ["play-gap"]),  # the player is 0.8 m wide
    ],
)
@pytest.mark.parametrize("degrees", [0, 31])
def test_a_crack_narrower_than_the_player_is_only_a_note(project, width, expected, degrees):
    assert codes(project, turned(split_floor(width), degrees)) == expected


@pytest.mark.parametrize("seed", range(10))
def test_a_doorway_is_passed_just_when_the_player_fits(project, seed):
    rng = random.Random(seed)
    middle = rng.uniform(-3, 3)
    thickness = rng.choice([0.05, 0.3, 2])
    degrees = rng.choice([0, 45, rng.uniform(0, 90)])
    radius = rng.choice([0.4, 0.3, 0.5])

    def codes_with_doorway(width):
        model = yard(6, walls=True)
        model.box("ZONE_goal", (-5, 4, 0), (-4, 5, 2))
        model.box("COL_Left", (-6, 0, 0), (middle - width / 2, thickness, 3))
        model.box("COL_Right", (middle + width / 2, 0, 0), (6, thickness, 3))
        return codes(project, turned(model, degrees), GOAL | {"player": {"radius": radius}})

    assert codes_with_doorway(2 * radius + 0.1) == []
    assert codes_with_doorway(2 * radius - 0.1) == ["play-zone-unreachable"]


@pytest.mark.parametrize(("mask", "expected"), [([1], []), ([1, 4], ["play-zone-unreachable"])])
def test_only_what_the_players_mask_has_is_in_its_way(project, mask, expected):
    model = yard(6, walls=True)
    model.box("ZONE_goal", (-5, 4, 0), (-4, 5, 2))
    model.box("COL_Fence", (-6, 1, 0), (6, 1.2, 3))
    settings = {"player": {"mask": mask}, "collision_surfaces": {"COL_Fence": {"mask": 4}}}
    found = codes(project, model, GOAL | settings)
    assert found == expected


def test_a_trap_is_shown_on_the_floor_of_its_pit(project):
    (trap,) = findings(project, split_floor(3, depth=1))
    x, y, z = trap["position"]
    assert trap["code"] == "play-trap"
    assert [x, y] == close([1.6, 0], 1.5)
    assert z == close(-1, 0.1)


START_IN_PIT = {"playtest": {"starts": [[1.5, 0, -1]]}}
LADDER = {"playtest": {"links": [{"from": [1, 0, -3], "to": [-1, 0, 0]}]}}
PIT_ACCEPTED = {"playtest": {"accept": [{"center": [1.5, 0, 0], "half_extents": [2, 9, 1]}]}}


@pytest.mark.parametrize(
    "depth, metadata, expected",
    [
        pytest.param(1, START_IN_PIT, ["play-trap"], id="a start in it"),
        pytest.param(0.45, None, [], id="a step deep"),
        pytest.param(1, {"player": {"jump": 1.1}}, [], id="a high jump"),
        pytest.param(1, {"player": {"jump": 0.8}}, [], id="a jump that catches the edge"),
        pytest.param(1, {"player": {"jump": 0.45}}, ["play-trap"], id="a low jump"),
        pytest.param(3, None, ["play-trap"], id="deep"),
        pytest.param(3, LADDER, [], id="deep, with a ladder"),
        pytest.param(3, PIT_ACCEPTED, [], id="deep, and accepted"),
    ],
)
def test_a_pit_is_a_trap_unless_there_is_a_way_out(project, depth, metadata, expected):
    assert codes(project, split_floor(3, depth), metadata) == expected


@pytest.mark.parametrize("rise, expected", [(0.45, []), (0.55, ["play-zone-unreachable"])])
def test_stairs_are_climbed_in_steps_of_up_to_half_a_metre(project, rise, expected):
    steps, tread = 8, 0.45
    model = yard(8)
    model.box("ZONE_goal", (6, -1, steps * rise), (7, 1, steps * rise + 1))
    for step in range(steps):
        model.box("COL_Stairs", (2 + step * tread, -1, 0), (8, 1, (step + 1) * rise))
    assert codes(project, model, GOAL | {"playtest": {"open_edges": True}}) == expected


def test_a_bridge_that_is_only_drawn_closes_no_gap(project):
    model = split_floor(3)
    model.box("Bridge", (0, -1, -0.2), (4, 1, 0))
    assert sorted(codes(project, model)) == ["play-gap", "play-ghost-floor"]


def test_a_roof_and_a_star_are_out_of_reach_but_a_floor_and_a_table_are_not(project):
    model = yard(walls=True)
    model.box("Table", (3, 3, 0), (5, 5, 0.8), extras={"metadata": "a", "lc_solid": 1})
    model.node("Star", at=(0, 0, 6), extras={"metadata": "a"})
    model.box("COL_Roof", (-9, -9, 3), (-5, -5, 3.2))
    metadata = {"objects": {"a": {}}, "zones": {"COL_Roof": {}, "COL_Floor": {}}}
    assert codes_and_nodes(project, model, metadata) == [
        ("play-zone-unreachable", "COL_Roof"),
        ("play-object-unreachable", "Star"),
    ]


def test_a_spawn_over_nothing_leaves_nowhere_to_start(project):
    assert codes(project, yard(spawn=(20, 0, 0))) == ["play-no-start"]


def test_nothing_is_reached_through_a_ceiling_or_a_wall(project):
    model = yard(walls=True)
    model.box("ZONE_goal", (-1, -1, 3.1), (1, 1, 5))
    model.box("COL_Ceiling", (-10, -10, 3), (10, 10, 3.1))
    model.box("COL_Screen", (5, -10, 0), (5.3, 10, 3))
    model.node("Key", at=(5.8, 0, 1), extras={"metadata": "a"})
    metadata = GOAL | {"player": {"jump": 1.2}, "objects": {"a": {}}}
    assert codes_and_nodes(project, model, metadata) == [
        ("play-zone-unreachable", "ZONE_goal"),
        ("play-object-unreachable", "Key"),
    ]


def staircase():
    """Ten steps in one mesh."""
    points, triangles = [], []
    for step in range(10):
        corners, faces = box((3 + 0.3 * step, -1, 0), (3.3 + 0.3 * step, 1, 0.2 * (step + 1)))
        triangles += (np.array(faces) + len(points)).tolist()
        points += corners
    return points, triangles


@pytest.mark.parametrize(
    "names, expected", [(["Stairs"], ["play-ghost-floor"]), (["Stairs", "COL_Stairs"], [])]
)
def test_drawn_stairs_need_collision(project, names, expected):
    model = yard(walls=True)
    for name in names:
        model.node("", staircase(), parent=model.node(name))
    assert codes(project, model) == expected


def floors_at(patches, x, y):
    """(height, is trapped) of each that is reached there."""
    return [
        (each["from"][2], each["trap"])
        for each in patches
        if each["from"][0] <= x < each["to"][0] and each["from"][1] <= y < each["to"][1]
    ]


@pytest.mark.threads
def test_the_findings_and_the_reach_map_are_right_on_any_number_of_threads(project):
    """The yard is 72 m wide, so the search has several of its own tiles to share out."""
    size = 9
    hole, pit, tower = (3, 3), (6, 1), (1, 6)
    model = tiled_yard(size, missing=hole, heights={pit: -1, tower: 3})
    tower_x, tower_y = middle_of_tile(tower, size)
    model.box("ZONE_goal", (tower_x - 1, tower_y - 1, 3), (tower_x + 1, tower_y + 1, 5))
    write_level(project.level, model, GOAL)

    def playtest(threads):
        report = project("report", "levels/a", "-o", "report.html", f"-j{threads}")
        return of_playtest(report), (project.root / "report.html").read_text()

    found, page = playtest(threads=1)

    tile_of_code = {"play-gap": hole, "play-trap": pit, "play-zone-unreachable": tower}
    assert sorted(each["code"] for each in found) == sorted(tile_of_code)
    for each in found:
        middle = middle_of_tile(tile_of_code[each["code"]], size)
        assert each["position"][:2] == close(middle, size / 2)

    (result,) = project("validate", "levels/a", "--playtest", "--reach")["results"]
    patches = result["playtest"]["reach"]
    for tile in np.ndindex(TILES, TILES):
        floors = floors_at(patches, *middle_of_tile(tile, size))
        if tile in (hole, tower):
            assert floors == [], tile
        else:
            height = -1 if tile == pit else 0
            assert floors == [(close(height, 0.2), tile == pit)], tile

    # The player's centre keeps 0.4 m from the walls, which costs under 3% of the floor.
    floor_area = (TILES * TILES - 2) * size**2
    sizes = [np.subtract(each["to"], each["from"]) for each in patches]
    assert sum(x * y for x, y, _ in sizes) == pytest.approx(floor_area, rel=0.03)

    for threads in (2, 5):
        found_again, page_again = playtest(threads)
        assert found_again == found
        is_same_page = page_again == page  # pytest would take minutes to show how two differ
        assert is_same_page, f"the map differs on {threads} threads"


def test_a_scene_is_walked_with_the_projects_player(project):
    floor = {"name": "Floor", "type": "plane", "scale": [20, 1, 20]}
    ledge = {"name": "Ledge", "type": "cube", "position": [0, 1, 6], "scale": [4, 2, 4]}
    prize = {"name": "Prize", "type": "trigger", "position": [0, 2.5, 6]}
    spawn = {
        "name": "S",
        "type": "SpawnPoint",
        "position": [0, 1.8, 0],
        "properties": {"tag": "default"},
    }
    project.write("a.json", nodes(floor, ledge, spawn, prize))
    open_edges = {"playtest": {"open_edges": True}}

    project.write("levelcook.json", open_edges)
    (found,) = project("validate", "--playtest")["diagnostics"]
    assert found["code"] == "play-zone-unreachable"
    assert (found["node"], found["position"]) == ("Prize", [0, 2.5, 6])

    project.write("levelcook.json", open_edges | {"player": {"jump": 2.1}})
    report = project("validate", "--playtest")
    assert (report.statuses, report["diagnostics"]) == ({"a.json": "valid"}, [])
