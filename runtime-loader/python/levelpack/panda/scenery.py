"""The model's own hierarchy, so that a game can find a door and move it with all that is on it."""

from __future__ import annotations

from typing import Any

from panda3d import core

from .._native import Pack
from ..types import Body, Node, ObjectTriangle, Spawn
from .anchors import Anchors
from .drawing import Painter, attach_node
from .tags import TagsByNode, set_tags

NO_NODE = -1
"""The parent of a root, and the node of a spawn that only the metadata gives."""
_NOWHERE = ((0.0, 0.0, 0.0), (0.0, 0.0, 0.0), (0.0, 0.0, 0.0))


class Scenery:
    """Everything but the plain props, under `root`. `spawn_point` is None without a spawn."""

    def __init__(self, pack: Pack, painter: Painter, tags: TagsByNode) -> None:
        self.root = core.NodePath("Level")
        self._nodes = pack.nodes
        self._tags = tags
        self._paths = {NO_NODE: self.root}

        for index in pack._scenery_nodes():
            self.path_of(index)
        for draw in pack.draws:
            painter.attach(self.path_of(draw.node), draw)
        for body in pack.bodies:
            self._gather(pack, body)

        spawn = pack.spawn
        self.spawn_point = None if spawn is None else self._path_of_spawn(spawn)

    def path_of(self, index: int) -> Any:
        """Makes the node, and its ancestors, when it is first asked for."""
        if index not in self._paths:
            node = self._nodes[index]
            self._paths[index] = self._attach(self.path_of(node.parent), node)
        return self._paths[index]

    def anchor_colliders(self, pack: Pack, anchors: Anchors) -> None:
        """A collider is made of the nodes of its name, and of those under them."""
        names = {collider.name for collider in pack.colliders}
        solid = set()
        for index, path in self._paths.items():  # each after its parent
            if index == NO_NODE:
                continue
            node = self._nodes[index]
            if node.name in names or not node.name or node.parent in solid:
                solid.add(index)
                rest = path.get_transform(self.root)
                anchors.add(("node", index), path.node(), rest, self.root.node())

    def _gather(self, pack: Pack, body: Body) -> None:
        """Puts a body's parts under it. An OBJ has no parents, so there they stand beside it."""
        nodes = [pack.draws[index].node for index in body.draws]
        nodes += [pack.node_of(ObjectTriangle(index, -1, 0, _NOWHERE)) for index in body.colliders]
        holder = self.path_of(body.node)
        for node in nodes:
            if node != NO_NODE and not holder.is_ancestor_of(self.path_of(node)):
                self.path_of(node).wrt_reparent_to(holder)

    def _attach(self, parent: Any, node: Node) -> Any:
        path = attach_node(self.root, parent, node)
        set_tags(path, self._tags.get(node.index, {}))
        if node.type == "text":
            _attach_sign(path, node.properties["text"])
        return path

    def _path_of_spawn(self, spawn: Spawn) -> Any:
        if spawn.node != NO_NODE:
            return self.path_of(spawn.node)

        x, y, z, w = spawn.rotation
        path = self.root.attach_new_node(spawn.name)
        path.set_pos_quat(core.Point3(*spawn.position), core.Quat(w, x, y, z))
        return path


def _attach_sign(parent: Any, text: str) -> None:
    sign = core.TextNode("text")
    sign.text = text
    sign.align = core.TextNode.A_center
    parent.attach_new_node(sign).set_two_sided(True)
