"""A level as logic alone, and what is wrong with it, by brute force over rooms and sets of keys."""

import random
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

GOAL_UNREACHABLE = "play-goal-unreachable"
SOFT_LOCK = "play-soft-lock"
TRAP = "play-trap"

# Half are sound.
VERDICTS = [set(), {GOAL_UNREACHABLE}, set(), {SOFT_LOCK}] * 2 + [set(), {TRAP}]

LEVEL_KINDS = ["doorway", "door", "door", "door", "crawl", "ferry", "pool", "screen"]
STEEP_KINDS = ["cliff", "cliff", "ladder", "ladder", "lift", "lift"]
LOCKABLE = {"door", "ferry", "lift"}
BREAKABLE = {"door", "ferry", "lift", "ladder", "crawl", "screen"}


@dataclass
class Passage:
    """Between two rooms that lie side by side. Of a steep one, `far` is the upper room."""

    kind: str
    near: tuple
    far: tuple
    needs: frozenset = frozenset()
    is_broken: bool = False  # bricked up, too short, too low, or without a track

    def ways(self):
        """Each as from, to and the keys that it takes."""
        works = self.kind != "cliff" and not self.is_broken
        if works:
            yield self.near, self.far, self.needs
        if self.kind in STEEP_KINDS:
            yield self.far, self.near, frozenset()  # by dropping
        elif works:
            yield self.far, self.near, self.needs


@dataclass
class Teleporter:
    room: tuple
    target: tuple
    needs: frozenset


@dataclass
class Plan:
    storeys: dict  # 0 or 1 for each room, which is its column and row
    start: tuple
    goal: tuple
    keys: dict  # the room of each
    passages: list = field(default_factory=list)
    teleporters: list = field(default_factory=list)

    @cached_property
    def ways(self):
        ways = [way for passage in self.passages for way in passage.ways()]
        return ways + [(each.room, each.target, each.needs) for each in self.teleporters]

    def states_from(self, room, held):
        """Every room and set of keys that a play can come to. A key may be left lying."""
        seen = {(room, held)}
        pending = list(seen)
        while pending:
            room, held = pending.pop()
            moves = [
                (to, held) for start, to, needs in self.ways if start == room and needs <= held
            ]
            takes = [(room, held | {key}) for key, where in self.keys.items() if where == room]
            for state in set(moves + takes) - seen:
                seen.add(state)
                pending.append(state)
        return seen

    def rooms_from(self, room, held):
        return {room for room, _ in self.states_from(room, held)}

    @cached_property
    def states(self):
        return self.states_from(self.start, frozenset())

    @property
    def is_all_reached(self):
        return {room for room, _ in self.states} == set(self.storeys)

    @cached_property
    def dead_ends(self):
        """The rooms from which no key in the level leads to the goal."""
        all_keys = frozenset(self.keys)
        rooms = {room for room, _ in self.states}
        return {room for room in rooms if self.goal not in self.rooms_from(room, all_keys)}

    @cached_property
    def faults(self):
        stuck = {room for room, held in self.states if self.goal not in self.rooms_from(room, held)}
        if self.goal not in {room for room, _ in self.states}:
            return {GOAL_UNREACHABLE}
        return ({SOFT_LOCK} if stuck - self.dead_ends else set()) | (
            {TRAP} if self.dead_ends else set()
        )

    @property
    def is_clear_cut(self):
        """It has one fault at most, and no other finding could be argued for."""
        if GOAL_UNREACHABLE in self.faults:
            all_keys = frozenset(self.keys)
            return all(
                {self.start, self.goal} & self.rooms_from(room, all_keys) for room, _ in self.states
            )

        # A place that the player can leave by dying is no trap.
        by_a_pit = {
            room for each in self.passages if each.kind == "ferry" for room in (each.near, each.far)
        }
        return self.is_all_reached and not by_a_pit & self.dead_ends


def neighbours(room):
    column, row = room
    return [(column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)]


def draw_passage(rng, plan, rooms):
    near, far = sorted(rng.sample(rooms, 2), key=plan.storeys.get)
    kind = rng.choice(LEVEL_KINDS if plan.storeys[near] == plan.storeys[far] else STEEP_KINDS)
    needs = draw_needs(rng, plan) if kind in LOCKABLE else frozenset()
    is_broken = kind in BREAKABLE and rng.random() < 0.15
    return Passage(kind, near, far, frozenset() if is_broken else needs, is_broken)


def draw_needs(rng, plan):
    wanted = min(rng.choice([0, 1, 1, 1, 2]), len(plan.keys))
    return frozenset(rng.sample(sorted(plan.keys), wanted))


def draw_plan(rng):
    rooms = [(0, 0)]
    pairs = []
    for _ in range(rng.randint(2, 6)):
        free = [(a, b) for a in rooms for b in neighbours(a) if b not in rooms]
        pairs.append(rng.choice(free))
        rooms.append(pairs[-1][1])
    loops = [(a, b) for a in rooms for b in neighbours(a) if a < b and b in rooms]
    pairs += [pair for pair in loops if {pair, pair[::-1]}.isdisjoint(pairs) and rng.random() < 0.5]

    start, goal = rng.sample(rooms, 2)
    key_rooms = rng.sample(rooms, rng.randint(1, min(4, len(rooms))))
    plan = Plan(
        storeys={room: int(rng.random() < 0.4) for room in rooms},
        start=start,
        goal=goal,
        keys={f"Key{number}": room for number, room in enumerate(key_rooms)},
    )
    plan.passages = [draw_passage(rng, plan, pair) for pair in pairs]
    if rng.random() < 0.3:
        plan.teleporters.append(Teleporter(*rng.sample(rooms, 2), draw_needs(rng, plan)))
    return plan


def plan_of(seed, number):
    """Its verdict goes by its number."""
    for attempt in count():
        plan = draw_plan(random.Random(f"{seed} {number} {attempt}"))
        if plan.faults == VERDICTS[number % len(VERDICTS)] and plan.is_clear_cut:
            return plan
