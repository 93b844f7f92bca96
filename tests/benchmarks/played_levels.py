"""Writes levels that try the playtest's cost. Each function gives the level's folder."""

import math
from itertools import product

import numpy as np

from models import Gltf, box, wall_in, write_level, yard
from playing import gallery

JUMPER = {"player": {"jump": 1}}
STOREY = 3.2  # metres


def tower(folder, storeys):
    """Each storey is 30 m square, with a hatch and a ladder to the next."""
    model = Gltf()
    wall_in(model, 15, height=storeys * STOREY + 1)
    model.box("COL_Ground", (-15, -15, -1), (15, 15, 0))
    model.node("SpawnPoint", at=(0, 0, 0))
    for storey in range(1, storeys):
        top = storey * STOREY
        x = 5 if storey % 2 else -5
        around_the_hatch = [
            (-15, -15, x, 15),
            (x + 1.2, -15, 15, 15),
            (x, -15, x + 1.2, 0),
            (x, 1.2, x + 1.2, 15),
        ]
        for west, south, east, north in around_the_hatch:
            model.box("COL_Slab", (west, south, top - 0.2), (east, north, top))
        model.box("Ladder", (x, 0.3, top - STOREY), (x + 0.05, 0.9, top), extras={"lc_ladder": 1})
    model.node("Prize", at=(0, 9, (storeys - 1) * STOREY + 1), extras={"lc_goal": 1})
    return write_level(folder, model, JUMPER)


def pits(folder, count):
    """A walled field with a trap in every plot of 8 m."""
    side = math.ceil(math.sqrt(count))
    half = 4 * side
    model = Gltf()
    wall_in(model, half, depth=4)
    model.box("COL_Bottom", (-half, -half, -4), (half, half, -3))
    model.node("SpawnPoint", at=(1 - half, 1 - half, 0))
    for number, (column, row) in enumerate(product(range(side), repeat=2)):
        x, y = 8 * column - half, 8 * row - half
        model.box("COL_South", (x, y, -3), (x + 8, y + 5, 0))
        model.box("COL_West", (x, y + 5, -3), (x + (5 if number < count else 8), y + 8, 0))
    return write_level(folder, model, JUMPER)


def town(folder, blocks):
    """Crates and houses, one of each in every plot of 12 m."""
    side = math.ceil(math.sqrt(blocks))
    half = 6 * side
    model = yard(half, walls=True, spawn=(1 - half, 1 - half, 0))
    for column, row in list(product(range(side), repeat=2))[:blocks]:
        x, y = 12 * column - half, 12 * row - half
        model.box("COL_House", (x + 5, y + 5, 0), (x + 9, y + 9, 4))
        model.box("COL_Crate", (x + 2, y + 6, 0), (x + 3, y + 7, 0.8))
    return write_level(folder, model, JUMPER)


def keys(folder, count):
    return write_level(folder, gallery(range(count)), JUMPER)


def scaled(times):
    """A small town, exported in the wrong unit."""
    model = Gltf()
    root = model.node("Root", scale=[times] * 3)
    model.box("COL_Ground", (-30, -30, -1), (30, 30, 0), parent=root)
    for x, y in product(range(-24, 24, 12), repeat=2):
        model.box("COL_House", (x + 5, y + 5, 0), (x + 9, y + 9, 4), parent=root)
    model.node("SpawnPoint", at=(0, 0, 0))
    return model


def with_a_stray_vertex():
    """It is a corner of the floor, so the player can walk toward it."""
    model = Gltf()
    points, triangles = box((-20, -20, -1), (20, 20, 0))
    points = np.array(points, dtype=float)
    points[-1] = (90_000, 70_000, 0)
    model.node("COL_Ground", (points, triangles))
    model.node("SpawnPoint", at=(0, 0, 0))
    return model


def with_a_plane(name, **marks):
    model = yard()
    model.box(name, (-50_000, -50_000, -31), (50_000, 50_000, -30), extras=marks)
    return model


def mishaps(folder):
    """Each by its name."""
    models = {
        "centimetres": scaled(100),
        "millimetres": scaled(1000),
        "stray vertex": with_a_stray_vertex(),
        "kill zone": with_a_plane("ZONE_net", lc_kill=1),
        "kill plane": with_a_plane("COL_Net", lc_kill=1),
        "unmarked plane": with_a_plane("COL_Net"),
    }
    return {
        name: write_level(folder / name.replace(" ", "_"), model, JUMPER)
        for name, model in models.items()
    }
