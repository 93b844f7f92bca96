"""Makes the objects that the buttons add."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import bmesh
import bpy
from mathutils import Matrix, Vector

from .fixes import free_name
from .results import results

ZONE_PREFIX = "ZONE_"
PROP_PREFIX = "INST_"
SPAWN_NAME = "SpawnPoint"

THINNEST_BOX = 0.02  # metres, for the box of a plane

Box = tuple[Sequence[float], Sequence[float]]  # its lowest and its highest corner


def mesh_of_boxes(name: str, boxes: Iterable[Box]) -> Any:
    shape = bmesh.new()
    for lowest, highest in boxes:
        low, high = Vector(lowest), Vector(highest)
        placed = Matrix.LocRotScale((low + high) / 2, None, high - low)
        bmesh.ops.create_cube(shape, size=1, matrix=placed)
    mesh = bpy.data.meshes.new(name)
    shape.to_mesh(mesh)
    shape.free()
    return mesh


def standing_box(name: str, size: Sequence[float]) -> Any:
    """Its origin is the middle of its base."""
    width, depth, height = size
    return mesh_of_boxes(name, [((-width / 2, -depth / 2, 0), (width / 2, depth / 2, height))])


def select_only(objects: Sequence[Any], context: Any) -> None:
    for each in context.selected_objects:
        each.select_set(False)
    for each in objects:
        each.select_set(True)
        context.view_layer.objects.active = each


def add_at_cursor(name: str, data: Any, context: Any) -> Any:
    added = bpy.data.objects.new(free_name(name), data)
    added.location = context.scene.cursor.location
    is_usable = context.collection is not None and context.collection.library is None
    (context.collection if is_usable else context.scene.collection).objects.link(added)
    context.view_layer.update()
    return added


def show_as_helper(helper: Any) -> None:
    helper.display_type = "WIRE"
    helper.hide_render = True


def is_collider(each: Any) -> bool:
    return bool(each.name.startswith(results.collider_prefix))


def can_have_collider(each: Any) -> bool:
    has_faces = each.type in ("MESH", "CURVE", "SURFACE", "FONT")
    has_a_role = is_collider(each) or each.name.startswith((ZONE_PREFIX, PROP_PREFIX, SPAWN_NAME))
    return has_faces and not has_a_role and each.library is None


def collider_of(drawn: Any) -> Any:
    named = bpy.data.objects.get(results.collider_prefix + drawn.name)
    candidates = itertools.chain(drawn.children, [named] if named else [])
    return next((each for each in candidates if is_collider(each) and each.users_scene), None)


def _attach_collider(collider: Any, drawn: Any) -> Any:
    """It is the drawn object's child, so that the two move as one."""
    collider.name = free_name(results.collider_prefix + drawn.name)
    collider.parent = drawn
    collider.parent_type = "OBJECT"
    collider.matrix_parent_inverse = Matrix()
    collider.matrix_basis = Matrix()
    show_as_helper(collider)
    for collection in drawn.users_collection:
        collection.objects.link(collider)
    return collider


def _own_points(source: Any) -> list[tuple[float, ...]]:
    mesh = source.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    return [tuple(vertex.co) for vertex in getattr(mesh, "vertices", ())]


def _remove_scatter(twin: Any) -> None:
    """The grass on a ground is no part of its collider."""
    twin.instance_type = "NONE"
    for modifier in list(twin.modifiers):
        if modifier.type == "PARTICLE_SYSTEM":
            twin.modifiers.remove(modifier)
        elif modifier.type == "NODES" and modifier.show_viewport:
            shaped = _own_points(twin)
            modifier.show_viewport = False
            if shaped and shaped == _own_points(twin):
                twin.modifiers.remove(modifier)
            else:
                modifier.show_viewport = True


def add_twin(drawn: Any) -> Any:
    """It shares the mesh, and has copies of the modifiers that shape it."""
    twin = drawn.copy()
    twin.animation_data_clear()
    twin.constraints.clear()
    twin.delta_location = twin.delta_rotation_euler = (0, 0, 0)
    twin.delta_rotation_quaternion = (1, 0, 0, 0)
    twin.delta_scale = (1, 1, 1)
    for key in list(twin.keys()):
        del twin[key]
    _attach_collider(twin, drawn)
    _remove_scatter(twin)
    return twin


def add_box_collider(drawn: Any, context: Any) -> Any:
    corners = drawn.evaluated_get(context.evaluated_depsgraph_get()).bound_box
    low = Vector([min(axis) for axis in zip(*corners, strict=True)])
    high = Vector([max(axis) for axis in zip(*corners, strict=True)])
    for axis, scale in enumerate(drawn.matrix_world.to_scale()):
        low[axis] = min(low[axis], high[axis] - THINNEST_BOX / (abs(scale) or 1))
    mesh = mesh_of_boxes("Box", [(low, high)])
    return _attach_collider(bpy.data.objects.new("Box", mesh), drawn)


def make_solid_as_one(drawn: Any) -> None:
    """For a body, whose collider must move with it."""
    collider = collider_of(drawn)
    if collider is None and not drawn.get("lc_solid"):
        add_twin(drawn)
    elif collider is not None and collider.parent is None and drawn.parent != collider:
        collider.parent = drawn
        collider.matrix_parent_inverse = drawn.matrix_world.inverted_safe()


def add_spawn(tag: str, context: Any) -> Any:
    is_the_first = tag == "default" and SPAWN_NAME not in bpy.data.objects
    spawn = add_at_cursor(SPAWN_NAME if is_the_first else f"Spawn_{tag}", None, context)
    spawn.empty_display_type = "ARROWS"  # it faces Y
    if not is_the_first:
        spawn["lc_spawn"] = tag
    return spawn


def add_room(context: Any) -> None:
    """A floor with walls round it, in which a first playtest finds nothing."""
    half, thickness, height = 10, 0.5, 4  # metres
    outer = half + thickness
    rings = [(outer, -thickness), (outer, height), (half, height), (half, 0)]  # outside, then in
    signs = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    points = [(x * size, y * size, z) for size, z in rings for x, y in signs]

    # It is one closed shell, so that a Boolean can cut it.
    corners = [range(first, first + len(signs)) for first in range(0, len(points), len(signs))]
    faces = [list(reversed(corners[0])), list(corners[-1])]
    for ring, following in itertools.pairwise(corners):
        faces += [[ring[i - 1], ring[i], following[i], following[i - 1]] for i in range(len(signs))]
    mesh = bpy.data.meshes.new("Room")
    mesh.from_pydata(points, [], faces)
    mesh.update()

    room = add_at_cursor("Room", mesh, context)
    room.location = (0, 0, 0)
    room["lc_solid"] = True  # a twin would not get the modifiers that are added later
