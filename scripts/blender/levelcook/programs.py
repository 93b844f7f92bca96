"""The two programs that do the work: the cooker, and a Blender without a window.

Nothing here touches Blender's data, so it may run on any thread.
"""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from .export.protocol import MARKER, Order, Reply

HERE = Path(__file__).parent
BUNDLED_COOKER = HERE / "cooker" / ("levelcook.exe" if sys.platform == "win32" else "levelcook")
WHERE_TO_SET = "Edit > Preferences > Add-ons > levelcook"
USAGE_STATUS = 2
PATIENCE_SECONDS = 3  # with an export that nobody waits for, before its Blender is ended
LONGEST_QUOTE = 300  # characters of what a failing program printed


class Trouble(Exception):
    """Its text is for the panel."""


def _start(command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True, **options)


def _end(process: "subprocess.Popen[bytes]") -> None:
    """With its children. On Windows the cooker sees to those."""
    if process.poll() is not None:
        return
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def find_cooker(chosen: str) -> str:
    if chosen:
        if not os.path.isfile(chosen):
            raise Trouble(f"There is no cooker at {chosen}. Correct that in {WHERE_TO_SET}.")
        return chosen

    if BUNDLED_COOKER.is_file():
        if not os.access(BUNDLED_COOKER, os.X_OK):  # Blender unpacks a zip without permissions
            BUNDLED_COOKER.chmod(0o755)
        return str(BUNDLED_COOKER)
    if on_path := shutil.which("levelcook"):
        return on_path
    raise Trouble(
        "The cooker is missing. Install the add-on's zip for this system, "
        f"or name a levelcook program in {WHERE_TO_SET}."
    )


class Cooker:
    def __init__(self, chosen: str, environment: dict[str, str] | None = None) -> None:
        self._chosen = chosen
        self.environment = environment or {}
        self._running: list[subprocess.Popen[bytes]] = []
        self.is_stopped = False

    def stop(self) -> None:
        """A pack is replaced in one step, so a cook may be ended at any time."""
        self.is_stopped = True
        for process in self._running:
            _end(process)

    def _run(self, *arguments: str) -> tuple[int, str, str]:
        try:
            command = [find_cooker(self._chosen), *arguments]
            process = _start(
                command,
                stdin=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=os.environ | self.environment,
            )
        except OSError as error:
            raise Trouble(
                f"The cooker cannot be started: {error.strerror}. See {WHERE_TO_SET}."
            ) from error

        self._running.append(process)
        if self.is_stopped:
            _end(process)
        output, errors = (text.decode(errors="replace") for text in process.communicate())
        return process.returncode, output, errors

    def ask(self, *arguments: str) -> dict[str, Any]:
        """What a command prints as JSON, whatever its exit status."""
        status, output, errors = self._run(*arguments, "--format", "json")
        with contextlib.suppress(ValueError):
            answer = json.loads(output)
            if isinstance(answer, dict) and answer.keys() & {"diagnostics", "root"}:
                return answer

        if status == USAGE_STATUS and "choices" not in (usage := self._run("--help")[1]):
            fault = "is too old for this add-on" if "levelcook" in usage else "is no levelcook"
            raise Trouble(
                f"The cooker, {find_cooker(self._chosen)}, {fault}. Update it, "
                f"or use the one in the add-on's zip: see {WHERE_TO_SET}."
            )
        last_words = (errors or output).strip()[-LONGEST_QUOTE:] or "It printed nothing."
        raise Trouble(f"The cooker failed, with exit status {status}. {last_words}")

    def do(self, *arguments: str) -> dict[str, Any]:
        """For a command that has findings only when it fails."""
        answer = self.ask(*arguments)
        for finding in answer.get("diagnostics", ()):
            if finding["severity"] == "error":
                raise Trouble(f"{finding['message']}. {finding.get('help', '')}")
        return answer


class Exporter:
    """Keeps a Blender ready, since to start one takes longer than all the rest of a cook."""

    def __init__(self, blender: str) -> None:
        self.blender = blender
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()
        self._is_current_wanted: Callable[[], bool] = lambda: True

    def _tell(self, process: "subprocess.Popen[bytes]", message: Any) -> None:
        assert process.stdin is not None
        if sys.platform != "win32":  # or a write to one that has ended would end this Blender
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGPIPE})
        unsent = json.dumps(message).encode() + b"\n"
        while unsent:  # past the buffer, which another thread might flush
            unsent = unsent[os.write(process.stdin.fileno(), unsent) :]

    def _ready_process(self) -> "subprocess.Popen[bytes]":
        if self._process is not None and self._process.poll() is None:
            return self._process

        modules = {file.name: file.read_text("utf-8") for file in HERE.glob("export/*.py")}
        command = [self.blender, "--background", "--factory-startup", "--disable-autoexec"]
        command += ["--python-expr", modules["launcher.py"]]
        self._process = _start(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self._tell(self._process, modules)
        return self._process

    def warm_up(self) -> None:
        with self._turn, contextlib.suppress(OSError):  # the first export will say so
            self._ready_process()

    @contextlib.contextmanager
    def _turn_for(self, is_wanted: Callable[[], bool]) -> Iterator[None]:
        while not self._turn.acquire(timeout=PATIENCE_SECONDS):
            if not self._is_current_wanted():
                self.close()
        try:
            if not is_wanted():
                raise Trouble("A later save has taken this one's place.")
            self._is_current_wanted = is_wanted
            yield
        finally:
            self._turn.release()

    def export(
        self, order: Order, is_wanted: Callable[[], bool] = lambda: True
    ) -> tuple[Reply, bytes]:
        with self._turn_for(is_wanted), contextlib.suppress(OSError):
            process = self._ready_process()
            self._tell(process, order)
            assert process.stdout is not None
            for line in process.stdout:
                if line.startswith(MARKER):
                    reply: Reply = json.loads(line.removeprefix(MARKER))
                    glb = process.stdout.read(reply["size"])
                    if len(glb) == reply["size"]:
                        return reply, glb
            process.wait()

        raise Trouble(
            f"The Blender that exports, {self.blender}, did not start or ended abruptly. "
            "If it is started by a script, set LEVELCOOK_BLENDER to that."
        )

    def close(self) -> None:
        """It also ends by itself when this Blender does, since its input then ends."""
        if self._process is not None:
            _end(self._process)
