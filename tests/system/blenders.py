"""Starts Blender, with or without a window, and runs code in it.

LEVELCOOK_TEST_BLENDERS lists the programs to test with, as PATH lists folders."""

import json
import os
import select
import struct
import subprocess
import textwrap
from contextlib import contextmanager
from pathlib import Path

import numpy as np

BLENDERS = os.environ.get("LEVELCOOK_TEST_BLENDERS", "/usr/bin/blender").split(os.pathsep)
REMOTE = Path(__file__).with_name("in_blender") / "remote.py"
PATIENCE_SECONDS = 120
SCREEN_WIDTH, SCREEN_HEIGHT = 1400, 900


class Blender:
    def __init__(self, program, process, replies, log):
        self.program, self.process, self.replies, self.log = program, process, replies, log

    def __call__(self, code, **values):
        """Gives the value of the code's last line. It sees in_blender/kit.py, and `values`."""
        order = {"code": textwrap.dedent(code), "values": values}
        print(json.dumps(order, default=str), file=self.process.stdin, flush=True)
        is_ready = select.select([self.replies], [], [], PATIENCE_SECONDS)[0]
        line = is_ready and self.replies.readline()
        assert line, "Blender did not answer: " + self.log.read_text()[-3000:]

        reply = json.loads(line)
        assert "error" not in reply, reply["error"]
        return reply["value"]


@contextmanager
def started(program, home, *options, **variables):
    """Its preferences and add-ons go in `home`."""
    reading, writing = os.pipe()
    home.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {
        "PATH": "/usr/bin:/bin",  # Debian's Blender takes the first Python that it finds
        "HOME": str(home),
        "XDG_CONFIG_HOME": str(home),
        "TMPDIR": str(home),
        "PYTHONUNBUFFERED": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "REPLY_PIPE": str(writing),
        "LEVELCOOK_BLENDER": program,
    }
    with (
        open(home / "log", "wb") as log,
        open(reading) as replies,
        subprocess.Popen(
            [program, *options, "--python", REMOTE],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            text=True,
            pass_fds=[writing],
            env=environment | variables,
        ) as process,
    ):
        os.close(writing)
        try:
            yield Blender(program, process, replies, home / "log")
        finally:
            process.kill()


class Screen:
    def __init__(self, display, file):
        self.display, self.file = display, file

    def pixels(self):
        """Rows from the bottom, as Blender counts them, of red, green and blue."""
        dump = self.file.read_bytes()  # X Window Dump, which ends in the pixels
        width, height = struct.unpack_from(">2I", dump, 16)
        pixels = np.frombuffer(dump[-width * height * 4 :], np.uint8).reshape(height, width, 4)
        return pixels[::-1, :, 2::-1].astype(int)


@contextmanager
def virtual_screen(folder):
    size = f"{SCREEN_WIDTH}x{SCREEN_HEIGHT}x24"
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        size,
        "-fbdir",
        folder,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield Screen(":" + server.stdout.readline().strip(), folder / "Xvfb_screen0")
        finally:
            server.terminate()


@contextmanager
def in_a_window(program, home, **variables):
    home.mkdir(parents=True, exist_ok=True)
    whole_screen = ["--window-geometry", "0", "0", str(SCREEN_WIDTH), str(SCREEN_HEIGHT)]
    with (
        virtual_screen(home) as screen,
        started(program, home, *whole_screen, DISPLAY=screen.display, **variables) as blender,
    ):
        blender.screen = screen
        yield blender
