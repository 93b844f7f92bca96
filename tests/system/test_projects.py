"""Whole projects: the cache, the manifest, build systems, and faults."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from conftest import IS_WINDOWS, PROGRAM, ROOT, contents, run
from models import Gltf, grid, write_level, yard
from pictures import png


def write_prop(project, size):
    prop = Gltf()
    prop.box("COL_Box", (0, 0, 0), (size, 1, 1))
    prop.write(project.root / "props/box.gltf")


def add_level(project, name, size=10, hill=0, **metadata):
    model = yard(size)
    model.node("INST_box", at=(4, 4, 0))
    if hill:
        model.node("COL_Hill", grid(hill, hill, lambda x, y: np.sin(x + y)), at=(30, 0, 0))
    return write_level(
        project.root / "levels" / name,
        model,
        {"assets": {"box": {"path": "props/box.gltf"}}} | metadata,
    )


@pytest.fixture
def game(project):
    write_prop(project, 1)
    for name in "abc":
        add_level(project, name, 10 + ord(name))
    return project


def keep_size_and_time(file, old, new):
    if file.exists():
        before = file.stat()
        file.write_bytes(file.read_bytes().replace(old, new))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("levels/b/level_model.glb", "levels/b/level_model.glb changed"),
        ("cooked/levels/b.lpak", "its pack was restored"),
    ],
)
def test_a_file_that_is_known_by_its_stamp_cannot_change_unseen(game, file, reason):
    for _ in range(2):
        time.sleep(0.1)  # so that each file has stood still
        game("cook")
    keep_size_and_time(game.root / file, b"COL_Floor", b"COL_Flood")

    a, b, c = (each["reason"] for each in game("cook", "--verbose")["results"])
    assert a == c == "nothing changed"
    assert b.startswith(reason)


@pytest.mark.posix
def test_only_a_check_reads_an_untouched_model_again(game):
    def bytes_read(*options):
        # A shell's count includes its children's.
        script = '"$@" >/dev/null && cat /proc/$$/io'
        counts = run("sh", "-c", script, "sh", PROGRAM, "cook", *options, cwd=game.root).stdout
        return int(counts.split()[1])

    model = add_level(game, "hill", hill=300) / "level_model.glb"
    for _ in range(2):
        time.sleep(0.1)  # so that each file has stood still
        game("cook")
    assert bytes_read() < model.stat().st_size < bytes_read("--check")


@pytest.mark.parametrize("seed", range(1 if IS_WINDOWS else 3))  # Wine starts slowly
def test_a_cached_cook_always_equals_a_clean_one(game, seed):
    # What is left over differs between the two output folders.
    rng, options = random.Random(seed), {"--allow=pack-left-over"}
    root, textured = (
        game.root,
        "mtllib m.mtl\nusemtl m\no Floor\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\n",
    )

    def damage_the_cache():
        for entry in (root / ".levelcook-cache/entries").iterdir():
            if rng.random() < 0.3:
                entry.write_bytes(entry.read_bytes()[: rng.choice([0, -1])] + b"x")

    edits = [
        lambda name: add_level(game, name, rng.randint(8, 11)),
        lambda name: add_level(game, name, collision={"mask": rng.choice([1, 2, 40])}),
        lambda name: write_prop(game, rng.randint(1, 3)),
        lambda name: name != "a" and shutil.rmtree(root / "levels" / name, ignore_errors=True),
        lambda name: (root / "levels" / name / "level_model.glb").unlink(missing_ok=True),
        lambda name: write_level(
            root / "levels" / name, textured, {"spawn": {"position": [0, 0, 0]}}, "level_model.obj"
        ),
        lambda name: game.write("levels/a/m.mtl", "newmtl m\nmap_Kd t.png\n"),
        lambda name: game.write(
            f"levels/a/{rng.choice('tT')}.png", png([[rng.randrange(3)]])[: rng.choice([20, None])]
        ),
        lambda name: (root / "props/box.bin").unlink(missing_ok=True),
        lambda name: keep_size_and_time(
            root / "levels" / name / "level_model.glb", b"COL_Floor", b"COL_Flood"
        ),
        lambda name: game.write(
            "levelcook.json",
            {"player": {"height": rng.choice([1, 2])}, "severity": {"asset-missing": "warn"}},
        ),
        lambda name: game.write("Scenes/s.scene", f"Cube 0 0 {rng.randint(0, 2)}"),
        lambda name: (root / f"cooked/levels/{name}.lpak").unlink(missing_ok=True),
        lambda name: options.symmetric_difference_update(
            [rng.choice(["--lenient", "--no-render", "--deny-warnings"])]
        ),
        lambda name: damage_the_cache(),
    ]
    game("cook")
    hits = 0
    for _ in range(60):
        rng.choice(edits)(rng.choice("abcd"))
        cached, clean = (
            game("cook", *options),
            game("cook", *options, "--no-cache", "-o", "../clean"),
        )
        assert (cached.status, cached["diagnostics"]) == (clean.status, clean["diagnostics"])
        for ours, theirs in zip(cached["results"], clean["results"], strict=True):
            assert ours["status"] in (theirs["status"], "cached")
            assert (
                theirs["status"] == "failed"
                or (root / ours["pack"]).read_bytes()
                == Path(theirs["pack"].removeprefix("Z:")).read_bytes()
            )
            hits += ours["status"] == "cached"
    assert hits > 10


@pytest.mark.threads
def test_only_what_changed_is_done_again(game):
    def reasons():
        return {
            each["source"][-1]: each["reason"]
            for each in game("cook", "--verbose", "-j3")["results"]
        }

    assert sum("imported props/box.gltf" in reason for reason in reasons().values()) == 1
    add_level(game, "b", 10 + ord("b"), collision={"mask": 7})
    (game.root / "cooked/levels/c.lpak").unlink()
    assert reasons() == {
        "a": "nothing changed",
        "b": "levels/b/level_metadata.json changed; 0 trees built, 3 reused",
        "c": "its pack was restored from the cache",
    }
    game("cook", "--cache-size", "0")
    assert contents(game.root / ".levelcook-cache/entries") == {}


def test_the_manifest_and_check(game):
    assert game("cook", "--check").codes == ["pack-stale"] * 3 and sorted(
        os.listdir(game.root)
    ) == ["levels", "props"]
    assert [len(game("cook", "--shard", f"{part}/2").statuses) for part in (1, 2)] == [2, 1]
    for entry in json.loads((game.root / "cooked/manifest.json").read_text())["packs"]:
        pack = game.root / "cooked" / entry["pack"]
        assert (entry["size"], entry["xxh128"]) == (
            pack.stat().st_size,
            run("xxh128sum", pack).stdout.split()[0],
        )
    assert game("cook", "--check").status == 0
    add_level(game, "a", 5)
    shutil.rmtree(game.root / "levels/c")
    before = contents(game.root)
    stale = [each["message"] for each in game("cook", "--check")["diagnostics"]]
    assert len(stale) == 2 and "c.lpak' is left over" in stale[0] and "a.lpak' is stale" in stale[1]
    assert contents(game.root) == before
    assert game("cook").status == game("cook", "--check").status == 0


def test_what_a_search_takes(game):
    for path in ("a.scene", "a.json", ".hidden/b.scene", "old/c.scene"):
        game.write(path, "Cube 0 0 0" if path.endswith("scene") else {"metadata": {}, "nodes": []})
    game.write("other.json", {"nodes": []})
    game.write("levelcook.json", {"exclude": ["old", "**/c"]})
    report = game("cook")
    assert report.statuses == {
        "a.json": "failed",
        "a.scene": "failed",
        "levels/a": "cooked",
        "levels/b": "cooked",
    }
    assert report.codes == ["pack-conflict"] * 2
    assert game("init", "levels/a").codes == ["file-exists"]
    assert [
        game.text(*words).returncode
        for words in (["cook", "-o", "one.lpak"], ["cook", "--shard", "3/2"], ["nonsense"], [])
    ] == [2] * 4


def test_a_search_takes_a_linked_level(game):
    (game.root / "levels/b").rename(game.root / ".store")
    (game.root / "levels/b").symlink_to("../.store")
    assert game("cook").statuses["levels/b"] == "cooked"


def start(project, *arguments, **options):
    return subprocess.Popen(
        [PROGRAM, *arguments],
        cwd=project.root,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **options,
    )


@pytest.mark.threads
def test_two_cooks_at_once_both_succeed(game):
    for number in range(12):
        add_level(game, f"n{number}", hill=60 + number)
    cooks = [start(game, "cook", "-j3") for _ in range(2)]
    for cook in cooks:
        said, _ = cook.communicate()
        assert cook.returncode == 0 and "Sanitizer" not in said, said
    assert game("cook", "--check", "--no-cache").status == 0


@pytest.mark.posix
def test_a_source_that_keeps_changing_makes_no_pack(game):
    """The stand-in for Panda3D's Python runs in the middle of the cook, and there it edits the metadata."""
    level = write_level(game.root / "levels/busy", b"pbj\0\n\r", {}, "level_model.bam")
    editor = game.write(
        "editor",
        "#!/bin/sh\necho >> levels/busy/level_metadata.json\ncat levels/a/level_model.glb\n",
    )
    editor.chmod(0o755)
    assert game("cook", level, env=os.environ | {"LEVELCOOK_PYTHON": str(editor)}).codes == [
        "source-changed"
    ]
    assert not (game.root / "cooked").exists()


@pytest.mark.posix
def test_a_cook_killed_at_any_point_leaves_a_whole_pack(game):
    pack, versions = game.root / "cooked/levels/a.lpak", []
    for hill in (200, 201):
        add_level(game, "a", hill=hill)
        began = time.monotonic()
        game("cook", "levels/a", "--no-cache")
        versions.append(pack.read_bytes())
    duration = time.monotonic() - began
    for step in range(25):
        pack.write_bytes(versions[0])
        cook = start(game, "cook", "levels/a", "--no-cache", start_new_session=True)
        time.sleep(duration * step / 20)
        os.killpg(cook.pid, signal.SIGKILL)
        cook.communicate()
        assert pack.read_bytes() in versions
    game.write("cooked/levels/.levelpack-tmp-1-1", "left by a cook that was killed")
    game("cook", "levels/a")
    assert os.listdir(pack.parent) == ["a.lpak"]


@pytest.mark.posix
def test_a_full_disk_is_the_machines_fault_and_loses_nothing(game):
    """A cap on the size of files fails a write halfway, as a full disk does, and needs no privileges."""
    game("cook")
    before = contents(game.root / "cooked")
    add_level(game, "a", hill=60)
    report = game(
        "cook", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
    )
    assert (report.status, report.codes) == (2, ["system-failure"]) and "File too large" in report[
        "diagnostics"
    ][0]["message"]
    assert contents(game.root / "cooked") == before
    assert game("cook").statuses["levels/a"] == "cooked"


@pytest.mark.posix
def test_an_unwritable_folder_is_named(game):
    game("cook")
    before = contents(game.root / "cooked")
    add_level(game, "a", 5)
    (game.root / "cooked/levels").chmod(0o555)
    as_a_user = (
        ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        if os.geteuid() == 0
        else []
    )
    done = run(*as_a_user, PROGRAM, "cook", cwd=game.root, check=False)
    (game.root / "cooked/levels").chmod(0o755)
    assert done.returncode == 2 and "a.lpak': Permission denied" in done.stdout
    assert contents(game.root / "cooked") == before


def test_a_damaged_pack_is_refused_by_every_command(game):
    game.cooked()
    data = bytearray((game.root / "out.lpak").read_bytes())
    data[-1] ^= 1
    game.write("bad.lpak", bytes(data))
    for words in (
        ["verify", "out.lpak"],
        ["inspect"],
        ["raycast", "--from", "0,0,1", "--direction", "0,0,-1"],
        ["diff", "out.lpak"],
    ):
        report = game(*words, "bad.lpak")
        assert (report.status, report.codes) == (1, ["pack-invalid"])


def test_watch_cooks_again_on_a_save(game):
    with start(game, "cook", "--watch") as watcher:
        try:
            signal.alarm(120)
            assert any("watching" in line for line in watcher.stdout)
            add_level(game, "b", 5)
            assert next(watcher.stdout).startswith(" cooked levels/b")
        finally:
            signal.alarm(0)
            watcher.kill()


@pytest.mark.posix
def test_ninja_cooks_only_what_changed(game, tmp_path):
    add_level(game, "with space")
    rules = f'include("{ROOT}/scripts/cmake/LevelcookPacks.cmake")\nlevelcook_add_packs(packs SOURCES levels/a "levels/with space")'
    game.write(
        "CMakeLists.txt", f"cmake_minimum_required(VERSION 3.22)\nproject(game NONE)\n{rules}\n"
    )
    run(
        "cmake",
        "-G",
        "Ninja",
        "-S",
        game.root,
        "-B",
        tmp_path / "build",
        f"-DLEVELCOOK_EXECUTABLE={PROGRAM}",
    )

    def cooked_after(edit):
        time.sleep(0.02)  # so that the edit is later than the packs
        edit()
        return run("ninja", "-C", tmp_path / "build").stdout.count("] Cooking")

    edits = [
        list,
        list,
        lambda: add_level(game, "with space", 5),
        lambda: write_prop(game, 2),
        lambda: game.write("levelcook.json", "{}"),
        list,
    ]
    assert [cooked_after(edit) for edit in edits] == [2, 0, 1, 2, 2, 0]
