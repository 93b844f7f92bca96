"""What the `lc_` keys put into a pack. diagnostic_cases.py has the mistakes."""

import json
import math

import numpy as np
import pytest

from causes import CUBE
from conftest import FIXTURES, by_name, close
from models import Gltf, box, turn_about_z, write_level, y_up, yard
from scenes import nodes

DOWN = (0, 0, -1)
SURFACES = {"surface_types": {name: {} for name in ("a", "b", "c", "d")}}


def named(records):
    return {each.name: each for each in records}


def cooked(project, model, metadata=None):
    write_level(project.level, model, metadata)
    pack, report = project.pack()
    assert report.codes == []
    return pack


def point_of(transform, point):
    return list(np.array([*point, 1]) @ np.array(transform))


def test_an_object_takes_each_key_from_the_first_place_that_has_it(project):
    model = yard()
    model.node("Own", extras={"metadata": "id", "lc_priority": 1})
    model.node("ById", extras={"metadata": "id"})
    model.node("ByName")
    model.node("ByType", extras={"type": "t"})
    by_its_name = {"type": "t", "lc_priority": 3}
    metadata = {
        "objects": {
            "id": {"lc_priority": 2},
            **dict.fromkeys(("Own", "ById", "ByName"), by_its_name),
        },
        "object_types": {"t": {"lc_spawn": "x", "lc_priority": 4}},
    }
    spawns = cooked(project, model, metadata).spawns
    assert [(each.name, each.tag, each.priority) for each in spawns] == [
        ("SpawnPoint", "default", 0),
        ("ByType", "x", 4),
        ("ByName", "x", 3),
        ("ById", "x", 2),
        ("Own", "x", 1),
    ]


def test_false_takes_back_what_is_inherited(project):
    model = yard()
    model.box("A", *CUBE, extras={"type": "door"})
    model.box("B", *CUBE, extras={"type": "door", "lc_door": 0})
    pack = cooked(project, model, {"object_types": {"door": {"lc_door": True}}})
    assert [each.name for each in pack.bodies] == ["A"]


def test_each_collection_instance_is_a_body_with_its_own_key(project):
    model = yard()
    keys = []
    for x in (0, -8):
        room = model.node("Room", at=(x, 0, 0))
        door = model.box("Door", *CUBE, parent=room, extras={"lc_door": 1, "lc_needs": "Key, seal"})
        model.box("COL_Door", *CUBE, parent=door)
        model.node("Key", parent=room, at=(1, 1, 1))
        keys.append(x + 1)
    model.node("Wax", extras={"metadata": "seal"})
    pack = cooked(project, model, {"objects": {"seal": {}}})

    assert [[pack.colliders[index].min[0] for index in body.colliders] for body in pack.bodies] == [
        [4],
        [-4],
    ]
    assert [
        [pack.nodes[pack.draws[index].node].name for index in body.draws] for body in pack.bodies
    ] == [["Door"]] * 2
    needs = [[pack.nodes[node] for node in mark.needs] for mark in pack.marks if mark.door]
    assert [(key.position[0], wax.name) for key, wax in needs] == [(x, "Wax") for x in keys]


def test_surfaces_masks_and_solidity(project):
    model = yard()
    model.add("materials", name="Ice", extras={"lc_surface": "c"})
    group = model.node("Group", extras={"lc_surface": "d"})
    model.box(
        "COL_Own", (2, 2, 0), (3, 3, 1), parent=group, extras={"lc_surface": "a", "lc_mask": 5}
    )
    model.box("COL_Listed", (4, 2, 0), (5, 3, 1), parent=group)
    model.box("COL_Child", (6, 2, 0), (7, 3, 1), parent=group)

    mesh = model.mesh(*box((2, 5, 0), (3, 6, 1)), material=0)
    model.mesh(*box((4, 5, 0), (5, 6, 1)))
    model.json["meshes"][mesh]["primitives"] += model.json["meshes"].pop()["primitives"]
    wall = model.node("Wall", mesh=mesh, extras={"lc_solid": True, "lc_surface": "a"})
    model.box("Torch", (6, 5, 0), (7, 6, 1), parent=wall)

    listed = {name: {"surface": "b"} for name in ("COL_Own", "COL_Listed", "COL_Floor")}
    pack = cooked(project, model, SURFACES | {"collision_surfaces": listed})
    hits = [pack.collision.cast_ray((x, y, 5), DOWN) for y in (2.5, 5.5) for x in (2.5, 4.5, 6.5)]
    assert [(hit.object, hit.surface) for hit in hits] == [
        ("COL_Own", "a"),
        ("COL_Listed", "b"),
        ("COL_Child", "d"),
        ("Wall", "c"),
        ("Wall", "a"),
        ("COL_Floor", "b"),
    ]
    assert pack.colliders[hits[0].collider].mask == 1 << 5


def test_passable_things_are_left_out_of_the_collision(project):
    project.copy_fixtures("assets")
    model = yard()
    model.box("Curtain", *CUBE, extras={"lc_solid": 0})
    model.node("INST_crate", at=(-4, 4, 0), extras={"lc_solid": False})
    model.node("INST_crate.001", at=(-4, -4, 0), extras={"lc_mask": 7})
    crate = {"path": "assets/models/crate.glb", "collision": "visible"}
    pack = cooked(project, model, {"collision": {"use_visible": True}, "assets": {"crate": crate}})

    heights = [pack.collision.cast_ray((x, y, 5), DOWN).point[2] for x, y in ((4.5, 4.5), (-4, 4))]
    assert heights == close([0, 0])
    assert pack.collision.cast_ray((-4, -4, 5), DOWN, mask=1 << 7).object == "INST_crate.001"
    assert [mark.name for mark in pack.marks if mark.passable] == ["Curtain", "INST_crate"]


def test_a_hit_says_which_node_of_a_collider_it_met(project):
    model = yard()
    rocks = model.node("COL_Rocks")
    for x in range(-9, 9):
        model.box(f"Rock{x}", (x, 4, 0), (x + 0.9, 5, 1), parent=rocks)
    pack = cooked(project, model)
    for x in range(-9, 9):
        hit = pack.collision.cast_ray((x + 0.5, 4.5, 5), DOWN)
        assert (hit.object, pack.nodes[pack.node_of(hit)].name) == ("COL_Rocks", f"Rock{x}")


def test_an_obj_is_marked_by_name_and_its_twins_move_together(project):
    square = "v {0} {1} 1\nv {2} {1} 1\nv {2} {1} -1\nv {0} {1} -1\nf -4 -3 -2 -1\n"
    text = "o COL_Floor\n" + square.format(-9, 0, 3)
    text += "".join(f"o {name}\n" + square.format(4, 0, 6) for name in ("Lift", "COL_Lift"))
    text += "o Rail\nv 0 0 0\nv 1 0 0\nv 1 2 0\nl -3 -2 -1\n"
    marks = {"Lift": {"lc_travel": [0, 0, 3]}, "Rail": {"lc_path": True}}
    write_level(
        project.level, text, {"spawn": {"position": [0, 0, 0]}, "objects": marks}, "level_model.obj"
    )
    pack, report = project.pack()

    assert report["diagnostics"] == []
    (lift,) = pack.bodies
    assert [pack.colliders[index].name for index in lift.colliders] == ["COL_Lift"]
    assert (lift.duration, lift.pose_at(9)[3]) == (1.5, (5, 0, 3))
    assert pack.paths[0].points == ((0, 0, 0), (1, 0, 0), (1, 0, 2))


def test_a_listed_instance_takes_its_assets_marks(project):
    project.copy_fixtures("assets")
    crate = {"path": "assets/models/crate.glb", "lc_solid": True, "lc_moves": True}
    metadata = {
        "assets": {"crate": crate},
        "instances": [{"asset": "crate", "position": [5, 5, 0]}],
    }
    pack = cooked(project, yard(), metadata)
    assert [(each.name, each.instances, each.rest[3]) for each in pack.bodies] == [
        ("instances[0]", (0,), (5, 5, 0))
    ]
    assert pack.collision.cast_ray((5, 5, 5), DOWN).instance == 0


def hermite(t):
    """From 0 to 1 in 2 s, leaving at 3 a second and arriving at rest: appendix C of glTF's specification."""
    s = t / 2
    return (s**3 - 2 * s**2 + s) * 2 * 3 + (-2 * s**3 + 3 * s**2)


@pytest.mark.parametrize(
    ("interpolation", "heights", "expected"),
    [
        ("LINEAR", [0, 1], lambda t: t / 2),
        ("STEP", [0, 1], lambda t: t // 2),
        ("CUBICSPLINE", [0, 0, 3, 0, 1, 0], hermite),
    ],
)
def test_keyframes_are_a_track_under_a_turned_parent(project, interpolation, heights, expected):
    model = yard()
    frame = model.node("Frame", at=(5, 0, 0), rotation=turn_about_z(math.pi / 2), scale=[2, 2, 2])
    lift = model.box("Lift", *CUBE, parent=frame, at=(1, 0, 0), extras={"lc_moves": 1})
    places = [(1 if len(heights) == 2 or i % 3 == 1 else 0, 0, z) for i, z in enumerate(heights)]
    model.animate(lift, "translation", [0, 2], y_up(places), interpolation)
    model.animate(lift, "rotation", [0, 1, 2], [turn_about_z(angle) for angle in (0, 1, 2)])
    (body,) = cooked(project, model).bodies

    for t in (0, 0.31, 1, 1.77, 1.99, 2):
        heading = math.pi / 2 + t
        tip = [5 + 2 * math.cos(heading), 2 + 2 * math.sin(heading), 2 * expected(t)]
        assert point_of(body.pose_at(t), (1, 0, 0)) == close(tip, 2e-3)


def test_keyframes_that_cannot_be_read_fail_no_level(project):
    model = yard()
    model.animate(0, "translation", [1, 0], [[0, 0, 0]] * 3)
    write_level(project.level, model)
    report = project("validate")
    assert report.codes == [] and "cannot be read" in report.said("model-not-carried")


def test_paths_from_edges_in_any_order_and_from_points(project):
    model = yard()
    corners = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
    model.line("Open", corners, 1, [0, 1, 3, 2, 2, 1], at=(0, 0, 2), extras={"lc_path": True})
    model.line("Loop", corners, 2, extras={"lc_path": 1})
    model.node("Flat", extras={"lc_path": [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0]})
    paths = named(cooked(project, model).paths)
    assert {name: (list(path.points), path.closed) for name, path in paths.items()} == {
        "Open": ([(x, y, 2) for x, y, _ in corners], False),
        "Loop": (corners, True),
        "Flat": (corners[:3], True),
    }


def test_a_level_for_teams_needs_no_default_spawn(project):
    model = yard(spawn=None)
    for number, team in enumerate(("red", "blue")):
        model.node(f"SpawnPoint.00{number}", at=(number, 0, 0), extras={"lc_spawn": team})
    model.box(
        "Guard",
        (-0.3, -0.3, 0),
        (0.3, 0.3, 2),
        at=(5, 5, 0),
        extras={"lc_spawn": "enemy", "lc_solid": 1},
    )
    pack = cooked(project, model)
    assert pack.spawn is None and [each.tag for each in pack.spawns] == ["red", "blue", "enemy"]


def test_the_players_mask_decides_what_is_in_a_spawns_way(project):
    model = yard()
    model.box("COL_CameraOnly", (-3, -3, -0.5), (3, 3, 5), extras={"lc_mask": 4})
    write_level(project.level, model)
    assert project("validate").codes == ["spawn-inside-solid"]

    player = cooked(project, model, {"player": {"mask": [1, 2], "gravity": 20, "crouch": 1}}).player
    assert (player.mask, player.gravity, player.crouch) == (6, 20, 1)


def test_findings_are_accepted_on_an_object_and_inside_a_zone(project):
    def add_doubles(name, corners, **marks):
        model.box(f"COL_{name}", *corners)
        model.box(f"COL_{name}2", *corners, extras=marks)

    model = yard()
    add_doubles("Any", ((2, 2, 0), (3, 3, 1)), lc_accept=True)
    add_doubles("Named", ((4, 2, 0), (5, 3, 1)), lc_accept="zero-area, exact-double")
    add_doubles("Other", ((6, 2, 0), (7, 3, 1)), lc_accept=["zero-area"])
    add_doubles("Inside", ((-5, 2, 0), (-4, 3, 1)))
    model.box("ZONE_quiet", (-6, 0, 0), (-3, 4, 3), extras={"lc_accept": 1})
    for number in range(250):  # more than are ever shown
        model.box(f"col_{number}", *CUBE, extras={"lc_accept": 1})
    write_level(project.level, model)
    assert [each["node"] for each in project("validate")["diagnostics"]] == ["COL_Other2"]


def test_a_scene_is_marked_by_its_properties(project):
    write_level(project.level, yard())
    lift = {"lc_travel": "0, 4, 0", "lc_needs": "Key", "lc_surface": "iron", "lc_mask": "3"}
    scene = nodes(
        {"name": "Lift", "type": "cube", "properties": lift},
        {"name": "Key", "type": "cube", "position": [5, 0, 0], "properties": {"lc_solid": "false"}},
        {
            "name": "Out",
            "type": "trigger",
            "properties": {"lc_exit": "levels/a", "lc_arrive": "SpawnPoint"},
        },
        {
            "name": "Rail",
            "type": "cube",
            "position": [9, 0, 0],
            "properties": {"lc_path": "0,0,0; 1,2,3"},
        },
    )
    project.write("levelcook.json", {})
    pack, report = project.pack(project.write("a.json", scene))

    assert report.codes == []
    assert [(each.name, each.pose_at(9)[3]) for each in pack.bodies] == [("Lift", (0, 4, 0))]
    assert pack.collision.cast_ray((0, 5, 0), (0, -1, 0), mask=8).surface == "iron"
    assert pack.collision.cast_ray((5, 5, 0), (0, -1, 0)) is None
    assert (named(pack.marks)["Out"].exit, pack.paths[0].points) == (
        "levels/a",
        ((0, 0, 0), (1, 2, 3)),
    )


def test_an_exit_is_checked_again_when_its_level_changes(project):
    model = yard()
    model.box("ZONE_out", *CUBE, extras={"lc_exit": "b", "lc_arrive": "Back"})
    write_level(project.level, model)
    other = yard()
    other.node("Back", extras={"lc_spawn": "default"})
    write_level(project.root / "levels/b", other)
    assert project("cook").status == 0
    assert project("inspect", "cooked/levels/a.lpak")["marks"][0]["exit"] == "levels/b"

    write_level(project.root / "levels/b", yard())
    assert project("cook").statuses == {"levels/a": "failed", "levels/b": "cooked"}


def test_levels_inherit_from_the_project_and_override_single_keys(project):
    project.copy_fixtures("assets")
    crate = {"path": "assets/models/crate.glb", "collision": "visible", "surface": "a"}
    shared = SURFACES | {"assets": {"crate": crate}}
    project.write("levelcook.json", shared)
    model = yard()
    model.node("INST_crate", at=(5, 5, 0))
    write_level(project.level, model, {"assets": {"crate": {"surface": "b"}}})
    assert project("cook").codes == []

    found = project("inspect", "cooked/levels/a.lpak")
    assert found["metadata"] == SURFACES | {"assets": {"crate": crate | {"surface": "b"}}}
    assert found["instances"][0]["surface"] == "b"

    crate["path"] = "assets/none.glb"
    project.write("levelcook.json", shared)
    (missing,) = project("cook").found("asset-missing")
    assert (missing["file"], missing["pointer"]) == ("levelcook.json", "/assets/crate/path")


def test_a_prop_that_is_squashed_flat_moves_and_keeps_its_surfaces(project):
    prop = Gltf()
    prop.add("materials", extras={"lc_surface": "a"})
    prop.node("COL_Top", mesh=prop.mesh(*box((0, 0, 1), (1, 1, 2)), material=0))
    prop.box("COL_Base", (2, 0, 0), (3, 1, 1))
    prop.write(project.root / "p.glb")
    model = yard()
    model.node("INST_p", at=(4, 4, 1), scale=[1, 0, 1], extras={"lc_moves": 1, "lc_surface": "b"})
    write_level(
        project.level,
        model,
        SURFACES | {"assets": {"p": {"path": "p.glb", "use_placeholder_scale": True}}},
    )
    pack, _ = project.pack()

    import levelpack

    world = levelpack.World()
    world.add(pack)
    assert world.set_transform(world.find("INST_p"), position=(-4, 4, 3))
    hits = [world.collision.cast_ray((x, 4.5, 9), DOWN) for x in (-3.5, -1.5)]
    assert [(hit.surface, hit.point[2]) for hit in hits] == [("a", 3), ("b", 3)]


def test_the_fort_has_what_blender_says(project):
    blender = json.loads((FIXTURES / "fort/expected.json").read_text())
    pack, report = project.pack(FIXTURES / "fort/levels/gatehouse")
    assert report["diagnostics"] == []

    fixtures = named([*pack.lights, *pack.cameras])
    for name in ("Sun", "Searchlight", "Overview"):
        found = fixtures[name]
        assert [*found.position, *found.direction] == close(
            blender[name]["position"] + blender[name]["direction"]
        )
    assert fixtures["Searchlight"].spot_angle == close(blender["Searchlight"]["spot_angle"])

    flames = {
        pack.instances[each.instance].name: each.position
        for each in pack.lights
        if each.name == "Flame"
    }
    assert flames == {name: close(place) for name, place in blender["flames"].items()}

    gate = named(pack.bodies)["Gate"]
    for key in blender["gate_tip"]:
        assert point_of(gate.pose_at(key["seconds"]), (2, 0, 0)) == close(key["position"])

    found = project("inspect", "out.lpak")
    assert by_name(found["bodies"])["Gate"]["node"] == "Gate"
    assert by_name(found["paths"])["Patrol"] == {
        "name": "Patrol",
        "closed": True,
        "points": [[4, -6, 0], [8, -6, 0], [8, 0, 0], [4, 0, 0]],
    }
    assert [(each["node"], each["tag"]) for each in found["spawns"]] == [
        ("SpawnPoint", "default"),
        ("Guard", "enemy"),
    ]


def test_diff_names_each_kind_of_change(project):
    def cook(name, height, tag):
        model = yard()
        model.box("Lift", *CUBE, extras={"lc_travel": [0, 0, height], "lc_needs": tag})
        model.node("Orc", extras={"lc_spawn": tag, "lc_path": [0, 0, 0, 0, 0, height]})
        model.node(tag, camera=model.add("cameras", type="perspective", perspective={"yfov": 1}))
        model.node("Bulb", extensions={"KHR_lights_punctual": {"light": 0}})
        model.json["extensions"] = {
            "KHR_lights_punctual": {"lights": [{"type": "point", "intensity": height}]}
        }
        write_level(project.level, model, {"player": {"gravity": height}})
        assert project("cook", "levels/a", "-o", name).status == 0

    cook("old.lpak", 2, "x")
    cook("new.lpak", 3, "y")
    changes = {
        (each["subject"], each.get("name", ""))
        for each in project("diff", "old.lpak", "new.lpak")["changes"]
    }
    assert changes >= {
        ("body", "Lift"),
        ("mark", "Lift"),
        ("path", "Orc"),
        ("spawn", "Orc"),
        ("light", "Bulb"),
        ("camera", "y"),
        ("player", ""),
    }
