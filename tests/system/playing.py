"""What the playtest's tests share."""

import math
from itertools import pairwise

from models import Gltf, turn_about_z, wall_in, write_level

GOAL = {"zones": {"goal": {}}}


def of_playtest(report):
    assert report.status == 0, report["diagnostics"]
    return [each for each in report["diagnostics"] if each["code"].startswith("play-")]


def play(project, model, metadata=None):
    """The playtest's findings, and its entry of the results. Every zone is declared."""
    names = [node.get("name", "") for node in model.json["nodes"]]
    zones = {name.removeprefix("ZONE_"): {} for name in names if name.startswith("ZONE_")}
    write_level(project.level, model, {"zones": zones} | (metadata or {}))
    report = project("validate", "--playtest", "--no-cache")
    return of_playtest(report), report["results"][0]["playtest"]


def findings(project, model, metadata=None):
    return play(project, model, metadata)[0]


def codes(project, model, metadata=None):
    return [each["code"] for each in findings(project, model, metadata)]


def codes_and_nodes(project, model, metadata=None):
    return [(each["code"], each["node"]) for each in findings(project, model, metadata)]


def route(project, model, metadata=None):
    """The legs to the one goal of a level that has no fault."""
    found, played = play(project, model, metadata)
    assert [each["message"] for each in found] == []
    (only,) = played["routes"]
    return only["legs"]


def deeds(legs):
    """Such as ["open Door", "jump"]: all but the walks."""
    return [
        f"{leg['kind']} {leg.get('object', '')}".strip() for leg in legs if leg["kind"] != "walk"
    ]


def turned(model, degrees):
    """Turns the whole level about Z, off the playtest's grid."""
    scene = model.json["scenes"][0]
    rotation = turn_about_z(math.radians(degrees))
    scene["nodes"] = [model.add("nodes", children=scene["nodes"], rotation=rotation)]
    return model


def turned_point(x, y, degrees):
    cosine = math.cos(math.radians(degrees))
    sine = math.sin(math.radians(degrees))
    return x * cosine - y * sine, x * sine + y * cosine


class Hall(Gltf):
    """Walls round the square from -10 to 10, with no floor yet. The spawn is at the west end."""

    def __init__(self, spawn=(-8, 0, 0)):
        super().__init__()
        wall_in(self, 10, height=16, depth=8)
        self.node("SpawnPoint", at=spawn)

    def strip(self, west, east, top=0, bottom=-8):
        """A block from the south wall to the north."""
        self.box("COL_Strip", (west, -10, bottom), (east, 10, top))
        return self

    def mark(self, name, low, high, **marks):
        return self.box(name, low, high, extras=marks)

    def goal(self, x=8, y=0, z=0):
        self.mark("ZONE_goal", (x - 0.5, y - 0.5, z), (x + 0.5, y + 0.5, z + 2), lc_goal=1)
        return self

    def key(self, name, x, y, z=0):
        self.mark(name, (x - 0.1, y - 0.1, z + 0.8), (x + 0.1, y + 0.1, z + 1))

    def door(self, name, x, z=0, **marks):
        """In a wall across the hall."""
        self.box("COL_Jamb", (x, -10, z), (x + 0.2, -1, 16))
        self.box("COL_Jamb", (x, 1, z), (x + 0.2, 10, 16))
        self.box("COL_Lintel", (x, -1, z + 2.5), (x + 0.2, 1, 16))
        self.mark(name, (x, -1, z), (x + 0.2, 1, z + 2.5), lc_door=1, lc_solid=1, **marks)


def gallery(order):
    """A corridor with a cell for each key. Each is locked by the key before it in `order`."""
    model = Gltf()
    end = 3 * len(order)
    model.box("COL_Floor", (-1, -3, -1), (end + 1, 5, 0))
    for low, high in [((-1, -3), (end, -2)), ((-1, 4), (end, 5)), ((-1, -3), (0, 5))]:
        model.box("COL_Wall", (*low, 0), (*high, 4))
    model.box("COL_Wall", (end, -3, 0), (end + 1, 5, 4))
    model.node("SpawnPoint", at=(1, -1, 0))

    for before, cell in pairwise([None, *order]):
        x = 3 * cell
        needs = {} if before is None else {"lc_needs": f"Key{before}"}
        door = {"lc_door": 1, "lc_solid": 1} | needs
        model.box("COL_Wall", (x, 0, 0), (x + 0.2, 4, 4))
        model.box(f"Door{cell}", (x + 0.2, 0, 0), (x + 3, 0.2, 4), extras=door)
        goal = {"lc_goal": 1} if cell == order[-1] else {}
        model.node(f"Key{cell}", at=(x + 1.6, 3, 1), extras=goal)
    return model


def lift_tower(storeys, landing):
    """A cabin in a shaft, and on each landing a sliding door that has the marks `landing`."""
    storey = 4  # metres
    top = storey * storeys
    model = Gltf()
    wall_in(model, 6, height=top + storey)
    model.node("SpawnPoint", at=(-4, 0, 0))
    model.node("Card", at=(-4, 4, 1))
    model.node("Prize", at=(-4, 0, top + 1), extras={"lc_goal": 1})

    model.box("COL_Pit", (0, -1.5, -1), (6, 1.5, -0.2))
    for low, high in [((0, -6), (6, -1.5)), ((0, 1.5), (6, 6)), ((3, -1.5), (6, 1.5))]:
        model.box("COL_Shaft", (*low, -1), (*high, top + storey))
    for number in range(storeys + 1):
        z = storey * number
        model.box("COL_Slab", (-6, -6, z - 0.3), (0, 6, z))
        model.box("COL_Lintel", (-0.2, -1.5, z + 2.6), (0, 1.5, z + storey - 0.3))
        marks = {"lc_door": 1, "lc_solid": 1, "lc_travel": [0, 3, 0]} | landing
        model.box(f"Landing{number}", (-0.2, -1.5, z), (-0.1, 1.5, z + 2.6), extras=marks)

    marks = {"lc_solid": 1, "lc_travel": [0, 0, top]}
    model.box("Cabin", (0.02, -1.48, -0.2), (2.98, 1.48, 0), extras=marks)
    return model
