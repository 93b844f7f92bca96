"""Real `CollisionNode`s for Panda3D's pusher and ground ray, made from a pack's triangles."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from panda3d import core

from .._native import Pack
from ..types import Collider, Instance, ObjectTriangle
from .tags import TagsByNode, set_tags

WHOLE_LEVEL_TRIANGLES = 20_000
"""A level with no more than this is made solid at once."""
CELL = 8.0
"""Metres. A larger level is made solid in columns this wide, around whatever moves."""
MOST_CELLS = 256
"""How many are kept, unless more are needed at once. More save rebuilding, and slow each frame."""
TRIANGLES_PER_NODE = 32
"""Few, since Panda3D tests every solid of a node whose bounds it meets."""

Cell = tuple[int, int]


class Owner(NamedTuple):
    """A collider or a prop: the node that its solids go under, and its collision mask."""

    path: Any
    mask: int


class Solids:
    """The collision of one pack, under `root`. When it `streams`, only some of it exists."""

    def __init__(self, pack: Pack, root: Any, tags: TagsByNode) -> None:
        self._pack = pack
        self._root = root
        self._tags = tags
        self._collision = pack.collision
        self._owners: dict[tuple[int, int], Owner] = {}  # by collider and instance
        self._cells: dict[Cell, list[Any]] = {}  # the least recently needed first

        self.streams = _count_triangles(pack) > WHOLE_LEVEL_TRIANGLES
        bounds = self._collision.bounds
        if not self.streams and bounds is not None:
            self._build(self._collision.triangles_in(*bounds))

    def keep_near(self, points: Iterable[Any]) -> None:
        """Makes sure of at least one cell's width around each point."""
        if not self.streams:
            return

        needed = _cells_around(points)
        for cell in needed:
            paths = self._cells.pop(cell, None)  # so that it goes back in last
            if paths is None:
                paths = self._build_cell(cell)
            self._cells[cell] = paths

        while len(self._cells) > max(MOST_CELLS, len(needed)):
            stalest = next(iter(self._cells))
            for path in self._cells.pop(stalest):
                path.remove_node()

    def _build_cell(self, cell: Cell) -> list[Any]:
        # A triangle is in each cell that it crosses. Panda3D's pusher merges equal shoves.
        column, row = cell
        x = column * CELL
        y = row * CELL
        low = (x, y, -math.inf)
        high = (x + CELL, y + CELL, math.inf)
        return self._build(self._collision.triangles_in(low, high))

    def _build(self, triangles: Iterable[ObjectTriangle]) -> list[Any]:
        """Gives the path of each node that it made."""
        nodes: dict[tuple[int, int, int], Any] = {}
        paths = []
        for triangle in triangles:
            corners = [core.Point3(*corner) for corner in triangle.corners]
            if not core.CollisionPolygon.verify_points(*corners):
                continue  # too thin for Panda3D

            key = (triangle.collider, triangle.instance, triangle.triangle // TRIANGLES_PER_NODE)
            if key not in nodes:
                owner = self._owner(triangle.collider, triangle.instance)
                nodes[key] = _collision_node(owner)
                paths.append(owner.path.attach_new_node(nodes[key]))
            nodes[key].add_solid(core.CollisionPolygon(*corners))
        return paths

    def _owner(self, collider: int, instance: int) -> Owner:
        key = (collider, instance)
        if key not in self._owners:
            self._owners[key] = self._make_owner(collider, instance)
        return self._owners[key]

    def _make_owner(self, collider: int, instance: int) -> Owner:
        source: Collider | Instance
        if collider >= 0:
            source = self._pack.colliders[collider]
            node = self._pack.find_node(source.name)
            node_index = node.index if node else -1
        else:
            source = self._pack.instances[instance]
            node_index = source.node

        path = self._root.attach_new_node(source.name)
        set_tags(path, {"surface": source.surface, **self._tags.get(node_index, {})})
        return Owner(path, source.mask)


def _count_triangles(pack: Pack) -> int:
    of_colliders = sum(collider.triangle_count for collider in pack.colliders)
    of_props = sum(asset.collision_triangles * asset.instance_count for asset in pack.assets)
    return of_colliders + of_props


def _cells_around(points: Iterable[Any]) -> set[Cell]:
    """The cell of each point, and its eight neighbours."""
    centres = set()
    for point in points:
        x = point[0]
        y = point[1]
        if math.isfinite(x + y):
            centres.add((math.floor(x / CELL), math.floor(y / CELL)))

    steps = (-1, 0, 1)
    return {(column + dx, row + dy) for column, row in centres for dx in steps for dy in steps}


def _collision_node(owner: Owner) -> Any:
    node = core.CollisionNode(owner.path.name)
    node.set_from_collide_mask(core.BitMask32.all_off())
    node.set_into_collide_mask(core.BitMask32(owner.mask))
    return node
