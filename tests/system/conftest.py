"""These tests run the built program as its users do."""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from blenders import BLENDERS, started

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
BUILD = Path(os.environ.get("LEVELCOOK_BUILD", ROOT / "build"))
PROGRAM = Path(os.environ.get("LEVELCOOK", BUILD / "bin/levelcook"))
PANDA_PYTHON = ROOT / "build/conda/bin/python"
IS_SANITIZED = "sanitize" in PROGRAM.parent.parent.name
# .ci/run also runs these tests on levelcook.exe, through a script that starts it under Wine.
IS_WINDOWS = PROGRAM.name == "levelcook-under-wine"
sys.path.insert(0, str(BUILD / "python"))


def run(*command, check=True, **options):
    done = subprocess.run(
        [*map(str, command)], capture_output=True, text=True, timeout=1500, **options
    )
    assert not check or done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def wait_until(is_done):
    deadline = time.monotonic() + 60
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


@dataclass
class Report:
    status: int
    json: dict

    def __getitem__(self, key):
        return self.json[key]

    def found(self, code):
        return [each for each in self["diagnostics"] if each["code"] == code]

    def said(self, code):
        """The messages and helps of that code, as one text."""
        return " ".join(f"{each['message']} {each.get('help', '')}" for each in self.found(code))

    @property
    def codes(self):
        """Of the errors and warnings."""
        return sorted(each["code"] for each in self["diagnostics"] if each["severity"] != "note")

    @property
    def statuses(self):
        return {each["source"]: each["status"] for each in self["results"]}


class Project:
    def __init__(self, root):
        self.root, self.level = root, root / "levels/a"

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        content = json.dumps(content, indent=1) if isinstance(content, dict) else content
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def copy_fixtures(self, *folders):
        for folder in folders:
            shutil.copytree(FIXTURES / folder, self.root / folder, dirs_exist_ok=True)

    def text(self, *arguments, **options):
        return run(PROGRAM, *arguments, check=False, cwd=self.root, **options)

    def __call__(self, *arguments, **options):
        done = self.text(*arguments, "--format", "json", **options)
        assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
        return Report(done.returncode, json.loads(done.stdout))

    def cooked(self, source="levels/a", *options, **more):
        """What `inspect` says of the source's pack."""
        report = self("cook", source, "-o", "out.lpak", "--no-cache", *options, **more)
        assert report.status == 0, report["diagnostics"]
        return self("inspect", "out.lpak").json

    def pack(self, source="levels/a", *options):
        """The source's pack, opened as a game would, and what its cook said."""
        import levelpack

        report = self("cook", source, "-o", "out.lpak", "--no-cache", *options)
        assert report.status == 0, report["diagnostics"]
        return levelpack.Pack(self.root / "out.lpak"), report

    def ray(self, origin, direction):
        return self("raycast", "out.lpak", "--from", origin, "--direction", direction)["hits"][0]


@pytest.fixture
def project(tmp_path):
    (tmp_path / "game").mkdir()
    return Project(tmp_path / "game")


@pytest.fixture(scope="session", params=BLENDERS)
def blender(request, tmp_path_factory):
    """Without a window."""
    with started(request.param, tmp_path_factory.mktemp("home"), "--background") as running:
        yield running


class BlendProject(Project):
    def __init__(self, root, blender):
        super().__init__(root)
        self.blender = blender

    def save_level(self, code, metadata=None, **values):
        """A yard, with what the code adds to it."""
        self.write("levels/a/level_metadata.json", metadata or {})
        self.blender("yard()")
        self.blender(code, **values)
        self.blender("save(file)", file=self.level / "level_model.blend")


@pytest.fixture
def blend_project(project, blender, monkeypatch):
    monkeypatch.setenv("LEVELCOOK_BLENDER", blender.program)
    return BlendProject(project.root, blender)


def by_name(entries, key="name"):
    return {entry[key]: entry for entry in entries}


def close(expected, tolerance=1e-3):
    return pytest.approx(expected, abs=tolerance)
