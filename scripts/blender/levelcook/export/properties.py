"""Custom properties, as JSON."""

import math
from typing import Any

import bpy

from .protocol import DELETED

MARK_PREFIX = "lc_"
# Blender keeps these among the custom properties, and shows them elsewhere.
BLENDERS_OWN = frozenset({"_RNA_UI", "cycles", "cycles_visibility", "cycles_curves"})


class _NotJsonError(Exception):
    pass


def _plain(value: Any) -> Any:
    if isinstance(value, bpy.types.ID):
        return value.name
    if hasattr(value, "to_list"):
        value = value.to_list()
    if isinstance(value, list):
        return [_plain(item) for item in value if item is not None]
    if hasattr(value, "items"):
        return {key: _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, bytes) or (isinstance(value, float) and not math.isfinite(value)):
        raise _NotJsonError
    return value


def with_deleted_named(value: Any) -> Any:
    if isinstance(value, list):
        return [with_deleted_named(item) for item in value]
    return DELETED if value is None else value


def custom_properties(block: Any, not_carried: set[str]) -> dict[str, Any]:
    """A pointer gives its target's name, and one to nothing is left out, except in a mark."""
    found = {}
    for key, stored in block.items():
        value = with_deleted_named(stored) if key.startswith(MARK_PREFIX) else stored
        if key in BLENDERS_OWN or value is None:
            continue
        try:
            found[key] = _plain(value)
        except _NotJsonError:
            not_carried.add(f"the property '{key}' of '{block.name}', which is no number or text")
    return found
