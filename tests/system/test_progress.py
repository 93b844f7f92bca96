"""What a cook shows while it works."""

import contextlib
import os
import pty
import re
import select
import subprocess

import pytest

from conftest import PROGRAM
from models import write_level, yard

pytestmark = pytest.mark.posix

ERASE = "\r\x1b[K"
BAR = re.compile(r"\x1b\[\?7l\[(=*) *\] \d+ s, (.*?)\x1b\[\?7h")


def on_terminal(project, *arguments, stdout=None):
    our_end, their_end = pty.openpty()
    with subprocess.Popen(
        [PROGRAM, *arguments],
        cwd=project.root,
        stdout=stdout or their_end,
        stderr=their_end,
        env=os.environ | {"TERM": "xterm"},
    ):
        os.close(their_end)
        shown = b""
        # Linux ends a terminal's output with an error.
        with open(our_end, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
            while chunk := terminal.read(4096):
                shown += chunk
    return shown.decode()


def assert_every_bar_is_erased(shown):
    for bar in BAR.finditer(shown):
        assert shown[bar.end() :].startswith(ERASE)


@pytest.mark.parametrize("command", [["cook"], ["report", "levels/a", "-o", "a.html"]])
def test_one_source_shows_each_step(project, command):
    write_level(project.level, yard())
    shown = on_terminal(project, *command, *["--playtest"] * (command == ["cook"]))
    bars = [bar for bar in BAR.findall(shown) if not bar[1].startswith("starting")]
    steps = [words.removesuffix(": levels/a").split()[0] for _, words in bars]
    assert list(dict.fromkeys(steps)) == ["reading", "baking", "checking", "playing"]

    lengths = [len(filled) for filled, _ in bars]
    assert lengths == sorted(lengths)
    assert {0, 5, 10, 15} <= set(lengths)
    assert_every_bar_is_erased(shown)


def test_many_sources_are_counted_and_the_one_in_hand_is_named(project):
    for name in "abc":
        write_level(project.root / "levels" / name, yard())
    shown = on_terminal(project, "cook", "--navmesh", "-j1")
    assert {words for _, words in BAR.findall(shown) if "paths" in words} == {
        "0/3 done, finding paths: levels/a",
        "1/3 done, finding paths: levels/b",
        "2/3 done, finding paths: levels/c",
    }
    assert_every_bar_is_erased(shown)
    assert not BAR.search(on_terminal(project, "cook", "--navmesh")), "nothing is left to do"


def test_a_name_cannot_drive_the_terminal(project):
    write_level(project.root / "levels/a\x1b[2J", yard())
    shown = on_terminal(project, "cook")
    assert BAR.search(shown)
    assert "\x1b[2J" not in shown


def test_no_bar_is_drawn_where_a_pipe_would_print_into_it(project):
    write_level(project.level, yard())
    assert not BAR.search(on_terminal(project, "validate", "--no-cache", stdout=subprocess.PIPE))
    assert BAR.search(on_terminal(project, "cook", "--format=json", stdout=subprocess.PIPE))


def test_a_step_that_sends_no_news_is_still_logged(project):
    # A stand-in for Blender that waits to be let go.
    project.write("levels/a/level_metadata.json", {})
    project.write("levels/a/level_model.blend", "BLENDER-v304")
    blender = project.write("blender", "#!/bin/sh\nuntil [ -e go ]; do sleep 0.1; done\n")
    blender.chmod(0o755)
    environment = os.environ | {"LEVELCOOK_BLENDER": str(blender)}
    with subprocess.Popen(
        [PROGRAM, "cook"], cwd=project.root, env=environment, stderr=subprocess.PIPE, text=True
    ) as cook:
        has_spoken, _, _ = select.select([cook.stderr], [], [], 60)
        project.write("go", "")
        assert has_spoken
        assert re.fullmatch(r"\d+ s, reading: levels/a\n", cook.stderr.readline())


def test_a_log_gets_no_bar(project):
    write_level(project.level, yard())
    assert "\x1b" not in project.text("cook", "--playtest").stderr
