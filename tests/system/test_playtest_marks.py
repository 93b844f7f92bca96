"""The playtest plays by the marks, and proves what it claims."""

import math
import random

import pytest

from conftest import IS_SANITIZED, PROGRAM, close
from models import Gltf, box, turn_about_z, write_level
from playing import Hall, codes, codes_and_nodes, deeds, findings, gallery, play, route, turned
from quests.marking import mark_quest

JUMPER = {"player": {"jump": 1}}
ANGLES = [0, 37]  # degrees


@pytest.mark.parametrize("number", range(10 if IS_SANITIZED else 120))
def test_a_generated_quest_gets_the_verdict_of_brute_force(tmp_path, number):
    mark = mark_quest(PROGRAM, tmp_path, seed=1, number=number)
    assert (mark.missed, mark.invented, mark.flaws) == (set(), [], [])


@pytest.mark.parametrize(
    "number",
    [
        pytest.param(409, id="a trap holds the key to a second way into it"),
        pytest.param(550, id="the player hangs on the far edge of a locked ferry"),
        pytest.param(2396, id="the player hangs on the edge of a locked ferry's shore"),
    ],
)
def test_a_rare_quest_gets_the_verdict_of_brute_force(tmp_path, number):
    mark = mark_quest(PROGRAM, tmp_path, seed=57, number=number)
    assert (mark.missed, mark.invented, mark.flaws) == (set(), [], [])


# Doors and keys


def hall_with_a_door(key_x):
    hall = Hall().strip(-10, 10).goal()
    hall.door("Door", 0, lc_needs="Key")
    hall.key("Key", key_x, 7)
    return hall


def test_the_route_fetches_the_key_and_opens_the_door(project):
    before, opening, after = route(project, hall_with_a_door(key_x=-5))
    assert before["points"][0] == close([-8, 0, 0], 0.02)
    assert min(math.dist(point[:2], (-5, 7)) for point in before["points"]) < 1.6
    assert (opening["kind"], opening["object"]) == ("open", "Door")
    assert after["points"][-1] == close([8, 0, 0], 0.9)


def test_a_key_behind_its_own_door_is_the_one_finding(project):
    hall = hall_with_a_door(key_x=5)
    hall.box("ZONE_ambush", (3, -5, 0), (4, -4, 2))
    (found,), played = play(project, hall)
    assert (found["code"], found["node"]) == ("play-goal-unreachable", "ZONE_goal")
    assert "'Key' lies behind 'Door', which needs it" in found["message"]
    assert played["routes"] == []
    assert played["floor_reached"] == close(0.5, 0.05)


def test_a_door_that_opens_onto_a_wall_leads_nowhere_whatever_a_link_says(project):
    hall = hall_with_a_door(key_x=-5).strip(0.2, 0.5, top=16)
    link = {"name": "door", "from": [-1, 0, 0], "to": [1.5, 0, 0]}
    assert sorted(codes(project, hall, {"playtest": {"links": [link]}})) == [
        "play-goal-unreachable",
        "play-link-ignored",
    ]


def test_a_door_whose_track_leaves_it_in_the_way_is_not_passed(project):
    hall = Hall().strip(-10, 10).goal()
    hall.door("Door", 0, lc_travel=[0, 0, 1.5])
    assert codes(project, hall) == ["play-goal-unreachable"]
    assert deeds(route(project, hall, {"player": {"crouch": 1.2}})) == ["open Door", "crouch"]


def test_thirty_doors_are_opened_in_the_one_order_that_works(project):
    order = random.Random(1).sample(range(30), 30)
    assert deeds(route(project, gallery(order))) == [f"open Door{cell}" for cell in order]


def test_thirty_keys_may_be_fetched_in_any_order(project):
    hall = Hall().strip(-10, 10).goal()
    keys = {f"Key{i}": (-9 + i % 3 * 3, -9 + i // 3 * 2) for i in range(30)}
    hall.door("Door", 0, lc_needs=list(keys))
    for name, place in keys.items():
        hall.key(name, *place)
    assert deeds(route(project, hall)) == ["open Door"]


# Soft locks


def drop_before_the_key():
    hall = Hall().strip(-10, -2).strip(-2, 10, top=-3).goal(z=-3)
    hall.door("Door", 4, z=-3, lc_needs="Key")
    hall.key("Key", -8, 8)
    return hall


def test_a_drop_that_can_be_taken_before_the_key_is_a_soft_lock(project):
    (lock,), played = play(project, drop_before_the_key())
    assert (lock["code"], lock["node"]) == ("play-soft-lock", "Key")
    assert deeds(lock["legs"]) == ["drop"]
    assert lock["legs"][-1]["points"][-1][2] == close(-3, 0.02)
    assert deeds(played["routes"][0]["legs"]) == ["drop", "open Door"]


def test_to_die_is_no_way_out_of_a_soft_lock_but_a_ladder_is(project):
    hall = drop_before_the_key()
    hall.mark("ZONE_spikes", (0, 7, -3), (2, 9, -2), lc_kill=1)
    assert codes(project, hall) == ["play-soft-lock"]

    hall.mark("Ladder", (-2, -5, -3), (-1.9, -4, 0), lc_ladder=1)
    assert codes(project, hall) == []


def test_a_key_that_cannot_be_missed_makes_no_soft_lock(project):
    hall = Hall().strip(-10, -2).strip(-2, 10, top=-3).goal(z=-3)
    hall.door("Door", 4, z=-3, lc_needs="ZONE_gate")
    hall.box("ZONE_gate", (-5, -10, 0), (-4.9, 10, 5))
    assert codes(project, hall) == []


def test_a_key_from_which_there_is_no_way_back_does_not_count(project):
    hall = Hall(spawn=(-2, 0, 0)).strip(-10, -5, top=-3).strip(-5, 10).goal()
    hall.door("Door", 0, lc_needs="Key")
    hall.key("Key", -8, 0, z=-3)
    found = {each["code"]: each["message"] for each in findings(project, hall)}
    assert "'Key', and there is no way back" in found["play-goal-unreachable"]


# Lifts and platforms


def hall_with_a_lift(rise, **marks):
    hall = Hall().strip(-10, 2).strip(2, 10, top=6).goal(z=6)
    hall.mark("Lift", (0, -1, 0), (1.98, 1, 0.2), lc_solid=1, lc_travel=[0, 0, rise], **marks)
    return hall


@pytest.mark.parametrize("degrees", ANGLES)
def test_a_lift_takes_the_player_as_far_as_it_goes(project, degrees):
    assert deeds(route(project, turned(hall_with_a_lift(5.8), degrees))) == ["ride Lift"]
    assert codes(project, turned(hall_with_a_lift(5), degrees)) == ["play-goal-unreachable"]


def test_a_lift_may_be_left_at_a_floor_that_it_passes(project):
    assert deeds(route(project, hall_with_a_lift(10)))[0] == "ride Lift"


def test_a_lift_whose_switch_is_at_the_top_is_named(project):
    hall = hall_with_a_lift(5.8, lc_needs="Switch")
    hall.key("Switch", 6, 6, z=6)
    (found,) = findings(project, hall)
    assert "'Switch' lies beyond 'Lift', which needs it" in found["message"]


def chasm(width):
    hall = Hall().strip(-10, -width / 2).strip(width / 2, 10).goal(x=9)
    hall.mark("ZONE_pit", (-10, -10, -7), (10, 10, -5), lc_kill=1)
    return hall


def test_a_platform_that_meets_neither_side_is_jumped_onto_and_off(project):
    hall = chasm(15)
    hall.mark("Raft", (-5.5, -1, -0.2), (-3.5, 1, 0), lc_solid=1, lc_travel=[9, 0, 0])
    assert deeds(route(project, hall, JUMPER)) == ["jump", "ride Raft", "jump"]
    assert codes(project, hall) == ["play-goal-unreachable"]


def test_the_player_changes_from_one_platform_to_another(project):
    hall = chasm(14)
    hall.mark("West", (-7, -1, -0.2), (-5, 1, 0), lc_solid=1, lc_travel=[5, 0, 0])
    hall.mark("East", (5, -1, -0.2), (7, 1, 0), lc_solid=1, lc_travel=[-5, 0, 0])
    assert deeds(route(project, hall)) == ["ride West", "ride East"]


def test_a_platform_that_turns_carries_the_player_round(project):
    hall = chasm(12)
    arm = hall.mark("Arm", (-6, -1, -0.2), (-4, 1, 0), lc_solid=1, lc_moves=1)
    hall.animate(arm, "rotation", [0, 2, 4], [turn_about_z(i * math.pi / 2) for i in range(3)])
    assert deeds(route(project, hall)) == ["ride Arm"]


# Ladders, water, teleporters, kill zones and crouching


@pytest.mark.parametrize("degrees", ANGLES)
@pytest.mark.parametrize("top, expected", [(6, []), (12, []), (4, ["play-goal-unreachable"])])
def test_a_ladder_is_left_at_any_height_that_it_reaches(project, top, expected, degrees):
    hall = Hall().strip(-10, 2).strip(2, 10, top=6).goal(z=6)
    hall.mark("Ladder", (1.9, 3, 0.3), (2, 3.6, top), lc_ladder=1)
    assert codes(project, turned(hall, degrees)) == expected


def slab_with_a_hole(hall, height, side):
    """The hole's south-west corner is at (0.1, 0.1)."""
    far = 0.1 + side
    for low, high in [
        ((-10, -10), (0.1, 10)),
        ((far, -10), (10, 10)),
        ((0.1, -10), (far, 0.1)),
        ((0.1, far), (far, 10)),
    ]:
        hall.box("COL_Slab", (*low, height - 0.3), (*high, height))


@pytest.mark.parametrize("degrees", ANGLES)
@pytest.mark.parametrize("side, expected", [(1, []), (0.7, ["play-goal-unreachable"])])
def test_a_ladder_leads_through_a_hatch_that_the_body_fits(project, side, expected, degrees):
    hall = Hall().strip(-10, 10).goal(z=4)
    slab_with_a_hole(hall, 4, side)
    hall.mark("Ladder", (0.1, 0.3, 0), (0.15, 0.7, 4), lc_ladder=1)
    assert codes(project, turned(hall, degrees)) == expected


@pytest.mark.parametrize("degrees", [0, 23, 45])
@pytest.mark.parametrize("side, expected", [(3, 1), (0.9, 1), (0.7, 0)])
@pytest.mark.parametrize("is_lower_floor_whole", [True, False])
def test_a_hole_in_an_upper_slab_is_fallen_through(
    project, is_lower_floor_whole, side, expected, degrees
):
    hall = Hall(spawn=(-8, 0, 4))
    slab_with_a_hole(hall, 4, side)
    if is_lower_floor_whole:
        hall.strip(-10, 10)
    else:
        hall.strip(-10, -7)
    found = [each for each in codes(project, turned(hall, degrees)) if each != "play-crack"]
    assert found == ["play-trap" if is_lower_floor_whole else "play-gap"] * expected


def pool(surface):
    hall = Hall().strip(-10, -4).strip(-4, 4, top=-4).strip(4, 10).goal()
    hall.mark("ZONE_pool", (-4, -10, -4), (4, 10, surface), lc_swim=1)
    hall.box("Water", (-4, -10, surface - 0.01), (4, 10, surface))
    return hall


def test_water_is_left_by_a_step_or_a_jump_from_its_surface(project):
    assert "swim pool" in deeds(route(project, pool(surface=-0.4)))
    assert deeds(route(project, pool(surface=-0.9), JUMPER))[-1] == "jump"
    assert sorted(codes(project, pool(surface=-1.1))) == ["play-goal-unreachable", "play-trap"]


def test_the_player_dives_under_a_wall(project):
    hall = pool(surface=-0.4).strip(-0.2, 0.2, top=16, bottom=-1.8)
    (swim,) = (leg for leg in route(project, hall) if leg["kind"] == "swim")
    assert min(z for _, _, z in swim["points"]) < -3.8


def hall_with_a_teleporter(arrival, **marks):
    hall = Hall().strip(-10, 10).strip(0, 1, top=16).goal()
    hall.mark("ZONE_pad", (-5, 4, 0), (-4, 5, 2), lc_teleport="Arrival", **marks)
    hall.node("Arrival", at=arrival)
    return hall


def test_a_teleporter_puts_the_player_at_its_target(project):
    _, leap, _ = route(project, hall_with_a_teleporter((4, 4, 0)))
    assert (leap["kind"], leap["object"]) == ("teleport", "pad")
    assert leap["points"][-1] == close([4, 4, 0], 0.02)


def test_a_teleporter_that_is_locked_or_leads_into_a_wall_is_named(project):
    locked = hall_with_a_teleporter((4, 4, 0), lc_needs="Key")
    locked.key("Key", 6, -6)
    (found,) = findings(project, locked)
    assert "'Key' lies beyond 'pad', which needs it" in found["message"]

    walled = codes_and_nodes(project, hall_with_a_teleporter((0.5, 4, 0)))
    assert ("play-no-start", "ZONE_pad") in walled


def test_what_falls_into_a_kill_zone_gets_no_further(project):
    hall = Hall().strip(-10, 0).strip(0, 10, top=-6).goal(z=-6)
    hall.mark("ZONE_net", (0, -10, -3), (10, 10, -2.99), lc_kill=1)
    assert codes(project, hall) == ["play-goal-unreachable"]


def test_lava_on_the_floor_is_jumped_over(project):
    hall = Hall().strip(-10, 10).goal()
    hall.mark("ZONE_lava", (-1, -10, -1), (1, 10, 0.1), lc_kill=1)
    assert deeds(route(project, hall, JUMPER)) == ["jump"]
    assert codes(project, hall) == ["play-goal-unreachable"]


def test_a_vast_kill_zone_under_the_level_closes_its_edges(project):
    model = Gltf()
    model.box("COL_Floor", (-5, -5, -1), (5, 5, 0))
    model.node("SpawnPoint", at=(0, 0, 0))
    assert codes(project, model) == ["play-open-edge"]

    model.node("ZONE_net", box((-1e5, -1e5, -60), (1e5, 1e5, -50)), extras={"lc_kill": 1})
    assert codes(project, model, JUMPER) == []


@pytest.mark.parametrize("crouch, expected", [(1.1, []), (1.3, ["play-goal-unreachable"])])
def test_the_player_crouches_under_what_is_low(project, crouch, expected):
    hall = Hall().strip(-10, 10).strip(0, 3, top=16, bottom=1.2).goal()
    assert codes(project, hall, {"player": {"crouch": crouch}}) == expected


# Spawns, exits and what is accepted


def test_each_of_the_players_spawns_must_lead_to_the_end_and_an_enemys_need_not(project):
    def hall_with(tag):
        hall = Hall(spawn=(3, 0, 0)).strip(-10, 10).strip(0, 1, top=16).goal()
        hall.node("Second", at=(-5, 0, 0), extras={"lc_spawn": tag})
        return hall

    (found,) = findings(project, hall_with("default"))
    assert found["code"] == "play-goal-unreachable"
    assert "starts at 'Second'" in found["message"]
    assert codes(project, hall_with("enemy")) == []


def test_a_spawn_in_a_pillar_is_the_one_finding(project):
    hall = Hall().strip(-10, 10).goal()
    hall.box("COL_Pillar", (-9, -1, 0), (-7, 1, 5))
    write_level(project.level, hall, {"zones": {"goal": {}}})
    assert project("validate", "--playtest").codes == ["spawn-inside-solid"]


def test_a_finding_inside_a_zone_that_accepts_it_is_meant(project):
    hall = Hall().strip(-10, 0).strip(0, 3, top=-3).strip(3, 10, top=16)
    assert codes(project, hall) == ["play-trap"]
    hall.mark("ZONE_oubliette", (0, -10, -3.5), (3, 10, -1), lc_accept="play-trap")
    assert codes(project, hall) == []


@pytest.mark.threads
def test_the_routes_are_the_same_from_the_cache_and_on_any_number_of_threads(project):
    write_level(project.level, drop_before_the_key(), {"zones": {"goal": {}}})

    def proof(*options):
        report = project("cook", "--playtest", *options)
        return report["results"][0]["playtest"], report["diagnostics"]

    first = proof("-j1")
    assert first[0]["routes"]
    assert proof("-j1") == first
    assert proof("-j3", "--no-cache") == first


def test_the_fort_is_proven_by_the_way_that_its_maker_meant(project):
    project.copy_fixtures("fort")
    report = project("validate", "fort", "--playtest")
    assert report.codes == []
    routes = {each["source"]: each["playtest"]["routes"] for each in report["results"]}
    (to_the_exit,) = routes["levels/gatehouse"]
    assert [each for each in deeds(to_the_exit["legs"]) if " " in each] == [
        "climb Ladder",
        "open Gate",
        "ride Ferry",
        "ride Lift",
    ]
