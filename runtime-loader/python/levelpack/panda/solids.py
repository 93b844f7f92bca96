"""Real `CollisionNode`s for Panda3D's pusher and ground ray, made from a pack's triangles."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

from panda3d import core

from .._native import Pack
from ..types import Collider, Instance, ObjectTriangle
from .anchors import Key, Shift
from .tags import TagsByNode, as_tags, set_tags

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
        self._owners: dict[Key, dict[int, Owner]] = {}  # by anchor, then by collider
        self._shifts: dict[Key, Shift] = {}
        self._extent = cache(self._measure)
        self._asset_node = cache(lambda asset, node: pack.assets[asset].nodes[node])
        self._cells: dict[Cell, list[Any]] = {}  # the least recently needed first

        self.streams = _count_triangles(pack) > WHOLE_LEVEL_TRIANGLES
        bounds = self._collision.bounds
        if not self.streams and bounds is not None:
            self._build(self._collision.triangles_in(*bounds))

    def follow(self, key: Key, shift: Shift) -> None:
        """Moves or stashes the solids of a node or a prop, and those that it gets later."""
        self._shifts[key] = shift
        for owner in self._owners.get(key, {}).values():
            _shift(owner.path, shift)

    def keep_near(self, points: Iterable[Any]) -> None:
        """Makes sure of at least one cell's width around each point."""
        if not self.streams:
            return

        needed = _cells_around(self._as_cooked([core.Point3(*point) for point in points]))
        for cell in needed:
            paths = self._cells.pop(cell, None)  # so that it goes back in last
            if paths is None:
                paths = self._build_cell(cell)
            self._cells[cell] = paths

        while len(self._cells) > max(MOST_CELLS, len(needed)):
            stalest = next(iter(self._cells))
            for path in self._cells.pop(stalest):
                path.remove_node()

    def _as_cooked(self, points: list[Any]) -> Iterator[Any]:
        """The points, and where they are to each thing near them that has moved."""
        yield from points
        for key, shift in self._shifts.items():
            if shift is None:
                continue
            center, reach = self._extent(key)
            back = core.invert(shift)
            for point in map(back.xform_point, points):
                if (point - center).length() <= reach + CELL:
                    yield point

    def _measure(self, key: Key) -> tuple[Any, float]:
        """A centre and a radius, around its solids as they were cooked."""
        kind, index = key
        if kind == "instance":
            instance = self._pack.instances[index]
            asset = self._pack.assets[instance.asset]
            farthest = max(map(abs, asset.min + asset.max)) * max(map(abs, instance.scale))
            return core.Point3(*instance.position), math.sqrt(3) * farthest

        node = self._pack.nodes[index]
        while node.name not in self._colliders_by_name and node.parent >= 0:
            node = self._pack.nodes[node.parent]
        colliders = self._colliders_by_name.get(node.name)
        if colliders is None:
            return core.Point3(), math.inf
        center = core.Point3(*colliders[0].min)
        corners = (corner for each in colliders for corner in (each.min, each.max))
        return center, math.sqrt(3) * max(math.dist(center, corner) for corner in corners)

    @cached_property
    def _colliders_by_name(self) -> dict[str, list[Collider]]:
        by_name: dict[str, list[Collider]] = {}
        for collider in self._pack.colliders:
            by_name.setdefault(collider.name, []).append(collider)
        return by_name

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
        nodes: dict[tuple[Key, int, int, int], Any] = {}
        paths = []
        for triangle in triangles:
            corners = [core.Point3(*corner) for corner in triangle.corners]
            if not core.CollisionPolygon.verify_points(*corners):
                continue  # too thin for Panda3D

            anchor: Key = ("instance", triangle.instance)
            if triangle.collider >= 0:
                anchor = ("node", self._pack.node_of(triangle))
            inside = self._pack.asset_node_of(triangle)
            key = (anchor, triangle.collider, inside, triangle.triangle // TRIANGLES_PER_NODE)
            if key not in nodes:
                owner = self._owner(anchor, triangle.collider)
                nodes[key] = _collision_node(owner)
                if inside >= 0:
                    self._name_after_collider(nodes[key], triangle.instance, inside)
                paths.append(owner.path.attach_new_node(nodes[key]))
            nodes[key].add_solid(core.CollisionPolygon(*corners))
        return paths

    def _name_after_collider(self, node: Any, instance: int, asset_node: int) -> None:
        """A game knows what it has hit by the prefix of that name."""
        collider = self._asset_node(self._pack.instances[instance].asset, asset_node)
        node.name = collider.name
        set_tags(node, as_tags(collider.properties))

    def _owner(self, anchor: Key, collider: int) -> Owner:
        owners = self._owners.setdefault(anchor, {})
        if collider not in owners:
            owners[collider] = self._make_owner(anchor, collider)
            if anchor in self._shifts:
                _shift(owners[collider].path, self._shifts[anchor])
        return owners[collider]

    def _make_owner(self, anchor: Key, collider: int) -> Owner:
        source: Collider | Instance
        _, index = anchor
        if collider >= 0:
            source = self._pack.colliders[collider]
            node_index = self._namesake_at_or_above(index, source.name)
        else:
            source = self._pack.instances[index]
            node_index = source.node

        path = self._root.attach_new_node(source.name)
        set_tags(path, {"surface": source.surface, **self._tags.get(node_index, {})})
        return Owner(path, source.mask)

    def _namesake_at_or_above(self, index: int, name: str) -> int:
        while index >= 0 and self._pack.nodes[index].name != name:
            index = self._pack.nodes[index].parent
        return index


def _shift(path: Any, shift: Shift) -> None:
    if not path.has_parent():  # the game has removed it
        return
    if shift is None:
        if path.get_stashed_ancestor() != path:
            path.stash()
        return
    if path.get_stashed_ancestor() == path:
        path.unstash()
    path.set_mat(shift)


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
