"""No command destroys what it did not write, the output folder tells the truth, and no file is
blamed for the machine."""

import json
import os
import resource
import shutil
import struct
import subprocess
import time

import pytest

from causes import STAND_IN, bam
from conftest import IS_SANITIZED, PROGRAM, run
from models import Gltf, grid, write_level, yard
from pictures import RED_DOT
from scenes import nodes

TEXTURED = (
    "mtllib m.mtl\no COL_Floor\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\no Floor\nusemtl m\nf 1 2 3\n"
)


@pytest.fixture
def game(project):
    project.write("levelcook.json", {})
    write_level(project.level, TEXTURED, {"spawn": {"position": [0, 0, 0]}}, "level_model.obj")
    project.write("levels/a/m.mtl", "newmtl m\nmap_Kd t.png\n")
    project.write("levels/a/t.png", RED_DOT)
    return project


def listed_and_on_disk(folder):
    """The hash of each pack, by the manifest and by xxh128sum."""
    manifest = folder / "manifest.json"
    entries = json.loads(manifest.read_text())["packs"] if manifest.exists() else []
    packs = [path.relative_to(folder) for path in folder.rglob("*.lpak")]
    lines = run("xxh128sum", *packs, cwd=folder).stdout.splitlines() if packs else []
    return {each["pack"]: each["xxh128"] for each in entries}, {
        name: value for value, name in map(str.split, lines)
    }


EXPORT = ("export", "cooked/levels/a.lpak", "-o")
REPORT = ("report", "levels/a", "--no-playtest", "-o")


@pytest.mark.parametrize(
    "command, file", [(EXPORT, "levels/a/level_model.obj"), (REPORT, "levels/a/t.png")]
)
def test_a_levels_source_is_never_replaced(game, command, file):
    game("cook")
    before = (game.root / file).read_bytes()
    assert game(*command, file).codes == ["file-exists"]
    assert (game.root / file).read_bytes() == before


@pytest.mark.parametrize(
    "command, name", [(EXPORT, "a.obj"), (REPORT, "a.png"), (REPORT, "a.html")]
)
def test_only_a_commands_own_file_is_replaced(game, command, name):
    game("cook")
    file = game.write(name, RED_DOT)
    assert (game(*command, name).codes, file.read_bytes()) == (["file-exists"], RED_DOT)
    file.unlink()
    assert [game(*command, name).status for _ in range(2)] == [0, 0]


def test_a_depfile_replaces_nothing_else(game):
    assert game("cook", "--depfile", "levels/a/m.mtl").codes == ["file-exists"]
    assert (game.level / "m.mtl").read_text().startswith("newmtl")


@pytest.mark.parametrize(
    "content",
    [
        '{"name": "Game", "packs": [{"id": "dlc"}]}',
        "{/* mod */}",
        '{"version": 1, "packs": [',
        '{"version": 2, "packs": []}',
        '{"version": 1, "packs": [], "signed": 1}',
        "",
    ],
)
def test_a_manifest_that_is_not_wholly_ours_is_left_alone(game, content):
    manifest = game.write("cooked/manifest.json", content)
    assert (game("cook").codes, manifest.read_text()) == (["pack-conflict"], content)


@pytest.mark.parametrize(
    "content",
    [
        "",
        '{"meta',
        '{"metadata":{"sceneName":"Pi',
        "version https://git-lfs.github.com/spec/v1",
        '{"metadata":{},"Nodes":[]}',
        '{"nodes":[{"type":"cube"}]}',
    ],
)
def test_a_broken_scene_does_not_drop_out_unmentioned(game, content):
    game.write("pier.json", content)
    game.write("package.json", '{/* no scene */ "name": "tools"}')
    said = json.dumps(game("cook").json)
    assert "pier.json" in said and "package.json" not in said


@pytest.mark.posix
def test_links_and_upper_case_extensions_do_not_drop_out_unmentioned(game):
    game.write("A.SCENE", "Cube 0 0 0")
    (game.root / "more").symlink_to("levels")
    report = game("cook")
    assert "A.SCENE" in report.statuses and "'more' is a link" in report.said("source-passed-over")


def test_each_left_over_pack_is_removed_or_mentioned(game):
    for name in ("gone", "excluded", "broken"):
        game.write(f"{name}.json", nodes({"name": "Deck", "type": "cube"}))
    game("cook")
    (game.root / "gone.json").unlink()
    game.write("broken.json", "")
    game.write("levelcook.json", {"exclude": ["excluded.json"]})
    game.write("cooked/unlisted.lpak", "")

    said = game("cook").said("pack-left-over")
    assert not (game.root / "cooked/gone.lpak").exists()
    assert [
        name for name in ("gone", "excluded", "broken", "unlisted") if f"{name}.lpak" in said
    ] == ["excluded", "broken", "unlisted"]
    assert game("cook", "--allow", "pack-left-over").codes == []


def test_the_pack_of_the_last_source_is_mentioned(game):
    game("cook")
    shutil.rmtree(game.level)
    assert game("cook").codes == ["pack-left-over", "source-not-found"]


def test_the_manifest_drops_a_pack_that_was_replaced_behind_its_back(game):
    write_level(game.root / "levels/b", yard())
    game("cook")
    game.write("cooked/levels/b.lpak", "another")
    game("cook", "levels/a")
    listed, on_disk = listed_and_on_disk(game.root / "cooked")
    assert listed == {"levels/a.lpak": on_disk["levels/a.lpak"]}


@pytest.mark.threads
def test_the_manifest_matches_the_packs_after_two_cooks_at_once(project):
    for number in range(9):
        write_level(project.root / f"levels/{number}", yard(5 + number))
    for _ in range(10):
        shutil.rmtree(project.root / "cooked", ignore_errors=True)
        cooks = [
            subprocess.Popen(
                [PROGRAM, "cook", *options], cwd=project.root, stdout=subprocess.DEVNULL
            )
            for options in ([], ["--no-render"])
        ]
        assert [cook.wait() for cook in cooks] == [0, 0]
        listed, on_disk = listed_and_on_disk(project.root / "cooked")
        assert listed == on_disk and len(listed) == 9


@pytest.mark.posix
def test_the_manifest_matches_the_packs_after_a_kill(project):
    """The last level's stand-in for Panda3D kills the cook, which is its worker's parent."""
    write_level(project.root / "levels/0", yard())
    bam("sleep 1; kill -KILL $(cut -d ' ' -f 4 /proc/$PPID/stat)")(project)
    assert (
        project.text("cook", "-j1", env=os.environ | {"LEVELCOOK_PYTHON": STAND_IN}).returncode
        == -9
    )
    listed, on_disk = listed_and_on_disk(project.root / "cooked")
    assert listed == on_disk and len(listed) == 1


SETTINGS = {
    "levels/A": {"sources": {"levels/A": {}}},
    "levels/b*": {"sources": {"levels/b*": {}}},
    "level/a": {"exclude": ["level/a"]},
    "**/A": {"exclude": ["**/A"]},
    "levels/a/*.scene": {"sources": {"levels/a/*.scene": {}}},
    "COL_Flor": {"objects": {"COL_Flor": {"zero-area": "allow"}}},
    "Wall": {"sources": {"levels/a": {"objects": {"Wall": {"zero-area": "allow"}}}}},
}


@pytest.mark.parametrize("name", SETTINGS)
def test_a_setting_that_matches_nothing_is_reported(game, name):
    game.write("levelcook.json", SETTINGS[name])
    for _ in ("cooked", "cached"):
        (finding,) = game("cook")["diagnostics"]
        assert (finding["code"], finding["file"]) == ("setting-matches-nothing", "levelcook.json")
        assert f"'{name}'" in finding["message"]


def test_an_exclusion_of_what_is_not_there_is_only_a_note(game):
    game.write("levelcook.json", {"exclude": ["build"]})
    report = game("cook", "--deny-warnings")
    assert report.status == 0 and "'build'" in report.said("entry-unused")


def test_a_pack_that_is_cooked_by_name_keeps_its_entry_true(game):
    game("cook")
    game("cook", "levels/a", "--no-render", "-o", "cooked/levels/a.lpak")
    listed, on_disk = listed_and_on_disk(game.root / "cooked")
    assert listed == on_disk


@pytest.mark.parametrize("part", [[], ["levels/a"], ["levels/b"], ["--shard", "1/2"]])
def test_settings_that_match_are_not_reported_by_a_cook_of_any_part(game, part):
    write_level(game.root / "levels/b", yard())
    write_level(game.root / "levels/old", yard())
    spawn = {"objects": {"SpawnPoint": {"spawn-steep": "allow"}}}
    game.write(
        "levelcook.json",
        spawn
        | {
            "exclude": ["**/old"],
            "sources": {"levels/*": spawn, "levels/b": spawn, "levels/old": {}},
        },
    )
    assert game("cook", *part)["diagnostics"] == []


def test_only_the_sources_whose_settings_changed_are_cooked_again(game):
    write_level(game.root / "levels/b", yard())
    game("cook")
    game.write("levelcook.json", {"sources": {"levels/b": {"player": {"height": 1}}}})
    assert game("cook").statuses == {"levels/a": "cached", "levels/b": "cooked"}


@pytest.mark.parametrize(
    "commands, code, status",
    [
        ("kill -KILL $$", "system-failure", 2),
        ("exit 6", "system-failure", 2),
        ("exit 1", "cook-crashed", 1),
    ],
)
@pytest.mark.posix
def test_a_converter_that_fails_is_neither_blamed_on_the_file_nor_cached(
    project, commands, code, status
):
    yard().write(project.root / "converted.glb")
    environment = os.environ | {"LEVELCOOK_PYTHON": STAND_IN}
    bam(f'[ "$3" = version ] && exit; [ -e mended ] && exec cat converted.glb; {commands}')(project)

    report = project("cook", env=environment)
    assert (report.codes, report.status) == ([code], status)
    assert "damaged" not in report.said(code)
    project.write("mended", "")
    assert project("cook", env=environment).status == 0


def with_megabytes(most):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (most << 20, most << 20))


@pytest.mark.skipif(IS_SANITIZED, reason="a sanitizer needs far more address space")
@pytest.mark.posix
def test_assimp_running_out_of_memory_is_neither_blamed_on_the_file_nor_cached(project):
    count, triangle = 1_500_000, struct.pack("<12fH", 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0)
    project.write("p.stl", bytes(80) + struct.pack("<I", count) + triangle * count)
    write_level(project.level, yard(), {"assets": {"p": {"path": "p.stl"}}})
    options = ("validate", "-j1", "--no-render")
    assert project(*options, preexec_fn=with_megabytes(250)).codes == ["system-failure"]
    assert project(*options).codes == []


@pytest.mark.skipif(IS_SANITIZED, reason="a sanitizer needs far more address space")
@pytest.mark.parametrize(
    "command", [(*REPORT, "a.html", "-j1"), (*REPORT, "a.png", "-j1"), (*EXPORT, "a.obj")]
)
@pytest.mark.posix
def test_a_forest_is_not_expanded_in_memory(project, command):
    """Its 4,000,000 triangles would take 144 MB, and several times that to index."""
    tree = Gltf()
    tree.node("COL_Tree", grid(32, 32, lambda x, y: (x * y) % 3))
    tree.write(project.root / "tree.glb")
    trees = [{"asset": "t", "position": [20 + i % 50 * 40, i // 50 * 40, 0]} for i in range(2000)]
    write_level(project.level, yard(), {"assets": {"t": {"path": "tree.glb"}}, "instances": trees})
    project("cook")
    assert project(*command, preexec_fn=with_megabytes(400)).status == 0


def bytes_read_by(process):
    with open(f"/proc/{process.pid}/io") as counts:
        return int(counts.readline().split()[1])


@pytest.mark.posix
def test_an_idle_watch_reads_no_file(game):
    game.write("data.json", {"metadata": list(range(1000))})
    game.write("pier.json", nodes({"name": "Deck", "type": "cube"}))
    with subprocess.Popen(
        [PROGRAM, "cook", "--watch"],
        cwd=game.root,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as watcher:
        try:
            assert any("watching" in line for line in watcher.stdout)
            time.sleep(0.5)  # the first look finds the new manifest
            before = bytes_read_by(watcher)
            time.sleep(1)
            assert bytes_read_by(watcher) == before
        finally:
            watcher.kill()


def test_an_image_is_cached_once_however_many_props_use_it(project):
    atlas = RED_DOT + bytes(1_000_000)
    project.write("p/atlas.png", atlas)
    project.write("p/m.mtl", "newmtl m\nmap_Kd atlas.png\n")
    for number in range(20):
        project.write(
            f"p/{number}.obj",
            f"mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1.{number} 0\nf 1 2 3\n",
        )
    assets = {str(number): {"path": f"p/{number}.obj"} for number in range(20)}
    for name in "ab":
        write_level(project.root / "levels" / name, yard(), {"assets": assets})
        assert project("cook").status == 0

    cached = sum(
        entry.stat().st_size for entry in (project.root / ".levelcook-cache/entries").iterdir()
    )
    assert cached < 2.5 * len(atlas), "the image, and the pack that both levels make"
    assert project("cook", "--check", "--no-cache").status == 0
