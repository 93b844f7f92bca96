"""Puts the objects, their shapes and their motions together as glTF."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import bpy
import numpy
from mathutils import Matrix

from .blend_file import OpenedBlend
from .glb import Glb
from .motions import Motion, find_motions
from .objects import Node, ObjectTree
from .protocol import EXTENSION, UsedFile
from .shapes import Shape, write_shapes

IDENTITY = numpy.identity(4)
# From glTF's axes, where Y is up, to Blender's.
FROM_Y_UP = numpy.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])
DUST = 1e-12  # what is left of a zero after an inverse
SQUARENESS = 1e-5  # how far a matrix may be from a turn with one scale


def _walk(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from _walk(node.children)


def _in_gltf_axes(node: Node) -> tuple[Any, Any]:
    """Its world matrix from glTF's axes, and that turn. A light or a camera faces -Z in both."""
    turn = IDENTITY if node.shape is not None and node.shape.looks_down_z else FROM_Y_UP
    return node.world @ turn, turn


def _inverse(matrix: Any) -> Any:
    """Also of an object that is scaled flat, whose children are then flat too."""
    try:
        return numpy.linalg.inv(matrix)
    except numpy.linalg.LinAlgError:
        return numpy.linalg.pinv(matrix)


def _as_matrix(local: Any) -> dict[str, Any]:
    cells = numpy.where(numpy.abs(local) < DUST, 0, local)
    cells[3] = IDENTITY[3]
    return {} if numpy.array_equal(cells, IDENTITY) else {"matrix": cells.T.ravel().tolist()}


def _keeps_angles(matrix: Any) -> bool:
    products = matrix[:3, :3].T @ matrix[:3, :3]
    size = products[0, 0]
    return bool(numpy.abs(products - size * IDENTITY[:3, :3]).max() <= SQUARENESS * size)


def _as_parts(poses: list[Any]) -> dict[str, list[Any]]:
    parts: dict[str, list[Any]] = {"translation": [], "rotation": [], "scale": []}
    last_turn = None
    for pose in poses:
        place, turn, scale = Matrix(pose.tolist()).decompose()
        if last_turn is not None:
            turn.make_compatible(last_turn)
        last_turn = turn
        parts["translation"].append(list(place))
        parts["rotation"].append([turn.x, turn.y, turn.z, turn.w])
        parts["scale"].append(list(scale))
    return parts


class _NodeWriter:
    def __init__(
        self, glb: Glb, contents: dict[Shape, dict[str, Any]], motions: dict[Any, Motion]
    ) -> None:
        self._glb = glb
        self._contents = contents
        self._motions = motions

    def add(self, node: Node, into_parent: Any) -> int:
        entry: dict[str, Any] = dict(self._contents[node.shape]) if node.shape else {}
        if node.name:
            entry["name"] = node.name
        if node.properties:
            entry["extras"] = node.properties
        if not node.is_rendered:
            ours = {"rendered": False, "cutter": node.is_cutter}
            entry["extensions"] = entry.get("extensions", {}) | {EXTENSION: ours}
        index = self._glb.append("nodes", entry)

        world, turn = _in_gltf_axes(node)
        if node.children:
            into_node = _inverse(world)
            entry["children"] = [self.add(child, into_node) for child in node.children]

        motion = self._motions.get(node.source) if node.follows_source else None
        if motion is None:
            entry |= _as_matrix(into_parent @ world)
            return index
        frame = into_parent @ node.world @ _inverse(motion.now)
        return self._animate(index, frame, [pose @ turn for pose in motion.poses], motion.seconds)

    def _animate(self, index: int, frame: Any, poses: list[Any], seconds: list[float]) -> int:
        """The node stands at its first key, wherever the timeline was left."""
        top = index
        if _keeps_angles(frame):
            poses = [frame @ pose for pose in poses]
        else:  # a stretched parent would shear it, which keyframes cannot say
            top = self._glb.append("nodes", {"children": [index], **_as_matrix(frame)})

        entry = self._glb.json["nodes"][index]
        times = self._glb.accessor(seconds)
        animation: dict[str, Any] = {"name": entry["name"], "samplers": [], "channels": []}
        for path, values in _as_parts(poses).items():
            entry[path] = values[0]
            if numpy.allclose(values, values[0], rtol=0, atol=SQUARENESS):
                continue
            sampler = len(animation["samplers"])
            animation["samplers"].append({"input": times, "output": self._glb.accessor(values)})
            target = {"node": index, "path": path}
            animation["channels"].append({"sampler": sampler, "target": target})
        if animation["channels"]:
            self._glb.append("animations", animation)
        return top


def _hidden_objects(tree: ObjectTree, users: dict[Any, set[Any]]) -> list[dict[str, Any]]:
    """One that serves another object, as a cutter or a mirror's centre does, is not for show."""

    def is_served_by(user: Any, source: Any) -> bool:
        if isinstance(user, bpy.types.Object):
            return bool(user.parent != source)
        return isinstance(user, bpy.types.NodeTree | bpy.types.ParticleSettings | bpy.types.Curve)

    def is_for_show(source: Any) -> bool:
        serves = any(is_served_by(user, source) for user in users.get(source, ()))
        return source.type != "EMPTY" and not serves

    return [
        {
            "name": node.name,
            "position": (FROM_Y_UP.T @ node.world)[:3, 3].tolist(),
            "rendered": node.is_rendered and is_for_show(node.source),
            "extras": node.properties,
        }
        for node in tree.hidden
    ]


def _things_not_carried(tree: ObjectTree) -> list[str]:
    things = sorted(tree.not_carried)
    for source in sorted(tree.sources, key=lambda each: each.name_full):
        shape_keys = getattr(source.data, "shape_keys", None)
        has_keyed_shape = shape_keys is not None and shape_keys.animation_data is not None
        if has_keyed_shape or (source.type == "ARMATURE" and source.animation_data is not None):
            things.append(f"an animation of bones or shape in '{source.name}'")
    if bpy.app.autoexec_fail:
        things.append(f"a script, which was not run ({bpy.app.autoexec_fail_message})")
    return things


def export_scene(opened: OpenedBlend) -> tuple[bytes, list[UsedFile]]:
    for each in opened.view_layer.objects:
        if each.mode != "OBJECT":
            with bpy.context.temp_override(active_object=each, object=each):
                bpy.ops.object.mode_set(mode="OBJECT")

    tree = ObjectTree(opened.scene, opened.view_layer)
    nodes = list(_walk(tree.tops))
    files = opened.settle_files(tree.sources)
    ours = {
        "hidden": _hidden_objects(tree, opened.users),
        "missing": [asdict(missing) for missing in opened.missing],
    }
    movers = {node.source for node in nodes if node.follows_source}
    motions = find_motions(movers, opened.scene, opened.view_layer)
    not_carried = _things_not_carried(tree)

    bpy.data.batch_remove(opened.unusable_images)
    glb, contents = write_shapes(list(dict.fromkeys(node.shape for node in nodes if node.shape)))
    writer = _NodeWriter(glb, contents, motions)
    tops = [writer.add(node, FROM_Y_UP.T) for node in tree.tops]

    glb.json["asset"]["generator"] = f"levelcook, in Blender {bpy.app.version_string}"
    glb.json["scene"] = 0
    glb.json["scenes"] = [{"nodes": tops} if tops else {}]
    glb.json["extras"] = {"levelcook_not_carried": not_carried}
    glb.json.setdefault("extensions", {})[EXTENSION] = ours
    glb.json.setdefault("extensionsUsed", []).append(EXTENSION)
    return glb.to_bytes(), files
