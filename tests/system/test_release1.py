"""The two promises: release 1's programs keep working, and what it stored keeps opening.

Every expected value here was recorded from release 1 itself, commit 3bc9c18.
"""

import hashlib
import json
import os
import re
import shutil

import pytest

from conftest import BUILD, FIXTURES, PANDA_PYTHON, ROOT, close, run
from public_names import public_names

RELEASE = ROOT / "tests/release1"
PACKS = FIXTURES / "packs/format1"
SAVED_SCENE = RELEASE / "saved/pier.json"

# Git's names for the files' contents in that commit.
UNCHANGED = {
    "tests/release1/examples/walk_level.cpp": "7ee3870a6729fa70533a933865fc864fe2716e0e",
    "tests/release1/examples/scene_host.cpp": "6f9cd18a8140fb9738b49981d799142024469a58",
    "tests/release1/examples/panda_game.py": "b90c690add2357c700b43a270d0929212f53b7a5",
    "fixtures/packs/format1/courtyard.lpak": "680c725133db2b8d0b03c51091babcfd10465f19",
    "fixtures/packs/format1/pier.lpak": "7f1f9a8747e34ff86506368ebe1ec8324fbea0b3",
    "fixtures/packs/format1/village.lpak": "569bd197dffb1c993c669e5800c0ad2881be48a2",
    "tests/release1/saved/pier.json": "9ca32e449671e282d45d08ce41da476e1c2e7bb9",
    "tests/release1/said/draw_village.txt": "ecb0866306719c3154d06938ddb77b15fd9bcfb3",
    "tests/release1/said/host_pier.txt": "bed858ff0f66eb59b2f62f72b5aa2297e39b5c3c",
    "tests/release1/said/inspect_courtyard.json": "fde7cc496b2d247006beb46943cb9931cc7a4b46",
    "tests/release1/said/inspect_pier.json": "4ea033f70800e842cd69f720769fff95fb1cb8a2",
    "tests/release1/said/inspect_village.json": "8aed74e4a15aa5bae5c29b3a277be9ec10eebdd9",
    "tests/release1/said/panda_village.txt": "625ea6549e013dbdbf8e129ecb14285a1143f36a",
    "tests/release1/said/public_names.json": "c7e7d1c1165aacbcfe518304f15fab563e3db303",
    "tests/release1/said/walk_courtyard.txt": "c851e6a523ed8de9180facbc126279f328c705a7",
    "tests/release1/said/walk_village.txt": "7158c53e86c4e0edde773221623396681e2ac054",
}
RUNS = {
    "walk_courtyard": ["walk_level", PACKS / "courtyard.lpak", "6,6"],
    "walk_village": ["walk_level", PACKS / "village.lpak", "1,-3", "-7,-3", "-7,8"],
    "host_pier": ["scene_host", PACKS / "pier.lpak"],
    "draw_village": ["draw_list", PACKS / "village.lpak"],
}


def assert_says(said, recording):
    """The same words and counts. A place may be a frame's stride off, if the controller is corrected."""
    recorded = (RELEASE / "said" / recording).read_text()
    place = re.compile(r" *-?\d+\.\d\d\b")
    assert place.sub("#", said) == place.sub("#", recorded)
    expected = [float(number) for number in place.findall(recorded)]
    assert [float(number) for number in place.findall(said)] == close(expected, 0.1)


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Built against today's installation."""
    folder = tmp_path_factory.mktemp("release1")
    run("cmake", "--install", BUILD, "--prefix", folder / "prefix")
    prefix = f"-DCMAKE_PREFIX_PATH={folder / 'prefix'}"
    run("cmake", "-G", "Ninja", "-S", RELEASE, "-B", folder / "build", prefix)
    run("cmake", "--build", folder / "build")
    return folder / "build"


@pytest.mark.parametrize("path", UNCHANGED)
def test_what_was_released_is_kept_unchanged(path):
    content = (ROOT / path).read_bytes()
    assert hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() == UNCHANGED[path]


@pytest.mark.parametrize("name", RUNS)
def test_its_programs_say_what_they_said(programs, name):
    program, *arguments = RUNS[name]
    assert_says(run(programs / program, *arguments).stdout, f"{name}.txt")


@pytest.mark.integration
def test_its_panda_game_plays_its_village(project):
    (project.root / "cooked/levels").mkdir(parents=True)
    shutil.copy(PACKS / "village.lpak", project.root / "cooked/levels")
    game = [PANDA_PYTHON, RELEASE / "examples/panda_game.py", "levels/village"]
    environment = os.environ | {"PYTHONPATH": str(BUILD / "python")}
    done = run(*game, "--walk=1,-6", "--walk=14,-6", cwd=project.root, env=environment)
    assert_says(done.stdout, "panda_village.txt")


def test_its_saved_scene_opens_whole(programs, project):
    saved = json.loads(SAVED_SCENE.read_text())
    run(programs / "save_again", SAVED_SCENE, project.root / "again.json")
    assert json.loads((project.root / "again.json").read_text()) == saved

    # Through a pack too.
    shutil.copytree(FIXTURES / "spark/Assets", project.root / "Assets")
    project.cooked(project.write("Scenes/pier.json", SAVED_SCENE.read_bytes()))
    run(programs / "save_again", project.root / "out.lpak", project.root / "from_pack.json")
    assert json.loads((project.root / "from_pack.json").read_text()) == saved


def keeps(now, then):
    """Whether `now` holds all that `then` did. An object may have gained keys."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(
            key in now and keeps(now[key], then[key]) for key in then
        )
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(keeps, now, then))
    return now == then


@pytest.mark.parametrize("name", ["courtyard", "pier", "village"])
def test_its_packs_open_whole(project, name):
    pack = PACKS / f"{name}.lpak"
    assert project("verify", pack).status == 0
    then = json.loads((RELEASE / f"said/inspect_{name}.json").read_text())
    now = project("inspect", pack).json
    assert [key for key in then if not keeps(now.get(key), then[key])] == []


def test_none_of_its_names_is_gone():
    now = public_names()
    for kind, names in json.loads((RELEASE / "said/public_names.json").read_text()).items():
        assert len(names) > 50
        assert sorted(set(names) - set(now[kind])) == []
