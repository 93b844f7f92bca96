"""A Panda3D game that runs from a pack alone, with Panda3D's own pusher and ground ray.

To walk with W, A, S and D:

    python panda_game.py PACK

To walk somewhere without a window, and save the view:

    python panda_game.py PACK --walk 3,-4 --picture frame.png
"""

from __future__ import annotations

import argparse
from typing import Any

from direct.showbase.ShowBase import ShowBase
from panda3d import core

from levelpack.panda import LevelManager

SPEED = 4.0  # metres a second
TURN_SPEED = 120.0  # degrees a second
GRAVITY = 9.81  # metres a second, each second
FRAME = 1 / 60  # seconds, without a window
LONGEST_FRAME = 0.05  # seconds; a longer step could carry the body through a wall
SPARE_SECONDS = 1  # added to each walk, for sliding along walls

BODY_RADIUS = 0.4  # metres
BODY_CENTRE = 0.95  # metres above the feet, so that the body passes over steps
GROUND_RAY_START = 0.6  # metres above the feet: the highest step
DEFAULT_MASK_BIT = 1  # for a level whose metadata gives none

SKY_COLOR = (0.62, 0.77, 0.92)
LIGHT_COLOR = (0.55, 0.55, 0.55, 1)  # of the sky and of the sun, which add up
SUN_HPR = (-35, -50, 0)  # degrees
FIELD_OF_VIEW = 70  # degrees
CAMERA_POSITION = (0, -9, 6)  # metres, behind and above the player
CAMERA_HPR = (0, -17, 0)  # degrees

HEADLESS_SETTINGS = """
load-display p3tinydisplay
window-type offscreen
win-size 1024 576
audio-library-name null
"""


class Game:
    def __init__(self, base: Any, level: str) -> None:
        self.base = base
        self.levels = LevelManager(base, auto_reload=True)
        if not self.levels.load_level(level):
            raise SystemExit(self.levels.last_error)

        self.fall_speed = 0.0
        self.footsteps = ""
        self.player = base.render.attach_new_node("player")
        self.move_to_spawn()

        # A sphere keeps the player out of walls.
        body = self.add_collider(core.CollisionSphere(0, 0, BODY_CENTRE, BODY_RADIUS))
        self.pusher = core.CollisionHandlerPusher()
        self.pusher.add_collider(body, self.player)
        base.cTrav = core.CollisionTraverser()
        base.cTrav.add_collider(body, self.pusher)

        # A ray keeps the player on the floor.
        ray = self.add_collider(core.CollisionRay(0, 0, GROUND_RAY_START, 0, 0, -1))
        self.ground_hits = core.CollisionHandlerQueue()
        self.ground_traverser = core.CollisionTraverser()
        self.ground_traverser.add_collider(ray, self.ground_hits)

        self.add_lights()
        self.attach_camera()

    def move_to_spawn(self) -> None:
        render = self.base.render
        spawn = self.levels.get_spawn_point()
        if spawn:
            self.player.set_pos(spawn.get_pos(render) + self.levels.get_spawn_offset())
            self.player.set_h(spawn.get_h(render))

    def add_collider(self, solid: Any) -> Any:
        mask_bit = self.levels.metadata.get_collision().get("mask", DEFAULT_MASK_BIT)
        node = core.CollisionNode("player")
        node.add_solid(solid)
        node.set_from_collide_mask(core.BitMask32.bit(mask_bit))
        node.set_into_collide_mask(core.BitMask32.all_off())
        return self.player.attach_new_node(node)

    def add_lights(self) -> None:
        render = self.base.render
        self.base.set_background_color(*SKY_COLOR)
        for light in (core.AmbientLight("sky"), core.DirectionalLight("sun")):
            light.set_color(LIGHT_COLOR)
            path = render.attach_new_node(light)
            path.set_hpr(*SUN_HPR)
            render.set_light(path)

    def attach_camera(self) -> None:
        base = self.base
        base.disable_mouse()
        base.camLens.set_fov(FIELD_OF_VIEW)
        base.camera.reparent_to(self.player)
        base.camera.set_pos_hpr(*CAMERA_POSITION, *CAMERA_HPR)

    def step(self, stride: Any, seconds: float) -> None:
        self.fall_speed += GRAVITY * seconds
        fall = core.Vec3(0, 0, self.fall_speed * seconds)
        self.player.set_pos(self.player.get_pos() + stride - fall)

        floor = self.find_floor()
        if floor is None:
            return
        floor_height = floor.get_surface_point(self.base.render).z
        if floor_height < self.player.get_z():
            return  # still falling

        self.player.set_z(floor_height)
        self.fall_speed = 0
        self.announce_footsteps(floor.get_into_node_path().name)

    def find_floor(self) -> Any:
        """The ground ray's nearest hit, or None."""
        self.ground_traverser.traverse(self.base.render)
        if self.ground_hits.get_num_entries() == 0:
            return None
        self.ground_hits.sort_entries()
        return self.ground_hits.get_entry(0)

    def announce_footsteps(self, collider: str) -> None:
        metadata = self.levels.metadata
        surface = metadata.get_surface(metadata.get_collision_surface(collider)) or {}
        sound = surface.get("footstep_sound", "default")
        if sound != self.footsteps:
            self.footsteps = sound
            print(f"footsteps: {sound}")

    def walk_to(self, x: float, y: float) -> None:
        goal = core.Vec3(x, y, 0)
        seconds = (goal - self.player.get_pos()).length() / SPEED + SPARE_SECONDS
        for _ in range(int(seconds / FRAME)):
            ahead = goal - core.Vec3(self.player.get_x(), self.player.get_y(), 0)
            stride = ahead.normalized() * min(SPEED * FRAME, ahead.length())
            self.step(stride, FRAME)

            # With a window, Panda3D's tasks do these.
            self.levels.update()
            self.base.cTrav.traverse(self.base.render)

        feet = self.player.get_pos()
        print(f"at {feet.x:.2f} {feet.y:.2f} {feet.z:.2f}")

    def key_axis(self, plus: str, minus: str) -> int:
        """1, -1 or 0, by which of two keys is held."""
        is_down = self.base.mouseWatcherNode.is_button_down
        key = core.KeyboardButton.ascii_key
        return int(is_down(key(plus))) - int(is_down(key(minus)))

    def play(self, task: Any) -> Any:
        seconds = min(core.ClockObject.get_global_clock().dt, LONGEST_FRAME)

        turn = self.key_axis("a", "d") * TURN_SPEED * seconds
        self.player.set_h(self.player.get_h() + turn)

        distance = self.key_axis("w", "s") * SPEED * seconds
        self.step(self.player.get_quat().get_forward() * distance, seconds)
        return task.cont


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Walk through a cooked level.")
    parser.add_argument("level", help="a pack, or a level's name under cooked/")
    parser.add_argument("--walk", action="append", default=[], metavar="X,Y")
    parser.add_argument("--picture", metavar="FILE.png")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    is_headless = bool(arguments.walk or arguments.picture)
    if is_headless:
        core.load_prc_file_data("", HEADLESS_SETTINGS)

    base = ShowBase()
    game = Game(base, arguments.level)
    for point in arguments.walk:
        x, y = map(float, point.split(","))
        game.walk_to(x, y)

    if arguments.picture:
        base.graphicsEngine.render_frame()
        base.win.save_screenshot(core.Filename.from_os_specific(arguments.picture))

    if not is_headless:
        base.taskMgr.add(game.play, "play")
        base.run()


if __name__ == "__main__":
    main()
