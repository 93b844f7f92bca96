"""A field for each `lc_` key. It stores nothing itself: it reads and writes the custom property.

An empty field removes its key. A value of the wrong type shows as empty, and the cook names it.
"""

from collections.abc import Callable, Iterable
from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    StringProperty,
)

from .export.properties import with_deleted_named
from .results import results

MASK_BITS = 32
KEYS_THAT_NAME_OBJECTS = ("lc_needs", "lc_teleport")

Offer = Callable[[Any], Iterable[str]]


def name_of_field(key: str) -> str:
    return "levelcook_" + key.removeprefix("lc_")


def _store(owner: Any, key: str, value: Any) -> None:
    """None removes the key. One that is there goes first, or it would keep its type."""
    owner.pop(key, None)
    if value is not None:
        owner[key] = value


def _number_of(owner: Any, key: str) -> float | None:
    value = owner.get(key)
    return value if isinstance(value, int | float) else None


def text_of(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(text_of, value))
    if isinstance(value, bpy.types.ID):
        return str(value.name)
    return value if isinstance(value, str) else ""


def _flag(key: str) -> tuple[Any, dict[str, Any]]:
    return BoolProperty, {
        "get": lambda owner: bool(_number_of(owner, key)),
        "set": lambda owner, value: _store(owner, key, value or None),
    }


def _choice(key: str, values: dict[str, int]) -> tuple[Any, dict[str, Any]]:
    """With a first item that leaves the key out."""
    stored = [None, *values.values()]

    def get(owner: Any) -> int:
        is_a_list = hasattr(owner.get(key), "__len__") and key == "lc_path"
        value = 1 if is_a_list else _number_of(owner, key)
        return stored.index(value) if value in stored else 0  # type: ignore[arg-type]

    return EnumProperty, {
        "items": [(label, label, "") for label in ("Default", *values)],
        "get": get,
        "set": lambda owner, index: _store(owner, key, stored[index]),
    }


def _number(key: str, kind: type, **limits: Any) -> tuple[Any, dict[str, Any]]:
    return IntProperty if kind is int else FloatProperty, {
        "get": lambda owner: kind(_number_of(owner, key) or 0),
        "set": lambda owner, value: _store(owner, key, kind(round(value, 4)) or None),
        **limits,
    }


def _offset(key: str) -> tuple[Any, dict[str, Any]]:
    def get(owner: Any) -> list[float]:
        value = owner.get(key)
        return list(value) if hasattr(value, "typecode") and len(value) == 3 else [0, 0, 0]

    def set_offset(owner: Any, value: Iterable[float]) -> None:
        parts = [round(part, 4) for part in value]
        _store(owner, key, parts if any(parts) else None)

    return FloatVectorProperty, {"get": get, "set": set_offset, "subtype": "TRANSLATION"}


def _text(
    key: str, offer: Offer, as_stored: Callable[[str], Any] = str
) -> tuple[Any, dict[str, Any]]:
    return StringProperty, {
        "get": lambda owner: text_of(with_deleted_named(owner.get(key, ""))),
        "set": lambda owner, text: _store(owner, key, as_stored(text.strip()) or None),
        "search": lambda owner, context, text: list(offer(owner)),
    }


def _list(
    key: str, offer: Offer, as_stored: Callable[[str], Any] = str
) -> tuple[Any, dict[str, Any]]:
    """After a comma, the choices are offered again."""

    def search(owner: Any, context: Any, text: str) -> list[str]:
        done = text[: text.rfind(",") + 1] + " " if "," in text else ""
        return [done + name for name in offer(owner)]

    field, options = _text(key, offer, as_stored)
    return field, options | {"search": search}


def as_pointers(text: str) -> Any:
    """A pointer follows its object when that is renamed."""
    objects = bpy.context.scene.objects
    if text in objects:
        return objects[text]
    names = [name.strip() for name in text.split(",") if name.strip()]
    found = [objects[name] for name in names if name in objects]
    if len(found) < len(names):
        return text
    return found[0] if len(found) == 1 else found


def _from_project(kind: str) -> Offer:
    return lambda owner: results.choices.get(kind, [])


def _other_objects(owner: Any) -> list[str]:
    return [each.name for each in bpy.context.scene.objects if each != owner]


def _other_levels(owner: Any) -> list[str]:
    return [each for each in results.choices.get("levels", []) if each != results.choices["source"]]


def _codes_found(owner: Any) -> list[str]:
    return sorted({each["code"] for each in results.findings if each["severity"] != "error"})


YES_OR_NO = {"Yes": 1, "No": 0}
BITS = {str(bit): bit for bit in range(MASK_BITS)}

# By key: the label, the tooltip, and how to make the field from the key.
FIELDS: dict[str, tuple[str, str, Callable[[str], tuple[Any, dict[str, Any]]]]] = {
    "lc_surface": (
        "Surface",
        "What its collision, and that under it, is made of",
        lambda key: _text(key, _from_project("surfaces")),
    ),
    "lc_mask": ("Mask Bit", "Which of the game's queries hit it", lambda key: _choice(key, BITS)),
    "lc_solid": (
        "Solid",
        "Yes: this mesh collides itself. No: it is passable on purpose",
        lambda key: _choice(key, YES_OR_NO),
    ),
    "lc_moves": ("Moves", "The game can move it, with all that is under it", _flag),
    "lc_door": ("Door", "The player can open it", _flag),
    "lc_ladder": ("Ladder", "The player climbs within its reach", _flag),
    "lc_travel": ("Travel", "It goes this far along the world's axes, and back", _offset),
    "lc_seconds": (
        "Seconds",
        "How long one way takes. At 0 it goes at 2 m/s",
        lambda key: _number(key, float, min=0),
    ),
    "lc_needs": (
        "Needs",
        "What the player must reach first. Type a comma to add another",
        lambda key: _list(key, _other_objects, as_pointers),
    ),
    "lc_kill": ("Kills", "This zone ends a life", _flag),
    "lc_swim": ("Water", "The player swims in this zone", _flag),
    "lc_teleport": (
        "Teleport To",
        "This zone puts the player at that object",
        lambda key: _text(key, _other_objects, as_pointers),
    ),
    "lc_goal": ("Goal", "The player must be able to reach it", _flag),
    "lc_exit": ("Exit To", "The level that it leads to", lambda key: _text(key, _other_levels)),
    "lc_arrive": (
        "Arrive At",
        "The name of a spawn in that level",
        lambda key: _text(key, lambda owner: ["SpawnPoint"]),
    ),
    "lc_spawn": (
        "Spawn Tag",
        "It is a spawn with this tag. The player's is 'default'",
        lambda key: _text(key, _from_project("spawn_tags")),
    ),
    "lc_priority": (
        "Priority",
        "Of spawns with one tag, the highest comes first",
        lambda key: _number(key, int),
    ),
    "lc_path": (
        "Path",
        "Its curve or its loose edges are a path. A plain curve is one by default",
        lambda key: _choice(key, YES_OR_NO),
    ),
    "lc_accept": (
        "Accept",
        "The codes of findings that are meant, here or inside this zone",
        lambda key: _list(key, _codes_found),
    ),
    "metadata": (
        "Entry",
        "Its entry in the objects of level_metadata.json",
        lambda key: _text(key, _from_project("objects")),
    ),
}


def register() -> None:
    for key, (label, tooltip, make) in FIELDS.items():
        field, options = make(key)
        made = field(name=label, description=f"{tooltip} ({key})", options=set(), **options)
        setattr(bpy.types.Object, name_of_field(key), made)


def unregister() -> None:
    for key in FIELDS:
        delattr(bpy.types.Object, name_of_field(key))
