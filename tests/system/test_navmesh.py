"""--navmesh. A path is judged by walking it, and what can be reached by a search of our own."""

import heapq
import itertools
import math
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

import levelpack
from conftest import close
from models import Gltf, write_level, yard
from playing import Hall
from walking import points_on, stumble_on, walk_to, world_with_doors_open

WEST, EAST = (-8, 0, 0), (8, 0, 0)
SAMPLES = Path(os.environ.get("LEVELCOOK_KEEP", "absent"), "samples")


def baked(project, model, metadata=None, *options):
    write_level(project.level, model, metadata)
    pack, report = project.pack("levels/a", "--navmesh", *options)
    assert not report.found("navmesh-incomplete")
    return levelpack.NavMesh(pack), pack


def gaits(route):
    return [(leg.gait, leg.object) if leg.object else leg.gait for leg in route]


def length_of(path):
    return sum(itertools.starmap(math.dist, itertools.pairwise(path)))


def hall_with_a_gap(width, y=0.0):
    """A wall across it at x = 0."""
    model = Hall().strip(-10, 10)
    model.box("COL_Jamb", (0, -10, 0), (0.3, y - width / 2, 16))
    model.box("COL_Jamb", (0, y + width / 2, 0), (0.3, 10, 16))
    return model


# ---- The ground


def test_a_maze_is_solved_as_a_search_of_its_squares_solves_it(project):
    side, size = 16, 2  # squares; metres. It spans four tiles.
    is_open = np.random.default_rng(3).random((side, side)) > 0.33
    is_open[0, 0] = True
    model = Gltf()
    model.box("COL_Floor", (0, 0, -1), (side * size, side * size, 0))
    for x, y in np.argwhere(~is_open).tolist():
        model.box("COL_Block", (x * size, y * size, 0), ((x + 1) * size, (y + 1) * size, 5))
    model.node("SpawnPoint", at=(1, 1, 0))
    mesh, pack = baked(project, model)

    squares = [tuple(each) for each in np.argwhere(is_open).tolist()]
    start = squares[len(squares) // 2]
    steps, edge = {}, [(0, start)]
    while edge:
        count, (x, y) = heapq.heappop(edge)
        if (x, y) in squares and (x, y) not in steps:
            steps[x, y] = count
            for beside in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
                heapq.heappush(edge, (count + 1, beside))
    assert 50 < len(steps) < len(squares)

    def middle(square):
        return (*(np.add(square, 0.5) * size), 0)

    for square in squares:
        route = mesh.find_route(middle(start), middle(square))
        assert bool(route) == (square in steps), square
        if route:
            assert stumble_on(route, pack.collision, mesh.body) is None
            assert length_of(route[0].points) <= 1.1 * size * steps[square] + 0.01


@pytest.mark.parametrize("y", [0, 0.03, 0.06])
@pytest.mark.parametrize("width, is_passed", [(1, True), (0.79, False)])
def test_a_doorway_is_passed_if_the_body_fits(project, width, y, is_passed):
    mesh, pack = baked(project, hall_with_a_gap(width, y))
    route = mesh.find_route((-8, 5, 0), (8, 5, 0))
    assert bool(route) == is_passed
    assert not route or stumble_on(route, pack.collision, mesh.body) is None


@pytest.mark.parametrize("rise, is_climbed", [(0.3, True), (0.49, True), (0.55, False)])
def test_a_step_is_climbed_up_to_the_bodys_own(project, rise, is_climbed):
    mesh, pack = baked(project, Hall().strip(-10, 0).strip(0, 10, top=rise))
    route = mesh.find_route(WEST, (8, 0, rise))
    assert bool(route) == is_climbed
    assert not route or stumble_on(route, pack.collision, mesh.body) is None


def test_the_nearest_point_is_on_a_floor_and_never_inside_a_block(project):
    model = yard(walls=True)
    model.box("COL_Block", (2, 2, 0), (8, 8, 6))
    model.box("COL_Road", (-9, -1, 0), (-3, 1, 0.05), extras={"lc_surface": "stone"})
    mesh, _ = baked(project, model, {"surface_types": {"stone": {}}})

    found = mesh.nearest_point((-5, 0, 1))
    assert (found.point, found.surface) == (close((-5, 0, 0.05), 0.03), "stone")
    assert mesh.nearest_point((-5, 3, 1)).surface == "default"
    assert mesh.nearest_point((5, 5, 0)) is None
    assert mesh.nearest_point((3, 5, 0)).point == close((1.6, 5, 0), 0.1)
    assert mesh.nearest_point((500, 0, 0), reach=math.inf).point[0] > 9
    for wrong in (math.nan, math.inf, 1e38):
        assert mesh.find_path((wrong, 0, 0), (0, 0, 0), reach=math.inf) == []


def test_a_costly_surface_is_gone_round(project):
    model = Hall().strip(-10, 10)
    model.box("COL_Bog", (-4, -4, 0), (4, 4, 0.05), extras={"lc_surface": "mud"})
    mesh, _ = baked(project, model, {"surface_types": {"mud": {}}})
    assert length_of(mesh.find_path(WEST, EAST)) < 17
    assert mesh.set_cost("mud", 20)
    assert max(abs(y) for _, y, _ in mesh.find_path(WEST, EAST)) == close(4, 0.2)
    assert not mesh.set_cost("mud", 0.5) and not mesh.set_cost("ice", 2)


def test_a_path_keeps_out_of_a_kill_zone(project):
    model = Hall().strip(-10, 10)
    model.mark("ZONE_lava", (-3, -3, 0), (3, 3, 1), lc_kill=1)
    mesh, pack = baked(project, model, {"zones": {"lava": {}}})
    world, tracker = levelpack.World(), levelpack.ZoneTracker(pack.player)
    world.add(pack)
    path = mesh.find_path(WEST, EAST)
    assert len(path) > 2
    assert [event for point in path for event in tracker.move(world, point)] == []


# ---- Doors and links


def test_a_door_that_is_shut_sends_the_path_another_way_or_ends_it(project):
    model = Hall().strip(-10, 10)
    for low, high in [(-10, -1), (1, 7), (9, 10)]:
        model.box("COL_Jamb", (0, low, 0), (0.2, high, 16))
    model.mark("Near", (0, -1, 0), (0.2, 1, 2.5), lc_door=1, lc_solid=1)
    model.mark("Far", (0, 7, 0), (0.2, 9, 2.5), lc_door=1, lc_solid=1)
    mesh, pack = baked(project, model)
    assert mesh.doors == ["Far", "Near"] and not mesh.set_door_open("Gate", False)

    world = levelpack.World()
    world.add(pack)
    for near, far in [(True, True), (False, True), (False, False), (False, False), (True, False)]:
        for name, is_open in {"Near": near, "Far": far}.items():
            assert mesh.set_door_open(name, is_open)
            world.set_enabled(world.find(name), not is_open)
        route = mesh.find_route(WEST, EAST)
        assert bool(route) == (near or far)
        assert not route or stumble_on(route, world.collision, mesh.body) is None
        assert not near or length_of(route[0].points) < 17


def test_a_drop_goes_one_way(project):
    mesh, pack = baked(project, Hall().strip(-10, 0).strip(0, 10, top=-3))
    route = mesh.find_route(WEST, (8, 0, -3))
    assert gaits(route) == ["walk", "drop", "walk"]
    assert stumble_on(route, pack.collision, mesh.body) is None
    assert length_of(mesh.find_path(WEST, (8, 0, -3))) < 21
    assert mesh.find_path((8, 0, -3), WEST) == []

    mesh.set_allowed("drop", False)
    assert mesh.find_path(WEST, (8, 0, -3)) == []


@pytest.mark.parametrize("gap, is_cleared", [(3, True), (7, False)])
def test_a_gap_is_jumped_if_the_arc_clears_it(project, gap, is_cleared):
    """A jump of 1 m at 5 m/s stays up for 0.9 s, and so carries 4.5 m."""
    model = Hall().strip(-10, -gap / 2).strip(gap / 2, 10)
    mesh, _ = baked(project, model, {"player": {"jump": 1}})
    route = mesh.find_route(WEST, EAST)
    assert gaits(route) == (["walk", "jump", "walk"] if is_cleared else [])
    assert not route or max(z for *_, z in route[1].points) == close(1, 0.1)


def test_a_ladder_is_climbed_both_ways(project):
    model = Hall().strip(-10, 0).strip(0, 10, top=5)
    model.mark("Ladder", (-0.1, 3, 0), (0, 4, 5.5), lc_ladder=1)
    mesh, _ = baked(project, model)
    mesh.set_allowed("drop", False)
    for ends in itertools.permutations([WEST, (8, 0, 5)]):
        route = mesh.find_route(*ends)
        assert gaits(route) == ["walk", ("climb", "Ladder"), "walk"]
        assert all(math.dist(point[:2], (0, 3.5)) < 1.5 for point in route[1].points)


def test_a_lift_takes_whoever_follows_its_legs(project):
    model = Hall().strip(-10, -1).strip(2, 10, top=5)
    model.box("COL_Pit", (-1, -10, -8), (2, 10, -0.2))
    model.mark("Lift", (-0.98, -1.5, -0.2), (1.98, 1.5, 0), lc_solid=1, lc_travel=[0, 0, 5])
    mesh, pack = baked(project, model)
    route = mesh.find_route(WEST, (8, 0, 5))
    assert gaits(route) == ["walk", ("walk", "Lift"), ("ride", "Lift"), ("walk", "Lift"), "walk"]

    world = levelpack.World()
    world.add(pack)
    feet = WEST
    for leg in route:
        if leg.gait == "ride":
            footing = None
            for seconds in np.linspace(0, pack.bodies[0].duration, 200):
                world.set_time(world.find("Lift"), seconds)
                moved = world.collision.move_and_slide(
                    feet, (0, 0, -0.01), mesh.body, footing=footing
                )
                feet, footing = moved.feet, moved.footing
        for corner in leg.points:
            feet = walk_to(world.collision, mesh.body, feet, corner)
    assert feet == close((8, 0, 5), 0.02)

    mesh.set_allowed("ride", False)
    assert mesh.find_path(WEST, (8, 0, 5)) == []


def test_a_teleporter_leads_to_a_tile_that_is_far_off(project):
    model = yard(walls=True)
    model.box("COL_Isle", (200, -5, -1), (210, 5, 0))
    model.node("Arrival", at=(202, 0, 0))
    model.node("Key", at=(-5, 5, 1))
    marks = {"lc_teleport": "Arrival", "lc_needs": "Key"}
    model.box("ZONE_pad", (5, 5, 0), (7, 7, 2), extras=marks)
    mesh, _ = baked(project, model, {"zones": {"pad": {}}})

    assert gaits(mesh.find_route(WEST, (208, 0, 0))) == ["walk", ("teleport", "pad"), "walk"]
    assert mesh.find_path((208, 0, 0), WEST) == []
    assert mesh.set_door_open("ZONE_pad", False)
    assert mesh.find_path(WEST, (208, 0, 0)) == []


# ---- Agents, options and bad input


def test_each_agent_gets_a_mesh_for_its_own_body(project):
    agents = {
        "player": {},
        "rat": {"radius": 0.15, "height": 0.4, "step": 0.1},
        "ogre": {"radius": 1, "height": 3},
    }
    project.write("levelcook.json", {"navmesh": True, "agents": agents})
    write_level(project.level, hall_with_a_gap(0.5), {"player": {"radius": 0.2}})
    pack, _ = project.pack()

    assert pack.nav_agents == list(agents)
    assert levelpack.NavMesh(pack).body.radius == close(0.2)
    passes = {name: bool(levelpack.NavMesh(pack, name).find_path(WEST, EAST)) for name in agents}
    assert passes == {"player": True, "rat": True, "ogre": False}
    with pytest.raises(levelpack.PackError, match="only for 'player', 'rat', 'ogre'"):
        levelpack.NavMesh(pack, "cat")

    pack, _ = project.pack("levels/a", "--no-navmesh")
    with pytest.raises(levelpack.PackError, match="cook it with --navmesh"):
        levelpack.NavMesh(pack)


@pytest.mark.parametrize(
    "up, handedness, y_sign", [("y", "right", -1), ("y", "left", 1), ("z", "left", -1)]
)
def test_the_mesh_and_its_links_are_in_the_packs_axes(project, up, handedness, y_sign):
    def swapped(x, y, z):
        return (x, z, y_sign * y) if up == "y" else (x, y_sign * y, z)

    model = Hall().strip(-10, 0).strip(0, 10, top=-3)
    model.box("COL_Jamb", (-0.3, -10, 0), (0, 6, 16))
    model.box("COL_Jamb", (-0.3, 8, 0), (0, 10, 16))
    mesh, _ = baked(project, model, None, "--up", up, "--handedness", handedness)
    route = mesh.find_route(swapped(*WEST), swapped(8, 0, -3))
    assert gaits(route) == ["walk", "drop", "walk"]
    assert math.dist(route[1].points[0], swapped(0, 7, 0)) < 1.2
    assert route[-1].points[-1] == close(swapped(8, 0, -3), 0.03)


def test_a_scene_gets_one_too(project):
    project.copy_fixtures("spark")
    pack, _ = project.pack("spark/Scenes/pier.json", "--navmesh")
    x, _, z = pack.spawn.position
    floor = pack.collision.cast_ray(pack.spawn.position, (0, -1, 0)).point
    assert levelpack.NavMesh(pack).find_path(floor, (x, floor[1], z + 2))[-1] == close(
        (x, floor[1], z + 2), 0.03
    )


@pytest.mark.threads
def test_the_bytes_are_the_same_on_any_number_of_threads(project):
    project.copy_fixtures("fort")
    packs = [
        bytes(project.pack("fort/levels/gatehouse", "--navmesh", "-j", count)[0].bytes)
        for count in (1, 3)
    ]
    assert packs[0] == packs[1]


def test_a_damaged_tile_is_refused_or_does_no_harm(project):
    project.copy_fixtures("fort")
    pack, _ = project.pack("fort/levels/gatehouse", "--navmesh")
    points = points_on(levelpack.NavMesh(pack), pack, 6)
    sections = [each for each in pack.sections if each.name.startswith("nav_")]

    random, refusals = np.random.default_rng(1), 0
    for section in sections * 40 + [each for each in sections if each.name == "nav_data"] * 1000:
        data = bytearray(pack.bytes)
        for place in random.integers(section.offset, section.offset + section.bytes, 3):
            data[place] = random.choice([0, 0xFF, 0x7F, random.integers(256)])
        try:
            mesh = levelpack.NavMesh(levelpack.Pack.from_bytes(data))
        except levelpack.PackError as error:
            refusals += "navigation mesh" in str(error)
            continue
        for ends in itertools.pairwise(points):
            assert np.isfinite(mesh.find_path(*ends)).all()
    assert 300 < refusals < 1200


def test_with_no_spawn_to_play_from_there_is_ground_but_no_links(project):
    write_level(project.level, Hall(spawn=(-8, 0, 0)).strip(-4, 0).strip(0, 10, top=-3))
    pack, report = project.pack("levels/a", "--navmesh")
    assert "'player' can stand at no spawn" in report.said("navmesh-incomplete")
    mesh = levelpack.NavMesh(pack)
    assert mesh.find_path((2, 0, -3), (8, 0, -3)) and not mesh.find_path((-2, 0, 0), (8, 0, -3))


@pytest.mark.integration
@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the samples are not part of this repository")
@pytest.mark.parametrize("folder, level", [("public", "dungeon"), ("keep", "keep")])
def test_each_path_of_a_real_level_can_be_walked(project, folder, level):
    shutil.copytree(SAMPLES / folder, project.root, dirs_exist_ok=True)
    pack, _ = project.pack(f"levels/{level}", "--navmesh")
    mesh, collision = levelpack.NavMesh(pack), world_with_doors_open(pack).collision
    points = points_on(mesh, pack, 400)
    pairs = [*itertools.pairwise(points), *((pack.spawn.position, each) for each in points)]
    routes = [route for ends in pairs if (route := mesh.find_route(*ends))]
    assert len(routes) > 250
    assert [fault for route in routes if (fault := stumble_on(route, collision, mesh.body))] == []
