"""The playtest moves as a player does. The limits here are from ballistics."""

import math

import pytest

from conftest import close
from models import Gltf, box, grid, wall_in, yard
from playing import Hall, codes, deeds, findings, play, route, turned

GRAVITY = 9.81
SPEED = 5  # metres a second: the default player's
JUMPER = {"player": {"jump": 1}}


def carry(drop):
    return SPEED * math.sqrt(2 * drop / GRAVITY)


def gap_with_a_drop(width, drop):
    hall = Hall().strip(-10, -3).strip(width - 3, 10, top=-drop).goal(z=-drop)
    hall.mark("ZONE_pit", (-10, -10, -8), (10, 10, -6), lc_kill=1)
    return hall


@pytest.mark.parametrize("degrees", [0, 30, 45])
def test_a_run_off_a_ledge_carries(project, degrees):
    assert carry(3) == close(3.9, 0.02)
    assert deeds(route(project, turned(gap_with_a_drop(3.7, 3), degrees))) == ["drop"]
    assert codes(project, turned(gap_with_a_drop(5.2, 3), degrees)) == ["play-goal-unreachable"]


def test_a_goal_is_not_proven_by_a_leap_that_only_catches_the_edge(project):
    hall = Hall().strip(-10, 0).strip(0, 10, top=1.15).goal(z=1.15)
    (found,) = findings(project, hall, JUMPER)
    assert found["code"] == "play-goal-unreachable"
    assert "just catches an edge" in found["message"]


def test_what_is_touched_in_flight_is_reached(project):
    def hall_with_a_key_at(height):
        hall = Hall().strip(-10, 10).goal()
        hall.door("Door", 0, lc_needs="ZONE_ring")
        hall.box("ZONE_ring", (-5, 4, height), (-4.5, 4.5, height + 0.2))
        return hall

    assert deeds(route(project, hall_with_a_key_at(2.8), JUMPER)) == ["jump", "open Door"]
    assert codes(project, hall_with_a_key_at(3.2), JUMPER) == ["play-goal-unreachable"]


@pytest.mark.parametrize("degrees", [0, 38])
@pytest.mark.parametrize("height, expected", [(0.9, 1), (1.15, 1), (1.6, 0)])
def test_a_wall_just_above_the_jump_is_got_over_by_its_edge(project, height, expected, degrees):
    model = yard(6)
    wall_in(model, 6, height)
    found = findings(project, turned(model, degrees), JUMPER)
    assert [each["code"] for each in found] == ["play-open-edge"] * expected
    for each in found:
        assert deeds(each["legs"])[0] == "jump"
        assert each["legs"][-1]["points"][-1][2] < -1


@pytest.mark.parametrize("degrees", [0, 30, 45, 60])
@pytest.mark.parametrize("slope, expected", [(30, []), (41, ["play-trap"]), (60, ["play-trap"])])
def test_a_ditch_with_steep_sides_is_a_trap_at_any_angle(project, slope, expected, degrees):
    depth = 3
    half = depth / math.tan(math.radians(slope))
    hall = Hall().strip(-10, -half).strip(half, 10)
    points, triangles = grid(2, 1, lambda x, y: depth * (abs(x) - 1), left=-1)
    hall.node("COL_Ditch", (points * (half, 20, 1) - (0, 10, 0), triangles))
    assert codes(project, turned(hall, degrees), JUMPER) == expected


def test_each_opening_in_the_outer_wall_is_listed_with_the_way_there(project):
    model = yard(10)
    for low, high in [((-11, -11), (-10, 11)), ((10, -11), (11, 11))]:
        model.box("COL_Wall", (*low, 0), (*high, 4))
    for y in (-11, 10):
        model.box("COL_Wall", (-10, y, 0), (2, y + 1, 4))
        model.box("COL_Wall", (4, y, 0), (10, y + 1, 4))

    south, north = sorted(findings(project, model), key=lambda each: each["position"][1])
    for edge, y in ((south, -10.4), (north, 10.4)):
        assert edge["code"] == "play-open-edge"
        assert edge["position"][:2] == close([3, y], 1)
        assert edge["legs"][0]["points"][0] == close([1, -2, 0], 0.02)
        assert edge["legs"][-1]["points"][-1][:2] == close([3, y], 1)


@pytest.mark.parametrize("jump, reached", [(0, 1), (1, 9)])
def test_the_share_of_the_floor_shows_platforms_that_are_out_of_reach(project, jump, reached):
    model = Gltf()
    for number in range(9):
        model.box("COL_Platform", (6 * number, 0, -0.5), (6 * number + 4, 4, 0))
    model.node("SpawnPoint", at=(2, 2, 0))
    _, played = play(project, model, {"player": {"jump": jump}})
    assert played["floor_reached"] == close(reached / 9, 0.02)
    assert (
        f"reaches {reached / 9:.0%} of the floor" in project.text("validate", "--playtest").stdout
    )


def test_the_top_of_a_rooms_ceiling_is_no_floor_but_a_storey_is(project):
    hall = Hall().strip(-10, 10).strip(-10, 10, top=16, bottom=15)
    assert play(project, hall)[1]["floor_reached"] == 1
    hall.strip(-10, 10, top=5, bottom=4.7)
    assert play(project, hall)[1]["floor_reached"] == close(0.5, 0.03)


@pytest.mark.parametrize(
    "height, material, marks, expected",
    [
        pytest.param(3, {}, {}, ["play-ghost-wall"], id="a wall"),
        pytest.param(0.45, {}, {}, [], id="lower than a step"),
        pytest.param(3, {"alphaMode": "BLEND"}, {}, [], id="see-through"),
        pytest.param(3, {}, {"lc_solid": 0}, [], id="passable on purpose"),
        pytest.param(3, {}, {"lc_solid": 1}, [], id="solid"),
    ],
)
def test_a_wall_that_is_only_drawn_is_reported(project, height, material, marks, expected):
    model = yard(walls=True)
    shape = box((3, -3, 0), (3.2, 3, height))
    mesh = model.mesh(*shape, material=model.add("materials", **material))
    model.node("Screen", mesh=mesh, extras=marks)
    found = findings(project, model)
    assert [each["code"] for each in found] == expected
    assert all(each["node"] == "Screen" for each in found)


def test_a_vertex_far_away_changes_nothing(project):
    model = yard(walls=True)
    model.node("COL_Stray", ([(0, 0, -0.5), (1, 0, -0.5), (9e4, 7e4, -3e4)], [(0, 1, 2)]))
    assert codes(project, model, JUMPER) == []


def test_a_level_in_millimetres_is_refused_with_the_cause(project):
    model = yard(50_000)
    (found,), played = play(project, model)
    assert found["code"] == "play-too-large"
    assert "one unit is one metre" in found["help"]
    assert played == {"played": False, "floor_reached": 0, "routes": []}
