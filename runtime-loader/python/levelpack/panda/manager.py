"""Keeps one level in a game's scene graph."""

from __future__ import annotations

import logging
import os
from collections.abc import Sequence
from typing import Any

from panda3d import core

from .. import _native
from ..types import Ground, Node, PackError, Zone
from .anchors import Anchors
from .drawing import Painter, show_collision
from .level_path import LevelPath
from .looks import LOOKS, Look, look_for
from .props import Props
from .scenery import Scenery
from .solids import Solids
from .tags import tags_by_node

Path = str | os.PathLike[str]
BEFORE_COLLISIONS = 29
"""The sort of our task. ShowBase's collision task has 30."""

log = logging.getLogger("levelpack")


class LevelManager:
    """Loads a level's pack under `base.render`.

    On a large level, collision exists only near the spawn, the camera, the colliders of
    `base.cTrav` and whatever was given to `follow`. The queries of `collision` and `ground` always
    cover the whole level, as it was cooked.

    Materials are made for whatever draws the level, unless `look` says for what.
    """

    def __init__(
        self,
        base: Any,
        cooked_root: Path = "cooked",
        *,
        auto_reload: bool = False,
        look: Look | None = None,
    ) -> None:
        if look is not None and look not in LOOKS:
            raise ValueError(f"look must be None, or one of {', '.join(map(repr, LOOKS))}")

        self.base = base
        self.auto_reload = auto_reload
        self.current_level: Any = None
        self.current_level_path: Path | None = None
        self.spawn_point: Any = None
        self.collision_root: Any = None
        self.instance_root: Any = None
        self.loaded_assets: dict[str, Any] = {}

        # Windows does not let a cook replace a file that is mapped.
        self._levels = _native.LevelManager(cooked_root, copy=os.name == "nt")
        self.metadata = self._levels.metadata
        self._chosen_look = look
        self._solids: Solids | None = None
        self._painter: Painter | None = None
        self._scenery: Scenery | None = None
        self._props: Props | None = None
        self._anchors: Anchors | None = None
        self._followed: list[Any] = []
        self._task: Any = None

    @property
    def last_error(self) -> str:
        return self._levels.last_error

    @property
    def pack(self) -> _native.Pack | None:
        return self._levels.current_level

    @property
    def collision(self) -> _native.Collision:
        return self._levels.collision

    def load_level(self, path: Path) -> bool:
        """Takes a level's folder name, or a pack.

        On failure the previous level stays, and `last_error` and the log say why.
        """
        if not self._levels.load_level(path):
            log.error("The level was not loaded: %s", self.last_error)
            return False
        self._rebuild()
        self.current_level_path = LevelPath(path) if isinstance(path, str) else path
        return True

    def reload_if_changed(self) -> bool:
        """Picks up a pack that was cooked again. `auto_reload` calls this every frame."""
        error_before = self.last_error
        changed = self._levels.reload_if_changed()
        if changed:
            self._rebuild()
        elif self.last_error != error_before:
            log.error("The level was not loaded again: %s", self.last_error)
        return changed

    def unload_level(self) -> None:
        self._remove_nodes()
        self._levels.unload_level()
        self.current_level_path = None

    def get_spawn_point(self) -> Any:
        return self.spawn_point

    def get_spawn_offset(self) -> Any:
        return core.Vec3(*self._levels.get_spawn_offset())

    def get_asset(self, name: str) -> Any:
        """The prop's model, or None. What is under its top node is shared with those placed."""
        if name not in self.loaded_assets and self._painter is not None:
            asset = self._levels.get_asset(name)
            if asset is not None:
                self.loaded_assets[name] = self._painter.prop(asset)
        return self.loaded_assets.get(name)

    def find_node(self, name: str) -> Node | None:
        return self._levels.find_node(name)

    def find_nodes(self, prefix: str) -> Sequence[Node]:
        return self._levels.find_nodes(prefix)

    def path_of(self, node: int) -> Any:
        """The `NodePath` of an index into `pack.nodes`, such as a body's `node`."""
        if self._scenery is None or self._props is None:
            raise PackError("no level is loaded")
        return self._props.path_of(node) or self._scenery.path_of(node)

    def ground(self, position: Sequence[float]) -> Ground | None:
        return self._levels.ground(tuple(position))

    def zones_at(self, position: Sequence[float]) -> list[Zone]:
        return self._levels.zones_at(tuple(position))

    def follow(self, node_path: Any) -> None:
        """Keeps collision around a node.

        This is for a player that has a traverser of its own and no camera nearby.
        """
        self._followed.append(node_path)
        self.update()

    def update(self) -> None:
        """Brings the collision up to date, and the materials if another shader now draws them.

        It runs every frame, before Panda3D's own collisions. Call it after a teleport, or after you
        move a node, to use the result at once.
        """
        if self._solids is None or self._anchors is None or self._painter is None:
            return
        look = self._look()
        if look != self._painter.look:
            roots = [self.base.render, self.current_level, *self.loaded_assets.values()]
            self._painter.repaint(filter(None, roots), look)

        for key, shift in self._anchors.changes():
            self._solids.follow(key, shift)
        if not self._solids.streams:
            return

        self._followed = [path for path in self._followed if not path.is_empty()]
        movers = [*self._followed, self.base.camera]
        if self.base.cTrav:
            movers.extend(self.base.cTrav.get_colliders())
        self._solids.keep_near(path.get_pos(self.collision_root) for path in movers if path)

    def _look(self) -> Look:
        return self._chosen_look or look_for(self.base, self.current_level or self.base.render)

    def _each_frame(self, task: Any) -> Any:
        if self.auto_reload:
            self.reload_if_changed()
        self.update()
        return task.cont

    def _remove_nodes(self) -> None:
        for path in (self.current_level, self.collision_root, self.instance_root):
            if path is not None:
                path.remove_node()
        if self._task is not None:
            self._task.remove()

        self.current_level = None
        self.collision_root = None
        self.instance_root = None
        self.spawn_point = None
        self.loaded_assets.clear()
        self._task = None
        self._solids = None
        self._painter = None
        self._scenery = None
        self._props = None
        self._anchors = None

    def _rebuild(self) -> None:
        self._remove_nodes()
        pack = self.pack
        if pack is None:
            raise PackError("no level is loaded")

        if (pack.up_axis, pack.handedness) != ("z", "right"):
            log.warning(
                "The level has other axes than Panda3D; cook it without --up or --handedness,"
                " and without those keys in levelcook.json"
            )

        render = self.base.render
        tags = tags_by_node(pack)
        self._painter = Painter(pack, self._look())

        scenery = Scenery(pack, self._painter, tags)
        self._scenery = scenery
        self.collision_root = core.NodePath("LevelCollision")
        self._anchors = Anchors(render, self.collision_root)
        scenery.anchor_colliders(pack, self._anchors)
        self.spawn_point = scenery.spawn_point
        self.current_level = scenery.root
        self.current_level.reparent_to(render)

        self.instance_root = render.attach_new_node("LevelInstances")
        self._props = Props(self.instance_root, pack, scenery, self._anchors, tags)
        for asset in pack.assets:
            is_drawn = len(asset.transforms) > 0
            if is_drawn:
                self._props.place(self.get_asset(asset.name), asset)

        self.collision_root.reparent_to(render)
        self._solids = Solids(pack, self.collision_root, tags)
        spawn = pack.spawn
        if spawn is not None:
            self._solids.keep_near([spawn.position])
        if self.metadata.get_collision().get("debug"):
            show_collision(self.collision_root, pack)

        self._task = self.base.taskMgr.add(self._each_frame, "levelpack", sort=BEFORE_COLLISIONS)
