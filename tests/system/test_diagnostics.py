"""A case for each code, and how findings are shown."""

import json
import math
import os
import pty
import re
import resource
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import numpy as np
import pytest

from conftest import IS_SANITIZED, PROGRAM, ROOT
from models import LIMITS, Gltf, box, write_level, write_past_limit, yard
from scenes import entity, nodes, reflected

CUBE = ((4, 4, 0), (5, 5, 1))
CRATE = {"assets": {"crate": {"path": "assets/models/crate.glb"}}}
TRIANGLE = "o COL_A\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\n"


def level(metadata=None, edit=None, files=None, model=yard, name="level_model.glb"):
    def make(project):
        made = model() if callable(model) else model
        if edit:
            edit(made)
        project.copy_fixtures("assets")
        write_level(project.level, made, metadata, name)
        for path, content in (files or {}).items():
            project.write(path, content)
        return "levels/a"

    return make


def obj(text, **more):
    return level({"spawn": {"position": [0, 0, 0]}}, model=text, name="level_model.obj", **more)


def scene(content, name="a.sparkscene"):
    return lambda project: project.write(name, content)


def named(name, shape=CUBE, **more):
    return lambda model: model.box(name, *shape, **more) if shape else model.node(name, **more)


def prop_with(name):
    def make(project):
        prop = Gltf()
        prop.node(name)
        prop.write(project.root / "p.glb")
        return level({"assets": {"p": {"path": "p.glb"}}})(project)

    return make


def through_a_link(project):
    (project.root / "out.glb").symlink_to(project.write("../secret.glb", "x"))
    return level({"assets": {"p": {"path": "out.glb"}}})(project)


def strip_names(model):
    for node in model.json["nodes"]:
        del node["name"]


def gltf_with(**members):
    return level(edit=lambda model: model.json.update(members))


SPAWNS = [{"name": name, "type": "SpawnPoint", "properties": {"tag": "default"}} for name in "ab"]
TEXTURED = {"materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}]}

# code, words that the finding must hold, how to cause it
CASES = [
    ("file-missing", "gone.bin", gltf_with(buffers=[{"uri": "gone.bin", "byteLength": 4}])),
    (
        "path-case",
        "Crate.glb crate.glb",
        level({"assets": {"c": {"path": "assets/models/Crate.glb"}}}),
    ),
    (
        "path-case",
        "A.png a.png",
        level(
            edit=lambda m: m.json.update(TEXTURED, images=[{"uri": "A.png"}]),
            files={"levels/a/a.png": "x"},
        ),
    ),
    ("path-outside-project", "../x.glb", level({"assets": {"c": {"path": "../x.glb"}}})),
    ("path-outside-project", "link", through_a_link),
    (
        "path-outside-project",
        "file:",
        gltf_with(buffers=[{"uri": "file:///x.bin", "byteLength": 4}]),
    ),
    (
        "path-outside-project",
        "../",
        gltf_with(buffers=[{"uri": "%2e%2e/%2e%2e/%2e%2e/x.bin", "byteLength": 4}]),
    ),
    ("lfs-pointer", "LFS", level(model="version https://git-lfs.github.com/spec/v1\n")),
    ("text-encoding", "1252", level('{"level": {"name": "é"}}'.encode("cp1252"))),
    ("limit-exceeded", "256", level('{"a":' * 257 + "1" + "}" * 257)),
    ("source-not-found", "nowhere", lambda project: "nowhere"),
    ("json-syntax", "trailing comma", level('{"a": 1,\n}')),
    ("json-syntax", "comments", level('{"a": 1 // one\n}')),
    ("json-syntax", "curly", level("{“a”: 1}")),
    ("json-syntax", "decimal comma", level('{"a": 0,5}')),
    ("json-syntax", "backslash", level('{"a": "assets\\models"}')),
    ("json-syntax", "comma missing", level('{"a": 1\n"b": 2}')),
    ("json-syntax", "ends", level('{"a": [1')),
    ("duplicate-key", "twice", level('{"zones": {}, "zones": {}}')),
    ("invalid-value", "mask 40 31", level({"collision": {"mask": 40}})),
    ("invalid-value", "decimal comma", level('{"spawn": {"offset": [0, 0, 0,5]}}')),
    ("invalid-value", "quotes", level({"collision": {"debug": "true"}})),
    ("invalid-value", "'path'", level({"assets": {"c": {"pth": "a.glb"}}})),
    ("unknown-key", "ofset offset", level({"spawn": {"ofset": [0, 0, 1]}})),
    ("key-near-miss", "colision collision", level({"colision": {}})),
    ("model-missing", "level_modal.glb", level(name="level_modal.glb")),
    (
        "model-missing",
        "gone.obj",
        scene(nodes({"name": "a", "type": "model", "modelPath": "gone.obj"}), "a.json"),
    ),
    ("model-passed-over", "level_model.obj", level(files={"levels/a/level_model.obj": TRIANGLE})),
    ("model-unreadable", "cut short", level(model=b"glTF\2\0\0\0\xff\0\0\0")),
    ("model-unreadable", "decimal comma", obj("v 0,5 0 0\n")),
    ("model-unreadable", "vertex 9", obj(TRIANGLE + "f 1 2 9\n")),
    (
        "model-unreadable",
        "p.fbx",
        level({"assets": {"p": {"path": "p.fbx"}}}, files={"p.fbx": "nonsense"}),
    ),
    (
        "model-bounds-mismatch",
        ".bin",
        level(edit=lambda m: m.json["accessors"][0].update(max=[1, 1, 1])),
    ),
    ("model-unsupported", "ACME_warp", gltf_with(extensionsRequired=["ACME_warp"])),
    ("model-needs-panda3d", "pip", level(model=b"pbj\0\n\r", name="level_model.bam")),
    ("model-not-carried", "animation", gltf_with(animations=[{}])),
    ("model-line-ignored", "'V'", obj(TRIANGLE + "V 1 2 3\n")),
    ("model-names-stripped", "-kn", level({"collision_surfaces": {"COL_Floor": {}}}, strip_names)),
    ("texture-missing", "gone.png", gltf_with(**TEXTURED, images=[{"uri": "gone.png"}])),
    ("material-missing", "gone.mtl", obj("mtllib gone.mtl\nusemtl a\n" + TRIANGLE)),
    ("not-finite", "COL_A", level(edit=named("COL_A", ((0, 0, 0), (1, 1, math.nan))))),
    ("out-of-bounds", "1,000 km", level(edit=named("Far", at=(1_000_001, 0, 0)))),
    ("far-from-origin", "16 km", level(edit=named("Far", at=(16_001, 0, 0)))),
    (
        "zero-area",
        "COL_A",
        level(edit=lambda m: m.node("COL_A", ([(4, 0, 0), (5, 0, 0), (6, 0, 0)], [(0, 1, 2)]))),
    ),
    (
        "collider-inside-out",
        "COL_A",
        level(edit=lambda m: m.node("COL_A", (box(*CUBE)[0], np.fliplr(box(*CUBE)[1])))),
    ),
    ("collider-empty", "COL_A", level(edit=named("COL_A", None))),
    ("collision-none", "use_visible", obj(TRIANGLE.replace("COL_", ""))),
    ("fallback-ignored", "sphere", level({"collision": {"fallback": {"type": "sphere"}}})),
    (
        "level-sideways",
        "side",
        level(
            edit=lambda m: m.json["nodes"][0].update(
                rotation=[0.5**0.5, 0, 0, 0.5**0.5], translation=[0, -10, 2]
            )
        ),
    ),
    ("odd-scale", "2000", level(model=lambda: yard(1000))),
    ("nothing-drawn", "draw", obj(TRIANGLE)),
    *[
        ("name-near-miss", "'COL_Ramp'", level(edit=named(name)))
        for name in (
            "col_Ramp",
            "COL-Ramp",
            " COL_Ramp",
            "CLO_Ramp",
            "Col Ramp",
            "c0l_Ramp",
            "COLRamp",
        )
    ],
    ("name-near-miss", "'INST_crate'", level(CRATE, named("Inst_crate", None))),
    ("name-other-convention", "UCX_A", level(edit=named("UCX_A"))),
    (
        "surface-unknown-collider",
        "COL_Flor COL_Floor",
        level({"collision_surfaces": {"COL_Flor": {}}}),
    ),
    (
        "surface-undefined",
        "gras' grass COL_Floor",
        level(
            {
                "collision_surfaces": {"COL_Floor": {"surface": "gras"}},
                "surface_types": {"grass": {}},
            }
        ),
    ),
    (
        "surface-unknown-collider",
        "accents",
        level({"collision_surfaces": {"COL_e\u0301te\u0301": {}}}, named("COL_été")),
    ),
    ("surface-unset", "COL_Floor", level({"surface_types": {"grass": {}}})),
    (
        "instance-unknown-asset",
        "INST_crat 'crate'",
        level(CRATE, lambda m: [m.node(f"INST_crat.00{i}") for i in range(9)]),
    ),
    (
        "asset-missing",
        "crat.glb crate.glb",
        level({"assets": {"c": {"path": "assets/models/crat.glb"}}}, named("INST_c", None)),
    ),
    ("unused-asset-missing", "gone.glb", level({"assets": {"c": {"path": "gone.glb"}}})),
    (
        "placeholder-scaled",
        "use_placeholder_scale",
        level(CRATE, named("INST_crate", None, scale=[2, 2, 2])),
    ),
    ("placeholder-in-prop", "INST_other", prop_with("INST_other")),
    ("name-near-miss", "COL_c", prop_with("col_c")),
    (
        "scene-value-ignored",
        "False",
        scene(nodes({"name": "a", "type": "cube", "properties": {"visible": "False"}}), "a.json"),
    ),
    ("entry-unused", "crate", level(CRATE)),
    (
        "object-undefined",
        "dor door",
        level({"objects": {"door": {}}}, named("Door", extras={"metadata": "dor"})),
    ),
    ("object-type-undefined", "door", level({"objects": {"a": {"type": "door"}}})),
    ("zone-undefined", "cav cave", level({"zones": {"cave": {}}}, named("ZONE_cav"))),
    ("zone-empty", "ZONE_a", level({"zones": {"a": {}}}, named("ZONE_a", None))),
    (
        "spawn-missing",
        "'spawnpoint'",
        level(model=lambda: yard(spawn=None), edit=named("spawnpoint", None)),
    ),
    ("spawn-duplicate", "SpawnPoint.001", level(edit=named("SpawnPoint.001", None))),
    ("spawn-mesh-hidden", "Pad", level(edit=named("Pad", parent=2))),
    ("spawn-no-ground", "(11, 0, 0)", level(model=lambda: yard(spawn=(11, 0, 0)))),
    ("spawn-no-ground", "'a'", scene(nodes(SPAWNS[0]), "a.json")),
    ("spawn-inside-solid", "COL_A", level(edit=named("COL_A", ((-5, -5, 0), (5, 5, 9))))),
    ("spawn-inside-solid", "COL_A", level(edit=named("COL_A", ((1.2, -5, 0), (2, 5, 3))))),
    ("spawn-no-headroom", "COL_A 1.8", level(edit=named("COL_A", ((-5, -5, 1.8), (5, 5, 2))))),
    ("spawn-steep", "45", obj("o COL_A\nv -9 -9 9\nv 9 -9 9\nv 0 9 -9\nf 1 2 3\n")),
    ("scene-other-format", "SceneFile", scene({"version": 1, "objects": []})),
    ("scene-other-format", "component-map", scene({"entities": [{"components": {}}]}, "a.scene")),
    (
        "scene-invalid",
        "cycle",
        scene(nodes({"name": "a", "type": "cube", "parentIndex": 0}), "a.json"),
    ),
    ("scene-value-ignored", "Camra Camera", scene(reflected(entity(0, "a", Camra={})))),
    ("scene-value-defaulted", "fov", scene(reflected(entity(0, "a", Camera={})))),
    ("scene-out-of-range", "255", scene(nodes(ambientLightR=255), "a.json")),
    ("scene-hierarchy", "'b'", scene(reflected(entity(0, "a", 1), entity(1, "b", 0)))),
    ("scene-duplicate-name", "'a'", scene(nodes(*[{"name": "a", "type": "cube"}] * 2), "a.json")),
    ("scene-unknown-type", "cub cube", scene(nodes({"name": "a", "type": "cub"}), "a.json")),
    ("scene-section-ignored", "Enemy", scene("[Object]\ntype=cube\n[Enemy]\n", "a.scene")),
    (
        "scene-not-baked",
        "convex",
        scene(
            nodes({"name": "a", "type": "cube", "properties": {"ColliderComponent.shape": "4"}}),
            "a.json",
        ),
    ),
    (
        "scene-spawn-tie",
        "'a' 'b'",
        scene(nodes(*SPAWNS, {"name": "c", "type": "plane", "position": [0, -2, 0]}), "a.json"),
    ),
]


@pytest.mark.parametrize("code, words, cause", CASES, ids=[case[0] for case in CASES])
def test_one_cause_gives_one_message(project, code, words, cause):
    report = project(
        "cook", cause(project), env=os.environ | {"LEVELCOOK_PYTHON": "no-such-python"}
    )
    (found,) = report.found(code)
    assert all(word in found["message"] + found.get("help", "") for word in words.split()), found
    assert report.codes in ([], [code])
    assert (
        report.status == (found["severity"] == "error") == (not list(project.root.rglob("*.lpak")))
    )


def test_every_code_has_a_test(project):
    """test_scenes.py reaches the fps codes by their rules' numbers."""
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*.py"))
    codes = [
        each["code"] for each in project("explain")["codes"] if not each["code"].startswith("fps-")
    ]
    assert [code for code in codes if f'"{code}"' not in tests] == []


def test_ordinary_names_and_a_room_raise_nothing(project):
    model = yard()
    for name in ("COLUMN", "Cow_1", "COW_1", "BONE_arm", "Zone 1", "Instrument_a", "Collar.001"):
        model.box(name, *CUBE)
    points, faces = box((-9, -9, -0.5), (9, 9, 5))
    model.node("COL_Room", (points, np.fliplr(faces)))
    write_level(project.level, model, {"$schema": "x", "music": "a.ogg"})
    assert project("validate")["diagnostics"] == []


def test_all_problems_come_in_one_run_and_lenient_carries_on(project):
    level(
        {"spawn": {"ofset": 1}, "collision_surfaces": {"COL_X": {"surface": "mud"}}},
        named("INST_bush", None),
        model=lambda: yard(spawn=None),
    )(project)
    strict, lenient = project("cook"), project("cook", "--lenient")
    assert (
        strict.codes
        == lenient.codes
        == [
            "instance-unknown-asset",
            "spawn-missing",
            "surface-undefined",
            "surface-unknown-collider",
            "unknown-key",
        ]
    )
    assert (
        strict.status,
        lenient.status,
        project("cook", "--lenient", "--deny-warnings").status,
    ) == (1, 0, 1)
    assert project("inspect", "cooked/levels/a.lpak")["metadata"]["spawn"] == {"ofset": 1}


def test_severities_by_project_source_object_and_flag(project):
    level(edit=lambda m: [m.node(name) for name in ("COL_A", "COL_B")])(project)

    def severities(config, *flags):
        project.write("levelcook.json", config)
        return [each["severity"] for each in project("validate", *flags)["diagnostics"]]

    deny = {"severity": {"collider-empty": "deny"}}
    assert severities(deny) == ["error"] * 2
    assert severities(
        deny | {"sources": {"levels/*": {"objects": {"COL_A": {"collider-empty": "note"}}}}}
    ) == [
        "note",
        "error",
    ]
    assert severities(deny, "--allow", "collider-empty") == []
    assert (
        severities({"severity": {"json-syntax": "allow", "colider-empty": "warn"}}) == ["error"] * 2
    )
    assert [
        project.text("validate", "--allow", code).returncode for code in ("json-syntax", "nonsense")
    ] == [2, 2]


def test_text_shows_the_line_and_has_colour_only_on_a_terminal(project):
    level('{\n\t"é": 1, "collision": {"mask": 40}}')(project)
    assert (
        '2 |     "é": 1, "collision": {"mask": 40}}\n  |' + " " * 35 + "^^\n"
        in project.text("validate").stdout
    )

    def on_terminal(**environment):
        ours, theirs = pty.openpty()
        subprocess.run(
            [PROGRAM, "validate"],
            cwd=project.root,
            stdout=theirs,
            env={"TERM": "xterm"} | environment,
        )
        return b"\x1b[" in os.read(ours, 4096)

    assert (on_terminal(), on_terminal(NO_COLOR="1")) == (True, False)


def test_a_name_stays_text_in_every_format(project):
    name = 'COL_<a>&"\n::error::x%0A\x1b[31m\uffff'
    level(edit=named(name, None))(project)
    shown = {
        form: project.text("validate", "--format", form).stdout
        for form in ("text", "github", "sarif", "junit")
    }
    assert not any("\x1b" in text for text in shown.values())
    assert (
        re.findall(r"^::.*?(?=::)", shown["github"], re.M)
        == ["::warning file=levels/a/level_model.glb,title=collider-empty"]
        and "%250A" in shown["github"]
    )
    assert json.loads(shown["sarif"])["runs"][0]["results"][0]["locations"][0][
        "logicalLocations"
    ] == [{"name": name}]
    assert 'COL_<a>&"' in xml.fromstring(shown["junit"]).find(".//system-out").text


@pytest.mark.skipif(IS_SANITIZED, reason="a sanitizer needs more address space than the cap")
@pytest.mark.parametrize("kind", LIMITS)
def test_input_past_a_limit_is_refused_under_a_memory_cap(project, kind):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    write_past_limit(project.level, kind)
    assert project("validate", preexec_fn=cap).codes == ["limit-exceeded"]


def test_the_generated_files_are_current(project):
    assert (
        project.text("explain", "--format", "markdown").stdout
        == (ROOT / "docs/diagnostics.md").read_text()
    )
    for schema in (ROOT / "schemas").iterdir():
        assert project.text("schema", schema.name.partition(".")[0]).stdout == schema.read_text()
