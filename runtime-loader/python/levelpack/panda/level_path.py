"""What `current_level_path` gives for a level that was named by a string."""

from __future__ import annotations

import os
from pathlib import Path, PurePath
from typing import Any


class LevelPath(str):
    """Games use it as a `Path`, and programs written for release 1 as the string that it is."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._as_path(), name)

    def __truediv__(self, other: str | os.PathLike[str]) -> Path:
        return self._as_path() / other

    def __rtruediv__(self, other: str | os.PathLike[str]) -> Path:
        return other / self._as_path()

    def __fspath__(self) -> str:
        return str(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, PurePath):
            return self._as_path() == other
        return str(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return str.__hash__(self)

    def _as_path(self) -> Path:
        return Path(str(self))
