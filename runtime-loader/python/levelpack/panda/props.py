"""Places the instances of a prop, of which a level may have tens of thousands."""

from __future__ import annotations

import struct
from functools import cached_property
from typing import Any

from panda3d import core

from .._native import Pack
from ..types import Asset
from .anchors import Anchors
from .drawing import face_outward
from .scenery import Scenery
from .tags import TagsByNode, set_tags

PROPS_PER_GROUP = 256
"""Linking a node gets slower with each parent and sibling that it has. So a larger set goes in
groups of this many, each with its own copy of the model."""
TRANSFORM_FORMAT = "12f"
"""Three axes and an origin, in the notation of `struct`."""


class Props:
    """Puts a node under `root` for each drawn instance. One in a body goes under that body."""

    def __init__(
        self, root: Any, pack: Pack, scenery: Scenery, anchors: Anchors, tags: TagsByNode
    ) -> None:
        self._root = root
        self._pack = pack
        self._scenery = scenery
        self._anchors = anchors
        self._tags = tags
        self._in_bodies = {index for body in pack.bodies for index in body.instances}
        self._plain: dict[int, Any] = {}  # the `PandaNode` of each instance outside a body

    def path_of(self, node: int) -> Any:
        """Of the prop outside any body that stands at that index into `Pack.nodes`; else None."""
        if self._pack.nodes[node].type != "instance":
            return None
        prop = self._plain.get(self._instance_at.get(node, -1))
        return None if prop is None else core.NodePath.any_path(prop)

    @cached_property
    def _instance_at(self) -> dict[int, int]:
        return {instance.node: index for index, instance in enumerate(self._pack.instances)}

    def place(self, model: Any, asset: Asset) -> None:
        nodes = list(enumerate(_make_nodes(asset, self._pack, self._tags), asset.first_instance))
        is_solid = asset.collision_triangles > 0
        # The game hides the model's top node, and moves it, between its own copies.
        top = core.PandaNode(model.name)
        top.copy_children(model.node())

        if len(nodes) <= PROPS_PER_GROUP:
            self._link(self._root.node(), nodes, top, is_solid)
            return

        for first in range(0, len(nodes), PROPS_PER_GROUP):
            group = core.PandaNode(asset.name)
            self._root.node().add_child(group)
            shared = top if first == 0 else top.copy_subgraph()
            self._link(group, nodes[first : first + PROPS_PER_GROUP], shared, is_solid)

    def _link(self, group: Any, nodes: list[tuple[int, Any]], model: Any, is_solid: bool) -> None:
        for index, node in nodes:
            node.add_child(model)
            is_in_body = index in self._in_bodies
            if is_solid:
                branch = self._scenery.root.node() if is_in_body else group
                self._anchors.add(("instance", index), node, node.get_transform(), branch)

            if is_in_body:
                placeholder = self._scenery.path_of(self._pack.instances[index].node)
                self._scenery.root.attach_new_node(node).wrt_reparent_to(placeholder)
            else:
                group.add_child(node)
                self._plain[index] = node


def _make_nodes(asset: Asset, pack: Pack, tags: TagsByNode) -> list[Any]:
    names = pack._instance_names(asset.first_instance, len(asset.transforms))
    transforms = struct.iter_unpack(TRANSFORM_FORMAT, asset.transforms)
    # An `Instance` record is slow to make, so one is asked for only where it may lead to tags.
    tagged_names = {pack.nodes[index].name for index in tags}

    # Looked up once, for speed.
    make_node = core.PandaNode
    make_state = core.TransformState.make_mat
    make_matrix = core.Mat4

    nodes = []
    for number, (a, b, c, d, e, f, g, h, i, x, y, z) in enumerate(transforms):
        name = names[number]
        node = make_node(name)
        matrix = make_matrix(a, b, c, 0, d, e, f, 0, g, h, i, 0, x, y, z, 1)
        node.set_transform(make_state(matrix))

        determinant = a * (e * i - f * h) + b * (f * g - d * i) + c * (d * h - e * g)
        if determinant < 0:
            face_outward(node)

        if name in tagged_names:
            instance = pack.instances[asset.first_instance + number]
            set_tags(node, tags.get(instance.node, {}))
        nodes.append(node)
    return nodes
