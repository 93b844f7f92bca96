import gc
import json
import os
import sys

import numpy as np
import pytest

import levelpack
from conftest import BUILD, FIXTURES, close, run
from scenes import entity, reflected

PACKS = FIXTURES / "packs/format1"


class Host(dict):
    create_object = update_object = dict.__setitem__
    destroy_object = dict.__delitem__

    def set_environment(self, gravity, ambient_light):
        self.gravity = gravity


def test_a_view_is_the_mapping_and_keeps_it_alive():
    pack = levelpack.Pack(PACKS / "courtyard.lpak")
    whole, transforms = np.asarray(pack.bytes), np.asarray(pack.find_asset("crate").transforms)
    mesh = pack.meshes[pack.find_asset("crate").draws[0].mesh]
    assert (
        np.shares_memory(whole, transforms)
        and np.shares_memory(whole, np.asarray(mesh.vertices))
        and not transforms.flags.writeable
    )
    del pack, whole
    gc.collect()
    assert transforms[1].tolist() == [[1, 0, 0], [0, 2, 0], [0, 0, 3], [7, -5, 0]]
    corners = np.frombuffer(mesh.vertices, np.float32).reshape(mesh.vertex_count, -1)[
        np.asarray(mesh.indices), :3
    ]
    assert (len(corners), corners.min(0).tolist(), corners.max(0).tolist()) == (
        36,
        [-0.5, -0.5, 0],
        [0.5, 0.5, 1],
    )


def test_the_queries():
    collision = levelpack.Pack.from_bytes((PACKS / "courtyard.lpak").read_bytes()).collision
    gate = collision.cast_ray((1, 0, 1), (0, -1, 0))
    assert (gate.object, gate.distance) == ("COL_Gate", close(5.9))
    assert (
        collision.cast_ray(
            [1, 0, 1], np.array([0, -1, 0]), filter=lambda hit: hit.collider != gate.collider
        ).distance
        == 10
    )
    assert [
        hit and hit.surface
        for hit in collision.cast_rays([(-3, 0, 1)] * 2, [(0, 0, -1), (0, 0, 1)])
    ] == [
        "grass",
        None,
    ]
    assert not collision.any_hit((-3, 0, 1), (0, 0, -1), 0.5)
    assert (
        collision.sweep_sphere((-3, 0, 2), 0.5, (0, 0, -1)).distance
        == collision.sweep_capsule((-3, 0, 2), (-3, 0, 3), 0.5, (0, 0, -1)).distance
        == 1.5
    )
    assert (
        collision.overlap_box((-3, 0, 0.75), (1, 1, 1))[0].depth
        == collision.overlap_capsule((-3, 0, 0.25), (-3, 0, 1), 0.5)[0].depth
        == 0.25
    )
    assert collision.closest_point((-3, 0, 2)).point == (-3, 0, 0)
    assert collision.move_and_slide((3.5, 5, 0), (1, 0, -0.1)).ground.object == "COL_Dais"
    assert collision.triangles(gate.collider).shape == (12, 3, 3)
    with pytest.raises(ZeroDivisionError):
        collision.cast_ray((1, 0, 1), (0, -1, 0), filter=lambda hit: 1 / 0)


def test_the_level_manager_gives_plain_data():
    levels = levelpack.LevelManager(PACKS)
    metadata = levels.metadata
    assert (metadata.get_level(), metadata.get_surface("grass"), levels.get_spawn_point()) == (
        {},
        None,
        None,
    )
    assert levels.load_level("courtyard") and not levels.load_level("absent")
    assert metadata.data == json.loads(
        (FIXTURES / "levels/courtyard/level_metadata.json").read_text()
    )
    assert metadata.get_node_metadata(levels.find_node("Gate"))["type"] == "door"
    assert (levels.ground((5, 5, 0)).zone, [zone.name for zone in levels.zones_at((-6, 5, 1))]) == (
        "COL_Dais",
        ["well"],
    )
    with pytest.raises(FileNotFoundError):
        levelpack.Pack.open("absent.lpak")


def test_a_sheared_node_keeps_its_shape_through_an_edit(project):
    child = entity(1, "Child", 0, Transform={"rotation": "0,45,0"})
    project.write(
        "a.sparkscene", reflected(entity(0, "Parent", Transform={"scale": "4,1,1"}), child)
    )
    project.cooked("a.sparkscene")
    host = Host()
    scenes = levelpack.SceneManager(host)
    assert scenes.LoadScene(project.root / "out.lpak") and scenes.Console_RenameNode(1, "Other")
    assert host[scenes.GetNodeId(1)].transform[0] == close((4 * 0.5**0.5, 0, -(0.5**0.5)))
    del scenes
    assert not host


def test_a_scene_manager_that_lives_to_the_end_goes_quietly():
    script = f"""
import levelpack
scenes = levelpack.SceneManager()
assert scenes.LoadScene({str(FIXTURES / "spark/Scenes/pier.json")!r})
def keeps_the_globals_alive(): pass
"""
    environment = os.environ | {"PYTHONPATH": str(BUILD / "python")}
    assert run(sys.executable, "-c", script, env=environment).stderr == ""


def test_the_scene_manager_tells_its_host(tmp_path):
    host, events = Host(), []
    scenes = levelpack.SceneManager(host)
    scenes.OnSceneLoaded(lambda event: events.append(event.sceneName))
    assert scenes.LoadScene(FIXTURES / "spark/Scenes/pier.json") and (len(host), host.gravity) == (
        8,
        (0, -3.75, 0),
    )
    index = scenes.AddNode(
        levelpack.SceneNode("Orb", "sphere", (1, 2, 3), parentIndex=0, properties={"a": "b"})
    )
    assert host[scenes.GetNodeId(index)].mesh.primitive == "sphere"
    assert scenes.SaveScene(tmp_path / "a.json") and scenes.RemoveNode(0) and len(host) == 5
    scenes.LoadSceneAsync(tmp_path / "a.json", lambda loaded, name: events.append(loaded))
    while scenes.IsLoading():
        scenes.Update()
    assert events == ["Pier", "Pier", True] and scenes.GetNode(
        scenes.FindNode("Orb")
    ).properties == {"a": "b"}


def test_metadata_is_loaded_from_its_json_file(project):
    document = {
        "level": {"name": "Café", "seed": 2**63, "depth": -3, "huge": 1e30},
        "collision_surfaces": {"COL_Road": {"surface": "stone"}},
        "notes": [None, True, 0.5, [], {}],
    }
    file = project.write("level_metadata.json", json.dumps(document).encode("utf-16"))
    metadata = levelpack.MetadataManager()
    assert metadata.load(file)
    assert (metadata.data, metadata.get_collision_surface("COL_Road.001")) == (document, "stone")

    for text, words in [("{\n,}", "line 2"), ("[]", "one object"), ("[" * 9999, "cannot be read")]:
        assert not metadata.load(project.write("level_metadata.json", text))
        assert words in metadata.last_error and str(file) in metadata.last_error
    assert metadata.data == document
