"""What a cook shows while it works."""

import contextlib
import os
import pty
import re
import subprocess

import pytest

from conftest import PROGRAM
from models import write_level, yard

pytestmark = pytest.mark.posix

ERASE = "\r\x1b[K"
BAR = re.compile(r"\x1b\[\?7l\[(=*) *\] (.*?)\x1b\[\?7h")


def on_terminal(project, *arguments):
    our_end, their_end = pty.openpty()
    with subprocess.Popen(
        [PROGRAM, *arguments],
        cwd=project.root,
        stdout=their_end,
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
    bars = BAR.findall(shown)
    steps = [words.removeprefix("levels/a: ").split()[0] for _, words in bars]
    assert list(dict.fromkeys(steps)) == ["reading", "baking", "checking", "playtest"]

    lengths = [len(filled) for filled, _ in bars]
    assert lengths == sorted(lengths)
    assert lengths[:4] == [0, 5, 10, 15]
    assert_every_bar_is_erased(shown)


def test_many_sources_are_counted_and_the_one_in_hand_is_named(project):
    for name in "abc":
        write_level(project.root / "levels" / name, yard())
    shown = on_terminal(project, "cook", "--navmesh", "-j1")
    assert [words for _, words in BAR.findall(shown) if words.endswith("navmesh")] == [
        "0/3 levels/a: navmesh",
        "1/3 levels/b: navmesh",
        "2/3 levels/c: navmesh",
    ]
    assert_every_bar_is_erased(shown)
    assert not BAR.search(on_terminal(project, "cook", "--navmesh")), "nothing is left to do"


def test_a_name_cannot_drive_the_terminal(project):
    write_level(project.root / "levels/a\x1b[2J", yard())
    shown = on_terminal(project, "cook")
    assert BAR.search(shown)
    assert "\x1b[2J" not in shown


def test_a_log_gets_no_bar(project):
    write_level(project.level, yard())
    assert "\x1b" not in project.text("cook", "--playtest").stderr
