import json
import shutil

import numpy as np
import pytest

from conftest import FIXTURES, by_name, close, run
from models import Gltf, box, grid, write_level, yard


@pytest.mark.parametrize(
    "name, frozen", [("village", False), ("awkward", False), ("village", True)]
)
def test_a_pack_holds_what_blender_saw(project, name, frozen):
    folder = FIXTURES / "levels" / name
    blender = json.loads((folder / "expected.json").read_text())
    project.cooked(folder)
    if frozen:
        shutil.copy(FIXTURES / "packs/format1/village.lpak", project.root / "out.lpak")
    pack = project("inspect", "out.lpak")
    colliders, instances = by_name(pack["colliders"]), by_name(pack["instances"], "node")
    assert (len(colliders), len(instances), pack["tags"]) == (
        len(blender["colliders"]),
        len(blender["instances"]),
        blender["tags"],
    )
    for want in blender["colliders"]:
        got = colliders[want["name"]]
        assert [got["triangles"], *got["min"], *got["max"]] == close(
            [want["triangles"], *want["min"], *want["max"]]
        )
        assert got["surface"] == (want["surface"] or want.get("surface_of_base_name", "default"))
    for got, want in [
        (pack["spawn"], blender["spawn"]),
        *((instances[each["node"]], each) for each in blender["instances"]),
    ]:
        assert got["position"] == close(want["position"])
        assert not want["rotation_is_unique"] or abs(
            np.dot(got["rotation"], want["rotation"])
        ) == close(1, 1e-5)
    for got, ray in zip(
        project("raycast", "out.lpak", "--rays", folder / "expected.json")["hits"],
        blender["rays"],
        strict=True,
    ):
        assert (got is None) == (ray["hit"] is None)
        if want := ray["hit"]:
            assert (got["object"], got["front_face"]) == (want["object"], want["front_face"])
            assert [got["distance"], *got["normal"]] == close([want["distance"], *want["normal"]])


def test_the_fixtures_raise_no_warning(project):
    report = project("validate", FIXTURES, "--no-cache", "--deny-warnings")
    assert (report.status, report.codes, len(report.statuses)) == (0, [], 5)


def test_the_bytes_depend_on_neither_folder_nor_threads(project):
    model = yard()
    for name in ("COL_Hill", "Hill"):
        model.node(name, grid(150, 150, lambda x, y: np.sin(x * y / 99)), at=(20, 0, 0))
    packs = set()
    for threads, folder in ((1, "one"), (2, "t w o/é"), (7, "seven")):
        level = write_level(project.root / folder / "levels/a", model)
        project.cooked(level, f"-j{threads}")
        packs.add((project.root / "out.lpak").read_bytes())
    assert len(packs) == 1


def test_the_fallback_box_is_used_only_without_collision(project):
    metadata = {
        "collision": {"fallback": {"type": "box", "center": [0, 0, -1], "half_extents": [5, 6, 1]}}
    }
    write_level(project.level, None, metadata)
    pack = project.cooked("levels/a", "--lenient")
    assert pack["placeholder"] and "spawn" not in pack
    assert [(c["name"], c["min"], c["max"]) for c in pack["colliders"]] == [
        ("LevelCollisionFallback", [-5, -6, -2], [5, 6, 0])
    ]
    assert [(n["position"], n["scale"], n["properties"]) for n in pack["nodes"]] == [
        ([0, 20, 5], [2, 2, 2], {"text": "Missing level model"})
    ]
    write_level(project.level, yard(), metadata)
    assert list(by_name(project.cooked()["colliders"])) == ["COL_Floor"]


def test_props_collide_as_their_asset_says(project):
    prop, model = Gltf(), yard()
    prop.box("Looks", (-1, -1, 0), (1, 1, 2))
    prop.box("COL_Solid", (-1, -1, 0), (1, 1, 1))
    prop.write(project.root / "p.glb")
    for x, name in ((-6, "INST_a.001"), (0, "INST_b"), (6, "INST_c.12")):
        model.node(name, at=(x, 6, 0), scale=[1, 3, 1])
    assets = {
        "a": {"mask": 5},
        "b": {"collision": "visible", "use_placeholder_scale": True},
        "c.12": {"collision": "none"},
    }
    listed = [{"asset": "a", "position": [0, -7, 1], "heading": 90}]
    write_level(
        project.level,
        model,
        {"assets": {k: v | {"path": ".\\p.glb"} for k, v in assets.items()}, "instances": listed},
    )
    pack = project.cooked()
    assert [project.ray(f"{x},6,10", "0,0,-1")["distance"] for x in (-6, 0, 6)] == [9, 4, 10]
    assert project.ray("0,-7,10", "0,0,-1")["object"] == "instances[0]"
    assert [each["mask"] for each in pack["instances"]] == [32, 32, 2, 2]
    assert len(pack["meshes"]) == 2, "the prop's mesh is stored once"
    assert project.cooked("levels/a", "--no-render")["meshes"] == []


def test_levels_of_detail_get_simpler_and_state_their_error(project):
    rock = Gltf()
    points, faces = grid(40, 40, lambda x, y: np.sin(x / 3) * np.cos(y / 4))
    rock.node("Rock", (points, faces))
    rock.write(project.root / "rock.glb")
    write_level(
        project.level, yard(), {"assets": {"rock": {"path": "rock.glb", "lods": [0.5, 0.1]}}}
    )
    full, half, tenth = project.cooked()["meshes"][1]["lods"]
    assert (
        full == {"triangles": 3200, "error": 0}
        and 0 < tenth["triangles"] <= 320 < half["triangles"] <= 1600
    )
    assert 0 < half["error"] <= tenth["error"] < 4


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big, no mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_means_the_same_however_it_was_saved(project, way):
    model = "o COL_Café €\nv -5 0 5\nv 5 0 5\nv 0 0 -5\nf 1 2 3\n"
    metadata = '{\n"spawn": {"position": [0, 0, 0]},\n"collision_surfaces": {"COL_Café €": {"mask": 3.0}}\n}'
    write_level(project.level, SAVED_AS[way](model), SAVED_AS[way](metadata), "level_model.obj")
    assert [(c["name"], c["mask"], c["max"]) for c in project.cooked()["colliders"]] == [
        ("COL_Café €", 8, [5, 5, 0])
    ]


def test_a_mask_written_with_a_point_reaches_the_game_as_an_integer(project):
    write_level(project.level, yard(), {"collision": {"mask": 3.0}, "gravity": 3.0})
    assert repr(project.cooked()["metadata"]) == "{'collision': {'mask': 3}, 'gravity': 3.0}"


def test_init_lists_what_the_model_names(project):
    project.copy_fixtures("assets")
    write_level(project.level, (FIXTURES / "levels/village/level_model.glb").read_bytes())
    (project.level / "level_metadata.json").unlink()
    assert "Left to fill in" in project.text("init", "levels/a").stdout
    written = json.loads((project.level / "level_metadata.json").read_text())
    original = json.loads((FIXTURES / "levels/village/level_metadata.json").read_text())
    assert all(
        written[key].keys() == original[key].keys()
        for key in ("collision_surfaces", "assets", "objects")
    )
    assert project("validate").codes == []


def test_export_gives_back_the_collision(project):
    before = project.cooked(FIXTURES / "levels/awkward")["colliders"]
    assert project("export", "out.lpak", "-o", "levels/a/level_model.obj").status == 0
    write_level(project.level, None, {"spawn": {"position": [0, 0, 9]}})
    shape = [
        [(c["name"], c["triangles"], c["min"], c["max"]) for c in side]
        for side in (before, project.cooked()["colliders"])
    ]
    assert shape[0] == shape[1]


def test_diff_speaks_of_objects(project):
    project.copy_fixtures("assets")
    for name, shift, trees in (("old", 0, 1), ("new", 2, 4)):
        model = yard(spawn=(shift, -5, 0))
        model.node("COL_Road", box((0, 0, 0), (1, 1, 1)), at=(shift, 0, 0))
        for number in range(trees):
            model.node(f"INST_tree.00{number}", at=(number, 5, 0))
        write_level(
            project.level,
            model,
            {"level": {"name": name}, "assets": {"tree": {"path": "assets/models/tree_oak.glb"}}},
        )
        project("cook", "-o", f"{name}.lpak")
    lines = project.text("diff", "old.lpak", "new.lpak").stdout.splitlines()
    assert lines[:2] == ["COL_Road moved 2 m", "3 tree props added"] and lines[2].startswith(
        "spawn changed"
    )
    assert lines[3:] == ['metadata level.name changed, from "old" to "new"']
    assert project("diff", "old.lpak", "old.lpak")["changes"] == []


def test_the_example_game_walks_the_village(project):
    project.cooked(FIXTURES / "levels/village")
    game = FIXTURES.parent / "build/bin/walk_level"
    said = [
        line.partition(")  ")[2]
        for line in run(
            game, project.root / "out.lpak", "1,-3", "-7,-3", "-7,8"
        ).stdout.splitlines()
    ]
    assert said[:5] == [
        "spawned in Village",
        "footsteps: stone",
        "arrived",
        "footsteps: grass",
        "footsteps: wood",
    ]
    assert "zone: COL_Porch" in said and said[-1] == "stopped by COL_House"
    (edge,) = project("validate", FIXTURES / "levels/village", "--playtest", "--no-cache")[
        "diagnostics"
    ]
    assert (
        "fell out of the level"
        in run(game, project.root / "out.lpak", "{},{}".format(*edge["position"])).stdout
    )
