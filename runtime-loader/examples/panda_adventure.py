"""The game of adventure.py, in a Panda3D window.

    python panda_adventure.py COOKED_FOLDER LEVEL

W and S walk, and W climbs. A and D turn, Space jumps, and Escape quits. With `--autopilot` it plays
by itself, and with `--picture FILE.png --seconds N` it does so without a window and saves the view.
"""

from __future__ import annotations

import argparse
import math
import sys
from typing import Any

from adventure import FRAME, Autopilot, Controls, Game
from direct.gui.OnscreenText import OnscreenText
from direct.showbase.ShowBase import ShowBase
from panda3d import core

from levelpack.panda import LevelManager
from levelpack.panda.drawing import matrix_of

TURN_SPEED = 150.0  # degrees a second
MOST_LAG = 0.1  # seconds that one picture may catch up on
CAMERA_OFFSET = (0, -7, 2)  # metres, behind and above the player's head
CAMERA_RADIUS = 0.3  # metres that it keeps from walls
FIELD_OF_VIEW = 80  # degrees
NEAR_PLANE = 0.1  # metres
SKY_COLOR = (0.62, 0.77, 0.92, 1)
LIGHT_COLOR = (0.6, 0.6, 0.6, 1)  # of the sky and of the sun, which add up
PLAYER_COLOR = (0.9, 0.3, 0.2, 1)
KEYS = ("w", "a", "s", "d", "space")

HEADLESS_SETTINGS = """
load-display p3tinydisplay
window-type offscreen
win-size 1024 576
audio-library-name null
"""


def add_block(parent: Any, width: float, bottom: float, top: float) -> None:
    block = parent.attach_new_node("block")
    block.set_z((bottom + top) / 2)
    block.set_scale(width, width, top - bottom)

    side = core.CardMaker("side")
    side.set_frame(-0.5, 0.5, -0.5, 0.5)
    for heading, pitch in ((0, 0), (90, 0), (180, 0), (270, 0), (0, -90)):
        card = block.attach_new_node(side.generate())
        card.set_hpr(heading, pitch, 0)
        card.set_y(card, -0.5)


class Window:
    def __init__(self, base: Any, cooked: str, level: str, autopilot: Autopilot | None) -> None:
        self.base = base
        self.game = Game(cooked, level)
        self.autopilot = autopilot
        self.levels = LevelManager(base, cooked)
        self.shown: object = None
        self.lag = 0.0

        self.held: set[str] = set()
        for key in KEYS:
            base.accept(key, self.held.add, [key])
            base.accept(f"{key}-up", self.held.discard, [key])
        base.accept("escape", sys.exit)

        base.disable_mouse()
        base.set_background_color(*SKY_COLOR)
        base.camLens.set_fov(FIELD_OF_VIEW)
        base.camLens.set_near(NEAR_PLANE)
        self.add_light(core.AmbientLight("sky"))
        self.sun = self.add_light(core.DirectionalLight("sun"))
        self.player = self.add_player()
        self.caption = OnscreenText(
            pos=(0, 0.88), scale=0.09, fg=(1, 1, 1, 1), shadow=(0, 0, 0, 1), mayChange=True
        )
        self.draw()

    def add_light(self, light: Any) -> Any:
        light.set_color(LIGHT_COLOR)
        path = self.base.render.attach_new_node(light)
        self.base.render.set_light(path)
        return path

    def add_player(self) -> Any:
        """A pawn of two blocks."""
        body = self.game.pack.player
        head = body.radius  # metres along each side
        player = self.base.render.attach_new_node("player")
        add_block(player, width=1.5 * body.radius, bottom=0, top=body.height - head)
        add_block(player, width=head, bottom=body.height - head, top=body.height)

        paint = core.Material()
        paint.ambient = paint.diffuse = PLAYER_COLOR
        player.set_material(paint)
        return player

    def read_keys(self) -> Controls:
        turn = ("a" in self.held) - ("d" in self.held)
        self.player.set_h(self.player.get_h() + turn * TURN_SPEED * FRAME)

        pace = ("w" in self.held) - ("s" in self.held)
        x, y, _ = self.player.get_quat().get_forward() * pace
        return Controls((x, y), up=pace > 0, jump="space" in self.held)

    def play_frame(self) -> None:
        controls = self.autopilot.steer(self.game) if self.autopilot else self.read_keys()
        if self.autopilot and math.hypot(*controls.direction) > 0.5:
            self.face(*controls.direction)
        self.game.play_frame(controls)

    def face(self, x: float, y: float) -> None:
        self.player.set_h(math.degrees(math.atan2(-x, y)))

    def each_picture(self, task: Any) -> Any:
        self.lag += min(core.ClockObject.get_global_clock().dt, MOST_LAG)
        while self.lag >= FRAME and not self.game.is_won:
            self.lag -= FRAME
            self.play_frame()
        self.draw()
        return task.cont

    def show_level(self) -> None:
        game = self.game
        self.shown = game.id
        self.levels.load_level(game.name)
        self.face(*game.facing[:2])
        for light in game.pack.lights:
            if light.kind == "directional":
                self.sun.look_at(*light.direction)

    def draw(self) -> None:
        game = self.game
        if self.shown != game.id:
            self.show_level()

        for body in game.bodies:
            path = self.levels.path_of(body.node)
            in_world = game.world.body(game.id, body.index)
            pose = game.world.transform(in_world)
            if pose is not None and game.world.is_enabled(in_world):
                path.set_mat(self.base.render, matrix_of(pose))
            elif not path.is_stashed():
                path.stash()

        self.player.set_pos(*game.feet)
        self.caption.text = "You have won!" if game.is_won else game.news
        self.place_camera()

    def place_camera(self) -> None:
        head = self.player.get_pos() + core.Vec3(0, 0, self.game.pack.player.height)
        back = self.player.get_quat().xform(core.Vec3(*CAMERA_OFFSET))
        collision = self.game.world.collision
        wall = collision.sweep_sphere(tuple(head), CAMERA_RADIUS, tuple(back), back.length())
        if wall:
            back *= max(wall.distance, NEAR_PLANE) / back.length()
        self.base.camera.set_pos(head + back)
        self.base.camera.look_at(head)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Play a cooked level by its marks.")
    parser.add_argument("cooked", help="the folder of packs")
    parser.add_argument("level", help="a level's name in it")
    parser.add_argument("--autopilot", action="store_true")
    parser.add_argument("--picture", metavar="FILE.png")
    parser.add_argument("--seconds", type=float, default=0)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    if arguments.picture:
        core.load_prc_file_data("", HEADLESS_SETTINGS)

    base = ShowBase()
    autopilot = Autopilot() if arguments.autopilot or arguments.picture else None
    window = Window(base, arguments.cooked, arguments.level, autopilot)
    if not arguments.picture:
        base.taskMgr.add(window.each_picture, "play")
        base.run()
        return

    for _ in range(int(arguments.seconds / FRAME)):
        window.play_frame()
    window.draw()
    base.graphicsEngine.render_frame()
    base.win.save_screenshot(core.Filename.from_os_specific(arguments.picture))


if __name__ == "__main__":
    main()
