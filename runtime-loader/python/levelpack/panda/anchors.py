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
    def __init__(self, render: Any) -> None:
        self._render = render
        self._branches: dict[int, _Branch] = {}
        self._away: dict[Key, _Anchor] = {}  # which may have left their branches

    def add(self, key: Key, holder: Any, rest: Any, branch: Any) -> None:
        """`holder` is a `PandaNode` somewhere under `branch`, whose place in the level is `rest`."""
        node = core.ModelNode(ANCHOR_NAME)
        node.set_preserve_transform(core.ModelNode.PT_net)
        holder.add_child(node)

        if branch.this not in self._branches:
            self._branches[branch.this] = _Branch(branch)
        self._branches[branch.this].anchors.append(_Anchor(key, node, rest, rest))

    def changes(self) -> Iterator[tuple[Key, Shift]]:
        """Since the last call."""
        suspects = list(self._away.values())
        for branch in self._branches.values():
            if self._has_changed(branch):
                suspects += branch.anchors

        for anchor in suspects:
            place = self._place_of(anchor.node)
            if _is_same(place, anchor.last):
                continue
            anchor.last = place
            self._away[anchor.key] = anchor
            if place is None:
                yield anchor.key, None
            else:
                yield anchor.key, core.invert(anchor.rest.get_mat()) * place.get_mat()

    def _has_changed(self, branch: _Branch) -> bool:
        sequence = core.UpdateSeq()
        branch.node.get_bounds(sequence)
        place = self._place_of(branch.node)
        is_known = branch.sequence is not None and sequence == branch.sequence
        has_changed = not is_known or not _is_same(place, branch.place)
        branch.sequence = sequence
        branch.place = place
        return has_changed

    def _place_of(self, node: Any) -> Any:
        path = core.NodePath.any_path(node)
        if not self._render.is_ancestor_of(path) or path.is_stashed():
            return None
        place = path.get_transform(self._render)
        return None if place.is_singular() else place


def _is_same(a: Any, b: Any) -> bool:
    if a is None or b is None:
        return a is b
    return bool(a.this == b.this or a.get_mat().almost_equal(b.get_mat(), SAME_PLACE))
