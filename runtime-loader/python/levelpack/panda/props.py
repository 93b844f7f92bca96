"""Places the instances of a prop, of which a level may have tens of thousands."""

from __future__ import annotations

import struct
from typing import Any

from panda3d import core

from .._native import Pack
from ..types import Asset
from .drawing import face_outward
from .tags import TagsByNode, set_tags

PROPS_PER_GROUP = 256
"""Linking a node gets slower with each parent and sibling that it has. So a larger set goes in
groups of this many, each with its own copy of the model."""
TRANSFORM_FORMAT = "12f"
"""Three axes and an origin, in the notation of `struct`."""


def place_props(parent: Any, model: Any, asset: Asset, pack: Pack, tags: TagsByNode) -> None:
    """Puts a node under `parent` for each drawn instance of `asset`, which shows `model`."""
    nodes = _make_nodes(asset, pack, tags)
    if len(nodes) <= PROPS_PER_GROUP:
        _link(parent.node(), nodes, model.node())
        return

    for first in range(0, len(nodes), PROPS_PER_GROUP):
        group = core.PandaNode(asset.name)
        parent.node().add_child(group)
        shared = model.node() if first == 0 else model.node().copy_subgraph()
        _link(group, nodes[first : first + PROPS_PER_GROUP], shared)


def _link(group: Any, nodes: list[Any], model: Any) -> None:
    for node in nodes:
        node.add_child(model)
        group.add_child(node)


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
