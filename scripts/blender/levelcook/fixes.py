"""Makes the change that a finding's `fix` describes."""

import itertools
import json
import re
from typing import Any

import bpy
from bpy.props import IntProperty

from . import session
from .fields import KEYS_THAT_NAME_OBJECTS, as_pointers, text_of
from .level import replace_file
from .programs import Trouble
from .results import FileChange, Json, results
from .waiting import finish

FILE_KINDS = ("rename-key", "set-text", "add-entry")


def free_name(name: str) -> str:
    """Of two objects that want one name, Blender's versions do not agree which gets it."""
    stem = re.sub(r"\.\d{3,}$", "", name)
    numbered = (f"{stem}.{number:03}" for number in itertools.count(1))
    return next(each for each in itertools.chain([name], numbered) if each not in bpy.data.objects)


def _owners(fix: Json) -> list[Any]:
    """Those that still need the fix, and can take it."""
    if not results.is_own_model(fix["file"]):
        return []
    kinds = [bpy.data.objects, bpy.data.materials] if "property" in fix else [bpy.data.objects]
    found = [kind.get((name, None)) for name in fix["objects"] for kind in kinds]
    owners = [each for each in found if each is not None]

    if fix["kind"] == "rename-objects":
        return owners
    owners = [each for each in owners if fix["property"] in each]
    if fix["kind"] == "rename-property":
        return [each for each in owners if fix["to"] not in each]
    return [each for each in owners if text_of(each[fix["property"]]) != fix["to"]]


def label_of(fix: Json) -> str | None:
    """None when it has been made, or cannot be made here."""
    kind, to = fix["kind"], fix.get("to")
    if kind in FILE_KINDS:
        file = results.path_of(fix["file"]).name
        return f"Add to {file}" if kind == "add-entry" else f"Write '{to}' in {file}"
    if kind not in ("rename-objects", "rename-property", "set-property") or not _owners(fix):
        return None
    return f"Set {fix['property']} to '{to}'" if kind == "set-property" else f"Rename to '{to}'"


def _rename_property(owner: Any, old: str, new: str) -> None:
    owner[new] = owner[old]
    del owner[old]


def _fix_in_blend(fix: Json) -> None:
    for owner in _owners(fix):
        if fix["kind"] == "rename-objects":
            owner.name = free_name(fix["to"])
        elif fix["kind"] == "rename-property":
            _rename_property(owner, fix["property"], fix["to"])
        else:
            names_objects = fix["property"] in KEYS_THAT_NAME_OBJECTS
            del owner[fix["property"]]  # or it would keep its type
            owner[fix["property"]] = as_pointers(fix["to"]) if names_objects else fix["to"]


def _fix_in_file(fix: Json) -> None:
    file = results.path_of(fix["file"]).resolve()
    if fix["kind"] == "rename-key":
        change = ["--rename", fix["pointer"], fix["to"]]
    else:
        value = {} if fix["kind"] == "add-entry" else fix["to"]
        change = ["--set", fix["pointer"], json.dumps(value, ensure_ascii=False)]

    before = file.read_bytes()
    finish(session.new_cooker().do("amend", str(file), *change))
    results.file_changes.append(FileChange(file, before, file.read_bytes()))


def _fix_of(index: int) -> Json:
    fix: Json = (results.finding_at(index) or {}).get("fix", {})
    return fix


class LEVELCOOK_OT_fix(bpy.types.Operator):
    """Make this change in the .blend. Ctrl+Z takes it back"""

    bl_idname = "levelcook.fix"
    bl_label = "Fix Finding"
    bl_options = {"UNDO", "INTERNAL"}

    finding: IntProperty()

    def execute(self, context: Any) -> set[str]:
        fix = _fix_of(self.finding)
        if not fix or fix["kind"] in FILE_KINDS or label_of(fix) is None:
            return {"CANCELLED"}
        _fix_in_blend(fix)
        results.fixes_made.append(fix)
        session.redraw()
        return {"FINISHED"}


class LEVELCOOK_OT_fix_file(bpy.types.Operator):
    """Make this change in the JSON file, and cook again. A button then takes it back"""

    bl_idname = "levelcook.fix_file"
    bl_label = "Fix Finding in File"
    bl_options = {"INTERNAL"}

    finding: IntProperty()

    @classmethod
    def poll(cls, context: Any) -> bool:
        return not results.is_busy

    def execute(self, context: Any) -> set[str]:
        fix = _fix_of(self.finding)
        if fix.get("kind") not in FILE_KINDS:
            return {"CANCELLED"}
        try:
            _fix_in_file(fix)
        except (Trouble, OSError) as error:
            return session.refuse(self, error)
        session.start_cook()
        return {"FINISHED"}


class LEVELCOOK_OT_undo_file_fix(bpy.types.Operator):
    """Put the JSON file back as it was before the last fix"""

    bl_idname = "levelcook.undo_file_fix"
    bl_label = "Undo"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(results.file_changes)

    def execute(self, context: Any) -> set[str]:
        change = results.file_changes.pop()
        try:
            if change.file.read_bytes() != change.after:
                raise Trouble(f"{change.file.name} has been edited since, so it was left as it is.")
            replace_file(change.file, change.before)
        except (Trouble, OSError) as error:
            return session.refuse(self, error)
        session.start_cook()
        return {"FINISHED"}


CLASSES = (LEVELCOOK_OT_fix, LEVELCOOK_OT_fix_file, LEVELCOOK_OT_undo_file_fix)
