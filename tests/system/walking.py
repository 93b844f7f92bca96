"""Follows a navigation mesh's routes with the runtime's controller, as an NPC would."""

import math
from dataclasses import replace

import numpy as np

import levelpack

FRAME = 1 / 60  # seconds
STRIDE = 5 * FRAME  # metres
AT_THE_END = 0.15  # metres
ON_FOOT = {"walk", "crouch", "drop"}


def points_on(mesh, pack, count):
    """The same ones each time, from all over the level."""
    random = np.random.default_rng(1)
    points = []
    while len(points) < count:
        if found := mesh.nearest_point(random.uniform(*pack.collision.bounds), reach=1):
            points.append(found.point)
    return points


def world_with_doors_open(pack):
    world = levelpack.World()
    level = world.add(pack)
    for mark in pack.marks:
        if mark.door and not world.set_time(
            world.body(level, mark.body), pack.bodies[mark.body].duration
        ):
            world.set_enabled(world.body(level, mark.body), False)
    return world


def walk_to(collision, body, feet, goal):
    """Where it ends: there, or wherever it is stopped. Z is up."""
    falling_speed = 0
    for _ in range(int(2 * math.dist(feet, goal) / STRIDE) + 40):
        way = np.subtract(goal, feet)[:2]
        metres = np.linalg.norm(way)
        if metres < 0.001:
            break
        falling_speed += body.gravity * FRAME
        moved = collision.move_and_slide(
            feet, (*way * min(1, STRIDE / metres), -falling_speed * FRAME), body
        )
        feet, falling_speed = moved.feet, 0 if moved.ground else falling_speed
    return collision.move_and_slide(feet, (0, 0, -50), body).feet


def stumble_on(route, collision, body):
    """Nothing if each leg on foot leads where it says. Any other leg is taken on trust."""
    feet = np.add(route[0].points[0], (0, 0, 0.1))
    for leg in route:
        if leg.gait not in ON_FOOT or leg.object:
            if abs(feet[2] - leg.points[0][2]) > body.step:
                return f"{leg.gait}: began at {np.round(feet, 2)}, not {np.round(leg.points[0], 2)}"
            feet = leg.points[-1]
            continue

        posed = replace(body, height=body.crouch) if leg.gait == "crouch" else body
        # One who falls cannot go back for a point of the arc.
        for corner in leg.points[-1:] if leg.gait == "drop" else leg.points[1:]:
            feet = walk_to(collision, posed, feet, corner)
            if math.dist(feet[:2], corner[:2]) > body.radius:
                return f"{leg.gait}: stopped at {np.round(feet, 2)}, short of {np.round(corner, 2)}"

    end = route[-1].points[-1]
    if math.dist(feet[:2], end[:2]) > AT_THE_END or abs(feet[2] - end[2]) > body.step:
        return f"ended at {np.round(feet, 2)}, not {np.round(end, 2)}"
    return None
