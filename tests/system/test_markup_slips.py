"""Marks that are sound in form, and would be lost or misread in silence."""

import pytest

from causes import CUBE
from models import box, write_level, y_up, yard


def validate(project, model, metadata=None):
    write_level(project.level, model, metadata)
    return project("validate", "levels/a")


def block_with_a_wooden_top(model, flipped):
    points, triangles = box((3, 3, 0), (7, 7, 4))
    triangles = [list(corners[::-1] if flipped else corners) for corners in triangles]
    top = [corners for corners in triangles if all(points[i][2] == 4 for i in corners)]
    rest = [corners for corners in triangles if corners not in top]
    wood = model.add("materials", name="Wood", extras={"lc_surface": "wood"})
    meshes = [model.mesh(points, rest), model.mesh(points, top, material=wood)]
    primitives = [model.json["meshes"][mesh]["primitives"][0] for mesh in meshes]
    model.node("COL_Block", mesh=model.add("meshes", primitives=primitives))


@pytest.mark.parametrize(
    ("flipped", "code"), [(False, "spawn-inside-solid"), (True, "collider-inside-out")]
)
def test_a_collider_with_two_surfaces_is_still_one_solid(project, flipped, code):
    model = yard()
    block_with_a_wooden_top(model, flipped)
    model.node("Orc", at=(5, 5, 0.5), extras={"lc_spawn": "enemy"})
    assert code in validate(project, model, {"surface_types": {"wood": {}}}).codes


def test_a_slip_in_a_type_that_has_marks(project):
    model = yard()
    model.box("ZONE_well", *CUBE)
    metadata = {"zones": {"well": {"type": "hazrd"}}, "object_types": {"hazard": {"lc_kill": True}}}
    report = validate(project, model, metadata)
    assert report.codes == ["object-type-undefined"]
    assert "'hazard'?" in report.said("object-type-undefined")


def test_one_copy_of_a_room_accepts_only_its_own_findings(project):
    model = yard()
    for x, marks in ((0, {"lc_accept": 1}), (-40, {})):
        room = model.node("Room", at=(x, 0, 0), extras=marks)
        model.box("Tower", *CUBE, parent=room)
        model.box("COL_Tower", *CUBE, parent=room, at=(0, 5, 0))
    (found,) = validate(project, model)["diagnostics"]
    assert found["code"] == "collider-adrift"
    assert found["position"][0] < -20


def test_marks_on_a_mesh_and_among_surfaces(project):
    model = yard()
    ladder = model.box("Ladder", *CUBE)
    model.json["meshes"][model.json["nodes"][ladder]["mesh"]]["extras"] = {"lc_ladder": 1}
    metadata = {"collision_surfaces": {"COL_Floor": {"surface": "default", "lc_kill": True}}}
    found = validate(project, model, metadata)["diagnostics"]
    assert sorted((each["code"], each["node"]) for each in found) == [
        ("markup-ignored", "COL_Floor"),
        ("markup-ignored", "Ladder"),
    ]


@pytest.mark.parametrize("names", [("Door", "COL_Door.001"), ("Door.001", "COL_Door")])
def test_a_numbered_twin_that_would_stay_behind(project, names):
    model = yard()
    model.box(names[0], *CUBE, extras={"lc_door": 1})
    model.box(names[1], *CUBE)
    assert "stays behind" in validate(project, model).said("markup-ignored")


@pytest.mark.parametrize(
    ("heights", "words"), [([0, 3, 0], "end where they start"), ([1, 2, 3], "first frame")]
)
def test_a_door_that_its_keyframes_do_not_open(project, heights, words):
    model = yard()
    door = model.box("Door", *CUBE, extras={"lc_door": 1})
    model.animate(door, "translation", [0, 1, 2], y_up([(0, 0, z) for z in heights]))
    assert words in validate(project, model).said("markup-ignored")


def test_a_door_under_a_keyed_hinge(project):
    model = yard()
    hinge = model.node("Hinge")
    model.box("Door", *CUBE, parent=hinge, extras={"lc_door": 1})
    model.animate(hinge, "translation", [0, 1], y_up([(0, 0, 0), (0, 0, 3)]))
    report = validate(project, model)
    assert report.codes == ["markup-ignored"]
    assert "move its marks to 'Hinge'" in report.said("markup-ignored")


def test_of_two_actions_the_one_that_starts_at_rest_is_the_track(project):
    model = yard()
    door = model.box("Door", *CUBE, extras={"lc_door": 1})
    actions = []
    for name, heights in (("Close", [3, 0]), ("Open", [0, 3])):
        model.animate(door, "translation", [0, 1], y_up([(0, 0, z) for z in heights]))
        actions.append(model.json.pop("animations")[0] | {"name": name})
    model.json["animations"] = actions
    write_level(project.level, model)
    pack, report = project.pack()
    assert [key.position[2] for key in pack.bodies[0].track] == [0, 3]
    assert "'Close'" in report.said("model-not-carried")


def test_an_exit_names_a_scene_as_its_pack_is_named(project):
    project.write("scenes/dock.json", {"metadata": {}, "nodes": []})
    model = yard()
    model.box("ZONE_exit", *CUBE, extras={"lc_exit": "scenes/dock"})
    assert validate(project, model).status == 0
