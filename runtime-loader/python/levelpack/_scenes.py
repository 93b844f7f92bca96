"""`SceneManager`: the half that calls the game, on top of the native half that holds the scene."""

from __future__ import annotations

import itertools
import os
import sys
from collections import deque
from collections.abc import Callable
from typing import Any, Literal, TypeVar

from ._native import Pack, SceneMetadata, World, _Scenes
from .types import PackId, SceneHost, SceneLoadedEvent, SceneNode, SceneUnloadedEvent

Path = str | os.PathLike[str]
LoadCallback = Callable[[bool, str], object]
EventKind = Literal["loaded", "unloaded"]
Handler = Callable[[Any], object]
T = TypeVar("T")


def _program_folder() -> str:
    is_frozen = getattr(sys, "frozen", False)
    program = sys.executable if is_frozen else sys.argv[0]
    return os.path.dirname(os.path.realpath(program))


class SceneManager:
    """Loads, edits and saves one scene, as the C++ class does.

    A node is a copy: change it, then hand it to `UpdateNode`. The host and the subscribers are
    called before the method that caused the calls returns, but once it has finished: an unload
    handler sees the new scene.
    """

    def __init__(self, host: SceneHost | None = None) -> None:
        self._host = host
        self._native = _Scenes(host is not None)
        self._tickets = itertools.count(1)  # the keys of both dicts
        self._callbacks: dict[int, LoadCallback | None] = {}
        self._handlers: dict[int, tuple[EventKind, Handler]] = {}
        self._undelivered: deque[tuple[Any, ...]] = deque()

    def __del__(self) -> None:
        self._handlers.clear()
        try:
            self.Clear()  # destroys the host's objects
        except ImportError:
            return  # Python is shutting down, and can no longer make an event

    def _deliver(self) -> None:
        """Makes the calls that the native half queued. If one raises, the rest stay queued."""
        self._undelivered.extend(self._native.take_queue())
        while self._undelivered:
            what, *arguments = self._undelivered.popleft()
            if what == "finished":
                self._finish_load(*arguments)
            elif what in ("loaded", "unloaded"):
                self._send(what, *arguments)
            else:
                host_method = getattr(self._host, what)
                host_method(*arguments)

    def _deliver_and_return(self, result: T) -> T:
        self._deliver()
        return result

    def _finish_load(self, ticket: int, succeeded: bool, scene_name: str) -> None:
        callback = self._callbacks.pop(ticket)
        if callback:
            callback(succeeded, scene_name)

    def _send(self, kind: EventKind, event: object) -> None:
        subscribed = list(self._handlers.values())  # a handler may subscribe or unsubscribe
        for wanted, handler in subscribed:
            if wanted == kind:
                handler(event)

    def _subscribe(self, kind: EventKind, handler: Handler) -> int:
        ticket = next(self._tickets)
        self._handlers[ticket] = (kind, handler)
        return ticket

    def NewScene(self, name: str = "Untitled") -> None:
        self._native.new_scene(name)
        self._deliver()

    def Clear(self) -> None:
        self._native.clear()
        self._deliver()

    def LoadScene(self, path: Path) -> bool:
        return self._deliver_and_return(self._native.load(path))

    def LoadStartupScene(self, directory: Path | None = None) -> bool:
        """The default is the folder of the frozen executable, or else of the main script."""
        folder = directory or _program_folder()
        return self._deliver_and_return(self._native.load_startup(folder))

    def LoadSceneAsync(self, path: Path, callback: LoadCallback | None = None) -> None:
        ticket = next(self._tickets)
        self._native.load_async(path, ticket)
        self._callbacks[ticket] = callback

    def Update(self) -> None:
        self._native.update()
        self._deliver()

    def IsLoading(self) -> bool:
        return self._native.is_loading()

    def IsAsyncLoading(self) -> bool:
        return self.IsLoading()

    def SaveScene(self, path: Path) -> bool:
        return self._native.save(path)

    def GetLastError(self) -> str:
        return self._native.last_error()

    def AddNode(self, node: SceneNode) -> int:
        return self._deliver_and_return(self._native.add(node))

    def RemoveNode(self, index: int) -> bool:
        return self._deliver_and_return(self._native.remove(index))

    def SetParent(self, child: int, parent: int) -> bool:
        return self._deliver_and_return(self._native.set_parent(child, parent))

    def UpdateNode(self, index: int, node: SceneNode) -> bool:
        return self._deliver_and_return(self._native.replace(index, node))

    def Undo(self) -> bool:
        return self._deliver_and_return(self._native.undo())

    def Redo(self) -> bool:
        return self._deliver_and_return(self._native.redo())

    def GetNode(self, index: int) -> SceneNode | None:
        return self._native.get(index)

    def GetNodeId(self, index: int) -> int:
        return self._native.id_of(index)

    def GetNodeIndex(self, node_id: int) -> int:
        return self._native.index_of(node_id)

    def GetNodeCount(self) -> int:
        return self._native.count()

    def GetRootNodes(self) -> list[int]:
        return self._native.roots()

    def FindNode(self, name: str) -> int:
        return self._native.find(name)

    def GetSelectedSpawn(self) -> int:
        return self._native.selected_spawn()

    def GetMetadata(self) -> SceneMetadata:
        """The live object: a write to it is saved."""
        return self._native.metadata()

    def GetCurrentFilePath(self) -> str:
        return self._native.path() or ""

    def GetAvailableScenes(self, folder: Path = "Assets/Scenes") -> list[str]:
        return self._native.available(folder)

    def IsDirty(self) -> bool:
        return self._native.is_dirty()

    def MarkDirty(self) -> None:
        self._native.mark_dirty()

    def GetPack(self) -> Pack | None:
        return self._native.pack()

    def GetCollisionState(self) -> Literal["none", "baked", "stale"]:
        return self._native.collision_state()

    def SetWorld(self, world: World | None) -> None:
        """Keeps each cooked scene in `world`, where its collision follows the nodes."""
        self._native.set_world(world)

    def GetWorldPack(self) -> PackId | None:
        return self._native.world_pack()

    def OnSceneLoaded(self, handler: Callable[[SceneLoadedEvent], object]) -> int:
        return self._subscribe("loaded", handler)

    def OnSceneUnloaded(self, handler: Callable[[SceneUnloadedEvent], object]) -> int:
        return self._subscribe("unloaded", handler)

    def Unsubscribe(self, subscription: int) -> None:
        self._handlers.pop(subscription, None)

    def Console_ListNodes(self) -> str:
        return self._native.list_nodes()

    def Console_GetNodeInfo(self, index: int) -> str:
        return self._native.node_info(index)

    def Console_MoveNode(self, index: int, x: float, y: float, z: float) -> bool:
        return self._deliver_and_return(self._native.move(index, x, y, z))

    def Console_RenameNode(self, index: int, name: str) -> bool:
        return self._deliver_and_return(self._native.rename(index, name))

    def Console_Execute(self, line: str) -> tuple[bool, str]:
        """Whether the command succeeded, and what it printed or why it failed."""
        return self._deliver_and_return(self._native.execute(line))
