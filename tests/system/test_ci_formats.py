"""What code hosts and build tools read."""

import json
import os
import time

import pytest

from conftest import PROGRAM, run
from models import write_level, yard
from pictures import RED_DOT, png


@pytest.mark.parametrize("working_folder", ["..", ".", "levels/a"])
def test_paths_start_at_the_repository(project, working_folder):
    (project.root.parent / ".git").mkdir()
    write_level(project.level, yard(), {"colision": {}})

    def output(form):
        return run(
            PROGRAM, "validate", project.level, "--format", form, cwd=project.root / working_folder
        ).stdout

    expected = "game/levels/a/level_metadata.json"
    assert f"file={expected}," in output("github")
    (result,) = json.loads(output("sarif"))["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == expected


def test_sarif_rules_have_help_and_braces_are_doubled(project):
    write_level(project.level, yard(), {"collision_surfaces": {"{0}": {}}})
    (log,) = json.loads(project.text("validate", "--format", "sarif").stdout)["runs"]
    (rule,) = log["tool"]["driver"]["rules"]
    assert rule["help"]["text"].startswith(rule["shortDescription"]["text"]) and rule[
        "shortDescription"
    ]["text"].endswith(".")
    assert "'{{0}}'" in log["results"][0]["message"]["text"]


@pytest.mark.posix
def test_a_path_cannot_steer_the_log_of_a_github_job(project):
    write_level(project.root / "levels/a\x1b[31m", yard(), {"colision": {}})
    said = project.text("validate", "--format", "github").stdout
    assert "::warning file=" in said and "\x1b" not in said


def write_textured(project, level, texture):
    model = "mtllib m.mtl\nusemtl m\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\n"
    metadata = {"spawn": {"position": [0, 0, 0]}, "collision": {"use_visible": True}}
    folder = write_level(project.root / "levels" / level, model, metadata, "level_model.obj")
    (folder / "m.mtl").write_text(f"newmtl m\nmap_Kd {texture}\n")
    return project.write(folder / texture, RED_DOT)


def builder(project, tool, pack):
    """Gives a function that builds the pack, and says whether that ran the cook."""
    command = f"{PROGRAM} cook --depfile build/d --verbose"
    if tool == "make":
        target = "".join("\\" + letter if letter in " %:#" else letter for letter in pack)
        project.write("Makefile", f"{target}:\n\t{command}\n-include build/d\n")
    else:
        target = pack.replace(" ", "$ ").replace(":", "$:")
        project.write(
            "build.ninja",
            f"builddir = build\nrule cook\n  command = {command}\n  depfile = build/d\nbuild {target}: cook\n",
        )

    def build():
        time.sleep(0.02)  # so that each edit is later than the last pack
        environment = {key: value for key, value in os.environ.items() if "MAKE" not in key}
        return run(tool, pack, cwd=project.root, env=environment, check=False)

    return build


@pytest.mark.parametrize("tool", ["make", "ninja"])
@pytest.mark.parametrize("texture", [f"old{letter}new.png" for letter in "%:;&'()#$= "] + ["a (1)"])
@pytest.mark.posix
def test_a_build_follows_a_file_of_any_name_and_survives_its_deletion(project, tool, texture):
    project.write("levelcook.json", {})
    file = write_textured(project, "a", texture)
    build = builder(project, tool, "cooked/levels/a.lpak")

    def cooks_after(edit):
        time.sleep(0.02)
        edit()
        done = build()
        assert done.returncode == 0, done.stdout + done.stderr
        return "levels/a ->" in done.stdout

    edits = [list, list, lambda: file.write_bytes(png([[9]])), list, file.unlink, list]
    assert [cooks_after(edit) for edit in edits] == [True, False] * 3


@pytest.mark.parametrize("tool", ["make", "ninja"])
@pytest.mark.parametrize("letter", "%:&'()")
@pytest.mark.posix
def test_a_levels_name_works_in_a_depfile_or_is_refused(project, tool, letter):
    project.write("levelcook.json", {})
    file = write_textured(project, f"a{letter}b", "t.png")
    build = builder(project, tool, f"cooked/levels/a{letter}b.lpak")

    first = build()
    if tool == "ninja" and letter in "&'":
        assert first.returncode != 0 and "depfile-name" in first.stdout
        return
    assert first.returncode == 0, first.stdout + first.stderr
    assert ".lpak (" not in build().stdout
    time.sleep(0.02)
    file.write_bytes(png([[9]]))
    assert ".lpak (" in build().stdout
