"""Real `CollisionNode`s for Panda3D's pusher and ground ray, made from a pack's triangles."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from panda3d import core

from .._native import Pack
from ..types import ObjectTriangle

WHOLE_LEVEL_TRIANGLES = 20_000
"""A level with no more than this is made solid at once."""
CELL = 8.0
"""Metres. A larger level is made solid in columns this wide, around whatever moves."""
MOST_CELLS = 256

Cell = tuple[int, int]


class Solids:
    def __init__(self, pack: Pack, root: Any, tags: dict[int, dict[str, str]]) -> None:
        self._pack, self._root, self._tags = pack, root, tags
        self._collision = pack.collision
        self._owners: dict[tuple[int, int], tuple[Any, int]] = {}
        self._cells: dict[Cell, list[Any]] = {}  # the least recently needed first
        total = sum(collider.triangle_count for collider in pack.colliders)
        total += sum(asset.collision_triangles * asset.instance_count for asset in pack.assets)
        self.streams = total > WHOLE_LEVEL_TRIANGLES
        if not self.streams and (bounds := self._collision.bounds):
            self._build(self._collision.triangles_in(*bounds))

    def keep_near(self, points: Iterable[Any]) -> None:
        """Makes sure of at least one cell's width around each point."""
        if not self.streams:
            return
        centres = {
            (math.floor(p[0] / CELL), math.floor(p[1] / CELL))
            for p in points
            if math.isfinite(p[0] + p[1])
        }
        needed = {(x + dx, y + dy) for x, y in centres for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        for cell in needed:
            self._cells[cell] = (
                self._cells.pop(cell) if cell in self._cells else self._build_cell(cell)
            )
        while len(self._cells) > max(MOST_CELLS, len(needed)):
            for path in self._cells.pop(next(iter(self._cells))):
                path.remove_node()

    def _build_cell(self, cell: Cell) -> list[Any]:
        """A triangle that crosses into other cells is in each of them. Panda3D's pusher merges equal shoves."""
        x, y = cell[0] * CELL, cell[1] * CELL
        return self._build(
            self._collision.triangles_in((x, y, -math.inf), (x + CELL, y + CELL, math.inf))
        )

    def _build(self, triangles: Iterable[ObjectTriangle]) -> list[Any]:
        # Small nodes, since Panda3D tests every solid of a node whose bounds it meets.
        groups: dict[tuple[int, int, int], Any] = {}
        paths = []
        for triangle in triangles:
            corners = [core.Point3(*corner) for corner in triangle.corners]
            if not core.CollisionPolygon.verify_points(*corners):
                continue  # too thin for Panda3D
            key = (triangle.collider, triangle.instance, triangle.triangle // 32)
            if key not in groups:
                owner, mask = self._owner(triangle.collider, triangle.instance)
                node = groups[key] = core.CollisionNode(owner.name)
                node.set_from_collide_mask(core.BitMask32.all_off())
                node.set_into_collide_mask(core.BitMask32(mask))
                paths.append(owner.attach_new_node(node))
            groups[key].add_solid(core.CollisionPolygon(*corners))
        return paths

    def _owner(self, collider: int, instance: int) -> tuple[Any, int]:
        if (collider, instance) not in self._owners:
            if collider >= 0:
                solid = self._pack.colliders[collider]
                node = self._pack.find_node(solid.name)
                name, surface, mask, index = (
                    solid.name,
                    solid.surface,
                    solid.mask,
                    node.index if node else -1,
                )
            else:
                prop = self._pack.instances[instance]
                name, surface, mask, index = prop.name, prop.surface, prop.mask, prop.node
            path = self._root.attach_new_node(name)
            for key, value in {"surface": surface, **self._tags.get(index, {})}.items():
                path.set_tag(key, value)
            self._owners[collider, instance] = (path, mask)
        return self._owners[collider, instance]
