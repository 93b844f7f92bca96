"""What can be set: for the user, for a level's file, and for the window."""

from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)

from . import session
from .focus import go_to
from .results import results


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    cooker: StringProperty(
        name="Cooker",
        description="A levelcook program to use in place of the one in the add-on",
        subtype="FILE_PATH",
    )

    def draw(self, context: Any) -> None:
        self.layout.prop(self, "cooker")


class FindingRow(bpy.types.PropertyGroup):
    """A list needs one for each row. Its name is what the list's search looks in."""


def _after_choice(state: Any, context: Any) -> None:
    if finding := results.finding_at(state.chosen):
        go_to(finding, context)
    session.redraw()


def _after_switching(scene: Any, context: Any) -> None:
    session.adopt_file()
    session.get_ready()


def _overlay_switch(name: str, description: str) -> Any:
    return BoolProperty(
        name=name,
        description=description,
        default=True,
        update=lambda _owner, _context: session.redraw(),
    )


class WindowState(bpy.types.PropertyGroup):
    rows: CollectionProperty(type=FindingRow)
    chosen: IntProperty(name="Finding", default=-1, update=_after_choice)
    shows_markers: _overlay_switch("Markers", "Show where each finding is")
    shows_floor: _overlay_switch(
        "Floor", "Show the floor that the player reaches, and traps in red"
    )
    shows_routes: _overlay_switch(
        "Routes", "Show the way to each goal, and into the chosen finding"
    )


CLASSES = (Preferences, FindingRow, WindowState)


def register() -> None:
    bpy.types.WindowManager.levelcook = PointerProperty(type=WindowState)
    bpy.types.Scene.levelcook_on_save = BoolProperty(
        name="On Save",
        description="Export, cook and playtest each time that this file is saved",
        options=set(),
        update=_after_switching,
    )
    bpy.types.Scene.levelcook_on_save_file = StringProperty(options={"HIDDEN"})
    bpy.types.Scene.levelcook_folder = StringProperty(
        name="Level Folder",
        description="Where level_metadata.json is. Empty for this file's own folder",
        subtype="DIR_PATH",
        update=lambda _owner, _context: session.refresh_choices(),
    )


def unregister() -> None:
    del bpy.types.Scene.levelcook_folder
    del bpy.types.Scene.levelcook_on_save_file
    del bpy.types.Scene.levelcook_on_save
    del bpy.types.WindowManager.levelcook
