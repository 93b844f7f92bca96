"""Notices when the game moves, stashes or removes a node that has collision.

The solids stay under `LevelCollision`, where a traverser may be told to look. So each such node
holds an empty anchor, which survives a flatten, and its solids follow that.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from panda3d import core

ANCHOR_NAME = "levelpack_anchor"
SAME_PLACE = 1e-5
"""The most by which rounding makes two matrices of one place differ."""

Key = tuple[Literal["node", "instance"], int]
"""An index into `Pack.nodes` or `Pack.instances`."""
Shift = Any
"""A `Mat4` from where something was cooked to where it is; or None when it is gone."""


@dataclass(slots=True)
class _Anchor:
    key: Key
    node: Any
    branch: Any
    rest: Any
    last: Any
    """Both are `TransformState`s, and the last is None while it is gone."""


@dataclass(slots=True)
class _Branch:
    """A part of the scene graph, which is looked into only when something in it has changed."""

    node: Any
    anchors: list[_Anchor] = field(default_factory=list)
    sequence: Any = None
    place: Any = None


class Anchors:
    def __init__(self, render: Any, collision_root: Any) -> None:
        self._render = render
        self._collision_root = core.NodePath(collision_root)  # the game may empty its own
        self._branches: dict[int, _Branch] = {}
        self._away: dict[Key, _Anchor] = {}  # which may have left their branches

    def add(self, key: Key, holder: Any, rest: Any, branch: Any) -> None:
        """`holder` is a `PandaNode` under `branch`, whose place in the level is `rest`."""
        # A rope with no curve draws nothing. Unlike a `ModelNode`, it keeps its transform through
        # `clear_model_nodes` and a flatten.
        node = core.RopeNode(ANCHOR_NAME)
        holder.add_child(node)

        if branch.this not in self._branches:
            self._branches[branch.this] = _Branch(branch)
        self._branches[branch.this].anchors.append(_Anchor(key, node, branch, rest, rest))

    def changes(self) -> Iterator[tuple[Key, Shift]]:
        """Since the last call."""
        suspects = list(self._away.values())
        for branch in self._branches.values():
            if self._has_changed(branch):
                suspects += branch.anchors

        for anchor in suspects:
            path = core.NodePath.any_path(anchor.node)
            if anchor.branch in path.nodes:
                self._away.pop(anchor.key, None)
            else:
                self._away[anchor.key] = anchor

            place = self._place_of(path)
            if _is_same(place, anchor.last):
                continue
            anchor.last = place
            if place is None:
                yield anchor.key, None
            else:
                yield anchor.key, core.invert(anchor.rest.get_mat()) * place.get_mat()

    def _has_changed(self, branch: _Branch) -> bool:
        sequence = core.UpdateSeq()
        branch.node.get_bounds(sequence)
        place = self._place_of(core.NodePath.any_path(branch.node))
        is_known = branch.sequence is not None and sequence == branch.sequence
        has_changed = not is_known or not _is_same(place, branch.place)
        branch.sequence = sequence
        branch.place = place
        return has_changed

    def _place_of(self, path: Any) -> Any:
        """As the solids see it, since a game may move them all, with the level."""
        is_attached = path.is_same_graph(self._render) or path.is_same_graph(self._collision_root)
        if not is_attached or path.is_stashed():
            return None
        place = path.get_transform(self._collision_root)
        return None if place.is_singular() else place


def _is_same(a: Any, b: Any) -> bool:
    if a is None or b is None:
        return a is b
    return bool(a.this == b.this or a.get_mat().almost_equal(b.get_mat(), SAME_PLACE))
