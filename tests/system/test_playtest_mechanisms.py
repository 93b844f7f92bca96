"""Doors, lifts and ladders that are turned, that get in the way, or that move the player."""

import pytest

from models import write_level
from playing import Hall, codes, deeds, findings, lift_tower, play, route, turned

ANGLES = [0, 10, 33, 45]  # degrees
UNREACHABLE = ["play-goal-unreachable"]


def only_message(project, model, metadata=None):
    (found,) = findings(project, model, metadata)
    return found["message"]


# What is behind a wall


@pytest.mark.parametrize("degrees", ANGLES)
@pytest.mark.parametrize("west, expected", [(-0.3, []), (0.1, UNREACHABLE)])
def test_a_wide_object_is_not_reached_through_the_wall_behind_it(project, west, expected, degrees):
    hall = Hall().strip(-10, 10).strip(0, 0.1, top=16)
    hall.mark("Altar", (west, -2, 0), (west + 0.3, 2, 1), lc_goal=1)
    assert codes(project, turned(hall, degrees)) == expected


def test_a_key_is_not_reached_through_a_pane_that_it_touches(project):
    hall = Hall().strip(-10, 10).strip(0, 0.02, top=16)
    hall.mark("Gem", (0.02, 0, 1), (0.2, 0.2, 1.2), lc_goal=1)
    assert codes(project, hall) == UNREACHABLE


def test_an_object_is_reached_in_a_twin_that_is_a_little_larger(project):
    hall = Hall().strip(-10, 10)
    hall.mark("Chest", (0, 0, 0), (1, 1, 1), lc_goal=1)
    hall.box("COL_Chest", (-0.03, -0.03, 0), (1.03, 1.03, 1.03))
    assert codes(project, hall) == []


@pytest.mark.parametrize("degrees", ANGLES)
def test_a_ladder_is_not_climbed_from_the_other_side_of_its_wall(project, degrees):
    hall = Hall().strip(-10, 10).strip(0, 0.1, top=5).goal()
    hall.mark("Ladder", (0.1, -1, 0), (0.2, 1, 5), lc_ladder=1)
    assert codes(project, turned(hall, degrees)) == UNREACHABLE


def test_a_mark_is_not_shared_by_colliders_of_one_name(project):
    hall = Hall().strip(-10, -1).strip(1, 10).goal()
    hall.box("COL_Tile", (-1, -10, -1), (1, 0, 0))
    hall.mark("COL_Tile", (-1, 0, -1), (1, 10, 0), lc_kill=1)
    assert deeds(route(project, hall)) == []


# What moves


def test_a_wall_that_sweeps_the_hall_is_not_walked_through(project):
    hall = Hall(spawn=(-9, 0, 0)).strip(-10, 10).goal()
    hall.mark("Piston", (-5, -10, 0), (-4.8, 10, 15), lc_solid=1, lc_travel=[10, 0, 0])
    found, played = play(project, hall)
    assert played["routes"] == []
    assert "'Piston'" in found[0]["message"] + found[0]["help"]


def test_a_door_may_push_the_player_back_as_it_opens(project):
    hall = Hall().strip(-10, 10).goal()
    hall.door("Door", 0, lc_travel=[-3, 0, 0])
    assert deeds(route(project, hall)) == ["open Door"]


def test_a_trapdoor_drops_the_player_who_stands_on_it(project):
    hall = Hall(spawn=(-8.5, -8.5, 4)).strip(-10, 10).goal()
    hall.box("COL_Booth", (-7, -10, 4), (-6.8, -6.8, 9))
    hall.box("COL_Booth", (-10, -7, 4), (-7, -6.8, 9))
    hall.mark("Trapdoor", (-10, -10, 3.8), (-7, -7, 4), lc_door=1, lc_solid=1)
    assert deeds(route(project, hall)) == ["open Trapdoor"]


def test_a_ladder_that_is_let_down_is_climbed(project):
    hall = Hall().strip(-10, 2).strip(2, 10, top=6).goal(z=6)
    hall.mark("Ladder", (-4.1, 3, 0), (-4, 3.6, 6), lc_ladder=1, lc_door=1, lc_travel=[6, 0, 0])
    assert deeds(route(project, hall)) == ["open Ladder", "climb Ladder"]


def test_a_ladder_on_a_moving_body_makes_no_trap(project):
    hall = Hall().strip(-10, 2).strip(2, 10, top=6).goal(z=6)
    hall.mark("Ladder", (1.9, -3, 0), (2, -2.4, 6), lc_ladder=1, lc_travel=[0, 6, 0])
    assert codes(project, hall) == []


def hall_whose_door_slides_over_an_alcove():
    """The alcove is west of the door's wall, and its mouth faces south."""
    hall = Hall().strip(-10, 10)
    hall.mark("Prize", (7.9, 0, 1), (8, 0.1, 1.1), lc_goal=1, lc_needs="Key")
    hall.box("COL_Alcove", (-2.2, 4, 0), (-2, 10, 16))
    hall.key("Key", -1, 9)
    hall.box("COL_Jamb", (0, -10, 0), (0.2, -1, 16))
    hall.box("COL_Jamb", (0, 1, 0), (0.2, 10, 16))
    hall.mark("Door", (-1, -1, 0), (1, 1, 16), lc_door=1, lc_solid=1, lc_travel=[-1, 5, 0])
    return hall


def test_a_door_that_would_cut_off_a_key_is_opened_after_it(project):
    assert deeds(route(project, hall_whose_door_slides_over_an_alcove())) == ["open Door"]


def test_a_door_that_cuts_off_the_only_way_is_named(project):
    hall = Hall().strip(-10, 10).goal()
    hall.door("Door", 0, lc_travel=[4, 0, 0])
    hall.box("COL_Jamb", (4, -10, 0), (4.2, -1, 16))
    hall.box("COL_Jamb", (4, 1, 0), (4.2, 10, 16))
    hall.box("COL_Lintel", (4, -1, 2.5), (4.2, 1, 16))
    assert "once 'Door' is open, it cuts off the way" in only_message(project, hall)


@pytest.mark.parametrize("landing", [{}, {"lc_needs": "Card"}])
def test_a_lift_with_a_door_on_each_landing_is_ridden(project, landing):
    assert deeds(route(project, lift_tower(2, landing))) == [
        "open Landing0",
        "ride Cabin",
        "open Landing2",
    ]


def test_a_locked_gate_that_is_low_is_jumped_over(project):
    hall = Hall().strip(-10, 10).goal()
    hall.box("COL_Jamb", (0, -10, 0), (0.2, -1, 16))
    hall.box("COL_Jamb", (0, 1, 0), (0.2, 10, 16))
    hall.mark("Gate", (0, -1, 0), (0.2, 1, 0.8), lc_door=1, lc_solid=1, lc_needs="Key")
    hall.key("Key", 5, 7)
    assert set(deeds(route(project, hall, {"player": {"jump": 1}}))) <= {"jump", "drop"}


def test_a_second_spawn_is_played_too(project):
    hall = Hall(spawn=(8, 5, 0)).strip(-10, 10).goal()
    hall.mark("Piston", (-5, -10, 0), (-4.8, 10, 15), lc_solid=1, lc_travel=[10, 0, 0])
    hall.node("Second", at=(-9, 0, 0), extras={"lc_spawn": "default"})
    assert "starts at 'Second'" in only_message(project, hall)


# What a finding names


def test_a_door_or_a_lift_that_is_only_drawn_is_named(project):
    hall = Hall().strip(-10, 10).goal()
    hall.door("Door", 0)
    del hall.json["nodes"][-1]["extras"]["lc_solid"]
    assert "can walk through 'Door'" in only_message(project, hall)

    hall = Hall().strip(-10, 2).strip(2, 10, top=6).goal(z=6)
    hall.mark("Lift", (0, -1, 0), (1.98, 1, 0.2), lc_travel=[0, 0, 5.8])
    assert "'Lift' has no collision" in only_message(project, hall)


def test_a_lift_or_a_ladder_that_ends_short_is_named(project):
    for name, low, high, marks in [
        ("Lift", (0, -1, 0), (1.98, 1, 0.2), {"lc_solid": 1, "lc_travel": [0, 0, 4]}),
        ("Ladder", (1.9, 3, 0), (2, 3.6, 4), {"lc_ladder": 1}),
    ]:
        hall = Hall().strip(-10, 2).strip(2, 10, top=6).goal(z=6)
        hall.mark(name, low, high, **marks)
        assert f"'{name}' ends at" in only_message(project, hall)


def test_a_kill_zone_across_the_way_is_named(project):
    hall = Hall().strip(-10, 10).goal()
    hall.mark("ZONE_lava", (-1, -10, -1), (1, 10, 0.1), lc_kill=1)
    assert "the kill zone 'lava' is in the way" in only_message(project, hall)


def test_the_block_that_a_key_lies_in_is_named(project):
    hall = Hall().strip(-10, 10).goal()
    hall.door("Door", 0, lc_needs="Key")
    hall.key("Key", -5, 5)
    hall.box("COL_Rock", (-7, 3, 0), (-3, 7, 3))
    assert "no way leads to 'Key': it is inside 'COL_Rock'" in only_message(project, hall)


def test_a_drawbridge_that_is_out_of_reach_is_named(project):
    hall = Hall().strip(-10, -2).strip(2, 10).goal()
    hall.mark("ZONE_moat", (-2, -10, -7), (2, 10, -3), lc_kill=1)
    hall.mark("Bridge", (2, -1, -0.2), (6, 1, 0.01), lc_door=1, lc_solid=1, lc_travel=[-4, 0, 0])
    assert "no way leads to 'Bridge', to open it" in only_message(project, hall)


def test_goals_behind_one_door_are_one_finding(project):
    hall = Hall().strip(-10, 10)
    hall.door("Door", 0, lc_needs="Key")
    hall.key("Key", 5, 7)
    for number in range(3):
        hall.node(f"Gem{number}", at=(8, 3 * number, 1), extras={"lc_goal": 1})
    assert only_message(project, hall).endswith("The same goes for 'Gem1' and 'Gem2'")

    hall.json["nodes"][-3]["extras"]["lc_accept"] = 1
    assert only_message(project, hall).endswith("The same goes for 'Gem2'")


def test_a_teleporter_into_a_cell_is_named(project):
    hall = Hall().strip(-10, 10).strip(5, 6, top=16)
    hall.mark("ZONE_pad", (-5, 4, 0), (-4, 5, 2), lc_teleport="Arrival")
    hall.node("Arrival", at=(8, 0, 0))
    (trap,) = findings(project, hall)
    assert (trap["code"], trap["node"]) == ("play-trap", "ZONE_pad")
    assert "the teleporter 'pad' leads there" in trap["message"]


def test_a_cloth_that_overhangs_its_table_is_no_ghost_floor(project):
    hall = Hall().strip(-10, 10)
    hall.box("COL_Table", (0, 0, 0), (3, 2, 0.8))
    hall.box("Cloth", (-0.2, -0.2, 0.78), (3.2, 2.2, 0.8))
    assert codes(project, hall, {"player": {"jump": 1}}) == []


# What cannot be played


@pytest.mark.parametrize("player", [{"gravity": 0}, {"gravity": -9.81}, {"crouch": 0.1}])
def test_a_body_that_is_refused_is_not_played(project, player):
    write_level(project.level, Hall().strip(-10, 0).strip(0, 10, top=-3), {"player": player})
    report = project("validate", "--playtest")
    assert report.codes == ["invalid-value"]
    assert not report["results"][0]["playtest"]["played"]


def test_a_lift_in_centimetres_is_refused_by_name(project):
    hall = Hall().strip(-10, 10)
    hall.mark("Lift", (-200, -200, 20), (200, 200, 40), lc_solid=1, lc_travel=[0, 0, 600])
    hall.node("Upstairs", at=(0, 0, 40), extras={"lc_spawn": "default"})
    (refusal,) = findings(project, hall)
    assert (refusal["code"], refusal["node"]) == ("play-too-large", "Lift")
