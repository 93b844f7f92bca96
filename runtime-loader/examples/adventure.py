"""A whole game with no window: doors, keys, lifts, ladders, pits and exits, read from the marks.

It plays by itself, along each level's path named Walkthrough. panda_adventure.py gives it a window.

    python adventure.py COOKED_FOLDER LEVEL
"""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass

import levelpack
from levelpack.types import Vec3

FRAME = 1 / 60  # seconds
LONGEST_PLAY = 300  # seconds
WALK_SPEED = 4.0  # metres a second
CLIMB_SPEED = 2.0  # metres a second
ARMS_REACH = 0.8  # metres from the body's middle line
WAIT_AT_EACH_END = 1.5  # seconds, for a lift
CLOSE_ENOUGH = 0.3  # metres from a point of the walkthrough
LOOK_AHEAD = 0.6  # metres


@dataclass
class Controls:
    direction: tuple[float, float] = (0, 0)
    """No longer than 1."""
    up: bool = False
    """Climb, or swim up."""
    jump: bool = False


class Game:
    def __init__(self, cooked: str, level: str) -> None:
        self.levels = levelpack.LevelManager(cooked)
        self.world = levelpack.World()
        self.is_won = False
        self.last_ride: levelpack.BodyId | None = None
        self.enter(level, "")

    def enter(self, name: str, arrive: str) -> None:
        if not self.levels.load_level(name) or self.levels.current_level is None:
            raise SystemExit(self.levels.last_error)
        for old in self.world.packs:
            self.world.remove(old)

        self.name = name
        self.pack = self.levels.current_level
        self.id = self.world.add(self.pack)
        self.zones = levelpack.ZoneTracker(self.pack.player)
        self.marks = {mark.node: mark for mark in self.pack.marks}
        self.bodies = list(self.pack.bodies)
        self.reached: set[int] = set()
        self.clocks = [0.0] * len(self.bodies)

        spawn = next((each for each in self.pack.spawns if each.name == arrive), self.pack.spawn)
        self.start: Vec3 = spawn.position_with_offset if spawn else (0, 0, 0)
        self.facing: Vec3 = spawn.facing if spawn else (0, 1, 0)
        self.say(f"entered {name}")
        self.put_at(self.start)

    def say(self, news: str) -> None:
        self.news = news
        print(news)

    def put_at(self, place: Vec3) -> None:
        self.feet = place
        self.fall_speed = 0.0
        self.stands = False
        self.footing: levelpack.Footing | None = None
        self.zones.teleport(self.world, place)

    def play_frame(self, controls: Controls) -> None:
        self.use_what_is_near()
        self.move_bodies()
        self.move_player(controls)
        for event in self.zones.move(self.world, self.feet):
            if event.kind == "entered" and self.enter_zone(event.zone):
                break

    def is_near(self, mark: levelpack.Mark) -> bool:
        below = (ARMS_REACH, ARMS_REACH, self.pack.player.height)
        above = (ARMS_REACH, ARMS_REACH, 0)
        return all(
            mark.min[i] - below[i] <= self.feet[i] <= mark.max[i] + above[i] for i in range(3)
        )

    def is_unlocked(self, mark: levelpack.Mark | None) -> bool:
        return mark is None or self.reached.issuperset(mark.needs)

    def use_what_is_near(self) -> None:
        for mark in self.marks.values():
            ends_the_game = mark.goal and not mark.exit
            is_to_be_reached = (
                mark.needed or mark.door or ends_the_game
            ) and mark.node not in self.reached
            if not (is_to_be_reached and self.is_near(mark) and self.is_unlocked(mark)):
                continue

            self.reached.add(mark.node)
            self.say(f"{'opened' if mark.door else 'reached'} {mark.name}")
            self.is_won |= ends_the_game

            # A key is taken, and a door that has no track is gone.
            body = self.bodies[mark.body] if mark.body >= 0 else None
            if body and body.node == mark.node and not body.track:
                self.world.set_enabled(self.world.body(self.id, body.index), False)

    def move_bodies(self) -> None:
        for body in self.bodies:
            mark = self.marks.get(body.node)
            is_door = mark is not None and mark.door
            runs = body.node in self.reached if is_door else self.is_unlocked(mark)
            if not body.track or not runs:
                continue

            self.clocks[body.index] += FRAME
            seconds = self.clocks[body.index]
            if not is_door:  # there and back, with a wait at each end
                one_way = body.duration + WAIT_AT_EACH_END
                seconds = one_way - abs(seconds % (2 * one_way) - one_way) - WAIT_AT_EACH_END / 2
            self.world.set_time(self.world.body(self.id, body.index), seconds)

    def is_held_up(self) -> bool:
        """On a ladder, or in water."""
        around = (self.marks.get(each.zone.node) for each in self.zones.inside)
        is_in_water = any(mark and mark.swim for mark in around)
        return is_in_water or any(
            mark.ladder and self.is_near(mark) for mark in self.marks.values()
        )

    def move_player(self, controls: Controls) -> None:
        body = self.pack.player
        self.fall_speed += body.gravity * FRAME
        if self.is_held_up():
            self.fall_speed = -CLIMB_SPEED if controls.up else CLIMB_SPEED
        elif controls.jump and self.stands:
            self.fall_speed = -math.sqrt(2 * body.gravity * body.jump)

        x, y = controls.direction
        stride = (x * WALK_SPEED * FRAME, y * WALK_SPEED * FRAME, -self.fall_speed * FRAME)
        moved = self.world.collision.move_and_slide(self.feet, stride, body, footing=self.footing)
        ride = moved.ground.body if moved.ground else None
        if ride and ride != self.last_ride:
            self.last_ride = ride
            self.say(f"stood on {self.world.name(ride)}")

        self.feet = moved.feet
        self.footing = moved.footing
        self.stands = moved.ground is not None
        if self.stands or moved.hit_ceiling:
            self.fall_speed = 0
        if moved.crushed:
            self.die("crushed")

    def die(self, how: str) -> None:
        self.say(how)
        self.put_at(self.start)

    def enter_zone(self, zone: levelpack.Zone) -> bool:
        """Whether it took the player elsewhere."""
        mark = self.marks.get(zone.node)
        if mark is None or not self.is_unlocked(mark):
            return False

        if mark.kill:
            self.die(f"fell into {zone.name}")
        elif mark.teleport >= 0:
            target = self.pack.nodes[mark.teleport]
            self.say(f"teleported to {target.name}")
            self.put_at(target.position)
        elif mark.exit:
            self.enter(mark.exit, mark.arrive)
        return mark.kill or mark.teleport >= 0 or bool(mark.exit)


class Autopilot:
    """Heads for each point of the walkthrough in turn, and waits where there is no floor yet."""

    def __init__(self) -> None:
        self.level: levelpack.PackId | None = None
        self.way: list[Vec3] = []

    def steer(self, game: Game) -> Controls:
        if self.level != game.id:
            self.level = game.id
            paths = (path for path in game.pack.paths if path.name == "Walkthrough")
            self.way = [point for path in paths for point in path.points]

        # A teleporter may take it past one.
        for count, point in enumerate(self.way[:2], 1):
            if math.dist(point, game.feet) < CLOSE_ENOUGH:
                del self.way[:count]
                break
        if not self.way:
            return Controls()

        x, y, z = game.feet
        east, north, up = (to - at for to, at in zip(self.way[0], game.feet, strict=True))
        distance = max(math.hypot(east, north), WALK_SPEED * FRAME)
        east /= distance
        north /= distance

        step = game.pack.player.step
        next_foothold = (x + east * LOOK_AHEAD, y + north * LOOK_AHEAD, z + step)
        has_floor = game.world.collision.any_hit(next_foothold, (0, 0, -1), 2 * step)
        is_to_drop = up < -step
        return Controls((east, north) if has_floor or is_to_drop else (0, 0), up=up > 0)


def main() -> None:
    if len(sys.argv) != 3:
        raise SystemExit("usage: adventure.py COOKED_FOLDER LEVEL")

    game = Game(sys.argv[1], sys.argv[2])
    autopilot = Autopilot()
    for _ in range(int(LONGEST_PLAY / FRAME)):
        game.play_frame(autopilot.steer(game))
        if game.is_won:
            print("won")
            return
    raise SystemExit(f"stuck at {game.feet}")


if __name__ == "__main__":
    main()
