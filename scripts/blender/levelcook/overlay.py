"""Draws the last results over the viewport: markers, the floor that was reached, and routes."""

import math
from collections import Counter
from itertools import pairwise
from typing import Any

import blf
import bpy
import gpu
from bpy_extras.view3d_utils import location_3d_to_region_2d
from gpu_extras.batch import batch_for_shader

from .results import Cooked, Json, results

Color = tuple[float, float, float, float]
Point = tuple[float, ...]

MARKER_COLORS: dict[str, Color] = {
    "error": (0.85, 0.1, 0.1, 1),
    "warning": (1, 0.65, 0, 1),
    "note": (0.45, 0.7, 1, 1),
}
WHITE: Color = (1, 1, 1, 1)
BLACK: Color = (0, 0, 0, 1)
REACHED: Color = (0.1, 0.8, 0.35, 0.3)
TRAPPED: Color = (1, 0.1, 0.1, 0.5)
ROUTE_TO_GOAL: Color = (0.1, 0.75, 1, 1)
ROUTE_TO_FINDING: Color = (1, 0.3, 0.9, 1)

# Metres above the ground, so that they do not flicker in it.
FLOOR_LIFT = 0.03
ROUTE_LIFT = 0.15
# Pixels, at an interface scale of 1.
MARKER_RADIUS = 11
RIM_WIDTH = 2
ROUTE_WIDTH = 3
NUMBER_SIZE = 12

CIRCLE_SIDES = 20
MOST_MARKERS = 300  # more would only hide the level
DEFAULT_FONT = 0


def _floor_corners(patches: list[Json]) -> list[Point]:
    corners: list[Point] = []
    for patch in patches:
        (west, south, height), (east, north, _) = patch["from"], patch["to"]
        ring = [(west, south), (east, south), (east, north), (west, north)]
        corners += [(*ring[corner], height + FLOOR_LIFT) for corner in (0, 1, 2, 0, 2, 3)]
    return corners


def _line_ends(legs: list[Json]) -> list[Point]:
    ends: list[Point] = []
    for leg in legs:
        for start, end in pairwise((x, y, z + ROUTE_LIFT) for x, y, z in leg["points"]):
            ends += [start, end]
    return ends


class _Shapes:
    """Made once for each cook, at its first drawing."""

    def __init__(self, cooked: Cooked) -> None:
        self.cooked = cooked
        self.flat = gpu.shader.from_builtin("UNIFORM_COLOR")
        self.lines = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")

        reach = cooked.playtest.get("reach", [])
        self.floors = [
            (batch_for_shader(self.flat, "TRIS", {"pos": _floor_corners(patches)}), color)
            for is_trap, color in ((False, REACHED), (True, TRAPPED))
            if (patches := [patch for patch in reach if patch["trap"] == is_trap])
        ]
        routes = cooked.playtest.get("routes", [])
        self.to_goals = self.route([leg for route in routes for leg in route["legs"]])

        angles = [2 * math.pi * side / CIRCLE_SIDES for side in range(CIRCLE_SIDES)]
        rim = [(math.cos(angle), math.sin(angle), 0) for angle in angles]
        slices = [(0, side, side + 1) for side in range(1, CIRCLE_SIDES - 1)]
        self.disc = batch_for_shader(self.flat, "TRIS", {"pos": rim}, indices=slices)

    def route(self, legs: list[Json]) -> Any:
        ends = _line_ends(legs)
        return batch_for_shader(self.lines, "LINES", {"pos": ends}) if ends else None

    def fill(self, batch: Any, color: Color) -> None:
        self.flat.bind()
        self.flat.uniform_float("color", color)
        batch.draw(self.flat)

    def stroke(self, batch: Any, color: Color) -> None:
        if batch is None:
            return
        self.lines.bind()
        self.lines.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
        self.lines.uniform_float("lineWidth", ROUTE_WIDTH * _interface_scale())
        self.lines.uniform_float("color", color)
        batch.draw(self.lines)


_shapes: list[_Shapes] = []  # one at most
_handlers: list[Any] = []


def _interface_scale() -> float:
    return float(bpy.context.preferences.system.ui_scale)


def _shapes_to_draw() -> _Shapes | None:
    if results.cooked is None or not bpy.context.space_data.overlay.show_overlays:
        return None
    if not _shapes or _shapes[0].cooked is not results.cooked:
        _shapes[:] = [_Shapes(results.cooked)]
    return _shapes[0]


def _draw_in_the_level() -> None:
    shapes = _shapes_to_draw()
    if shapes is None:
        return

    state = bpy.context.window_manager.levelcook
    gpu.state.blend_set("ALPHA")
    if state.shows_floor:
        gpu.state.depth_test_set("LESS_EQUAL")
        for batch, color in shapes.floors:
            shapes.fill(batch, color)

    gpu.state.depth_test_set("NONE")  # a route shows through walls and roofs
    if state.shows_routes:
        shapes.stroke(shapes.to_goals, ROUTE_TO_GOAL)
        chosen = results.finding_at(state.chosen) or {}
        shapes.stroke(shapes.route(chosen.get("legs", [])), ROUTE_TO_FINDING)
    gpu.state.blend_set("NONE")


def _draw_marker(shapes: _Shapes, number: int, finding: Json, is_chosen: bool, column: int) -> None:
    context = bpy.context
    spot = location_3d_to_region_2d(context.region, context.region_data, finding["position"])
    if spot is None:
        return

    scale = _interface_scale()
    spot.x += column * 2 * (MARKER_RADIUS + RIM_WIDTH) * scale
    rim = (MARKER_RADIUS + RIM_WIDTH * (2 if is_chosen else 1), WHITE if is_chosen else BLACK)
    for radius, color in (rim, (MARKER_RADIUS, MARKER_COLORS[finding["severity"]])):
        with gpu.matrix.push_pop():
            gpu.matrix.translate(spot)
            gpu.matrix.scale_uniform(radius * scale)
            shapes.fill(shapes.disc, color)

    blf.size(DEFAULT_FONT, NUMBER_SIZE * scale)
    width, height = blf.dimensions(DEFAULT_FONT, str(number))
    blf.position(DEFAULT_FONT, spot.x - width / 2, spot.y - height / 2, 0)
    blf.color(DEFAULT_FONT, *(WHITE if finding["severity"] == "error" else BLACK))
    blf.draw(DEFAULT_FONT, str(number))


def _draw_markers() -> None:
    shapes = _shapes_to_draw()
    state = bpy.context.window_manager.levelcook
    if shapes is None or not state.shows_markers:
        return

    placed = [
        index
        for index, each in enumerate(results.findings)
        if "position" in each and not results.is_in_a_prop(each)
    ]
    on_top = [state.chosen] if state.chosen in placed else []
    columns = {}  # those of one place stand side by side
    counts: Counter[tuple[float, ...]] = Counter()
    for index in placed:
        place = tuple(results.findings[index]["position"])
        columns[index] = counts[place]
        counts[place] += 1

    for index in [*reversed(placed[:MOST_MARKERS]), *on_top]:
        _draw_marker(
            shapes, index + 1, results.findings[index], index == state.chosen, columns[index]
        )


def register() -> None:
    add = bpy.types.SpaceView3D.draw_handler_add
    _handlers.append(add(_draw_in_the_level, (), "WINDOW", "POST_VIEW"))
    _handlers.append(add(_draw_markers, (), "WINDOW", "POST_PIXEL"))


def unregister() -> None:
    while _handlers:
        bpy.types.SpaceView3D.draw_handler_remove(_handlers.pop(), "WINDOW")
    _shapes.clear()
