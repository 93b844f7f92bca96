"""Workers. A .bam level makes its worker run a converter, and there a script of ours can watch or
harm it, as a fault in an importer would."""

import os
import re
import shutil
import signal
import struct
import subprocess
from pathlib import Path

import pytest

from conftest import PROGRAM, run, wait_until
from models import write_level, yard

pytestmark = pytest.mark.posix  # test_windows.py has their like


@pytest.fixture
def game(project):
    """Levels a to c are ordinary."""
    for name in "abc":
        write_level(project.root / "levels" / name, yard(), {})
    return project


def with_converter(project, script, *levels):
    """The environment in which each of `levels` runs `script`, whose $PPID is the worker."""
    for name in levels:
        write_level(project.root / "levels" / name, b"pbj\0\n\r", {}, "level_model.bam")
    lines = [
        "#!/bin/sh",
        'test "$3" = version && echo 1 && exit',
        script,
        "cat levels/a/level_model.glb",
    ]
    converter = project.write("converter", "\n".join(lines))
    converter.chmod(0o755)
    return os.environ | {"LEVELCOOK_PYTHON": str(converter)}


def failed(report):
    return [source for source, status in report.statuses.items() if status == "failed"]


def test_a_worker_is_the_same_program_and_does_many_jobs(game):
    note = 'echo $PPID $(readlink /proc/$PPID/exe) $(tr "\\0" " " </proc/$PPID/cmdline) >>workers'
    report = game("cook", "-j1", env=with_converter(game, note, "x", "y", "z"))
    assert report.status == 0
    notes = (game.root / "workers").read_text().splitlines()
    assert len(notes) == 3 and len(set(notes)) == 1
    assert notes[0].partition(" ")[2] == f"{PROGRAM.resolve()} levelcook --worker task"


@pytest.mark.threads
@pytest.mark.parametrize("threads", [1, 3])
def test_a_crash_costs_one_source(game, threads):
    report = game("cook", f"-j{threads}", env=with_converter(game, "kill -ABRT $PPID", "bad"))
    assert (report.status, report.codes, failed(report)) == (1, ["cook-crashed"], ["levels/bad"])
    assert len(report.statuses) == 4


@pytest.mark.parametrize("death", ["ABRT", "KILL"])
def test_a_death_that_earlier_jobs_may_have_caused_is_tried_again(game, death):
    only_once = f"test -e crashed || {{ touch crashed; kill -{death} $PPID; }}"
    report = game("cook", "-j1", env=with_converter(game, only_once, "last"))
    assert (game.root / "crashed").exists()
    assert (report.status, report.codes) == (0, [])


def test_a_killed_worker_is_the_machines_fault(game):
    report = game("cook", "-j1", env=with_converter(game, "kill -KILL $PPID", "big"))
    assert (report.status, report.codes, failed(report)) == (2, ["system-failure"], ["levels/big"])


def test_a_crash_in_a_report_is_reported(game):
    environment = with_converter(game, "kill -ABRT $PPID", "bad")
    report = game("report", "levels/bad", "-o", "page.html", env=environment)
    assert (report.status, report.codes) == (1, ["cook-crashed"])
    page = (game.root / "page.html").read_text(encoding="utf-8")
    assert "The cook failed" in page
    assert "cook-crashed" in page


def test_a_cook_outlives_the_replacement_of_its_program(game, tmp_path):
    program = shutil.copy(PROGRAM, tmp_path / "levelcook")
    upgrade_and_crash = f"rm '{program}'; cp /bin/false '{program}'; kill -ABRT $PPID"
    environment = with_converter(game, upgrade_and_crash, "0-first")
    done = run(program, "cook", "-j1", cwd=game.root, env=environment, check=False)
    assert done.returncode == 1 and "3 cooked, 1 failed" in done.stdout


def test_a_converter_may_write_before_it_reads(game):
    environment = with_converter(game, "cat big.glb; cat /dev/stdin >heard; exit", "big")
    model = b"pbj\0\n\r" + bytes(4_000_000)
    game.write("levels/big/level_model.bam", model)
    glb = (game.root / "levels/a/level_model.glb").read_bytes()
    padding = struct.pack("<I4s", 4_000_000, b"PAD\0") + bytes(4_000_000)
    game.write("big.glb", glb[:8] + struct.pack("<I", len(glb + padding)) + glb[12:] + padding)
    assert game("cook", "levels/big", env=environment).status == 0
    assert (game.root / "heard").read_bytes() == model


def test_a_cook_can_be_started_through_the_loader(game):
    headers = run("readelf", "--program-headers", PROGRAM).stdout
    loader = re.search(r"interpreter: (.*)\]", headers)[1]
    assert "3 cooked" in run(loader, PROGRAM, "cook", cwd=game.root).stdout


def has_ended(process_id):
    try:
        state = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[0]
    except (FileNotFoundError, ProcessLookupError):
        return True
    return state == "Z"


def test_a_worker_does_not_outlive_a_cook_that_is_killed(game):
    environment = with_converter(
        game, "echo $PPID $$ >note; mv note waiting; exec sleep 600", "slow"
    )
    with subprocess.Popen([PROGRAM, "cook", "levels/slow"], cwd=game.root, env=environment) as cook:
        wait_until((game.root / "waiting").exists)
        worker, converter = map(int, (game.root / "waiting").read_text().split())
        try:
            assert not has_ended(worker)
            cook.kill()
            wait_until(lambda: has_ended(worker))
        finally:
            os.kill(converter, signal.SIGKILL)
