"""--up and --handedness. What is expected is the designer's numbers, swapped as the manual says."""

import json

import numpy as np
import pytest

import levelpack
from conftest import FIXTURES, by_name, close
from models import Gltf, write_level, y_up, yard

# Where Blender's (x, y, z) goes.
SWAPS = {
    ("y", "right"): lambda x, y, z: [x, z, -y],
    ("y", "left"): lambda x, y, z: [x, z, y],
    ("z", "left"): lambda x, y, z: [x, -y, z],
}


@pytest.fixture(params=SWAPS, ids="-".join)
def axes(request):
    return request.param


def options_for(axes):
    return ["--up", axes[0], "--handedness", axes[1]]


def both_packs(project, source, axes):
    """In the designer's axes, and in the others."""
    packs = []
    for name, options in {"own.lpak": [], "other.lpak": options_for(axes)}.items():
        assert project("cook", source, "-o", name, *options).status == 0
        packs.append(levelpack.Pack(project.root / name))
    packs[1].verify()
    assert (packs[1].up_axis, packs[1].handedness) == axes
    return packs


def placed(transform, point):
    return np.dot(point, transform[:3]) + transform[3]


def turned(rotation, vector):
    axis, w = np.array(rotation[:3]), rotation[3]
    return vector + 2 * np.cross(axis, np.cross(axis, vector) + w * np.array(vector))


@pytest.mark.parametrize("level", ["village", "awkward"])
def test_rays_hit_what_blenders_do(project, axes, level):
    project.copy_fixtures("levels", "assets")
    pack, _ = project.pack(f"levels/{level}", *options_for(axes))
    swap = SWAPS[axes]
    rays = json.loads((FIXTURES / f"levels/{level}/expected.json").read_text())["rays"]
    assert sum(ray["hit"] is not None for ray in rays) > 50
    for ray in rays:
        hit = pack.collision.cast_ray(swap(*ray["origin"]), swap(*ray["direction"]))
        assert (hit is None) == (ray["hit"] is None)
        if hit:
            assert (hit.object, hit.distance) == (
                ray["hit"]["object"],
                close(ray["hit"]["distance"]),
            )
            assert list(hit.normal) == close(swap(*ray["hit"]["normal"]))


def test_all_that_has_a_place_is_converted(project, axes):
    project.copy_fixtures("fort")
    own, other = both_packs(project, "fort/levels/gatehouse", axes)
    swap, probe = SWAPS[axes], (1, 2, 3)

    def pairs(table):
        assert len(getattr(own, table)) > 0, table
        return list(zip(getattr(own, table), getattr(other, table), strict=True))

    def assert_same(a, b, *fields):
        for field in fields:
            before, after = getattr(a, field), getattr(b, field)
            if field in ("transform", "rest"):
                before, after = placed(before, probe), placed(after, swap(*probe))
            elif field in ("rotation", "turn"):
                before, after = turned(before, probe), turned(after, swap(*probe))
            assert list(after) == close(swap(*before)), (a, field)

    for a, b in pairs("nodes") + pairs("instances"):
        assert_same(a, b, "position", "rotation", "transform")
        assert list(np.abs(b.scale)) == close(list(np.abs(swap(*a.scale))))
    for a, b in pairs("spawns"):
        assert_same(a, b, "position", "rotation", "facing", "position_with_offset")
    for a, b in pairs("lights") + pairs("cameras"):
        assert_same(a, b, "position", "rotation", "direction")
    for a, b in pairs("zones") + pairs("draws"):
        assert_same(a, b, "transform")
    for a, b in pairs("paths"):
        assert [list(point) for point in b.points] == [swap(*point) for point in a.points]
    for a, b in pairs("colliders") + pairs("assets") + pairs("marks") + pairs("bodies"):
        corners = [swap(*a.min), swap(*a.max)]
        assert [*b.min, *b.max] == close([*np.min(corners, 0), *np.max(corners, 0)])
    for a, b in pairs("assets"):
        for nodes in zip(a.nodes, b.nodes, strict=True):
            assert_same(*nodes, "transform")
    for a, b in pairs("bodies"):
        for seconds in (0, 0.4, 1.7):
            after = placed(b.pose_at(seconds), swap(*probe))
            assert list(after) == close(swap(*placed(a.pose_at(seconds), probe)))

    assert other.metadata == own.metadata
    assert list(placed(other.from_source, probe)) == swap(*probe)


def test_a_drawn_face_keeps_its_front_its_normal_and_its_image(project, axes):
    """It faces south, with U running east, and up its image is up."""
    corners = [(0, 0, 0), (1, 0, 0), (0, 0, 1)]
    attributes = {
        "NORMAL": y_up([(0, -1, 0)] * 3),
        "TANGENT": np.array([(1, 0, 0, 1)] * 3, np.float32),
    }
    model = Gltf()
    model.node("Sign", mesh=model.mesh(corners, [(0, 1, 2)], attributes))
    model.box("COL_Floor", (-9, -9, -1), (9, 9, 0))
    write_level(project.level, model, {"spawn": {"position": [0, 0, 0]}})
    pack, _ = project.pack("levels/a", *options_for(axes))

    (mesh,) = pack.meshes
    floats = np.frombuffer(mesh.vertices, "f4").reshape(3, -1)[list(mesh.indices)]
    a, b, c = floats[:, :3]
    normal = floats[0, mesh.layout.normal // 4 :][:3]
    *tangent, side = floats[0, mesh.layout.tangent // 4 :][:4]
    swap = SWAPS[axes]
    assert list(np.cross(b - a, c - a)) == list(normal) == swap(0, -1, 0)
    assert (tangent, list(np.cross(normal, tangent) * side)) == ([1, 0, 0], swap(0, 0, 1))


def test_the_manager_and_the_controller_know_what_is_up(project, axes):
    write_level(project.level, yard(), {"spawn": {"offset": [0, 2, 1]}})
    assert project("cook", *options_for(axes)).status == 0
    levels = levelpack.LevelManager(project.root / "cooked")
    assert levels.load_level("levels/a")

    swap = SWAPS[axes]
    assert list(levels.get_spawn_offset()) == swap(0, 2, 1)
    assert levels.metadata.load(project.level / "level_metadata.json")
    assert list(levels.get_spawn_offset()) == swap(0, 2, 1)
    ground = levels.ground(swap(3, 4, 0.5))
    assert (list(ground.point), ground.distance) == (close(swap(3, 4, 0)), close(2.5))
    moved = levels.collision.move_and_slide(swap(0, 0, 0.1), swap(0, 1, -1), levelpack.PlayerBody())
    assert moved.ground and list(moved.feet) == close(swap(0, 1, 0), 0.01)


def test_a_world_takes_a_pack_with_other_axes_only_if_it_is_turned(project, axes):
    write_level(project.level, yard())
    own, other = both_packs(project, "levels/a", axes)
    world = levelpack.World()
    world.add(other)
    with pytest.raises(ValueError, match="other axes"):
        world.add(own, position=(100, 0, 0))

    *turn, _ = other.from_source
    world.add(own, transform=(*turn, SWAPS[axes](100, 0, 0)))
    hit = world.collision.cast_ray(SWAPS[axes](100, 1, 3), SWAPS[axes](0, 0, -1))
    assert hit.distance == close(3)


def test_findings_and_the_overlay_stay_in_the_designers_axes(project, axes):
    model = yard()
    model.node("COL_Empty", at=(1, 2, 3))
    write_level(project.level, model)
    said, overlays = [], []
    for options in ([], options_for(axes)):
        said.append(project("cook", "levels/a", "-o", "a.lpak", "--playtest", *options))
        project("export", "a.lpak", "-o", "a.obj")
        lines = (project.root / "a.obj").read_text().splitlines()
        points = np.array([line.split()[1:] for line in lines if line[:2] == "v "], float)
        faces = np.array([line.split()[1:] for line in lines if line[:2] == "f "], int) - 1
        overlays.append((sorted(points.tolist()), np.linalg.det(points[faces]).sum() / 6))

    assert said[1].found("collider-empty")[0]["position"] == [1, 2, 3]
    assert said[1]["diagnostics"] == said[0]["diagnostics"]
    assert overlays[1] == (overlays[0][0], close(20 * 20 * 1))


def test_the_settings_give_axes_and_the_command_line_wins(project):
    write_level(project.level, yard())
    write_level(project.root / "levels/b", yard())
    project.write("levelcook.json", {"up": "y", "sources": {"levels/b": {"handedness": "left"}}})

    def cooked(*options):
        assert project("cook", *options).status == 0
        packs = [
            levelpack.Pack(project.root / f"cooked/levels/{name}.lpak", copy=True) for name in "ab"
        ]
        return [(pack.up_axis, pack.handedness) for pack in packs]

    assert cooked() == [("y", "right"), ("y", "left")]
    assert cooked("--up", "z") == [("z", "right"), ("z", "left")]
    sections = by_name(project("inspect", "cooked/levels/a.lpak")["sections"])
    assert "source_axes" not in sections, "release 1 still opens it"


def test_a_scene_is_converted_for_queries_and_refused_by_its_manager(project):
    nodes = [{"type": "cube", "name": "Tower", "position": [6, 1.5, 4], "scale": [2, 3, 1]}]
    project.write("Scenes/a.json", {"metadata": {"sceneName": "a"}, "nodes": nodes})
    pack, _ = project.pack("Scenes/a.json", "--up", "z", "--handedness", "right")
    hit = pack.collision.cast_ray((6, 4, 9), (0, 0, -1))
    assert (list(hit.point), hit.front_face) == (close([6, 4, 3]), True)
    assert pack.find_node("Tower").scale == (2, 1, 3)

    scenes = levelpack.SceneManager()
    assert not scenes.LoadScene(project.root / "out.lpak")
    assert "other axes" in scenes.GetLastError()
