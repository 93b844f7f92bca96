"""Takes the designer to a finding."""

import math
from typing import Any

from mathutils import Euler, Vector

from .results import Json, results

# Metres from the eye to the spot.
NEAREST_VIEW = 8.0
VIEW_OF_A_ROUTE = 20.0

VIEW_IN_SIZES = 1.5  # of a whole object, which then fits the window
SAME_PLACE = 0.001  # metres
SPOT_RADIUS = 0.5  # metres, within which a face is part of the spot
STEEP_TILT = math.radians(10)  # from straight down


def _owner_of(name: str, position: Vector | None, context: Any) -> Any:
    """The object of that name, or the one that instances it. Of several, the nearest."""
    places = []
    if name in context.view_layer.objects:
        own = context.view_layer.objects[name]
        places.append((own, own.matrix_world.translation))
    for item in context.evaluated_depsgraph_get().object_instances:
        if item.is_instance and item.object.original.name == name:
            places.append((item.parent.original, item.matrix_world.translation.copy()))

    def distance(place: tuple[Any, Vector]) -> float:
        return 0 if position is None else float((place[1] - position).length)

    return min(places, key=distance)[0] if places else None


def _select_only(target: Any, context: Any) -> None:
    if context.mode != "OBJECT" or target.name not in context.view_layer.objects:
        return
    for each in context.view_layer.objects:
        each.select_set(each == target)
    context.view_layer.objects.active = target


def _room_behind(view: Any, context: Any) -> float:
    """Metres from the spot toward the eye, as far as the first thing that would hide it."""
    graph, toward_eye = context.evaluated_depsgraph_get(), view.view_rotation @ Vector((0, 0, 1))
    gone = SPOT_RADIUS
    while gone < view.view_distance:
        start = view.view_location + toward_eye * gone
        is_hit, point, _, _, hit, _ = context.scene.ray_cast(graph, start, toward_eye)
        if not is_hit:
            break
        gone += (point - start).length + SAME_PLACE
        if hit.display_type not in ("WIRE", "BOUNDS") and not hit.select_get():
            return float(min(gone, view.view_distance))
    return float(view.view_distance)


def _clear_the_view(view: Any, context: Any) -> None:
    """From behind a wall it rises to look over, and from over a roof it comes in under."""
    if _room_behind(view, context) == view.view_distance:
        return
    heading = view.view_rotation.to_euler().z
    view.view_rotation = Euler((STEEP_TILT, 0, heading)).to_quaternion()
    if (room := _room_behind(view, context)) < view.view_distance:
        view.view_distance = room - SPOT_RADIUS / 2


def _frame(spot: Vector, distance: float, context: Any) -> None:
    areas = [context.area] if context.area else context.screen.areas if context.screen else []
    for area in areas:
        if area.type != "VIEW_3D":
            continue
        view = area.spaces.active.region_3d
        if view.view_perspective == "CAMERA":
            view.view_perspective = "PERSP"
        view.view_location = spot
        view.view_distance = distance
        _clear_the_view(view, context)


def go_to(finding: Json, context: Any) -> None:
    if results.is_in_a_prop(finding):
        return

    to_fix = finding.get("fix", {}).get("objects", [])
    names = [finding["node"], *to_fix] if "node" in finding else to_fix
    spot = Vector(finding["position"]) if "position" in finding else None
    target = next(filter(None, (_owner_of(name, spot, context) for name in names)), None)
    if target is not None:
        _select_only(target, context)

    is_at_origin = target and spot and (spot - target.matrix_world.translation).length < SAME_PLACE
    if target is not None and (spot is None or is_at_origin):
        corners = [target.matrix_world @ Vector(corner) for corner in target.bound_box]
        middle = sum(corners, Vector()) / len(corners)
        size = (corners[0] - middle).length * 2
        _frame(middle, max(NEAREST_VIEW, size * VIEW_IN_SIZES), context)
    elif spot is not None:
        _frame(spot, VIEW_OF_A_ROUTE if "legs" in finding else NEAREST_VIEW, context)
