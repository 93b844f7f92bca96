"""Work that waits for another program without a thread.

Blender may crash when a Python thread runs beside its own, even one that touches none of its data.
So a job is a generator, which yields whenever it would wait, and is stopped by closing it.
"""

import select
import sys
import time
from collections.abc import Generator
from typing import TypeVar

if sys.platform == "win32":
    import _winapi
    import msvcrt

T = TypeVar("T")
Job = Generator[None, None, T]

POLL_SECONDS = 0.01


def finish(job: Job[T]) -> T:
    """Here and now."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result
        time.sleep(POLL_SECONDS)


def can_be_read(pipe: int) -> bool:
    """Without waiting. That is also true of one that has ended."""
    if sys.platform == "win32":
        try:
            return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0] > 0
        except BrokenPipeError:
            return True
    watcher = select.poll()
    watcher.register(pipe, select.POLLIN)
    return bool(watcher.poll(0))
