from __future__ import annotations

import json
import os
import struct
from collections.abc import Sequence
from typing import Any

from panda3d import core

from .. import _native
from ..types import Asset, Ground, Node, PackError, Zone
from .drawing import Painter, face_outward, matrix_of, wireframe
from .solids import Solids

Path = str | os.PathLike[str]
BEFORE_COLLISIONS = 29  # ShowBase's collision task has the sort 30
PROPS_PER_GROUP = 256


class LevelManager:
    """Loads a level's pack under `base.render`.

    On a large level, collision exists only near the spawn, the camera, the colliders of `base.cTrav` and whatever
    was given to `follow`. The queries of `collision` and `ground` always cover the whole level.
    """

    def __init__(
        self, base: Any, cooked_root: Path = "cooked", *, auto_reload: bool = False
    ) -> None:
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
        self._solids: Solids | None = None
        self._painter: Painter | None = None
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
        """Takes a level's folder name, or a pack. On failure the previous level stays, and `last_error` says why."""
        if not self._levels.load_level(path):
            return False
        self._rebuild()
        self.current_level_path = path
        return True

    def reload_if_changed(self) -> bool:
        """Picks up a pack that was cooked again. With `auto_reload`, this is called every frame."""
        changed = self._levels.reload_if_changed()
        if changed:
            self._rebuild()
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
        """The prop's model, which all its instances share; None if it is unknown."""
        if (
            name not in self.loaded_assets
            and self._painter
            and (asset := self._levels.get_asset(name))
        ):
            self.loaded_assets[name] = self._painter.prop(asset)
        return self.loaded_assets.get(name)

    def find_node(self, name: str) -> Node | None:
        return self._levels.find_node(name)

    def find_nodes(self, prefix: str) -> Sequence[Node]:
        return self._levels.find_nodes(prefix)

    def ground(self, position: Sequence[float]) -> Ground | None:
        return self._levels.ground(tuple(position))

    def zones_at(self, position: Sequence[float]) -> list[Zone]:
        return self._levels.zones_at(tuple(position))

    def follow(self, node_path: Any) -> None:
        """Keeps collision around a node, such as a player with a traverser of its own and no camera nearby."""
        self._followed.append(node_path)
        self.update()

    def update(self) -> None:
        """Brings the collision up to date. It runs every frame; call it after a teleport to use the result at once."""
        if self._solids is None or not self._solids.streams:
            return
        self._followed = [path for path in self._followed if not path.is_empty()]
        movers = [
            *self._followed,
            self.base.camera,
            *(self.base.cTrav.get_colliders() if self.base.cTrav else ()),
        ]
        self._solids.keep_near(path.get_pos(self.collision_root) for path in movers if path)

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
        self.current_level = self.collision_root = self.instance_root = self.spawn_point = (
            self._task
        ) = None
        self._solids = self._painter = None
        self.loaded_assets.clear()

    def _rebuild(self) -> None:
        self._remove_nodes()
        if (pack := self.pack) is None:
            raise PackError("no level is loaded")
        tags = {
            index: {
                key: value if isinstance(value, str) else json.dumps(value)
                for key, value in properties.items()
            }
            for index, properties in pack._node_properties().items()
        }
        self._painter = Painter(pack)
        self.current_level = self._build_scenery(pack, self._painter, tags)
        self.current_level.reparent_to(self.base.render)
        self.instance_root = self.base.render.attach_new_node("LevelInstances")
        for asset in pack.assets:
            self._place(pack, asset, tags)
        self.collision_root = self.base.render.attach_new_node("LevelCollision")
        self._solids = Solids(pack, self.collision_root, tags)
        if spawn := pack.spawn:
            self._solids.keep_near([spawn.position])
        if self.metadata.get_collision().get("debug"):
            self._show_collision(pack)
        self._task = self.base.taskMgr.add(self._each_frame, "levelpack", sort=BEFORE_COLLISIONS)

    def _build_scenery(
        self, pack: _native.Pack, painter: Painter, tags: dict[int, dict[str, str]]
    ) -> Any:
        """The model's own hierarchy, so that a game can find a door and move it with all that is on it."""
        level = core.NodePath("Level")
        paths = {-1: level}

        def path_of(index: int) -> Any:
            if index not in paths:
                node = pack.nodes[index]
                path = paths[index] = path_of(node.parent).attach_new_node(node.name)
                matrix = matrix_of(node.transform)
                # Nothing can be placed under a node that is squashed flat, so only its meshes are.
                is_flat = abs(matrix.get_upper_3().determinant()) < 1e-11
                path.set_mat(level, core.Mat4.translate_mat(*node.position) if is_flat else matrix)
                for key, value in tags.get(index, {}).items():
                    path.set_tag(key, value)
                if node.type == "text":
                    sign = core.TextNode("text")
                    sign.text, sign.align = node.properties["text"], core.TextNode.A_center
                    path.attach_new_node(sign).set_two_sided(True)
            return paths[index]

        for index in pack._scenery_nodes():
            path_of(index)
        for draw in pack.draws:
            painter.attach(path_of(draw.node), draw)
        if spawn := pack.spawn:
            self.spawn_point = (
                path_of(spawn.node) if spawn.node >= 0 else level.attach_new_node(spawn.name)
            )
            if spawn.node < 0:
                x, y, z, w = spawn.rotation
                self.spawn_point.set_pos_quat(core.Point3(*spawn.position), core.Quat(w, x, y, z))
        return level

    def _place(self, pack: _native.Pack, asset: Asset, tags: dict[int, dict[str, str]]) -> None:
        count = len(asset.transforms)
        if count == 0:
            return
        model, root = self.get_asset(asset.name).node(), self.instance_root.node()
        names = pack._instance_names(asset.first_instance, count)
        tagged = {pack.nodes[index].name for index in tags}
        make_node, make_state, make_matrix = core.PandaNode, core.TransformState.make_mat, core.Mat4
        for number, (a, b, c, d, e, f, g, h, i, x, y, z) in enumerate(
            struct.iter_unpack("12f", asset.transforms)
        ):
            # Linking a node gets slower with each parent and sibling that it has, so large sets go in groups.
            if number % PROPS_PER_GROUP == 0:
                shared, group = model.copy_subgraph() if number else model, root
                if count > PROPS_PER_GROUP:
                    group = make_node(asset.name)
                    root.add_child(group)
            node = make_node(names[number])
            node.set_transform(
                make_state(make_matrix(a, b, c, 0, d, e, f, 0, g, h, i, 0, x, y, z, 1))
            )
            node.add_child(shared)
            group.add_child(node)
            if a * (e * i - f * h) + b * (f * g - d * i) + c * (d * h - e * g) < 0:
                face_outward(node)
            if tagged and names[number] in tagged:
                for key, value in tags.get(
                    pack.instances[asset.first_instance + number].node, {}
                ).items():
                    node.set_tag(key, value)

    def _show_collision(self, pack: _native.Pack) -> None:
        debug = self.collision_root.attach_new_node("LevelCollisionDebug")
        for index in range(len(pack.colliders)):
            debug.attach_new_node(wireframe(pack.collision.triangles(collider=index)))
        for index, instance in enumerate(pack.instances):
            if instance.collides:
                debug.attach_new_node(wireframe(pack.collision.triangles(instance=index)))
        debug.set_render_mode_wireframe()
        debug.set_color(1, 0, 0, 1)
        debug.set_two_sided(True)
        debug.set_light_off()
        debug.set_depth_offset(1)
