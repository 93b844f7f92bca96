"""Follows a navigation mesh's routes with the runtime's controller, as an NPC would."""

import math

import numpy as np

import levelpack

STRIDE = 0.08  # metres in a frame
FALL = 0.3  # the same
AT_A_CORNER = 0.15  # metres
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
        if mark.door and not world.set_time(world.body(level, mark.body), pack.bodies[mark.body].duration):
            world.set_enabled(world.body(level, mark.body), False)
    return world


def walk_to(collision, body, feet, goal):
    """Where it ends: there, or wherever it is stopped. Z is up."""
    for _ in range(int(2 * math.dist(feet, goal) / STRIDE) + 40):
        way = np.subtract(goal, feet)[:2]
        metres = np.linalg.norm(way)
        if metres < 0.001:
            break
        feet = collision.move_and_slide(feet, (*way * min(1, STRIDE / metres), -FALL), body).feet
    return collision.move_and_slide(feet, (0, 0, -50), body).feet


def stumble_on(route, collision, body):
    """Nothing if each leg on foot leads where it says. Any other leg is taken on trust."""
    feet = np.add(route[0].points[0], (0, 0, 0.1))
    for leg in route:
        if leg.gait not in ON_FOOT or leg.object:
            feet = leg.points[-1]
            continue

        posed = levelpack.PlayerBody(body.radius, body.crouch if leg.gait == "crouch" else body.height, body.step, body.slope, mask=body.mask)
        for corner in leg.points[1:]:
            feet = walk_to(collision, posed, feet, corner)
            if math.dist(feet[:2], corner[:2]) > AT_A_CORNER:
                return f"{leg.gait}: stopped at {np.round(feet, 2)}, short of {np.round(corner, 2)}"
        if abs(feet[2] - leg.points[-1][2]) > body.step:
            return f"{leg.gait}: ended at {np.round(feet, 2)}, not {np.round(leg.points[-1], 2)}"
    return None
