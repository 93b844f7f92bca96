import json
import math
import shutil

import numpy as np
import pytest

from conftest import BUILD, FIXTURES, by_name, close, run
from models import Gltf, box, grid, turn_about_z, write_level, yard

VILLAGE = FIXTURES / "levels/village"
AWKWARD = FIXTURES / "levels/awkward"


def what_blender_saw(folder):
    return json.loads((folder / "expected.json").read_text())


def count_and_bounds(collider):
    return [collider["triangles"], *collider["min"], *collider["max"]]


def check_colliders(pack, blender):
    assert len(pack["colliders"]) == len(blender["colliders"])
    colliders = by_name(pack["colliders"])
    for want in blender["colliders"]:
        got = colliders[want["name"]]
        assert count_and_bounds(got) == close(count_and_bounds(want))
        assert got["surface"] == (want["surface"] or want.get("surface_of_base_name", "default"))


def check_placement(got, want):
    assert got["position"] == close(want["position"])
    if want["rotation_is_unique"]:
        alignment = abs(np.dot(got["rotation"], want["rotation"]))  # q and -q are one rotation
        assert alignment == close(1, 1e-5)


def check_instances(pack, blender):
    assert len(pack["instances"]) == len(blender["instances"])
    instances = by_name(pack["instances"], "node")
    for want in blender["instances"]:
        check_placement(instances[want["node"]], want)


def check_hits(hits, blender):
    assert any(hits)
    for got, ray in zip(hits, blender["rays"], strict=True):
        want = ray["hit"]
        if want is None:
            assert got is None
            continue
        assert (got["object"], got["front_face"]) == (want["object"], want["front_face"])
        assert got["distance"] == close(want["distance"])
        assert got["normal"] == close(want["normal"])


@pytest.mark.parametrize(
    "folder, released_pack",
    [
        pytest.param(VILLAGE, None, id="village"),
        pytest.param(AWKWARD, None, id="awkward"),
        pytest.param(VILLAGE, FIXTURES / "packs/format1/village.lpak", id="village, as released"),
    ],
)
def test_a_pack_holds_what_blender_saw(project, folder, released_pack):
    if released_pack:
        shutil.copy(released_pack, project.root / "out.lpak")
    else:
        project.cooked(folder)
    pack = project("inspect", "out.lpak")
    hits = project("raycast", "out.lpak", "--rays", folder / "expected.json")["hits"]

    blender = what_blender_saw(folder)
    assert pack["tags"] == blender["tags"]
    check_colliders(pack, blender)
    check_placement(pack["spawn"], blender["spawn"])
    check_instances(pack, blender)
    check_hits(hits, blender)


def test_the_fixtures_raise_no_warning(project):
    report = project("validate", FIXTURES, "--no-cache", "--deny-warnings")
    assert (report.status, report.codes) == (0, [])
    assert list(report.statuses.values()) == ["valid"] * 7


def test_the_bytes_depend_on_neither_folder_nor_threads(project):
    model = yard()
    for name in ("COL_Hill", "Hill"):
        model.node(name, grid(150, 150, lambda x, y: np.sin(x * y / 99)), at=(20, 0, 0))

    packs = set()
    for threads, folder in ((1, "one"), (2, "t w o/é"), (7, "seven")):
        level = write_level(project.root / folder / "levels/a", model)
        colliders = by_name(project.cooked(level, f"-j{threads}")["colliders"])
        assert colliders["COL_Hill"]["triangles"] == 2 * 150 * 150

        pack = project.root / "out.lpak"
        packs.add(pack.read_bytes())
        pack.unlink()
    assert len(packs) == 1


def test_the_fallback_box_is_used_only_without_collision(project):
    fallback = {"type": "box", "center": [0, 0, -1], "half_extents": [5, 6, 1]}
    metadata = {"collision": {"fallback": fallback}}

    write_level(project.level, None, metadata)
    pack = project.cooked("levels/a", "--lenient")
    assert pack["placeholder"]
    assert "spawn" not in pack

    (collider,) = pack["colliders"]
    assert collider["name"] == "LevelCollisionFallback"
    assert (collider["min"], collider["max"]) == ([-5, -6, -2], [5, 6, 0])

    (sign,) = pack["nodes"]
    assert (sign["position"], sign["scale"]) == ([0, 20, 5], [2, 2, 2])
    assert sign["properties"] == {"text": "Missing level model"}

    write_level(project.level, yard(), metadata)
    pack = project.cooked()
    assert not pack["placeholder"]
    assert [collider["name"] for collider in pack["colliders"]] == ["COL_Floor"]


def test_props_collide_as_their_asset_says(project):
    prop = Gltf()
    prop.box("Looks", (-1, -1, 0), (1, 1, 2))
    prop.box("COL_Solid", (-1, -1, 0), (1, 1, 1))
    prop.write(project.root / "p.glb")

    model = yard()
    three_times_as_tall = [1, 3, 1]  # in glTF, Y is up
    for x, name in ((-6, "INST_a.001"), (0, "INST_b"), (6, "INST_c.12")):
        model.node(name, at=(x, 6, 0), scale=three_times_as_tall)
    file = {"path": ".\\p.glb"}
    assets = {
        "a": file | {"mask": 5},
        "b": file | {"collision": "visible", "use_placeholder_scale": True},
        "c.12": file | {"collision": "none"},
    }
    listed = [{"asset": "a", "position": [0, -7, 1], "heading": 90}]
    write_level(project.level, model, {"assets": assets, "instances": listed})
    pack = project.cooked()

    def height_at(x, y):
        return 10 - project.ray(f"{x},{y},10", "0,0,-1")["distance"]

    assert height_at(-6, 6) == 1, "its collider, at the asset's own scale"
    assert height_at(0, 6) == 6, "what it draws, at the placeholder's scale"
    assert height_at(6, 6) == 0, "the floor"
    assert project.ray("0,-7,10", "0,0,-1")["object"] == "instances[0]"
    assert [each["mask"] for each in pack["instances"]] == [2**5, 2**5, 2**1, 2**1]
    assert len(pack["meshes"]) == 2, "the prop's mesh is stored once, beside the floor's"
    assert project.cooked("levels/a", "--no-render")["meshes"] == []


def test_levels_of_detail_get_simpler_and_state_their_error(project):
    rock = Gltf()
    rock.node("Rock", grid(40, 40, lambda x, y: np.sin(x / 3) * np.cos(y / 4)))
    rock.write(project.root / "rock.glb")
    metadata = {"assets": {"rock": {"path": "rock.glb", "lods": [0.5, 0.1]}}}
    write_level(project.level, yard(), metadata)

    _, mesh_of_rock = project.cooked()["meshes"]
    full, half, tenth = mesh_of_rock["lods"]
    assert full == {"triangles": 3200, "error": 0}
    assert 320 < half["triangles"] <= 1600
    assert 0 < tenth["triangles"] <= 320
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
    save = SAVED_AS[way]
    write_level(project.level, save(model), save(metadata), "level_model.obj")

    (collider,) = project.cooked()["colliders"]
    assert (collider["name"], collider["mask"], collider["max"]) == ("COL_Café €", 2**3, [5, 5, 0])


def test_a_mask_written_with_a_point_reaches_the_game_as_an_integer(project):
    write_level(project.level, yard(), {"collision": {"mask": 3.0}, "gravity": 3.0})
    # As text, since 3 == 3.0.
    assert repr(project.cooked()["metadata"]) == "{'collision': {'mask': 3}, 'gravity': 3.0}"


def test_init_lists_what_the_model_names(project):
    project.copy_fixtures("assets")
    project.write("levels/a/level_model.glb", (VILLAGE / "level_model.glb").read_bytes())
    assert "Left to fill in" in project.text("init", "levels/a").stdout

    written = json.loads((project.level / "level_metadata.json").read_text())
    original = json.loads((VILLAGE / "level_metadata.json").read_text())
    for section in ("collision_surfaces", "assets", "objects"):
        assert written[section].keys() == original[section].keys()

    report = project("validate")
    assert (report.statuses, report.codes) == ({"levels/a": "valid"}, [])


def test_export_gives_back_the_collision(project):
    def shapes_in(pack):
        return [(each["name"], count_and_bounds(each)) for each in pack["colliders"]]

    before = shapes_in(project.cooked(AWKWARD))
    assert len(before) == len(what_blender_saw(AWKWARD)["colliders"])

    assert project("export", "out.lpak", "-o", "overlay.obj").status == 0
    model = (project.root / "overlay.obj").read_text().replace("lc_overlay_", "")
    write_level(project.level, model, {"spawn": {"position": [0, 0, 9]}}, "level_model.obj")
    assert shapes_in(project.cooked()) == before


def cook_as(project, pack, model, metadata=None):
    write_level(project.level, model, metadata)
    assert project("cook", "-o", pack).status == 0


def test_diff_speaks_of_objects(project):
    project.copy_fixtures("assets")
    assets = {"tree": {"path": "assets/models/tree_oak.glb"}}
    for name, shift, trees in (("old", 0, 1), ("new", 2, 4)):
        model = yard(spawn=(shift, -5, 0))
        model.node("COL_Road", box((0, 0, 0), (1, 1, 1)), at=(shift, 0, 0))
        for number in range(trees):
            model.node(f"INST_tree.00{number}", at=(number, 5, 0))
        metadata = {"level": {"name": name}, "spawn": {"offset": [0, 0, 1]}, "assets": assets}
        cook_as(project, f"{name}.lpak", model, metadata)

    assert project.text("diff", "old.lpak", "new.lpak").stdout.splitlines() == [
        "COL_Road moved 2 m",
        "3 tree props added",
        "spawn changed, from (0, -5, 1) facing (0, 1, 0) to (2, -5, 1) facing (0, 1, 0)",
        'metadata level.name changed, from "old" to "new"',
    ]
    assert project("diff", "old.lpak", "old.lpak")["changes"] == []


def test_diff_tells_each_kind_of_change_from_the_others(project):
    old = yard()
    old.box("COL_Gone", (4, 4, 0), (5, 5, 1))
    old.box("COL_Wall", (6, 6, 0), (7, 7, 1))
    old.node("Grown")
    old.node("Spun", extras={"speed": 1})
    cook_as(project, "old.lpak", old)

    new = yard()
    new.box("COL_New", (4, 4, 0), (5, 5, 1))
    new.box("COL_Wall", (6, 6, 0), (7, 7, 2))
    new.node("Grown", scale=[2, 2, 2])
    new.node("Spun", extras={"speed": 2}, rotation=turn_about_z(math.pi / 2))
    new.box("Statue", (8, 8, 0), (9, 9, 3))
    cook_as(project, "new.lpak", new)

    changes = project("diff", "old.lpak", "new.lpak")["changes"]
    assert [(each["kind"], each["subject"], each["message"]) for each in changes] == [
        ("removed", "collider", "collider COL_Gone removed"),
        ("added", "collider", "collider COL_New added"),
        ("changed", "collider", "COL_Wall changed shape, or was turned"),
        ("changed", "node", "Grown was resized"),
        ("changed", "node", "Spun was turned"),
        ("changed", "node", "Spun speed changed, from 1 to 2"),
        ("added", "node", "node Statue added"),
        ("changed", "pack", "the level's drawn meshes or materials changed"),
    ]


def events_of_walk(project, *waypoints):
    """What the example game says, without the position that starts each line."""
    said = run(BUILD / "bin/walk_level", project.root / "out.lpak", *waypoints).stdout
    return [line.partition(")  ")[2] for line in said.splitlines()]


def test_the_example_game_walks_the_village(project):
    project.cooked(VILLAGE)
    events = events_of_walk(project, "1,-3", "-7,-3", "-7,8")
    assert events[:5] == [
        "spawned in Village",
        "footsteps: stone",
        "arrived",
        "footsteps: grass",
        "footsteps: wood",
    ]
    assert "zone: COL_Porch" in events
    assert events[-1] == "stopped by COL_House"


def test_the_example_game_falls_where_the_playtest_says(project):
    edge, crate = project("validate", VILLAGE, "--playtest", "--no-cache")["diagnostics"]
    assert edge["code"] == "play-open-edge"
    assert (crate["code"], crate["node"]) == ("play-ghost-wall", "INST_crate")

    project.cooked(VILLAGE)
    x, y, _ = edge["position"]
    assert "fell out of the level" in events_of_walk(project, f"{x},{y}")
