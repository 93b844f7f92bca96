"""`scene_save` changes what was edited, keeps all else as it was typed, or refuses."""

import json

import pytest

from conftest import FIXTURES, close
from scenes import entity, reflected

INI = """# do not move the deck\r
[Scene]\r
name = Pier\r
\r
[Object]\r
; the big one\r
type=cube\r
name=Deck\r
position=0,0,0\r
team=blue\r
\r
[Audio]\r
music=sea\r
"""
ROWS = '# SparkEngine Scene v1.0\n# name: Pier\n# the big one\ncube "Deck" 0 0 0 0 0 0 1 1 1 -1 "" "" 0\n'
OBJECT_LINES = "# the pier\nCube 0 0 0 2   # the big one\n"
NODE_JSON = '{"metadata": {"sceneName": "Pier", "music": "sea"},\n "nodes": [{"name": "Deck", "tags": ["a"], "type": "cube", "position": [0, 0, 0]}], "editor": 2}\n'

# Each with the text that moving its node to (1, 2, 3) changes, and what that becomes.
DIALECTS = {
    "ini.scene": (INI, "0,0,0", "1,2,3"),
    "rows.scene": (ROWS, '"Deck" 0 0 0', '"Deck" 1 2 3'),
    "lines.scene": (OBJECT_LINES, "0 0 0", "1 2 3"),
    "nodes.json": (NODE_JSON, "[0, 0, 0]", "[1, 2, 3]"),
}


def console(project, *commands, scene=()):
    return project.text("console", *scene, input="\n".join(commands) + "\n")


@pytest.mark.parametrize("name", DIALECTS)
def test_a_save_changes_only_what_was_edited(project, name):
    text, old, new = DIALECTS[name]
    file = project.write(name, text)
    assert console(project, f"scene_save {name}", scene=[name]).returncode == 0
    assert file.read_bytes().decode() == text

    assert (
        console(project, "scene_move 0 1 2 3", f"scene_save {name}", scene=[name]).returncode == 0
    )
    assert file.read_bytes().decode() == text.replace(old, new)


def test_plain_node_json_keeps_its_layout(project):
    text = (FIXTURES / "spark/Scenes/pier.json").read_text()
    file = project.write("a.json", text)
    assert console(project, "scene_save a.json", scene=["a.json"]).returncode == 0
    assert file.read_text() == text


def test_a_node_keeps_its_keys_through_a_rename_and_a_backup(project):
    file = project.write("a.json", NODE_JSON)
    assert (
        console(
            project, "scene_rename 0 X", "scene_save b.json", "scene_save a.json", scene=["a.json"]
        ).returncode
        == 0
    )
    assert file.read_text() == NODE_JSON.replace("Deck", "X")


TWO_NODES = {
    "a.json": NODE_JSON.replace('[{"name', '[{"name": "Hut", "type": "cube"}, {"name'),
    "a.scene": INI.replace("[Object]", "[Object]\r\ntype=cube\r\nname=Hut\r\n[Object]"),
    "b.scene": ROWS.replace("# the big", 'cube "Hut" 0 0 0\n# the big'),
}


@pytest.mark.parametrize("name", TWO_NODES)
def test_a_node_that_comes_back_disturbs_no_other(project, name):
    import levelpack

    file = project.write(name, TWO_NODES[name])
    scenes = levelpack.SceneManager()
    assert scenes.LoadScene(file) and scenes.RemoveNode(0) and scenes.SaveScene(file)
    assert "Hut" not in file.read_text()
    assert scenes.Undo() and scenes.SaveScene(file) and scenes.LoadScene(file)
    assert [scenes.FindNode("Hut"), scenes.FindNode("Deck")] == [0, 1]
    assert '"tags": ["a"]' in file.read_text() or "the big one" in file.read_text()


def test_a_copy_is_refused_rather_than_put_in_another_dialect(project):
    project.write("a.scene", TWO_NODES["a.scene"])
    done = console(project, "scene_parent 1 0", "scene_save b.scene", scene=["a.scene"])
    assert (
        "would lose the parent of 'Deck'" in done.stderr and not (project.root / "b.scene").exists()
    )


def test_a_copy_keeps_the_dialect_too(project):
    project.write("a.scene", INI)
    assert (
        console(project, "scene_rename 0 Jetty", "scene_save b.scene", scene=["a.scene"]).returncode
        == 0
    )
    assert (project.root / "b.scene").read_bytes().decode() == INI.replace("Deck", "Jetty")


def test_what_a_dialect_cannot_hold_is_refused_by_name(project):
    file = project.write("a.scene", OBJECT_LINES)
    done = console(project, "scene_rename 0 Jetty", "scene_save a.scene", scene=["a.scene"])
    assert done.returncode == 1 and "would lose the name of 'Jetty'" in done.stderr
    assert file.read_text() == OBJECT_LINES


@pytest.mark.parametrize("before", [["scene_load peir.json"], []], ids=["a failed load", "no load"])
def test_an_empty_scene_does_not_replace_a_real_one(project, before):
    file = project.write("pier.json", NODE_JSON)
    assert console(project, *before, "scene_save pier.json").returncode == 1
    assert file.read_text() == NODE_JSON


@pytest.mark.parametrize(
    "name, content",
    [
        ("level_metadata.json", "{}"),
        ("level_metadata.json", '{"spawn": {}}'),
        ("level_model.obj", "v 0 0 0\n"),
        ("b.json", json.dumps(reflected(entity(1, "A", Transform={})))),
    ],
)
def test_a_file_that_is_no_such_scene_is_not_replaced(project, name, content):
    project.write("a.json", NODE_JSON)
    file = project.write(name, content)
    assert console(project, f"scene_save {name}", scene=["a.json"]).returncode == 1
    assert file.read_text() == content


@pytest.mark.parametrize("shape", ["wall", "ramp", "pyramid"])
def test_the_engines_shapes_stand_on_the_ground(project, shape):
    project.write("a.json", {"metadata": {}, "nodes": [{"name": "A", "type": shape}]})
    project.cooked("a.json")
    assert project.ray("0.1,-5,0.01", "0,1,0")["distance"] == close(5)
    if shape == "wall":
        assert project.ray("0,0.5,-5", "0,0,1")["distance"] == close(5 - 0.16 / 2)


@pytest.mark.parametrize("active, solid", [("true", 1), ("false", 0)])
def test_an_inactive_entity_is_neither_drawn_nor_solid(project, active, solid):
    cube = {"meshPath": "__spark_primitive_Cube.obj"}
    project.write(
        "a.sparkscene",
        reflected(
            entity(1, "A", Transform={}, MeshRenderer=cube, ActiveComponent={"active": active})
        ),
    )
    pack = project.cooked("a.sparkscene")
    assert pack["solid_instances"] == sum(each["drawn"] for each in pack["instances"]) == solid
    assert ("1 solid instance" in project.text("inspect", "out.lpak").stdout) == bool(solid)
