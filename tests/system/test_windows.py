"""levelcook.exe from the zip, under Wine, where Windows differs from Linux."""

import json
import os
import pty
import select
import shutil
import subprocess
import termios
import time
import zlib
from contextlib import contextmanager
from pathlib import Path

import pytest

from conftest import ROOT, Report, run, wait_until
from models import write_level, yard
from packaged import WINDOWS_PYTHON, environment_with, on_drive_z, unzip_for_windows, wine

pytestmark = pytest.mark.packages


@pytest.fixture(scope="module")
def exe(tmp_path_factory):
    return unzip_for_windows(tmp_path_factory.mktemp("Program Files é石")) / "levelcook.exe"


@pytest.fixture
def windows(exe, project):
    def command(*words, **options):
        done = wine(exe, *words, "--format", "json", cwd=project.root, check=False, **options)
        return Report(done.returncode, json.loads(done.stdout))

    return command


# ---- Paths

LONG = "/".join(["a folder with a long name é石😀"] * 10)
SPELLINGS = {
    "drive and backslashes": on_drive_z,
    "drive and slashes": lambda path: f"z:{path}",
    "no drive": lambda path: str(path).replace("/", "\\"),
    "last backslash": lambda path: on_drive_z(path) + "\\",
    "long prefix": lambda path: "\\\\?\\" + on_drive_z(path),
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_a_path_may_be_long_and_spelt_in_any_way(project, windows, spell):
    level = write_level(project.root / LONG / "levels/Höhle 洞", yard(), {})
    assert len(str(level)) > 300
    assert windows("cook", spell(level)).statuses == {"levels/Höhle 洞": "cooked"}
    assert windows("cook", spell(level)).statuses == {"levels/Höhle 洞": "cached"}
    assert project("cook", "--check", "--no-cache", project.root / LONG).status == 0

    pack = spell(project.root / LONG / "cooked/levels/Höhle 洞.lpak")
    if spell is not SPELLINGS["last backslash"]:
        assert windows("export", pack, "-o", f"{LONG}/new/out.obj").status == 0
        assert (project.root / LONG / "new/out.obj").stat().st_size > 0


def test_a_project_may_lie_on_a_network_share(project, windows, tmp_path):
    write_level(tmp_path / "far/levels/a", yard(), {"colision": {}})
    server = Path(os.environ["WINEPREFIX"]) / "dosdevices/unc/server"
    server.mkdir(parents=True, exist_ok=True)
    share = server / f"share{os.getpid()}"
    share.symlink_to(tmp_path / "far")
    try:
        report = windows("cook", f"\\\\server\\{share.name}\\levels")
    finally:
        share.unlink()
    assert (report.statuses, report.codes) == ({"levels/a": "cooked"}, ["key-near-miss"])
    assert project("cook", "--check", "--no-cache", tmp_path / "far").status == 0


def test_a_level_that_is_renamed_only_in_case_takes_its_pack_along(project, windows):
    write_level(project.root / "levels/town/inn", yard(), {})
    windows("cook")
    (project.root / "levels/town/inn").rename(project.root / "levels/town/Inn")
    (project.root / "levels/town").rename(project.root / "levels/Town")
    assert windows("cook").codes == []
    assert project("cook", "--check").codes == []
    manifest = json.loads((project.root / "cooked/manifest.json").read_text())
    assert [each["pack"] for each in manifest["packs"]] == ["levels/Town/Inn.lpak"]


def test_a_device_is_refused_as_the_output_folder(project, windows):
    write_level(project.level, yard(), {})
    assert "system-failure" in windows("cook", "-o", "NUL").codes


def test_a_star_in_an_argument_is_expanded(project, windows, exe):
    for name in ("a", "石"):
        write_level(project.root / "levels" / name, yard(), {})
    windows("cook")
    said = wine(exe, "verify", "cooked\\levels\\*.lpak", cwd=project.root).stdout
    assert sorted(said.splitlines()) == [f"valid cooked/levels/{name}.lpak" for name in "a石"]


def test_a_backslash_that_took_the_closing_quote_is_explained(windows):
    assert "backslash before the closing quote" in windows("cook", 'my level"').said(
        "source-not-found"
    )


def test_a_depfile_names_a_drive_as_it_is(project, windows):
    write_level(project.level, yard(), {})
    pack = f"Z:{project.root}/a.lpak"
    assert windows("cook", "levels/a", "-o", pack, "--depfile", "a.d").status == 0
    rules = (project.root / "a.d").read_text()
    assert rules.startswith(f"{pack}: ") and f" Z:{project.level}/level_model.glb" in rules


# ---- A pack that another program holds


# As Python opens it.
READING = "open(path, 'rb')"
MAPPED = "mmap.mmap(os.open(path, os.O_RDONLY), 0, access=mmap.ACCESS_READ)"
UNSHARED = "_winapi.CreateFile(path, _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)"


@contextmanager
def held_open(file, opening=READING):
    """Gives a function that lets go of it."""
    script = f"""import _winapi, mmap, os, sys
path = sys.argv[1]
held = {opening}
print(flush=True)
sys.stdin.read()"""
    command = ["wine", WINDOWS_PYTHON, "-c", script, on_drive_z(file)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as holder:
        assert holder.stdout.readline(), holder.stderr.read()
        yield holder.stdin.close


@pytest.fixture
def stale_pack(project, windows):
    write_level(project.level, yard(10), {})
    windows("cook")
    write_level(project.level, yard(11), {})
    return project.root / "cooked/levels/a.lpak"


@pytest.mark.parametrize(
    "opening, options",
    [(READING, []), (MAPPED, []), (READING, ["-o", "cooked/levels/a.lpak"])],
    ids=["read", "mapped", "named"],
)
def test_a_held_pack_stays_whole_and_the_message_says_why(
    project, windows, stale_pack, opening, options
):
    before = stale_pack.read_bytes()
    with held_open(stale_pack, opening):
        report = windows("cook", *options)
    assert (report.status, report.codes) == (2, ["system-failure"])
    assert "a.lpak': another program, such as a game" in report.said("system-failure")
    assert stale_pack.read_bytes() == before and os.listdir(stale_pack.parent) == ["a.lpak"]

    assert windows("cook").status == project("cook", "--check").status == 0


def test_a_pack_that_is_soon_let_go_is_replaced(project, exe, stale_pack):
    with held_open(stale_pack) as let_go:
        cook = subprocess.Popen(["wine", exe, "cook"], cwd=project.root, stdout=subprocess.PIPE)
        # The manifest is staged last, just before the renames.
        wait_until(lambda: list(project.root.glob("cooked/.levelpack-tmp-" + "?" * 32)))
        time.sleep(0.2)
        let_go()
        assert b"1 cooked" in cook.communicate()[0]
    assert project("cook", "--check").status == 0


def test_a_watch_writes_the_pack_once_it_is_let_go(project, exe, stale_pack):
    with held_open(stale_pack) as let_go, Console(project, exe, "cook", "--watch") as console:
        console.wait_for("watching")
        assert b"failed" in console.shown
        let_go()
        console.wait_for("cached")
    assert project("cook", "--check").status == 0


def test_a_source_that_another_program_keeps_to_itself_is_named(project, windows):
    write_level(project.level, yard(), {})
    with held_open(project.level / "level_model.glb", UNSHARED):
        said = windows("cook").said("system-failure")
    assert "level_model.glb': another program holds it open" in said
    assert windows("cook").status == 0


# ---- Workers and converters


def with_panda(project, code):
    """A level that needs Panda3D, and an environment in which importing that runs `code`."""
    write_level(project.root / "levels/bam", b"pbj\0\n\r", {}, "level_model.bam")
    preamble = "import os, sys\nif sys.argv[1] == 'version':\n    os._exit(0)\n"
    project.write(".python/panda3d/__init__.py", preamble + code)
    return environment_with(
        WINEPATH=on_drive_z(WINDOWS_PYTHON.parent), PYTHONPATH=on_drive_z(project.root / ".python")
    )


def test_a_converter_gets_its_script_and_its_bytes_whole(project, windows):
    write_level(project.level, yard(), {})
    environment = with_panda(
        project,
        "sys.stdout.buffer.write(open('levels/a/level_model.glb', 'rb').read())\n"
        "sys.stdout.flush()\n"
        "open('heard', 'wb').write(sys.stdin.buffer.read())\n"
        "os._exit(0)",
    )
    model = b"pbj\0\n\r\x1a" + bytes(range(256)) * 4000
    project.write("levels/bam/level_model.bam", model)
    project.write("python.exe", "not the one on the PATH")
    assert windows("cook", "levels/bam", env=environment).status == 0
    assert (project.root / "heard").read_bytes() == model


BLENDER_STAND_IN = r"""
#include <fcntl.h>
#include <io.h>
#include <fstream>
#include <iostream>
int main(int count, char** words) {
    std::ofstream("heard", std::ios::binary) << words[0] << '\n' << words[count - 1];
    _setmode(1, _O_BINARY);
    std::cout << std::ifstream("reply", std::ios::binary).rdbuf();
}
"""


def test_the_newest_installed_blender_is_found_and_gets_its_script_whole(project, windows):
    foundation = Path(os.environ["WINEPREFIX"], "drive_c/Program Files/Blender Foundation")
    stand_in = project.root / "../blender.exe"
    compiler = ["x86_64-w64-mingw32-g++-posix", "-static", "-x", "c++"]
    run(*compiler, "-", "-o", stand_in, input=BLENDER_STAND_IN)
    for version in ("3.6", "4.10", "4.2"):
        (foundation / f"Blender {version}").mkdir(parents=True)
        shutil.copy(stand_in, foundation / f"Blender {version}")

    write_level(project.level, b"BLENDER", {}, "level_model.blend")
    yard().write(project.root / "../export.glb")
    glb = (project.root / "../export.glb").read_bytes()
    header = json.dumps({"version": 1, "crc32": zlib.crc32(b"BLENDER"), "size": len(glb)})
    project.write("reply", f"Blender\r\n\nlevelcook-reply {header}\n".encode() + glb)
    assert windows("cook").statuses == {"levels/a": "cooked"}

    program, _, script = (project.root / "heard").read_text().partition("\n")
    assert "Blender 4.10" in program
    assert script == (ROOT / "scripts/blender/levelcook/export/launcher.py").read_text()


@pytest.mark.parametrize(
    "status, code", [(0xC0000005, "cook-crashed"), (1, "system-failure")], ids=["crash", "kill"]
)
def test_the_end_of_a_worker_costs_one_source(project, windows, status, code):
    write_level(project.root / "levels/z", yard(), {})
    end_it = f"_winapi.TerminateProcess(_winapi.OpenProcess(1, False, os.getppid()), {status})"
    report = windows("cook", "-j1", env=with_panda(project, f"import _winapi\n{end_it}"))
    assert report.codes == [code]
    assert report.statuses == {"levels/bam": "failed", "levels/z": "cooked"}


# ---- The console


class Console:
    """Wine makes a Windows console of a terminal."""

    def __init__(self, project, *command, **options):
        self.terminal, their_end = pty.openpty()
        streams = {"stdin": their_end, "stdout": their_end, "stderr": their_end}
        with_terminal = ["setsid", "--ctty", "--wait", "wine", *command]
        self.process = subprocess.Popen(with_terminal, cwd=project.root, **streams, **options)
        os.close(their_end)
        self.shown = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)

    def wait_for(self, word):
        while word.encode() not in self.shown:
            assert select.select([self.terminal], [], [], 60)[0], self.shown
            self.shown += os.read(self.terminal, 4096)

    def type(self, keys):
        local_modes = 3
        wait_until(lambda: not termios.tcgetattr(self.terminal)[local_modes] & termios.ICANON)
        os.write(self.terminal, keys.encode())


def test_the_console_shows_any_letter_and_colour(project, exe):
    write_level(project.root / "levels/Höhle", yard(), {"collision": {"mask": 40}})
    with Console(project, exe, "validate") as console:
        console.wait_for("failed")
        assert "levels/Höhle".encode() in console.shown and b"[1;31m" in console.shown


def test_the_console_reads_any_letter(project, exe):
    with Console(project, exe, "console") as console:
        console.wait_for(">")
        console.type("scene_save Höhle.json\r")
        console.wait_for("Saved")
        console.type("quit\r")
        assert console.process.wait(60) == 0
    assert (project.root / "Höhle.json").is_file()


def test_ctrl_c_ends_a_watch_with_all_that_it_started(project, exe):
    environment = with_panda(project, "import time\nheld = open('busy', 'w')\ntime.sleep(600)")
    busy = project.root / "busy"
    with Console(project, exe, "cook", "--watch", env=environment) as console:
        wait_until(busy.exists)
        os.write(console.terminal, b"\x03")
        assert console.process.wait(60) != 0

    def can_delete():  # which Windows refuses for as long as the converter lives
        wine("cmd", "/c", "del", "busy", cwd=project.root, check=False)
        return not busy.exists()

    wait_until(can_delete)
    assert not list(project.root.glob(".levelcook-cache/entries/*"))
