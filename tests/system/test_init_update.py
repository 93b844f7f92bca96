"""`init --update` adds what is new, and keeps all else as it was typed."""

import json

import pytest

from causes import CUBE
from models import write_level, yard

TYPED = """{
\t"zones" : { },
\t"note": "café } \\" {",   "big": 1.50e1,
\t"collision_surfaces": {
\t\t"COL_Floor": {"surface":"default"}
\t}
}
"""
UPDATED = """{
\t"zones" : {
\t\t"pit": {}
\t },
\t"note": "café } \\" {",   "big": 1.50e1,
\t"collision_surfaces": {
\t\t"COL_Floor": {"surface":"default"},
\t\t"COL_Wall": {"surface": "default"}
\t},
\t"surface_types": {
\t\t"ice": {}
\t}
}
"""


def grown_model():
    model = yard()
    model.box("COL_Wall", *CUBE)
    model.box("COL_Floor.001", (6, 6, 0), (7, 7, 1))
    model.box("COL_Rink", (-7, 6, 0), (-6, 7, 1), extras={"lc_surface": "ice"})
    model.box("ZONE_pit", *CUBE)
    return model


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_only_the_new_entries_are_written(project, encoding, line_end):
    write_level(project.level, grown_model(), TYPED.replace("\n", line_end).encode(encoding))
    for _ in range(2):
        assert project.text("init", "levels/a", "--update").returncode == 0
        written = (project.level / "level_metadata.json").read_bytes()
        assert written == UPDATED.replace("\n", line_end).encode(encoding)


@pytest.mark.parametrize("typed", ["{}", '{"zones":{"cave":{}}}'])
def test_a_file_on_one_line_then_passes(project, typed):
    write_level(project.level, grown_model(), typed)
    assert project("init", "levels/a", "--update").status == 0
    assert project("validate").codes == []


def test_what_the_project_shares_is_not_added(project):
    project.copy_fixtures("assets")
    shared = {
        "surface_types": {"ice": {}},
        "assets": {"crate": {"path": "assets/models/crate.glb"}},
    }
    project.write("levelcook.json", shared)
    model = grown_model()
    model.node("INST_crate")
    model.node("INST_tree_oak", at=(8, -8, 0))
    write_level(project.level, model, "{}")
    assert project("init", "levels/a", "--update").status == 0

    written = json.loads((project.level / "level_metadata.json").read_text())
    assert written["assets"] == {"tree_oak": {"path": "assets/models/tree_oak.glb"}}
    assert "surface_types" not in written


@pytest.mark.parametrize("typed", ['{"zones": {},}', '{"zones": []}'])
def test_a_file_with_an_error_is_left_alone(project, typed):
    write_level(project.level, grown_model(), typed)
    assert project("init", "levels/a", "--update").status == 1
    assert (project.level / "level_metadata.json").read_text() == typed


def test_an_update_changes_no_surface_and_hides_no_slip(project):
    model = yard()
    model.box("COL_Plank", *CUBE, parent=model.node("Deck"))
    model.box("COL_Beam", (6, 6, 0), (7, 7, 1), extras={"lc_surface": "wod"})
    metadata = {
        "objects": {"Deck": {"lc_surface": "wood"}},
        "surface_types": {"wood": {}},
        "collision_surfaces": {"COL_Gone": {"surface": "wood"}},
    }
    write_level(project.level, model, metadata)
    done = project.text("init", "--update", "levels/a")
    assert all(word in done.stdout + done.stderr for word in ("'wod'", "'COL_Gone'"))

    pack, report = project.pack("--lenient")
    assert "markup-invalid" in report.codes
    assert {each.name: each.surface for each in pack.colliders}["COL_Plank"] == "wood"
