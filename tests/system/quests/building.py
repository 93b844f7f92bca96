"""Builds a plan as a level, at a random place and angle, for a random player. Lengths are metres."""

import math
from dataclasses import dataclass

import numpy as np

from models import Gltf, box, turn_about_z, y_up

ROOM = 7  # each way
PASSAGE = 12  # long. Half of it is too far for any of the players to jump.
WIDTH = 2.6  # of a passage
STOREY = 4.4
SHORTFALL = 2.6  # of a broken ladder or lift: too high for any of them to jump
WALL = 0.3
BOTTOM, TOP = -7, 14
SCREEN_BIT = 4
PLAYER_BIT = 1

# A room has its things in its corners, so that the player can cross it without them.
CORNER = ROOM / 2 - 0.6
KEY_CORNER, GOAL_CORNER, PAD_CORNER, SPAWN_CORNER = (
    (x * CORNER, y * CORNER) for x, y in [(1, 1), (-1, 1), (-1, -1), (1, -1)]
)


@dataclass
class Frame:
    """A place and a turn about Z, with the node that has them."""

    node: int
    matrix: np.ndarray

    def placed(self, point):
        return (self.matrix @ [*point, 1])[:3]


def draw_player(rng):
    return {
        "radius": rng.uniform(0.3, 0.5),
        "height": rng.uniform(1.6, 2),
        "crouch": rng.uniform(1.05, 1.2),
        "step": rng.uniform(0.25, 0.5),
        "jump": rng.choice([0, rng.uniform(0.9, 1.2)]),
        "speed": rng.uniform(3.5, 5),
        "mask": [PLAYER_BIT],
    }


class Building:
    def __init__(self, plan, rng):
        self.plan, self.rng = plan, rng
        self.player = draw_player(rng)
        self.model = Gltf()
        self.places = {}  # of the spawn, the goal and each key
        self.needs = {}  # of each door, lift and teleporter
        self.walls = []  # each a frame and two corners; what never moves and stops the player

        origin = [rng.uniform(-100, 100) for _ in range(3)]
        yaw = rng.choice([0, rng.uniform(0, math.tau), rng.uniform(0, math.tau)])
        self.root = self.frame(Frame(None, np.identity(4)), origin, yaw)
        self.rooms = {room: self.frame(self.root, self.middle_of(room)) for room in plan.storeys}
        for room in plan.storeys:
            self.build_room(room)
        for number, passage in enumerate(plan.passages):
            self.build_passage(passage, f"{passage.kind.title()}{number}")
        self.furnish()

    @property
    def metadata(self):
        zones = [node["name"] for node in self.model.json["nodes"] if node["name"][:5] == "ZONE_"]
        return {
            "player": self.player,
            "spawn": {"offset": [0, 0, 0.05]},
            "zones": {name.removeprefix("ZONE_"): {} for name in zones},
        }

    def middle_of(self, room):
        return (*(np.array(room) * (ROOM + PASSAGE)), self.plan.storeys[room] * STOREY)

    def frame(self, parent, at, yaw=0):
        node = self.model.node("Frame", at=at, parent=parent.node, rotation=turn_about_z(yaw))
        matrix = np.identity(4)
        matrix[:2, :2] = [[math.cos(yaw), -math.sin(yaw)], [math.sin(yaw), math.cos(yaw)]]
        matrix[:3, 3] = at
        return Frame(node, parent.matrix @ matrix)

    def solid(self, frame, x, y, z):
        low, high = zip(x, y, z, strict=True)
        self.model.box(f"COL_{len(self.walls)}", low, high, parent=frame.node)
        self.walls.append((frame, low, high))

    def thing(self, frame, name, x, y, z, at=None, **marks):
        low, high = zip(x, y, z, strict=True)
        return self.model.node(name, box(low, high), at, frame.node, extras=marks)

    def lock(self, name, needs):
        self.needs[name] = needs
        return {"lc_needs": sorted(needs)} if needs else {}

    def build_room(self, room):
        half = ROOM / 2
        self.solid(self.rooms[room], (-half, half), (-half, half), (BOTTOM - STOREY, 0))
        pairs = [{each.near, each.far} for each in self.plan.passages]
        for x, y in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
            side = self.frame(self.rooms[room], (0, 0, 0), math.atan2(y, x))
            opening = WIDTH / 2 if {room, (room[0] + x, room[1] + y)} in pairs else 0
            for span in ((-half - WALL, -opening), (opening, half + WALL)):
                self.solid(side, (half, half + WALL), span, (BOTTOM - STOREY, TOP))

    def build_passage(self, passage, name):
        """In its frame it runs along X from 0, with the nearer room's floor at Z = 0."""
        x, y = np.subtract(passage.far, passage.near)
        doorstep = (x * ROOM / 2, y * ROOM / 2, 0)
        frame = self.frame(self.rooms[passage.near], doorstep, math.atan2(y, x))
        for side in ((-WIDTH / 2 - WALL, -WIDTH / 2), (WIDTH / 2, WIDTH / 2 + WALL)):
            self.solid(frame, (0, PASSAGE), side, (BOTTOM, TOP))
        getattr(self, f"build_{passage.kind}")(frame, passage, name)

    def block(self, frame, x, z):
        """From wall to wall."""
        self.solid(frame, x, (-WIDTH / 2, WIDTH / 2), z)

    def build_doorway(self, frame, *_):
        self.block(frame, (0, PASSAGE), (BOTTOM, 0))

    def build_door(self, frame, passage, name):
        self.build_doorway(frame)
        x, height, width = self.rng.uniform(4, 8), 2.4, self.rng.uniform(1.3, 1.8)
        self.block(frame, (x, x + WALL), (height, TOP))
        for side in ((-WIDTH / 2, -width / 2), (width / 2, WIDTH / 2)):
            self.solid(frame, (x, x + WALL), side, (0, height))
        if passage.is_broken:
            self.block(frame, (x + WALL, x + 2 * WALL), (0, TOP))

        marks = {"lc_door": 1, "lc_solid": 1} | self.lock(name, passage.needs)
        manner = self.rng.choice(["goes", "slides", "swings"])
        if manner == "slides":
            marks["lc_travel"] = [0, 0, height]
        hinge = (x + WALL / 2, -width / 2, 0)
        door = self.thing(frame, name, (-0.04, 0.04), (0, width), (0, height), hinge, **marks)
        if manner == "swings":
            open_wide = turn_about_z(self.rng.choice([-1, 1]) * math.pi / 2)
            self.model.animate(door, "rotation", [0, 1], [turn_about_z(0), open_wide])

    def build_crawl(self, frame, passage, _):
        self.build_doorway(frame)
        headroom = self.player["crouch"] * (0.88 if passage.is_broken else 1.12)
        self.block(frame, (4, self.rng.uniform(4.3, 8)), (headroom, TOP))

    def build_screen(self, frame, passage, name):
        """For bullets alone, unless it is broken."""
        self.build_doorway(frame)
        bit = PLAYER_BIT if passage.is_broken else SCREEN_BIT
        self.thing(frame, f"COL_{name}", (6, 6.2), (-WIDTH / 2, WIDTH / 2), (0, TOP), lc_mask=bit)

    def sink(self, frame, name, depth, surface, **marks):
        """Takes the floor out but for a metre at each end, and fills the hole with a zone."""
        self.block(frame, (0, 1), (BOTTOM, 0))
        self.block(frame, (PASSAGE - 1, PASSAGE), (BOTTOM, 0))
        self.block(frame, (1, PASSAGE - 1), (BOTTOM, -depth))
        across = (-WIDTH / 2, WIDTH / 2)
        self.thing(frame, f"ZONE_{name}", (1, PASSAGE - 1), across, (-depth, surface), **marks)

    def build_pool(self, frame, _, name):
        surface = -0.85 * (self.player["jump"] or self.player["step"])
        self.sink(frame, name, self.rng.uniform(3, 4), surface, lc_swim=1)

    def build_ferry(self, frame, passage, name):
        self.sink(frame, f"Under{name}", 6, -3, lc_kill=1)
        deck = (1.03, 3)
        marks = {"lc_solid": 1, "lc_moves": 1} | self.lock(name, passage.needs)
        ferry = self.thing(frame, name, deck, (-1, 1), (-0.2, 0), **marks)
        if not passage.is_broken:
            far_end = (PASSAGE - sum(deck), 0, 0)
            self.model.animate(ferry, "translation", [0, 4], y_up([(0, 0, 0), far_end]))

    def build_cliff(self, frame, *_):
        self.build_doorway(frame)
        self.block(frame, (7, PASSAGE), (0, STOREY))

    def build_ladder(self, frame, passage, name):
        self.build_cliff(frame)
        top = STOREY - SHORTFALL if passage.is_broken else STOREY + self.rng.choice([0, 0.5])
        y = self.rng.uniform(-1, 0.4)
        self.thing(
            frame, name, (6.9, 7), (y, y + 0.6), (self.rng.choice([0, 0.4]), top), lc_ladder=1
        )

    def build_lift(self, frame, passage, name):
        self.build_cliff(frame)
        deck = self.rng.uniform(0.05, 0.2)
        rise = STOREY - deck - (SHORTFALL if passage.is_broken else 0)
        marks = {"lc_solid": 1, "lc_travel": [0, 0, rise]} | self.lock(name, passage.needs)
        self.thing(frame, name, (self.rng.uniform(4.5, 5.5), 6.97), (-1, 1), (0, deck), **marks)

    def put(self, room, corner, name, half, z, **marks):
        at = (*corner, 0)
        self.places[name] = self.rooms[room].placed(at)
        if half:
            self.thing(self.rooms[room], name, (-half, half), (-half, half), z, at, **marks)
        else:
            self.model.node(name, at=at, parent=self.rooms[room].node)

    def furnish(self):
        plan = self.plan
        self.put(plan.start, SPAWN_CORNER, "SpawnPoint", 0, None)
        self.put(plan.goal, GOAL_CORNER, "ZONE_goal", 0.5, (0, 2), lc_goal=1)
        for key, room in plan.keys.items():
            self.put(room, KEY_CORNER, key, 0.1, (0.8, 1), lc_solid=0)
        for number, each in enumerate(plan.teleporters):
            name, target = f"Pad{number}", f"Arrival{number}"
            self.put(each.target, (0, 0), target, 0, None)
            marks = {"lc_teleport": target} | self.lock(name, each.needs)
            self.put(each.room, PAD_CORNER, f"ZONE_{name}", 0.5, (0, 2), **marks)
