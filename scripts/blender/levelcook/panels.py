"""The levelcook tab of the viewport's sidebar."""

import textwrap
from typing import Any

import blf
import bpy

from . import building, fixes, session
from .fields import name_of_field
from .overlay import DEFAULT_FONT
from .results import SEVERITIES, Cooked, Json, results

ICONS = {"error": "CANCEL", "warning": "ERROR", "note": "INFO"}

# Pixels, at an interface scale of 1.
TEXT_MARGIN = 65
ROW_MARGIN = 95

FEWEST_LETTERS = 12
LINE_HEIGHT = 0.75  # of a button's
LIST_ROWS = 4


def _letters_in_a_line(text: str, margin: float, context: Any) -> int:
    scale = context.preferences.system.ui_scale
    blf.size(DEFAULT_FONT, context.preferences.ui_styles[0].widget.points * scale)
    letter_width = blf.dimensions(DEFAULT_FONT, text + "M")[0] / (len(text) + 1)
    return max(FEWEST_LETTERS, int((context.region.width - margin * scale) / letter_width))


def _paragraph(layout: Any, text: str, context: Any) -> None:
    """Blender's labels do not wrap."""
    column = layout.column(align=True)
    column.scale_y = LINE_HEIGHT
    for line in textwrap.wrap(text, _letters_in_a_line(text, TEXT_MARGIN, context)):
        column.label(text=line, translate=False)


def _row_of(number: int, message: str, context: Any) -> str:
    """Its start, which says most. Blender would cut out its middle."""
    text = f"{number}  {message.removeprefix('the player ')}"
    room = _letters_in_a_line(text, ROW_MARGIN, context)
    return text if len(text) <= room else text[: room - 1] + "…"


def _count_of(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def summary_of(cooked: Cooked) -> str:
    counts = [_count_of(n, each) for each in SEVERITIES if (n := cooked.count(each))]
    text = f"{', '.join(counts) or 'Nothing found'}, in {cooked.seconds:.1f} s."
    if cooked.playtest.get("played"):
        text += f" The player reaches {cooked.playtest['floor_reached']:.0%} of the floor"
        goals = len(cooked.playtest["routes"])
        text += f", and {_count_of(goals, 'goal')}." if goals else "."
    return text


class InSidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "levelcook"


class LEVELCOOK_PT_level(InSidebar, bpy.types.Panel):
    bl_label = "Level"

    def draw(self, context: Any) -> None:
        layout = self.layout
        if session.current_level() is None:
            layout.operator("levelcook.new_level", icon="FILE_NEW")
        else:
            row = layout.row()
            row.operator("levelcook.cook")
            row.prop(context.scene, "levelcook_on_save")

        if results.trouble:
            box = layout.box()
            box.label(text="That did not work", icon="CANCEL")
            _paragraph(box, results.trouble, context)
        if results.is_busy:
            layout.label(text="Working…", icon="SORTTIME")
        elif results.cooked and results.cooked.has_pack:
            layout.label(text="Cooked", icon="CHECKMARK")
        elif results.cooked:
            layout.label(text="Failed: the pack was not written", icon="CANCEL")
        if results.cooked:
            _paragraph(layout, summary_of(results.cooked), context)


class LEVELCOOK_PT_folder(InSidebar, bpy.types.Panel):
    bl_label = "Files"
    bl_parent_id = "LEVELCOOK_PT_level"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return session.current_level() is not None

    def draw(self, context: Any) -> None:
        level = session.current_level()
        assert level is not None
        self.layout.prop(context.scene, "levelcook_folder", text="Folder")
        text = f"The level is cooked from {level.model}."
        if results.cooked and results.cooked.has_pack:
            text += f" Its pack is {results.path_of(results.cooked.result['pack'])}."
        _paragraph(self.layout, text, context)
        self.layout.operator("levelcook.new_level", icon="FILE_NEW")


class LEVELCOOK_UL_findings(bpy.types.UIList):
    def draw_item(
        self,
        context: Any,
        layout: Any,
        data: Any,
        item: Any,
        icon: int,
        active_data: Any,
        active_property: str,
        index: int,
    ) -> None:
        if finding := results.finding_at(index):
            text = _row_of(index + 1, finding["message"], context)
            layout.label(text=text, icon=ICONS[finding["severity"]], translate=False)


def _draw_finding(layout: Any, index: int, finding: Json, context: Any) -> None:
    layout.label(text=finding["code"], icon=ICONS[finding["severity"]], translate=False)
    more = f" (and {finding['omitted']} more like it)" if "omitted" in finding else ""
    _paragraph(layout, finding["message"] + more, context)
    if "help" in finding:
        _paragraph(layout, "Help: " + finding["help"], context)

    fix = finding.get("fix")
    if label := fix and fixes.label_of(fix):
        operator = "levelcook.fix_file" if fix["kind"] in fixes.FILE_KINDS else "levelcook.fix"
        layout.operator(operator, text=label, icon="MODIFIER", translate=False).finding = index
    elif fix in results.fixes_made:
        layout.label(text="Fixed. Save to check again", icon="CHECKMARK")

    file = finding.get("file", "")
    if file.endswith(".json") and "line" in finding:
        path = results.path_of(file)
        text = f"Open {path.name}, line {finding['line']}"
        layout.operator("wm.path_open", text=text, icon="TEXT", translate=False).filepath = str(
            path
        )
    elif results.is_in_a_prop(finding):
        _paragraph(layout, "In " + file, context)


class LEVELCOOK_PT_findings(InSidebar, bpy.types.Panel):
    bl_label = "Findings"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return results.cooked is not None or bool(results.file_changes)

    def draw(self, context: Any) -> None:
        layout, state = self.layout, context.window_manager.levelcook
        row = layout.row(align=True)
        for switch in ("shows_markers", "shows_floor", "shows_routes"):
            row.prop(state, switch, toggle=True)
        if results.file_changes:
            text = f"Undo the Fix in {results.file_changes[-1].file.name}"
            layout.operator("levelcook.undo_file_fix", text=text, icon="LOOP_BACK")

        if results.findings:
            layout.template_list(
                "LEVELCOOK_UL_findings", "", state, "rows", state, "chosen", rows=LIST_ROWS
            )
        shown = max(state.chosen, 0)
        if finding := results.finding_at(shown):
            _draw_finding(layout.box(), shown, finding, context)


class LEVELCOOK_PT_add(InSidebar, bpy.types.Panel):
    bl_label = "Add"

    def draw(self, context: Any) -> None:
        grid = self.layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        grid.operator("levelcook.add_twin", icon="MESH_ICOSPHERE")
        grid.operator("levelcook.add_box", icon="MESH_CUBE")
        grid.operator("levelcook.add_spawn", icon="EMPTY_ARROWS")
        grid.operator_menu_enum("levelcook.add_zone", "kind", icon="CUBE")
        grid.operator("levelcook.add_door", icon="LOCKED")
        grid.operator("levelcook.add_lift", icon="SORT_DESC")
        grid.operator("levelcook.add_ladder", icon="ALIGN_JUSTIFY")
        grid.operator("levelcook.add_prop", icon="ASSET_MANAGER")


def keys_for(owner: Any) -> list[str]:
    """Those that can work on it, and any other that it has."""
    is_zone = owner.name.startswith(building.ZONE_PREFIX)
    is_spawn = "lc_spawn" in owner or owner.name.startswith(building.SPAWN_NAME)
    can_be_locked = any(key in owner for key in ("lc_door", "lc_travel", "lc_moves", "lc_exit"))
    applies = {
        "lc_surface": not is_zone and not is_spawn,
        "lc_mask": not is_zone and not is_spawn,
        "lc_solid": building.can_have_collider(owner) or (owner.type == "EMPTY" and not is_spawn),
        "lc_kill": is_zone,
        "lc_swim": is_zone,
        "lc_teleport": is_zone,
        "lc_door": not is_zone and not is_spawn,
        "lc_ladder": not is_spawn,
        "lc_moves": True,
        "lc_travel": "lc_moves" in owner or "lc_door" in owner,
        "lc_seconds": "lc_travel" in owner,
        "lc_goal": True,
        "lc_exit": not is_spawn,
        "lc_arrive": "lc_exit" in owner,
        "lc_needs": can_be_locked or "lc_teleport" in owner,
        "lc_spawn": owner.type == "EMPTY",
        "lc_priority": is_spawn,
        "lc_path": owner.type in ("CURVE", "MESH") and not is_zone,
        "lc_accept": True,
        "metadata": bool(results.choices.get("objects")),
    }
    return [key for key, can_work in applies.items() if can_work or key in owner]


class LEVELCOOK_PT_marks(InSidebar, bpy.types.Panel):
    bl_label = "Marks"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.object is not None

    def draw(self, context: Any) -> None:
        layout, owner = self.layout, context.object
        layout.label(text=owner.name, icon="OBJECT_DATA", translate=False)
        layout.use_property_split = True
        layout.use_property_decorate = False
        column = layout.column()
        for key in keys_for(owner):
            column.prop(owner, name_of_field(key))


CLASSES = (
    LEVELCOOK_UL_findings,
    LEVELCOOK_PT_level,
    LEVELCOOK_PT_folder,
    LEVELCOOK_PT_findings,
    LEVELCOOK_PT_add,
    LEVELCOOK_PT_marks,
)
