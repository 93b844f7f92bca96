"""What an editor asks of levelcook: fixes, choices, amendments and the floor that was reached."""

import json

import pytest

from causes import add_box, add_empties, level
from conftest import close
from models import split_floor, write_level, yard

MODEL, METADATA = "levels/a/level_model.glb", "levels/a/level_metadata.json"
CRATE = {"assets": {"crate": {"path": "assets/models/crate.glb"}}}
WOOD = {"surface_types": {"wood": {}}}


def renaming(objects, to):
    return {"kind": "rename-objects", "file": MODEL, "objects": objects, "to": to}


def of_property(kind, key, to):
    return {"kind": kind, "file": MODEL, "objects": ["COL_A"], "property": key, "to": to}


def in_metadata(kind, pointer, **more):
    return {"kind": kind, "file": METADATA, "objects": [], "pointer": pointer, **more}


FIXES = {
    "a prefix": (level(edit=add_box("Col_Wall")), renaming(["Col_Wall"], "COL_Wall")),
    "a prop": (level(CRATE, add_empties("INST_crat")), renaming(["INST_crat"], "INST_crate")),
    "a zone": (
        level({"zones": {"well": {}}}, add_box("ZONE_wel")),
        renaming(["ZONE_wel"], "ZONE_well"),
    ),
    "a mark": (
        level(edit=add_box("COL_A", extras={"lc_dor": 1})),
        of_property("rename-property", "lc_dor", "lc_door"),
    ),
    "a mark's value": (
        level(WOOD, add_box("COL_A", extras={"lc_surface": "wod"})),
        of_property("set-property", "lc_surface", "wood"),
    ),
    "a key": (
        level({"spawn": {"ofset": [0, 0, 1]}}),
        in_metadata("rename-key", "/spawn/ofset", to="offset"),
    ),
    "a collider's entry": (
        level({"collision_surfaces": {"COL_Flor": {}}}),
        in_metadata("rename-key", "/collision_surfaces/COL_Flor", to="COL_Floor"),
    ),
    "a value": (
        level(WOOD | {"collision_surfaces": {"COL_Floor": {"surface": "wod"}}}),
        in_metadata("set-text", "/collision_surfaces/COL_Floor/surface", to="wood"),
    ),
    "a new zone": (level(edit=add_box("ZONE_a/b")), in_metadata("add-entry", "/zones/a~1b")),
}


@pytest.mark.parametrize("slip", FIXES)
def test_a_slip_has_its_fix_also_from_the_cache(project, slip):
    cause, fix = FIXES[slip]
    cause(project)
    for _ in range(2):
        findings = project("cook")["diagnostics"]
        assert [each["fix"] for each in findings if "fix" in each] == [fix]


@pytest.mark.parametrize("slip", ["a key", "a collider's entry", "a value", "a new zone"])
def test_amend_makes_a_fix_in_the_metadata(project, slip):
    cause, fix = FIXES[slip]
    cause(project)
    change = ["--set", fix["pointer"], json.dumps(fix.get("to", {}))]
    if fix["kind"] == "rename-key":
        change = ["--rename", fix["pointer"], fix["to"]]
    assert project("amend", fix["file"], *change).status == 0
    assert project("cook").codes == []


TYPED = '{\r\n\t"level" : {"näme":"Café"},\r\n\t"zones": {\r\n\t\t"a": {"tags": [1, 2]}\r\n\t}\r\n}'
AMENDMENTS = [
    (("--rename", "/level/näme", 'na"me'), ('"näme"', '"na\\"me"')),
    (("--set", "/level/näme", '"[Inn]"'), ('"Café"', '"[Inn]"')),
    (("--set", "/zones/a/tags/1", "[3, 4]"), ("2]", "[3, 4]]")),
    (("--set", "/zones/a/tags/1", "-5"), ("2]", "-5]")),
    (("--set", "/zones/b", "{}"), ("2]}", '2]},\r\n\t\t"b": {}')),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("change", "difference"), AMENDMENTS)
def test_amend_keeps_the_rest_as_it_was_typed(project, encoding, change, difference):
    file = project.write(METADATA, TYPED.encode(encoding))
    assert project("amend", METADATA, *change).status == 0
    assert file.read_bytes() == TYPED.replace(*difference).encode(encoding)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("--set", "/zones/a", "{}"), "contents that would be lost"),
        (("--set", "/zones/a/tags/7", "1"), "neither a value nor a new entry"),
        (("--set", "/zones/b", "{"), ""),
        (("--rename", "/level", "zones"), "neighbour of that name"),
        (("--rename", "/levle", "level"), "no key of the file"),
        (("--rename", "", "level"), "names no key"),
    ],
)
def test_amend_refuses_what_would_lose_or_break_something(project, change, words):
    file = project.write(METADATA, TYPED)
    report = project("amend", METADATA, *change)
    assert report.status == 1 and words in report["diagnostics"][0]["message"]
    assert file.read_bytes() == TYPED.encode()


def test_choices_are_the_levels_and_the_projects(project):
    project.write("levelcook.json", WOOD | {"schemas": {"spawns": {"enemy": "enemy.json"}}})
    project.write("enemy.json", {})
    for name in ("barrel.glb", "crate.glb"):
        project.write(f"props/{name}", "never read")
    own = {
        "assets": {"box": {"path": "props\\crate.glb", "scale": [2, 2, 1]}},
        "collision": {"node_prefix": "UCX_"},
        "objects": {"gate": {}},
        "zones": {"well": {}},
    }
    write_level(project.level, yard(), own)
    write_level(project.root / "levels/b", yard())

    choices = project("choices", "levels/a").json
    assert choices.pop("root").endswith("game")
    assert choices == {
        "source": "levels/a",
        "collider_prefix": "UCX_",
        "assets": [{"name": "box", "path": "props/crate.glb", "scale": [2, 2, 1]}],
        "models": [{"name": "barrel", "path": "props/barrel.glb", "scale": [1, 1, 1]}],
        "surfaces": ["default", "wood"],
        "zones": ["well"],
        "objects": ["gate"],
        "spawn_tags": ["default", "enemy"],
        "levels": ["levels/a", "levels/b"],
    }


def test_bare_metadata_needs_no_model_and_then_cooks(project):
    project.level.mkdir(parents=True)
    assert project("init", "levels/a", "--bare").status == 0
    assert project("init", "levels/a", "--bare").codes == ["file-exists"]
    yard().write(project.root / MODEL)
    assert project("cook")["diagnostics"] == []


def test_reach_covers_the_floor_that_can_be_walked_and_tells_the_trap(project):
    """The slot is 3 m wide and 1 m deep, so the player gets into it, and neither out nor across."""
    model = split_floor(3, depth=1)
    model.box("COL_Step", (-5, 3, 0), (-3, 4, 0.3))
    write_level(project.level, model)
    assert "reach" not in project("validate", "--playtest")["results"][0]["playtest"]
    patches = project("validate", "--playtest", "--reach")["results"][0]["playtest"]["reach"]

    def at(x, y):
        return [
            (patch["from"][2], patch["trap"])
            for patch in patches
            if patch["from"][0] <= x < patch["to"][0] and patch["from"][1] <= y < patch["to"][1]
        ]

    for y in (-6.9, 0.1, 6.9):
        assert at(-6.9, y) == at(-1.1, y) == [(close(0, 0.05), False)]
        assert at(1.6, y) == [(close(-1, 0.05), True)]
        assert at(5.1, y) == []
    assert at(-4, 3.5) == [(close(0.3, 0.05), False)]
    assert at(-6.9, 3.5) == at(-1.1, 3.5) == [(close(0, 0.05), False)], "beside the step"
