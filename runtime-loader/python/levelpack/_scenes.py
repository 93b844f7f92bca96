from __future__ import annotations

import itertools
import os
import sys
from collections import deque
from collections.abc import Callable
from typing import Any, Literal

from ._native import Pack, SceneMetadata, _Scenes
from .types import SceneHost, SceneLoadedEvent, SceneNode, SceneUnloadedEvent

Path = str | os.PathLike[str]


class SceneManager:
    """Loads, edits and saves one scene, as the C++ class does.

    A node is a copy: change it, then hand it to `UpdateNode`. The host and the subscribers are called before the
    method that caused the calls returns, but once it has finished: an unload handler sees the new scene.
    """

    def __init__(self, host: SceneHost | None = None) -> None:
        self._host = host
        self._native = _Scenes(host is not None)
        self._tickets = itertools.count(1)
        self._callbacks: dict[int, Callable[[bool, str], object] | None] = {}
        self._handlers: dict[int, tuple[str, Callable[[Any], object]]] = {}
        self._undelivered: deque[tuple[Any, ...]] = deque()

    def __del__(self) -> None:
        self._handlers.clear()
        self.Clear()  # destroys the host's objects

    def _deliver(self, result: Any) -> Any:
        """If a handler raises, the rest stay queued for the next call."""
        self._undelivered.extend(self._native.take_queue())
        while self._undelivered:
            what, *arguments = self._undelivered.popleft()
            if what == "finished":
                if callback := self._callbacks.pop(arguments[0]):
                    callback(*arguments[1:])
            elif what in ("loaded", "unloaded"):
                for kind, handler in list(self._handlers.values()):
                    if kind == what:
                        handler(*arguments)
            else:
                getattr(self._host, what)(*arguments)
        return result

    def _subscribe(self, kind: str, handler: Callable[[Any], object]) -> int:
        ticket = next(self._tickets)
        self._handlers[ticket] = (kind, handler)
        return ticket

    def NewScene(self, name: str = "Untitled") -> None:
        self._deliver(self._native.new_scene(name))

    def Clear(self) -> None:
        self._deliver(self._native.clear())

    def LoadScene(self, path: Path) -> bool:
        return bool(self._deliver(self._native.load(path)))

    def LoadStartupScene(self, directory: Path | None = None) -> bool:
        """The default is the folder of the frozen executable, or else of the main script."""
        program = sys.executable if getattr(sys, "frozen", False) else sys.argv[0]
        return bool(
            self._deliver(
                self._native.load_startup(directory or os.path.dirname(os.path.realpath(program)))
            )
        )

    def LoadSceneAsync(
        self, path: Path, callback: Callable[[bool, str], object] | None = None
    ) -> None:
        ticket = next(self._tickets)
        self._native.load_async(path, ticket)
        self._callbacks[ticket] = callback

    def Update(self) -> None:
        self._deliver(self._native.update())

    def IsLoading(self) -> bool:
        return bool(self._native.is_loading())

    def SaveScene(self, path: Path) -> bool:
        return bool(self._native.save(path))

    def GetLastError(self) -> str:
        return str(self._native.last_error())

    def AddNode(self, node: SceneNode) -> int:
        return int(self._deliver(self._native.add(node)))

    def RemoveNode(self, index: int) -> bool:
        return bool(self._deliver(self._native.remove(index)))

    def SetParent(self, child: int, parent: int) -> bool:
        return bool(self._deliver(self._native.set_parent(child, parent)))

    def UpdateNode(self, index: int, node: SceneNode) -> bool:
        return bool(self._deliver(self._native.replace(index, node)))

    def Undo(self) -> bool:
        return bool(self._deliver(self._native.undo()))

    def Redo(self) -> bool:
        return bool(self._deliver(self._native.redo()))

    def GetNode(self, index: int) -> SceneNode | None:
        node: SceneNode | None = self._native.get(index)
        return node

    def GetNodeId(self, index: int) -> int:
        return int(self._native.id_of(index))

    def GetNodeIndex(self, node_id: int) -> int:
        return int(self._native.index_of(node_id))

    def GetNodeCount(self) -> int:
        return int(self._native.count())

    def GetRootNodes(self) -> list[int]:
        return list(self._native.roots())

    def FindNode(self, name: str) -> int:
        return int(self._native.find(name))

    def GetSelectedSpawn(self) -> int:
        return int(self._native.selected_spawn())

    def GetMetadata(self) -> SceneMetadata:
        """The live object: a write to it is saved."""
        metadata: SceneMetadata = self._native.metadata()
        return metadata

    def GetCurrentFilePath(self) -> str:
        return str(self._native.path() or "")

    def GetAvailableScenes(self, folder: Path) -> list[str]:
        return list(self._native.available(folder))

    def IsDirty(self) -> bool:
        return bool(self._native.is_dirty())

    def MarkDirty(self) -> None:
        self._native.mark_dirty()

    def GetPack(self) -> Pack | None:
        pack: Pack | None = self._native.pack()
        return pack

    def GetCollisionState(self) -> Literal["none", "baked", "stale"]:
        state: Literal["none", "baked", "stale"] = self._native.collision_state()
        return state

    def OnSceneLoaded(self, handler: Callable[[SceneLoadedEvent], object]) -> int:
        return self._subscribe("loaded", handler)

    def OnSceneUnloaded(self, handler: Callable[[SceneUnloadedEvent], object]) -> int:
        return self._subscribe("unloaded", handler)

    def Unsubscribe(self, subscription: int) -> None:
        self._handlers.pop(subscription, None)

    def Console_ListNodes(self) -> str:
        return str(self._native.list_nodes())

    def Console_GetNodeInfo(self, index: int) -> str:
        return str(self._native.node_info(index))

    def Console_MoveNode(self, index: int, x: float, y: float, z: float) -> bool:
        return bool(self._deliver(self._native.move(index, x, y, z)))

    def Console_RenameNode(self, index: int, name: str) -> bool:
        return bool(self._deliver(self._native.rename(index, name)))

    def Console_Execute(self, line: str) -> tuple[bool, str]:
        """Whether the command succeeded, and what it printed or why it failed."""
        succeeded, text = self._deliver(self._native.execute(line))
        return succeeded, text
