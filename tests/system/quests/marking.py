"""Plays quests, and compares what levelcook says of each with its plan."""

import json
import math
import random
import subprocess
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from models import write_level
from quests.building import Building
from quests.plan import GOAL_UNREACHABLE, plan_of

OUT_OF_REACH = {"play-zone-unreachable", "play-object-unreachable"}
# Metres between the feet and the middle of a key that is taken: an arm, a radius, half the key's
# diagonal and a jump.
KEY_REACH = 2.2
SAMPLE_SPACING = 0.1  # metres along a way


@dataclass
class Mark:
    name: str
    faults: set
    missed: set
    invented: list
    flaws: list  # in its routes and ways


def feet_along(leg):
    if leg["kind"] == "teleport":
        return np.array(leg["points"])
    pieces = [
        np.linspace(a, b, 2 + int(math.dist(a, b) / SAMPLE_SPACING))
        for a, b in pairwise(leg["points"])
    ]
    return np.concatenate(pieces)


def is_in_a_wall(feet, building):
    """Whether the middle of the round foot comes well within its radius of one."""
    radius = building.player["radius"]
    middles = np.column_stack([feet + (0, 0, radius), np.ones(len(feet))])
    for frame, low, high in building.walls:
        local = (middles @ np.linalg.inv(frame.matrix).T)[:, :3]
        if np.linalg.norm(local - np.clip(local, low, high), axis=1).min() < radius / 2:
            return True
    return False


def flaws_in(legs, building, end=None):
    """By the building's own boxes and locks."""
    if math.dist(legs[0]["points"][0], building.places["SpawnPoint"]) > 0.1:
        yield "it does not start at the spawn"
    if end is not None and math.dist(legs[-1]["points"][-1], end) > 1.3:
        yield "it does not end at the goal"
    if any(math.dist(a["points"][-1], b["points"][0]) > 1e-3 for a, b in pairwise(legs)):
        yield "its legs do not join"

    held = set()
    for leg in legs:
        if not building.needs.get(leg.get("object"), set()) <= held:
            yield f"it uses {leg['object']} without its keys"
        feet = feet_along(leg)
        if is_in_a_wall(feet, building):
            yield f"a {leg['kind']} goes through a wall"
        for key in building.plan.keys:
            if np.linalg.norm(feet - building.places[key], axis=1).min() < KEY_REACH:
                held.add(key)


def mark_quest(program, folder, seed, number):
    plan = plan_of(seed, number)
    building = Building(plan, random.Random(f"{seed} {number}"))
    level = write_level(folder / f"quest_{seed}_{number}", building.model, building.metadata)
    command = [program, "validate", level, "--playtest", "--no-cache", "-j1", "--format", "json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr

    report = json.loads(done.stdout)
    findings = [each for each in report["diagnostics"] if each["code"].startswith("play-")]
    true_codes = plan.faults | {"play-crack"} | (set() if plan.is_all_reached else OUT_OF_REACH)
    routes = report["results"][0]["playtest"]["routes"]

    flaws = []
    if len(routes) != (GOAL_UNREACHABLE not in plan.faults):
        flaws.append(f"it has {len(routes)} routes")
    for route in routes:
        flaws += flaws_in(route["legs"], building, building.places["ZONE_goal"])
    for finding in findings:
        if finding["code"] in plan.faults - {GOAL_UNREACHABLE}:
            flaws += flaws_in(finding["legs"], building) if "legs" in finding else ["no way there"]

    return Mark(
        name=level.name,
        faults=plan.faults,
        missed=plan.faults - {each["code"] for each in findings},
        invented=[each["message"] for each in findings if each["code"] not in true_codes],
        flaws=flaws,
    )
