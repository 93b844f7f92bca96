"""The two programs that do the work: the cooker, and a Blender without a window."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import IO, Any

from .export.protocol import MARKER, Order, Reply
from .waiting import Job, can_be_read

HERE = Path(__file__).parent
BUNDLED_COOKER = HERE / "cooker" / ("levelcook.exe" if sys.platform == "win32" else "levelcook")
WHERE_TO_SET = "Edit > Preferences > Add-ons > levelcook"
USAGE_STATUS = 2
PATIENCE_SECONDS = 3  # with an export that nobody waits for, before its Blender is ended
LONGEST_QUOTE = 300  # characters of what a failing program printed
BYTES_IN_A_READ = 1 << 20


class Trouble(Exception):
    """Its text is for the panel."""


def _start(command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(command, start_new_session=True, **options)


def _end(process: "subprocess.Popen[bytes]") -> None:
    """With its children. On Windows the cooker sees to those."""
    if process.poll() is not None:
        return
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace")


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

    def _run(self, *arguments: str) -> Job[tuple[int, str, str]]:
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            try:
                process = _start(
                    [find_cooker(self._chosen), *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=errors,
                    env=os.environ | self.environment,
                )
            except OSError as error:
                raise Trouble(
                    f"The cooker cannot be started: {error.strerror}. See {WHERE_TO_SET}."
                ) from error

            try:
                while process.poll() is None:
                    yield
            finally:
                _end(process)  # a pack is replaced in one step, so a cook may end at any time
            return process.returncode, _text_of(output), _text_of(errors)

    def ask(self, *arguments: str) -> Job[dict[str, Any]]:
        """What a command prints as JSON, whatever its exit status."""
        status, output, errors = yield from self._run(*arguments, "--format", "json")
        with contextlib.suppress(ValueError):
            answer = json.loads(output)
            if isinstance(answer, dict) and answer.keys() & {"diagnostics", "root"}:
                return answer

        if status == USAGE_STATUS and "choices" not in (
            usage := (yield from self._run("--help"))[1]
        ):
            fault = "is too old for this add-on" if "levelcook" in usage else "is no levelcook"
            raise Trouble(
                f"The cooker, {find_cooker(self._chosen)}, {fault}. Update it, "
                f"or use the one in the add-on's zip: see {WHERE_TO_SET}."
            )
        last_words = (errors or output).strip()[-LONGEST_QUOTE:] or "It printed nothing."
        raise Trouble(f"The cooker failed, with exit status {status}. {last_words}")

    def do(self, *arguments: str) -> Job[dict[str, Any]]:
        """For a command that has findings only when it fails."""
        answer = yield from self.ask(*arguments)
        for finding in answer.get("diagnostics", ()):
            if finding["severity"] == "error":
                raise Trouble(f"{finding['message']}. {finding.get('help', '')}")
        return answer


class _Server:
    """A Blender that answers orders, one after another."""

    def __init__(self, blender: str) -> None:
        launcher = (HERE / "export/launcher.py").read_text("utf-8")
        command = [blender, "--background", "--factory-startup", "--disable-autoexec"]
        command += ["--python-expr", launcher]

        # We keep its end of the pipe open too. Else a write to one that has ended would end us.
        its_end, our_end = os.pipe()
        self._its_input = os.fdopen(its_end, "rb", buffering=0)
        self._orders = os.fdopen(our_end, "wb", buffering=0)
        self.process = _start(
            command, stdin=self._its_input, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._unread = bytearray()
        self.tell(str(HERE / "export"))

    def tell(self, message: Order | str) -> None:
        """It fits in the pipe, so this does not wait."""
        self._orders.write(json.dumps(message).encode() + b"\n")

    def reply(self) -> Job[tuple[Reply, bytes]]:
        """Raises `EOFError` if it has ended. After a stop, another call goes on from there."""
        while True:
            line, is_whole, _ = self._unread.partition(b"\n")
            if not is_whole:
                while not can_be_read(self._replies):
                    yield
                self._read_more()
                continue

            del self._unread[: len(line) + 1]
            if line.startswith(MARKER):
                reply: Reply = json.loads(line.removeprefix(MARKER))
                while len(self._unread) < reply["size"]:  # it is all made, and on its way
                    self._read_more()
                glb = bytes(self._unread[: reply["size"]])
                del self._unread[: len(glb)]
                return reply, glb

    def close(self) -> None:
        _end(self.process)
        for pipe in (self._its_input, self._orders, self.process.stdout):
            assert pipe is not None
            pipe.close()

    @property
    def _replies(self) -> int:
        assert self.process.stdout is not None
        return self.process.stdout.fileno()

    def _read_more(self) -> None:
        more = os.read(self._replies, BYTES_IN_A_READ)
        if not more:
            raise EOFError
        self._unread += more


class Exporter:
    """Keeps a Blender ready, since to start one takes longer than all the rest of a cook."""

    def __init__(self, blender: str) -> None:
        self.blender = blender
        self._server: _Server | None = None
        self._is_taken = False
        self._is_owed_a_reply = False

    def _ready_server(self) -> _Server:
        if self._server is None or self._server.process.poll() is not None:
            self.close()
            self._server = _Server(self.blender)
        return self._server

    def warm_up(self) -> None:
        with contextlib.suppress(OSError):  # the first export will say so
            if not self._is_taken:
                self._ready_server()

    def _pass_over_reply(self, server: _Server) -> Job[None]:
        """That of an export which was stopped. A Blender that is slow to give it is ended."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        try:
            for _ in server.reply():
                if time.monotonic() > deadline:
                    raise TimeoutError
                yield
        except (EOFError, TimeoutError):
            self.close()

    def export(self, order: Order) -> Job[tuple[Reply, bytes]]:
        while self._is_taken:
            yield
        self._is_taken = True
        try:
            if self._server is not None and self._is_owed_a_reply:
                yield from self._pass_over_reply(self._server)
            server = self._ready_server()
            server.tell(order)
            self._is_owed_a_reply = True
            answer = yield from server.reply()
            self._is_owed_a_reply = False
            return answer
        except (OSError, EOFError) as error:
            self.close()
            raise Trouble(
                f"The Blender that exports, {self.blender}, did not start or ended abruptly. "
                "If it is started by a script, set LEVELCOOK_BLENDER to that."
            ) from error
        finally:
            self._is_taken = False

    def close(self) -> None:
        """It also ends by itself when this Blender does, since its input then ends."""
        if self._server is not None:
            self._server.close()
        self._server = None
        self._is_owed_a_reply = False
