"""A Panda3D game that runs from a pack alone, with Panda3D's own pusher and ground ray.

python panda_game.py PACK                                   # W, A, S and D to walk
python panda_game.py PACK --walk 3,-4 --picture frame.png   # no window: walk there, and save the view
"""

from __future__ import annotations

import argparse
from typing import Any

from direct.showbase.ShowBase import ShowBase
from panda3d import core

from levelpack.panda import LevelManager

SPEED, TURN_SPEED, GRAVITY, FRAME = 4.0, 120.0, 9.81, 1 / 60


class Game:
    def __init__(self, base: Any, level: str) -> None:
        self.base = base
        self.levels = LevelManager(base, auto_reload=True)
        if not self.levels.load_level(level):
            raise SystemExit(self.levels.last_error)
        self.player = base.render.attach_new_node("player")
        if spawn := self.levels.get_spawn_point():
            self.player.set_pos(spawn.get_pos(base.render) + self.levels.get_spawn_offset())
            self.player.set_h(spawn.get_h(base.render))
        self.fall_speed, self.footsteps = 0.0, ""

        base.cTrav, self.pusher = core.CollisionTraverser(), core.CollisionHandlerPusher()
        body = self.add_collider(core.CollisionSphere(0, 0, 0.95, 0.4))
        self.pusher.add_collider(body, self.player)
        base.cTrav.add_collider(body, self.pusher)
        self.ground_ray, self.ground = core.CollisionTraverser(), core.CollisionHandlerQueue()
        self.ground_ray.add_collider(self.add_collider(core.CollisionRay(0, 0, 0.6, 0, 0, -1)), self.ground)
        self.light_and_frame()

    def add_collider(self, solid: Any) -> Any:
        node = core.CollisionNode("player")
        node.add_solid(solid)
        node.set_from_collide_mask(core.BitMask32.bit(self.levels.metadata.get_collision().get("mask", 1)))
        node.set_into_collide_mask(core.BitMask32.all_off())
        return self.player.attach_new_node(node)

    def light_and_frame(self) -> None:
        base = self.base
        base.set_background_color(0.62, 0.77, 0.92)
        for light, brightness in ((core.AmbientLight("sky"), 0.55), (core.DirectionalLight("sun"), 0.55)):
            light.set_color((brightness, brightness, brightness, 1))
            path = base.render.attach_new_node(light)
            path.set_hpr(-35, -50, 0)
            base.render.set_light(path)
        base.disable_mouse()
        base.camLens.set_fov(70)
        base.camera.reparent_to(self.player)
        base.camera.set_pos_hpr(0, -9, 6, 0, -17, 0)

    def step(self, stride: Any, seconds: float) -> None:
        render = self.base.render
        self.fall_speed += GRAVITY * seconds
        self.player.set_pos(self.player.get_pos() + stride - core.Vec3(0, 0, self.fall_speed * seconds))
        self.ground_ray.traverse(render)
        self.ground.sort_entries()
        floor = self.ground.get_entry(0) if self.ground.get_num_entries() else None
        if floor is None or floor.get_surface_point(render).z < self.player.get_z():
            return
        self.player.set_z(floor.get_surface_point(render).z)
        self.fall_speed = 0
        metadata = self.levels.metadata
        surface = metadata.get_surface(metadata.get_collision_surface(floor.get_into_node_path().name)) or {}
        if (sound := surface.get("footstep_sound", "default")) != self.footsteps:
            self.footsteps = sound
            print(f"footsteps: {sound}")

    def walk_to(self, x: float, y: float) -> None:
        goal = core.Vec3(x, y, 0)
        for _ in range(int(((goal - self.player.get_pos()).length() / SPEED + 1) / FRAME)):
            ahead = goal - core.Vec3(self.player.get_x(), self.player.get_y(), 0)
            self.step(ahead.normalized() * min(SPEED * FRAME, ahead.length()), FRAME)
            self.levels.update()
            self.base.cTrav.traverse(self.base.render)
        print("at {:.2f} {:.2f} {:.2f}".format(*self.player.get_pos()))

    def play(self, task: Any) -> Any:
        def held(key: str) -> int:
            return int(self.base.mouseWatcherNode.is_button_down(core.KeyboardButton.ascii_key(key)))

        seconds = min(core.ClockObject.get_global_clock().dt, 0.05)
        self.player.set_h(self.player.get_h() + (held("a") - held("d")) * TURN_SPEED * seconds)
        self.step(self.player.get_quat().get_forward() * ((held("w") - held("s")) * SPEED * seconds), seconds)
        return task.cont


def main() -> None:
    parser = argparse.ArgumentParser(description="Walk through a cooked level.")
    parser.add_argument("level", help="a pack, or a level's name under cooked/")
    parser.add_argument("--walk", action="append", default=[], metavar="X,Y")
    parser.add_argument("--picture", metavar="FILE.png")
    arguments = parser.parse_args()
    headless = arguments.walk or arguments.picture
    if headless:
        core.load_prc_file_data(
            "", "load-display p3tinydisplay\nwindow-type offscreen\nwin-size 1024 576\naudio-library-name null"
        )
    base = ShowBase()
    game = Game(base, arguments.level)
    for point in arguments.walk:
        game.walk_to(*map(float, point.split(",")))
    if arguments.picture:
        base.graphicsEngine.render_frame()
        base.win.save_screenshot(core.Filename.from_os_specific(arguments.picture))
    if not headless:
        base.taskMgr.add(game.play, "play")
        base.run()


if __name__ == "__main__":
    main()
