"""What designers really do in Blender."""

import math
import unicodedata

import numpy as np
import pytest

from conftest import close
from models import Gltf, box, write_level, yard

CRATE = box((-0.5, -0.5, 0), (0.5, 0.5, 1))
ASSETS = {"assets": {"crate": {"path": "crate.glb"}}}


@pytest.fixture
def game(project):
    prop = Gltf()
    prop.node("Crate", CRATE)
    prop.node("COL_Crate", CRATE)
    prop.write(project.root / "crate.glb")
    return project


@pytest.mark.parametrize("suffix", ["", ".001"], ids=["a collection instance", "a pasted copy"])
def test_a_preview_of_the_prop_is_ignored(game, suffix):
    model = yard()
    placeholder = model.node("INST_crate", at=(3, 3, 0), scale=[2, 2, 2])
    for name in ("Crate", "COL_Crate"):
        model.node(name + suffix, CRATE, parent=placeholder)
    write_level(game.level, model, ASSETS | {"collision_surfaces": {"COL_Crate" + suffix: {}}})

    pack = game.cooked("levels/a", "--deny-warnings")
    assert [each["name"] for each in pack["colliders"]] == ["COL_Floor"]
    hit = game.ray("3,3,5", "0,0,-1")
    assert (hit["object"], hit["distance"]) == ("INST_crate", close(4))


def test_a_namesake_of_another_size_is_no_preview(game):
    model = yard()
    model.box("COL_Crate", (0, 0, 0), (7, 1, 2), parent=model.node("INST_crate", at=(3, 3, 0)))
    write_level(game.level, model, ASSETS)
    assert [each["name"] for each in game.cooked()["colliders"]] == ["COL_Crate", "COL_Floor"]


def test_a_child_that_is_hidden_inside_a_prop_is_named(project):
    prop = Gltf()
    prop.node(
        "Lid",
        mesh=prop.mesh(*CRATE, material=prop.add("materials")),
        parent=prop.node("COL_Crate", CRATE),
    )
    prop.write(project.root / "crate.glb")
    write_level(project.level, yard(), ASSETS)
    assert "'Lid'" in project("validate").said("child-not-drawn")


def test_what_else_is_under_a_placeholder_is_no_preview(game):
    model = yard()
    placeholder = model.node("INST_crate", at=(3, 3, 0))
    for name in ("Crate.001", "COL_Crate.001"):
        model.node(name, CRATE, at=(0, 0, 1), parent=placeholder)
    write_level(game.level, model, ASSETS)

    assert [each["node"] for each in game("validate").found("child-not-drawn")] == ["Crate.001"]
    game.cooked()
    assert game.ray("3,3,5", "0,0,-1")["object"] == "COL_Crate.001"


@pytest.mark.parametrize("yaw, pitch", [(45, 0), (3, 0), (-70, 25)])
def test_a_zone_with_its_rotation_applied_fits_its_mesh(project, yaw, pitch):
    def turning(degrees, a, b):
        matrix = np.eye(3)
        cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        matrix[[a, a, b, b], [a, b, a, b]] = cosine, -sine, sine, cosine
        return matrix

    turn, half_size = turning(yaw, 0, 1) @ turning(pitch, 0, 2), np.array([5, 0.1, 1.5])
    points, triangles = box(-half_size, half_size)
    model = yard()
    model.node("ZONE_trip", (np.array(points) @ turn.T, triangles))
    write_level(project.level, model, {"zones": {"trip": {}}})
    pack, _ = project.pack()

    *axes, origin = np.reshape(pack.zones[0].transform, (4, 3))
    for shares in np.random.default_rng(1).uniform(-1.3, 1.3, (300, 3)):
        in_zone = np.linalg.solve(np.transpose(axes), turn @ (shares * half_size) - origin)
        assert (np.abs(in_zone).max() < 1) == (np.abs(shares).max() < 1)


def test_init_writes_an_offset_that_fits_a_low_room(project):
    model = yard()
    model.box("COL_Roof", (-9, -9, 2.2), (9, 9, 3))
    model.write(project.level / "level_model.glb")
    assert project("init", "levels/a").status == 0
    assert project("validate")["diagnostics"] == []


def test_an_overlay_that_is_left_in_the_scene_changes_nothing(game):
    floor = "o COL_Floor\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\no Floor\nf 1 2 3\n"
    placeholder = "o INST_crate\nv 3 0 3\np -1\n"
    metadata = ASSETS | {"spawn": {"position": [0, 0, 0]}}
    write_level(game.level, floor + placeholder, metadata, "level_model.obj")
    before = game.cooked()
    game("export", "out.lpak", "-o", "overlay.obj")

    write_level(
        game.level,
        (game.root / "overlay.obj").read_text() + floor.replace("1 2 3", "-3 -2 -1") + placeholder,
        metadata,
        "level_model.obj",
    )
    after = game.cooked("levels/a", "--deny-warnings")
    for kind in ("colliders", "instances", "meshes"):
        assert len(after[kind]) == len(before[kind]) > 0


def test_ramps_that_cross_are_no_doubles(project):
    model = yard()
    model.node("COL_Up", ([(4, 4, 0), (6, 4, 1), (6, 5, 1), (4, 5, 0)], [(0, 1, 2), (0, 2, 3)]))
    model.node("COL_Down", ([(4, 4, 1), (6, 4, 0), (6, 5, 0), (4, 5, 1)], [(0, 1, 2), (0, 2, 3)]))
    write_level(project.level, model)
    assert project("validate")["diagnostics"] == []


def test_an_object_in_the_wrong_case_is_to_be_renamed(project):
    model = yard()
    model.box("col_Wall", (4, 4, 0), (5, 5, 1))
    write_level(project.level, model, {"collision_surfaces": {"COL_Wall": {}}})
    said = project("validate").said("surface-unknown-collider")
    assert "rename it to 'COL_Wall'" in said and "remove" not in said


@pytest.mark.parametrize("forms", [("NFC", "NFD"), ("NFD", "NFC")])
def test_accents_match_however_they_are_encoded(game, forms):
    ours, theirs = (unicodedata.normalize(form, "été") for form in forms)
    (game.root / "crate.glb").rename(game.root / f"{theirs}.glb")
    model = yard()
    model.box(f"COL_{theirs}.001", (4, 4, 0), (5, 5, 1), extras={"metadata": theirs})
    model.box(f"ZONE_{theirs}", (4, 4, 1), (5, 5, 3))
    model.node(f"INST_{theirs}", at=(-4, 4, 0))
    metadata = {
        "collision_surfaces": {f"COL_{ours}": {"surface": theirs}, "COL_Floor": {}},
        "surface_types": {ours: {}},
        "assets": {ours: {"path": f"{ours}.glb"}},
        "objects": {ours: {}},
        "zones": {ours: {"reverb": "cave"}},
    }
    write_level(game.root / "levels" / theirs, model, metadata)
    game.write("levelcook.json", {"sources": {f"levels/{ours}": {"player": {"height": 1.5}}}})

    pack, report = game.pack(f"levels/{theirs}")
    assert report["diagnostics"] == []
    assert game.ray("4.5,4.5,9", "0,0,-1")["surface"] == ours
    assert (pack.zones[0].data, pack.instances[0].asset_name) == ({"reverb": "cave"}, ours)
    assert pack.find_node(f"COL_{ours}.001").properties == {"metadata": ours}
    assert pack.player.height == 1.5
