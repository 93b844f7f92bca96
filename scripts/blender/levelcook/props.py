"""The button that places a prop, which shows in its true shape where Blender can import it."""

from typing import Any

import bpy
from bpy.props import EnumProperty
from mathutils import Matrix

from . import building, session
from .export.protocol import PREVIEW_KEY
from .export.shapes import restore_numpy_bool
from .marking import AddsObjects
from .programs import Trouble
from .results import Json, results

# Blender does not keep the texts of a list that is made on demand.
_menu: list[tuple[str, str, str]] = []


def offered_props() -> dict[str, Json]:
    """The project's assets, and then its models that are none yet."""
    listed = results.choices.get("assets", []) + results.choices.get("models", [])
    return {prop["name"]: prop for prop in listed}


def _menu_items(operator: Any, context: Any) -> list[tuple[str, str, str]]:
    _menu[:] = [(name, name, prop["path"]) for name, prop in offered_props().items()]
    return _menu


def _import_preview(prop: Json) -> Any:
    file = results.path_of(prop["path"])
    if file.suffix.lower() not in (".glb", ".gltf"):
        return None
    before = set(bpy.data.objects)
    restore_numpy_bool()
    try:
        bpy.ops.import_scene.gltf(filepath=str(file))
    except (RuntimeError, AttributeError):  # the second when its importer is switched off
        bpy.data.batch_remove(set(bpy.data.objects) - before)
        return None

    imported = set(bpy.data.objects) - before
    drawn = [each for each in imported if each.type == "MESH" and not _is_collision(each)]
    preview = bpy.data.collections.new(f"Preview of {prop['name']}")
    preview[PREVIEW_KEY] = prop["name"]
    scale = Matrix.Diagonal((*prop["scale"], 1))
    bpy.context.view_layer.update()
    for each in drawn:
        part = bpy.data.objects.new(preview.name, each.data)
        part.matrix_world = scale @ each.matrix_world
        preview.objects.link(part)
    bpy.data.batch_remove(imported)
    return preview


def _is_collision(each: Any) -> bool:
    is_named_so = building.is_collider(each) or each.name.startswith("COL_")
    return is_named_so or (each.parent is not None and _is_collision(each.parent))


def show_prop(placeholder: Any, prop: Json) -> None:
    known = (each for each in bpy.data.collections if each.get(PREVIEW_KEY) == prop["name"])
    preview = next(known, None) or _import_preview(prop)
    placeholder.instance_type = "COLLECTION" if preview else "NONE"
    placeholder.instance_collection = preview
    placeholder.empty_display_type = "PLAIN_AXES" if preview else "CUBE"
    placeholder.empty_display_size = 0.5


class LEVELCOOK_OT_add_prop(AddsObjects, bpy.types.Operator):
    """Place one of the project's props at the 3D cursor"""

    bl_idname = "levelcook.add_prop"
    bl_label = "Prop"
    bl_property = "asset"

    asset: EnumProperty(name="Asset", items=_menu_items)

    def invoke(self, context: Any, event: Any) -> set[str]:
        try:
            session.read_choices_now()
            if not offered_props():
                raise Trouble(
                    f"There is no prop yet. Put a model, such as crate.glb, under "
                    f"{results.choices['root']}."
                )
        except (Trouble, OSError) as error:
            return session.refuse(self, error)
        context.window_manager.invoke_search_popup(self)
        return {"CANCELLED"}  # the popup runs it again

    def execute(self, context: Any) -> set[str]:
        prop = offered_props()[self.asset]
        if prop in results.choices["models"]:
            try:
                entry = {"path": prop["path"], "use_placeholder_scale": True}
                session.add_entry("assets", prop["name"], entry)
            except (Trouble, OSError) as error:
                return session.refuse(self, error)

        placeholder = building.add_at_cursor(building.PROP_PREFIX + prop["name"], None, context)
        show_prop(placeholder, prop)
        building.select_only([placeholder], context)
        return {"FINISHED"}


CLASSES = (LEVELCOOK_OT_add_prop,)
