"""Start a level, cook it, export a file."""

import os
import tempfile
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from . import building, session
from .export.protocol import Order
from .level import SOURCE_NAME, write_export
from .programs import Trouble
from .results import results
from .waiting import Job

FIRST_SPAWN_PLACE = (0, -6, 0)  # metres: inside the first room, and clear of Blender's cube


class LEVELCOOK_OT_new_level(bpy.types.Operator):
    """Save this scene as a new level in an empty folder, and cook it on each save"""

    bl_idname = "levelcook.new_level"
    bl_label = "New Level"

    directory: StringProperty(subtype="DIR_PATH", options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})
    adds_room: BoolProperty(name="Add a Room and a Spawn", default=True)

    def invoke(self, context: Any, event: Any) -> set[str]:
        self.adds_room = sum(each.type == "MESH" for each in context.scene.objects) <= 1
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        folder = Path(bpy.path.abspath(self.directory))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if taken := min(folder.glob("level_model.*"), default=None):
                raise Trouble(f"That folder has a level already, in {taken.name}. Choose another.")
        except (Trouble, OSError) as error:
            return session.refuse(self, error)

        if self.adds_room:
            building.add_room(context)
            building.add_spawn("default", context).location = FIRST_SPAWN_PLACE
            building.select_only([], context)
        context.scene.levelcook_folder = ""
        context.scene.levelcook_on_save = True
        if not bpy.app.background:
            bpy.ops.ed.undo_push(message=self.bl_label)  # before the save, which leaves it clean
        results.clear()
        return _save(self, bpy.ops.wm.save_as_mainfile, filepath=str(folder / SOURCE_NAME))


def _save(operator: Any, save: Any, **options: Any) -> set[str]:
    try:
        save(**options)
    except RuntimeError as error:
        return session.refuse(operator, Trouble(str(error).strip()))
    return {"FINISHED"}


class LEVELCOOK_OT_cook(bpy.types.Operator):
    """Save this file, and then export, cook and playtest it"""

    bl_idname = "levelcook.cook"
    bl_label = "Save and Cook"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(bpy.data.filepath)

    def execute(self, context: Any) -> set[str]:
        session.adopt_file()
        outcome = _save(self, bpy.ops.wm.save_mainfile)
        if outcome == {"FINISHED"} and not context.scene.levelcook_on_save:
            session.start_cook()
        return outcome


class LEVELCOOK_OT_export(ExportHelper, bpy.types.Operator):
    """Write what the viewport shows as a .glb, for a level or a prop"""

    bl_idname = "levelcook.export"
    bl_label = "Export for levelcook"

    filename_ext = ".glb"
    filter_glob: StringProperty(default="*.glb", options={"HIDDEN"})

    def execute(self, context: Any) -> set[str]:
        for edited in context.objects_in_mode or ():
            edited.update_from_editmode()

        # Unlike Save Copy, this leaves the file marked as unsaved, and runs no handler.
        scratch = tempfile.TemporaryDirectory(prefix="levelcook-", ignore_cleanup_errors=True)
        copy = os.path.join(scratch.name, "copy.blend")
        bpy.data.libraries.write(copy, {context.scene}, path_remap="ABSOLUTE")
        order = Order(file=copy, scene=context.scene.name, view_layer=context.view_layer.name)
        exporter, file = session.exporter(), Path(self.filepath)

        def work() -> Job[None]:
            with scratch:
                reply, glb = yield from exporter.export(order)
            write_export(reply, glb, file)

        results.trouble = ""
        session.in_background(f"export {file}", work(), lambda _: session.refresh_choices())
        return {"FINISHED"}


CLASSES = (LEVELCOOK_OT_new_level, LEVELCOOK_OT_cook, LEVELCOOK_OT_export)


def _add_to_menu(menu: Any, context: Any) -> None:
    menu.layout.operator(LEVELCOOK_OT_export.bl_idname, text="levelcook (.glb)")


def register() -> None:
    bpy.types.TOPBAR_MT_file_export.append(_add_to_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_add_to_menu)
