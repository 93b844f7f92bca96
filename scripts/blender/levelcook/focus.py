"""Takes the designer to a finding."""

from typing import Any

from mathutils import Vector

from .results import Json, results

# Metres from the eye to the spot.
NEAREST_VIEW = 8.0
VIEW_OF_A_ROUTE = 20.0

VIEW_IN_SIZES = 1.5  # of a whole object, which then fits the window
SAME_PLACE = 0.001  # metres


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
