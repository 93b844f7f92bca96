"""How objects move, found by playing the timeline. So constraints and drivers count too."""

import math
from dataclasses import dataclass
from typing import Any

import bpy
import numpy

from .objects import world_of

STILLNESS = 1e-5  # what a matrix's numbers may differ by, from rounding alone
MOST_FRAMES = 100_000


@dataclass
class Motion:
    """Poses are in the object's own frame, which its parent carries."""

    now: Any
    seconds: list[float]
    poses: list[Any]


def _own_ranges(source: Any, scene: Any) -> list[tuple[float, float]]:
    ranges = []
    animation = source.animation_data
    if animation is not None:
        if animation.action is not None:
            ranges.append(tuple(animation.action.frame_range))
        for track in animation.nla_tracks:
            if not track.mute:
                ranges += [(strip.frame_start, strip.frame_end) for strip in track.strips]
    if source.constraints or (animation is not None and animation.drivers):
        ranges.append((scene.frame_start, scene.frame_end))
    return ranges


def _with_absent_parents(source: Any, exported: set[Any]) -> list[Any]:
    """A hidden parent still carries its child, whose motion must then stand for both."""
    chain = [source]
    while chain[-1].parent is not None and chain[-1].parent not in exported:
        chain.append(chain[-1].parent)
    return chain


def _frame_range(chain: list[Any], scene: Any) -> tuple[float, float] | None:
    ranges = [span for each in chain for span in _own_ranges(each, scene)]
    if not ranges:
        return None
    return min(start for start, _ in ranges), max(end for _, end in ranges)


def _frames(start: float, end: float) -> list[float]:
    """A track's time starts at frame 0."""
    start, end = (min(max(frame, 0), MOST_FRAMES) for frame in (start, end))
    return sorted({start, end, *range(math.ceil(start), math.ceil(end))})


def _pose(chain: list[Any], graph: Any) -> Any:
    world = world_of(chain[0].evaluated_get(graph).matrix_world)
    top = chain[-1]
    if top.parent is None:
        return world
    carrier = top.parent.evaluated_get(graph)
    frame = world_of(carrier.matrix_world) @ world_of(top.matrix_parent_inverse)
    return numpy.linalg.pinv(frame) @ world


def _is_same(a: Any, b: Any) -> bool:
    return bool(numpy.abs(a - b).max() <= STILLNESS * max(1, numpy.abs(a).max() / 10))


def _without_waits(motion: Motion) -> Motion:
    """Keeps the first pose, and those where a move starts, goes on or ends."""
    poses = motion.poses
    moves = [not _is_same(a, b) for a, b in zip(poses, poses[1:], strict=False)]
    kept = [i for i in range(len(poses)) if i == 0 or any(moves[i - 1 : i + 1])]
    return Motion(motion.now, [motion.seconds[i] for i in kept], [poses[i] for i in kept])


def find_motions(sources: set[Any], scene: Any, view_layer: Any) -> dict[Any, Motion]:
    """Of those objects that move. It changes the frame."""
    graph = view_layer.depsgraph
    motions = {}
    sampled_at: dict[float, list[Any]] = {}
    chains = {source: _with_absent_parents(source, sources) for source in sources}
    for source, chain in chains.items():
        if span := _frame_range(chain, scene):
            motions[source] = Motion(_pose(chain, graph), [], [])
            for frame in _frames(*span):
                sampled_at.setdefault(frame, []).append(source)

    frames_a_second = scene.render.fps / scene.render.fps_base
    with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
        for frame in sorted(sampled_at):
            scene.frame_set(math.floor(frame), subframe=frame % 1)
            for source in sampled_at[frame]:
                motions[source].seconds.append(frame / frames_a_second)
                motions[source].poses.append(_pose(chains[source], graph))

    trimmed = {source: _without_waits(motion) for source, motion in motions.items()}
    return {source: motion for source, motion in trimmed.items() if len(motion.poses) > 1}
