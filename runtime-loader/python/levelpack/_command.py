"""The `levelcook` command that pip installs. It hands over to the program in `_cooker/`."""

import os
import signal
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent / "_cooker"
MACHINE_FAULT = 2


def refuse_without_program() -> int:
    missing = FOLDER / "missing.txt"
    packages = missing.read_text() if missing.exists() else ""
    why = f" It needs libraries that were not here; on Debian, {packages}." if packages else ""
    print(
        f"levelcook: pip built the levelpack module without the cooker.{why} Install one of "
        "levelcook's wheels, or build again with `pip install --force-reinstall --no-cache-dir`.",
        file=sys.stderr,
    )
    return MACHINE_FAULT


def main() -> int:
    program = FOLDER / ("levelcook.exe" if sys.platform == "win32" else "levelcook")
    if not program.exists():
        return refuse_without_program()

    # A .bam is read by the Panda3D that is installed beside this.
    os.environ.setdefault("LEVELCOOK_PYTHON", sys.executable)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that is inherited
        os.execv(program, ["levelcook", *sys.argv[1:]])

    # Windows cannot replace a process. The program hears Ctrl+C itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([program, *sys.argv[1:]])
