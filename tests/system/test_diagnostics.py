"""Each code is raised by its cause, and how findings are judged and shown."""

import json
import os
import pty
import re
import resource
import subprocess
import xml.etree.ElementTree as xml

import numpy as np
import pytest

from causes import CUBE
from conftest import IS_SANITIZED, IS_WINDOWS, PROGRAM, ROOT
from diagnostic_cases import CASES
from models import LIMITS, box, write_level, write_past_limit, yard


def codes_and_severities(report):
    return sorted((each["code"], each["severity"]) for each in report["diagnostics"])


def exit_status_of(case):
    if case.code in ("system-failure", "model-needs-blender"):
        return 2
    return 1 if case.severity == "error" else 0


def needs_posix(case):
    is_a_link = (case.code, case.words) == ("path-outside-project", "link")
    others = ("fps-not-a-file", "path-encoding", "source-changed", "cook-crashed")
    return is_a_link or case.code in others


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.code)
def test_one_cause_gives_its_finding_and_no_other(project, case):
    if IS_SANITIZED and case.code == "play-too-large":
        pytest.skip("walking that far takes minutes under a sanitizer")
    if IS_WINDOWS and needs_posix(case):
        pytest.skip("its cause is a link, a shell script or a name that Windows cannot have")

    source = case.cause(project)
    programs = {"LEVELCOOK_PYTHON": case.python, "LEVELCOOK_BLENDER": "no-such-blender"}
    report = project(*case.command, source, env=os.environ | programs)

    expected = [(case.code, case.severity)] * case.count + [(code, "note") for code in case.also]
    assert codes_and_severities(report) == sorted(expected)

    for finding in report.found(case.code):
        said = finding["message"] + finding.get("help", "")
        assert [word for word in case.words.split() if word not in said] == [], said

    assert report.status == exit_status_of(case)
    packs = list(project.root.rglob("*.lpak"))
    assert len(packs) == (case.packs or (0 if case.severity == "error" else 1))


def test_every_code_has_a_case_with_the_severity_that_explain_gives(project):
    explained = {(each["code"], each["severity"]) for each in project("explain")["codes"]}
    assert {(case.code, case.severity) for case in CASES} == explained


def test_ordinary_names_and_a_room_raise_nothing(project):
    model = yard()
    for name in (
        "COLUMN",
        "Cow_1",
        "COW_1",
        "BONE_arm",
        "Zone 1",
        "Instrument_a",
        "Collar.001",
        "Sign_ZONE_A",
        "Tile_row2_col3",
    ):
        model.box(name, *CUBE)
    points, outward_faces = box((-9, -9, -0.5), (9, 9, 5))
    model.node("COL_Room", (points, np.fliplr(outward_faces)))
    write_level(project.level, model, {"$schema": "x", "music": "a.ogg"})

    report = project("validate")
    assert report.statuses == {"levels/a": "valid"}
    assert report["diagnostics"] == []


def test_all_problems_come_in_one_run_and_lenient_carries_on(project):
    model = yard(spawn=None)
    model.node("INST_bush")
    metadata = {"spawn": {"ofset": 1}, "collision_surfaces": {"COL_X": {"surface": "mud"}}}
    write_level(project.level, model, metadata)
    problems = [
        "instance-unknown-asset",
        "spawn-missing",
        "surface-undefined",
        "surface-unknown-collider",
        "unknown-key",
    ]

    def severities(report):
        return {finding["severity"] for code in problems for finding in report.found(code)}

    strict = project("cook")
    assert (strict.status, strict.codes, severities(strict)) == (1, problems, {"error"})

    lenient = project("cook", "--lenient")
    assert (lenient.status, lenient.codes, severities(lenient)) == (0, problems, {"warning"})

    assert project("cook", "--lenient", "--deny-warnings").status == 1
    assert project("inspect", "cooked/levels/a.lpak")["metadata"]["spawn"] == {"ofset": 1}


@pytest.fixture
def two_empty_colliders(project):
    model = yard()
    model.node("COL_A")
    model.node("COL_B")
    write_level(project.level, model)
    return project


def test_severities_by_project_object_and_flag(two_empty_colliders):
    def severities(settings, *flags):
        two_empty_colliders.write("levelcook.json", settings)
        findings = two_empty_colliders("validate", *flags)["diagnostics"]
        return [(each["node"], each["severity"]) for each in findings]

    deny = {"severity": {"collider-empty": "deny"}}
    excuse_a = {"sources": {"levels/*": {"objects": {"COL_A": {"collider-empty": "note"}}}}}
    assert severities({}) == [("COL_A", "warning"), ("COL_B", "warning")]
    assert severities(deny) == [("COL_A", "error"), ("COL_B", "error")]
    assert severities(deny | excuse_a) == [("COL_A", "note"), ("COL_B", "error")]
    assert severities(deny, "--allow", "collider-empty") == []


def test_a_fatal_or_unknown_code_cannot_be_given_a_severity(two_empty_colliders):
    project = two_empty_colliders
    assert project.text("validate", "--allow", "collider-empty").returncode == 0
    assert project.text("validate", "--allow", "json-syntax").returncode == 2
    assert project.text("validate", "--allow", "nonsense").returncode == 2

    project.write("levelcook.json", {"severity": {"json-syntax": "allow", "colider-empty": "warn"}})
    fatal, unknown = project("validate")["diagnostics"]
    for finding, code in ((fatal, "json-syntax"), (unknown, "colider-empty")):
        assert (finding["severity"], finding["file"]) == ("error", "levelcook.json")
        assert code in finding["message"]


def test_text_shows_the_line_with_carets_under_the_mistake(project):
    write_level(project.level, yard(), '{\n\t"é": 1, "collision": {"mask": 40}}')
    quoted = '2 |     "é": 1, "collision": {"mask": 40}}'
    carets = "  |                                   ^^"
    assert f"{quoted}\n{carets}\n" in project.text("validate").stdout


def shown_on_terminal(project, **environment):
    our_end, their_end = pty.openpty()
    subprocess.run(
        [PROGRAM, "validate"],
        cwd=project.root,
        stdout=their_end,
        env={"TERM": "xterm"} | environment,
    )
    os.close(their_end)
    with open(our_end, "rb", buffering=0) as terminal:
        return terminal.read(4096).decode()


@pytest.mark.posix
def test_text_has_colour_only_on_a_terminal(project):
    write_level(project.level, yard(), {"collision": {"mask": 40}})
    label = "error[invalid-value]"
    assert f"\x1b[1;31m{label}\x1b[0m" in shown_on_terminal(project), "in bold red"

    for plain in (shown_on_terminal(project, NO_COLOR="1"), project.text("validate").stdout):
        assert label in plain
        assert "\x1b" not in plain


def test_a_name_stays_text_in_every_format(project):
    name = 'COL_<a>&"\n::error::x%0A\x1b[31m\uffff'
    model = yard()
    model.node(name)
    write_level(project.level, model)

    def shown_as(form):
        output = project.text("validate", "--format", form).stdout
        assert "\x1b" not in output
        return output

    text = shown_as("text")
    assert 'COL_<a>&"' in text
    assert "\n::error" not in text

    github = shown_as("github")
    commands = re.findall(r"^::.*?(?=::)", github, re.MULTILINE)
    assert commands == ["::warning file=levels/a/level_model.glb,title=collider-empty"]
    assert "%250A" in github

    (result,) = json.loads(shown_as("sarif"))["runs"][0]["results"]
    assert result["locations"][0]["logicalLocations"] == [{"name": name}]

    junit = xml.fromstring(shown_as("junit"))
    assert 'COL_<a>&"' in junit.find(".//system-out").text


@pytest.mark.skipif(IS_SANITIZED, reason="a sanitizer needs more address space than the cap")
@pytest.mark.parametrize("kind", LIMITS)
def test_input_past_a_limit_is_refused_under_a_memory_cap(project, kind):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    write_past_limit(project.level, kind)
    report = project("validate", preexec_fn=cap_memory)
    assert (report.status, report.codes) == (1, ["limit-exceeded"])


def test_the_generated_files_are_current(project):
    page = (ROOT / "docs/diagnostics.md").read_text()
    assert project.text("explain", "--format", "markdown").stdout == page

    schemas = list((ROOT / "schemas").iterdir())
    assert schemas
    for schema in schemas:
        name = schema.name.partition(".")[0]
        assert project.text("schema", name).stdout == schema.read_text()
