"""Levels for the tests of the report, and a reader of its markup."""

import json
from html.parser import HTMLParser

import numpy as np

from models import Gltf, box, wall_in, write_level, yard

# A floor in the form of an L, so that a map that is mirrored or turned looks different. Each part
# is its south-west and north-east corner.
FLOORS = {"South": ((-12, -6), (18, 6)), "North": ((-12, 6), (-2, 14))}
WEST, EAST, SOUTH, NORTH = -12, 18, -6, 14
SPAWN_AT = (1, -2)
MISTAKE_AT = (7, 3)

MARKUP = "</script><img src=x onerror=alert(1)>{{body}}{}"


def write_l_shaped_level(project, north_height=0):
    """The floor is water, so that it is drawn blue. Its one mistake gives a warning."""
    model = Gltf()
    for (name, (low, high)), top in zip(FLOORS.items(), (0, north_height), strict=True):
        model.box(f"COL_{name}", (*low, -1), (*high, top))
        model.box(name, (*low, -1), (*high, top))
    model.node("SpawnPoint", at=(*SPAWN_AT, 0))
    model.node("COL_Empty", at=(*MISTAKE_AT, 0))

    metadata = {
        "collision_surfaces": {f"COL_{name}": {"surface": "water"} for name in FLOORS},
        "surface_types": {"water": {}},
        "playtest": {"open_edges": True},
    }
    write_level(project.level, model, metadata)


def is_on_floor(x, y):
    return any(low[0] < x < high[0] and low[1] < y < high[1] for low, high in FLOORS.values())


def write_bench(project):
    """A prop of two blocks 1 m high, either side of a gap of 1 m. Gives its entry of `assets`."""
    model = Gltf()
    model.box("West", (-1.5, -0.5, 0), (-0.5, 0.5, 1))
    model.box("East", (0.5, -0.5, 0), (1.5, 0.5, 1))
    (project.root / "assets").mkdir(exist_ok=True)
    model.write(project.root / "assets/bench.glb")
    return {"bench": {"path": "assets/bench.glb", "collision": "visible"}}


def write_level_of_everything(project):
    """One thing of each layer, each well apart from the others when seen from above."""
    model = yard(walls=True)
    model.node("INST_bench", at=(-6, 6, 0))
    model.box("ZONE_pond", (2, 2, 0), (5, 5, 2))
    model.box("ZONE_end", (6, 6, 0), (9, 9, 2), extras={"lc_goal": True})
    model.box("Gate", (-8, -8, 0), (-6, -7, 2), extras={"lc_door": True, "lc_solid": True})
    model.node("Patrol", extras={"lc_path": [[4, -8, 0], [8, -8, 0]]})
    model.node("COL_Empty", at=(-4, 1, 0))
    model.node("Statue", at=(-1, 7, 0))
    metadata = {
        "assets": write_bench(project),
        "zones": {"pond": {}, "end": {}},
        "objects": {"Statue": {}},
        "collision_surfaces": {"COL_Floor": {"surface": "grass"}},
        "surface_types": {"grass": {}},
        "playtest": {"links": [{"name": "rope", "from": [4, -4, 0], "to": [8, -4, 0]}]},
    }
    write_level(project.level, model, metadata)


PIT = ((2, -2), (6, 2))


def write_roofed_pit(project):
    """Under a roof at 3 m is a pit of red clay, 1.5 m deep, from which there is no way back."""
    (west, south), (east, north) = PIT
    model = Gltf()
    model.box("COL_Floor", (-8, -8, -2), (west, 8, 0))
    model.box("COL_Floor.001", (east, -8, -2), (8, 8, 0))
    model.box("COL_Floor.002", (west, -8, -2), (east, south, 0))
    model.box("COL_Floor.003", (west, north, -2), (east, 8, 0))
    model.box("COL_Pit", (west, south, -2), (east, north, -1.5), extras={"lc_surface": "water"})
    model.box("COL_Roof", (-9, -9, 3), (9, 9, 3.5))
    wall_in(model, 8, height=3)
    model.node("SpawnPoint", at=(-6, -6, 0))
    write_level(project.level, model, {"surface_types": {"water": {}}})


def write_forest(project, side):
    """A square of `side` by `side` props, 4 m apart."""
    model = yard(size=2 * side + 4, spawn=(-2 * side - 2, 0, 0))
    random = np.random.default_rng(1)
    for index in range(side * side):
        row, column = divmod(index, side)
        x, y = 4 * np.array([column, row]) - 2 * side + 2 + random.uniform(-0.4, 0.4, 2)
        model.node(f"INST_bench.{index:05}", at=(x, y, 0))
    write_level(project.level, model, {"assets": write_bench(project)})


def write_level_full_of_markup(project):
    """Each kind of name that the page shows is markup, and the collider's is very long too."""
    model = yard(walls=True)
    model.node(f"COL_{MARKUP}", at=(*MISTAKE_AT, 0))
    model.node(
        f"COL_Long{MARKUP}" + "n" * 200,
        box((-5, -5, 0), (-3, -3, 1)),
        extras={"lc_surface": MARKUP},
    )
    model.box(f"ZONE_{MARKUP}", (-6, 4, 0), (-2, 8, 2), extras={"lc_goal": True})
    metadata = {"level": {"name": MARKUP}, "surface_types": {MARKUP: {}}, "zones": {MARKUP: {}}}
    write_level(project.level, model, json.dumps(metadata))


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, attributes, []

    @property
    def text(self):
        parts = (each if isinstance(each, str) else each.text for each in self.children)
        return "" if self.tag in ("script", "style") else " ".join(" ".join(parts).split())

    def all(self, name):
        """Those under it with that tag, class or id."""
        found = []
        for each in self.children:
            if isinstance(each, Element):
                names = [
                    each.tag,
                    each.attributes.get("id"),
                    *each.attributes.get("class", "").split(),
                ]
                found += [each] * (name in names) + each.all(name)
        return found

    def one(self, name):
        (only,) = self.all(name)
        return only


class MarkupReader(HTMLParser):
    """It fails at a tag that is not closed in its place."""

    def __init__(self):
        super().__init__()
        self.open = [Element("document", {})]

    def handle_starttag(self, tag, attributes):
        element = Element(tag, dict(attributes))
        self.open[-1].children.append(element)
        if tag not in ("meta", "link", "input"):
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def read_markup(file):
    reader = MarkupReader()
    reader.feed(file.read_text(encoding="utf-8"))
    (document,) = reader.open
    return document
