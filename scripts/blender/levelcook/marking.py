"""The buttons that make colliders, spawns, zones, doors, lifts and ladders."""

from collections.abc import Sequence
from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty
from mathutils import Vector

from . import building, session
from .programs import Trouble
from .results import results

# Metres: width, depth and height.
DOOR_SIZE = (1.4, 0.2, 2.4)
LIFT_SIZE = (2.0, 2.0, 0.2)
LADDER_SIZE = (0.6, 0.1, 3.0)
ZONE_SIZE = (2.0, 2.0, 2.0)
LIFT_RISE = 3.0

BODY_KEYS = ("lc_door", "lc_travel", "lc_moves", "lc_ladder")


class AddsObjects:
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.mode == "OBJECT")


class AddsColliders(AddsObjects):
    @classmethod
    def poll(cls, context: Any) -> bool:
        if context.mode == "OBJECT" and any(
            map(building.can_have_collider, context.selected_objects)
        ):
            return True
        cls.poll_message_set("Select a drawn mesh")  # type: ignore[attr-defined]
        return False

    def add_to_selected(self: Any, add: Any, context: Any) -> set[str]:
        drawn = [each for each in context.selected_objects if building.can_have_collider(each)]
        bare = [each for each in drawn if building.collider_of(each) is None]
        for each in bare:
            add(each)
        if not bare:
            self.report({"WARNING"}, "What is selected has a collider already")
            return {"CANCELLED"}
        return {"FINISHED"}


class LEVELCOOK_OT_add_twin(AddsColliders, bpy.types.Operator):
    """Give each selected object a collider of the same shape"""

    bl_idname = "levelcook.add_twin"
    bl_label = "Collider Twin"

    def execute(self, context: Any) -> set[str]:
        return self.add_to_selected(building.add_twin, context)


class LEVELCOOK_OT_add_box(AddsColliders, bpy.types.Operator):
    """Give each selected object a collider that is the box round it"""

    bl_idname = "levelcook.add_box"
    bl_label = "Box Collider"

    def execute(self, context: Any) -> set[str]:
        return self.add_to_selected(lambda each: building.add_box_collider(each, context), context)


class LEVELCOOK_OT_add_spawn(AddsObjects, bpy.types.Operator):
    """Add a spawn at the 3D cursor. It faces its Y arrow"""

    bl_idname = "levelcook.add_spawn"
    bl_label = "Spawn"

    tag: StringProperty(
        name="Tag",
        description="The player starts at a spawn whose tag is 'default'",
        default="default",
        search=lambda _owner, _context, _text: results.choices.get("spawn_tags", ["default"]),
    )

    def execute(self, context: Any) -> set[str]:
        building.select_only([building.add_spawn(self.tag or "default", context)], context)
        return {"FINISHED"}


class LEVELCOOK_OT_add_zone(AddsObjects, bpy.types.Operator):
    """Add a zone at the 3D cursor"""

    bl_idname = "levelcook.add_zone"
    bl_label = "Zone"

    kind: EnumProperty(
        name="Kind",
        items=[
            ("area", "Plain", "It means what the game makes of it"),
            ("goal", "Goal or Exit", "The player must be able to reach it"),
            ("kill", "Kill", "It ends a life"),
            ("swim", "Water", "The player swims in it"),
        ],
    )

    def execute(self, context: Any) -> set[str]:
        mesh = building.standing_box("Zone", ZONE_SIZE)
        zone = building.add_at_cursor(building.ZONE_PREFIX + self.kind, mesh, context)
        building.show_as_helper(zone)
        building.select_only([zone], context)
        if self.kind != "area":
            zone[f"lc_{self.kind}"] = True
        elif session.current_level() is not None:
            try:
                session.add_entry("zones", self.kind, {})
            except (Trouble, OSError) as error:  # the next cook offers to add it
                self.report({"WARNING"}, session.words_for(error))
        return {"FINISHED"}


def _selected_or_new(name: str, size: Sequence[float], context: Any) -> list[Any]:
    """What is selected, unless that has a part to play already."""
    chosen = [
        each
        for each in context.selected_objects
        if building.can_have_collider(each) and not any(key in each for key in BODY_KEYS)
    ]
    if not chosen:
        chosen = [building.add_at_cursor(name, building.standing_box(name, size), context)]
        building.select_only(chosen, context)
    return chosen


def _height_of(each: Any) -> float:
    heights = [(each.matrix_world @ Vector(corner)).z for corner in each.bound_box]
    return float(max(heights) - min(heights))


class LEVELCOOK_OT_add_door(AddsObjects, bpy.types.Operator):
    """Make each selected mesh a door that slides up, or else add one at the 3D cursor"""

    bl_idname = "levelcook.add_door"
    bl_label = "Door"

    def execute(self, context: Any) -> set[str]:
        for door in _selected_or_new("Door", DOOR_SIZE, context):
            building.make_solid_as_one(door)
            door["lc_door"] = True
            if not _has_keyframes(door):
                door["lc_travel"] = (0.0, 0.0, round(_height_of(door), 3))
        return {"FINISHED"}


class LEVELCOOK_OT_add_lift(AddsObjects, bpy.types.Operator):
    """Make each selected mesh a lift, or else add one at the 3D cursor"""

    bl_idname = "levelcook.add_lift"
    bl_label = "Lift"

    def execute(self, context: Any) -> set[str]:
        for lift in _selected_or_new("Lift", LIFT_SIZE, context):
            building.make_solid_as_one(lift)
            lift["lc_moves"] = True
            if not _has_keyframes(lift):
                lift["lc_travel"] = (0.0, 0.0, LIFT_RISE)
        return {"FINISHED"}


class LEVELCOOK_OT_add_ladder(AddsObjects, bpy.types.Operator):
    """Make each selected mesh a ladder, or else add one at the 3D cursor"""

    bl_idname = "levelcook.add_ladder"
    bl_label = "Ladder"

    def execute(self, context: Any) -> set[str]:
        for ladder in _selected_or_new("Ladder", LADDER_SIZE, context):
            ladder["lc_ladder"] = True
        return {"FINISHED"}


def _has_keyframes(each: Any) -> bool:
    return each.animation_data is not None and each.animation_data.action is not None


CLASSES = (
    LEVELCOOK_OT_add_twin,
    LEVELCOOK_OT_add_box,
    LEVELCOOK_OT_add_spawn,
    LEVELCOOK_OT_add_zone,
    LEVELCOOK_OT_add_door,
    LEVELCOOK_OT_add_lift,
    LEVELCOOK_OT_add_ladder,
)
