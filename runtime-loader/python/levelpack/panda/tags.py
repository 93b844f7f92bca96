"""A node's custom properties as Panda3D's tags, which hold only text."""

from __future__ import annotations

import json
from typing import Any

from .._native import Pack

Tags = dict[str, str]
TagsByNode = dict[int, Tags]
"""By index into `Pack.nodes`, for the nodes that have any."""


def tags_by_node(pack: Pack) -> TagsByNode:
    return {index: as_tags(properties) for index, properties in pack._node_properties().items()}


def set_tags(node: Any, tags: Tags) -> None:
    for key, value in tags.items():
        node.set_tag(key, value)


def as_tags(properties: dict[str, Any]) -> Tags:
    return {key: _as_text(value) for key, value in properties.items()}


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
