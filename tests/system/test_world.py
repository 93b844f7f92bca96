"""The world in Python, and the example game in both languages."""

import gc
import os
import sys

import numpy as np
import pytest

import levelpack
from conftest import BUILD, FIXTURES, ROOT, close, run
from models import Gltf, box, write_level, yard

DOWN = (0, 0, -1)
# As make_fort.py lays the levels out.
STORY = [
    "entered levels/gatehouse",
    "reached Key",
    "opened Gate",
    "stood on Ferry",
    "stood on Lift",
    "entered levels/cellar",
    "teleported to Vault",
    "reached INST_chest",
    "won",
]
GAMES = {
    "c++": [BUILD / "bin/adventure"],
    "python": [sys.executable, "-B", ROOT / "runtime-loader/examples/adventure.py"],
}


@pytest.fixture
def fort(project):
    project.copy_fixtures("fort")
    return project


def play(fort, language):
    assert fort("cook", "fort", "--deny-warnings").status == 0
    environment = os.environ | {"PYTHONPATH": str(BUILD / "python")}
    return run(
        *GAMES[language],
        "fort/cooked",
        "levels/gatehouse",
        cwd=fort.root,
        env=environment,
        check=False,
    )


@pytest.mark.parametrize("language", GAMES)
def test_the_example_plays_the_fort_to_its_end(fort, language):
    done = play(fort, language)
    assert (done.stdout.splitlines(), done.returncode) == (STORY, 0), done.stderr


def test_the_gate_needs_its_key_and_the_moat_kills(fort, capsys, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "runtime-loader/examples")
    import adventure

    assert fort("cook", "fort").status == 0
    game = adventure.Game(str(fort.root / "fort/cooked"), "levels/gatehouse")
    for _ in range(300):
        game.play_frame(adventure.Controls((0, 1)))
    assert game.feet[1] == close(4.82 - 0.4, 0.01)

    game.put_at((5, 7, 0))
    for _ in range(100):
        game.play_frame(adventure.Controls((0, 1)))
    assert capsys.readouterr().out.splitlines() == ["entered levels/gatehouse", "fell into moat"]


@pytest.fixture
def world():
    world = levelpack.World()
    world.add(
        levelpack.Pack(FIXTURES / "packs/marked/gatehouse.lpak"),
        position=(0, 0, 0),
        rotation=(0, 0, 0, 1),
    )
    return world


def test_bodies_are_moved_spawned_and_named_by_hits(world):
    (keep,) = world.packs
    ferry = world.find("Ferry")
    assert world.set_transform(ferry, position=(5, 11, 1))
    assert world.set_transform(ferry, rotation=(0, 0, 1, 0))
    assert world.transform(ferry) == ((-1, 0, 0), (0, -1, 0), (0, 0, 1), (5, 11, 1))
    hit = world.collision.cast_ray((5, 11, 5), DOWN)
    assert (hit.object, hit.pack, hit.body, hit.distance) == ("Ferry", keep, ferry, 4)
    assert world.collision.cast_ray((5, 11, 5), DOWN, filter=lambda it: it.body != ferry) is None

    chest = world.spawn(keep, "chest", position=(1, 2, 0))
    guard = world.add_capsule((0, 0, 1), (0, 0, 2), 0.5, (0, 0, 0), name="Guard", mask=8)
    world.set_transform(guard, position=(1, 2, 0))
    assert world.collision.cast_ray((1, 2, 5), DOWN).body == guard
    assert world.collision.cast_ray((1, 2, 5), DOWN, mask=2).body == chest
    assert len(world.collision.triangles(pack=keep, body=chest)) == 24
    assert world.remove(chest) and world.remove(guard) and not world.remove(guard)


def test_a_worlds_collision_keeps_it_alive():
    world = levelpack.World()
    world.add_box((0, 0, 0), (1, 1, 1), name="Crate")
    collision = world.collision
    del world
    gc.collect()
    assert collision.cast_ray((0, 0, 5), DOWN).object == "Crate"


def test_mistakes_raise(world):
    (keep,) = world.packs
    with pytest.raises(TypeError, match="None"):
        world.set_transform(world.find("Nothing"), position=(0, 0, 0))
    with pytest.raises(TypeError, match="BodyId"):
        world.set_enabled(keep, False)
    with pytest.raises(KeyError, match="dragon"):
        world.spawn(keep, "dragon")
    with pytest.raises(ValueError, match="flat"):
        world.add_box((0, 0, 0), (1, 1, 0))
    with pytest.raises(RuntimeError, match="filter"):
        world.collision.cast_ray((0, 0, 5), DOWN, filter=lambda _: world.remove(keep))
    assert world.remove(keep)


def test_a_rider_and_its_zones(world):
    ferry = world.find("Ferry")
    moved = world.collision.move_and_slide((0, 9, 0.1), (0, 0, -0.2))
    world.set_time(ferry, 0.75)
    moved = world.collision.move_and_slide(moved.feet, (0, 0, -0.01), footing=moved.footing)
    assert [*moved.feet, *moved.carried] == close([0, 10, 0, 0, 1, 0], 0.01)

    tracker = levelpack.ZoneTracker()
    assert tracker.move(world, (0, 20, 5)) == []
    events = tracker.move(world, (0, 24, 5))
    assert [(each.kind, each.zone.name, each.share) for each in events] == [
        ("entered", "exit", close(0.5)),
        ("left", "exit", close(0.525)),
    ]
    tracker.teleport(world, (0, 10, -3))
    world.remove(*world.packs)
    assert [each.zone.name for each in tracker.inside] == ["moat"]
    assert [each.kind for each in tracker.move(world, (0, 10, -3))] == ["left"]


def test_a_scenes_collision_follows_its_nodes():
    world, scenes = levelpack.World(), levelpack.SceneManager()
    scenes.SetWorld(world)
    assert scenes.LoadScene(FIXTURES / "packs/format1/pier.lpak")
    assert scenes.Console_MoveNode(scenes.FindNode("Hut"), 200, 0, 0)
    hit = world.collision.cast_ray((200, 50, 0), (0, -1, 0))
    assert (hit.object, hit.pack) == ("Hut", scenes.GetWorldPack())


def test_what_the_game_adds_is_found_by_name_and_by_id():
    world = levelpack.World()
    fort = world.add(levelpack.Pack(FIXTURES / "packs/marked/gatehouse.lpak"))
    block = world.add_box((0, 0, 50), (1, 1, 1), name="block")
    assert world.find("block") == block
    assert levelpack.PackId(int(block)) != block

    box_triangles = 12
    assert len(world.collision.triangles(body=block)) == box_triangles
    assert len(world.collision.triangles(body=world.find("Gate", fort))) == box_triangles


def test_a_filter_cannot_change_the_world_through_a_scene():
    world = levelpack.World()
    scenes = levelpack.SceneManager()
    scenes.SetWorld(world)
    assert scenes.LoadScene(FIXTURES / "packs/format1/pier.lpak")
    with pytest.raises(RuntimeError, match="filter"):
        world.collision.closest_point((0, 0, 0), filter=lambda _: scenes.NewScene())


def random_pose(rng):
    """For row vectors. It may be mirrored."""
    pose = np.eye(4)
    pose[:3, :3] = np.linalg.qr(rng.normal(size=(3, 3)))[0]
    pose[3, :3] = rng.uniform(-40, 40, 3) + (0, 0, 200)
    return pose


@pytest.mark.parametrize("seed", range(3))
def test_bodies_inside_bodies_take_their_props_along(project, seed):
    cube = (-0.5, -0.5, -0.5), (0.5, 0.5, 0.5)
    crate = Gltf()
    crate.box("COL_Crate", *cube)
    crate.write(project.root / "crate.glb")
    model = yard()
    depth = 3
    parent = None
    for index in range(depth):
        parent = model.node(f"B{index}", at=(0, 0, 5), parent=parent, extras={"lc_moves": 1})
        model.box(f"COL_{index}", *cube, parent=parent)
        model.node(f"INST_crate.00{index}", at=(3, 0, 0), parent=parent)
    write_level(project.level, model, {"assets": {"crate": {"path": "crate.glb"}}})
    world = levelpack.World()
    level = world.add(project.pack()[0])
    spawned = world.spawn(level, "crate")

    def shifted(x, z):
        pose = np.eye(4)
        pose[3, :3] = x, 0, z
        return pose

    def check_cube_at(pose, body):
        center = pose[3, :3]
        hit = world.collision.cast_ray(center, pose[0, :3], filter=lambda it: it.body == body)
        assert hit.distance == close(0.5, 1e-3)
        found = world.collision.triangles_in(center - 1, center + 1)
        corners = np.array([each.corners for each in found]).reshape(-1, 3)
        for corner in box(*cube)[0]:
            expected = (np.array([*corner, 1]) @ pose)[:3]
            assert np.linalg.norm(corners - expected, axis=1).min() < 1e-3

    rng = np.random.default_rng(seed)
    within_parent = [shifted(0, 5)] * depth
    is_on = [True] * depth

    def pose_of(index):
        return within_parent[index] @ pose_of(index - 1) if index >= 0 else np.eye(4)

    for _ in range(30):
        index = rng.integers(depth)
        body = world.find(f"B{index}")
        change = rng.choice(["move", "move", "switch", "reset"])
        if change == "move":
            pose = random_pose(rng)
            assert world.set_transform(body, transform=pose[:, :3].tolist())
            within_parent[index] = pose @ np.linalg.inv(pose_of(index - 1))
        elif change == "switch":
            is_on[index] = not is_on[index]
            world.set_enabled(body, is_on[index])
        else:
            world.reset(body)
            within_parent[index] = shifted(0, 5)
        pose = random_pose(rng)
        world.set_transform(spawned, transform=pose[:, :3].tolist())
        check_cube_at(pose, spawned)

        solid = [index for index in range(depth) if all(is_on[: index + 1])]
        for index in solid:
            check_cube_at(pose_of(index), world.find(f"B{index}"))
            check_cube_at(shifted(3, 0) @ pose_of(index), world.find(f"B{index}"))
        everything = world.collision.triangles_in(*world.collision.bounds)
        loose = [each for each in everything if each.body is not None]
        assert len(loose) == 12 * (1 + 2 * len(solid))
