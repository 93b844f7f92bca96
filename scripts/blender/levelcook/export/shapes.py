"""The meshes, lights and cameras that objects have, each once.

Blender's own glTF exporter writes them, with their materials. It is shown one plain object for
each, since it is the choice of objects that it gets wrong, and it is slow on many.
"""

import os
import tempfile
from dataclasses import dataclass
from typing import Any

import bmesh
import bpy
import numpy

from .glb import Glb

MOST_CORNERS_FOR_TANGENTS = 4


@dataclass(eq=False)
class Shape:
    name: str
    data: Any = None  # a mesh with faces, a light or a camera
    lines: Any = None  # the two ends of each loose edge

    @property
    def looks_down_z(self) -> bool:
        return isinstance(self.data, bpy.types.Light | bpy.types.Camera)


def _array(items: Any, field: str, kind: Any, width: int = 1) -> Any:
    values = numpy.empty(len(items) * width, kind)
    items.foreach_get(field, values)
    return values.reshape(-1, width)


def _loose_edges(mesh: Any, keeps_direction: bool = False) -> Any:
    is_loose = numpy.ones(len(mesh.edges), bool)
    is_loose[_array(mesh.loops, "edge_index", numpy.int32)] = False
    ends = _array(mesh.edges, "vertices", numpy.int32, 2)[is_loose]
    if len(ends) == 0:
        return None
    if keeps_direction:  # a curve's points are in order, but its closing edge may come first
        ends = numpy.unique(numpy.sort(ends), axis=0)
    return _array(mesh.vertices, "co", numpy.float32, 3)[ends.ravel()]


def _centre_line(curve_object: Any) -> Any:
    """Of a curve that has a surface."""
    curve = curve_object.original.data.copy()
    curve.bevel_mode, curve.bevel_depth, curve.extrude = "ROUND", 0, 0
    curve.dimensions = "3D"
    return _loose_edges(bpy.data.objects.new("line", curve).to_mesh(), keeps_direction=True)


class Shapes:
    def __init__(self) -> None:
        self._known: dict[Any, Shape] = {}

    def of_mesh(self, evaluated: Any) -> Shape | None:
        source = evaluated.data
        materials = [slot.material and slot.material.original for slot in evaluated.material_slots]
        key = (source.as_pointer(), *materials)
        if key not in self._known:
            shape = self._known[key] = Shape(source.name, lines=_loose_edges(source))
            if source.polygons:
                shape.data = bpy.data.meshes.new_from_object(evaluated)
                for index, material in enumerate(materials[: len(shape.data.materials)]):
                    shape.data.materials[index] = material

        shape = self._known[key]
        return shape if shape.data or shape.lines is not None else None

    def of_curve(self, evaluated: Any, is_path: bool) -> Shape | None:
        """Its line alone. Blender lists its surface as an instance."""
        key = (evaluated.original, is_path)
        if key not in self._known:
            mesh = evaluated.original.evaluated_get(bpy.context.view_layer.depsgraph).to_mesh()
            lines = None
            if mesh is not None and not mesh.polygons:
                lines = _loose_edges(mesh, keeps_direction=True)
            elif is_path:
                lines = _centre_line(evaluated)
            self._known[key] = Shape(evaluated.original.data.name, lines=lines)

        shape = self._known[key]
        return shape if shape.lines is not None else None

    def of_fixture(self, evaluated: Any) -> Shape:
        data = evaluated.original.data
        return self._known.setdefault(data, Shape(data.name, data))

    def with_surface(self, curve: Shape | None, surface: Shape) -> Shape:
        if curve is None:
            return surface
        both = Shape(curve.name, surface.data, curve.lines)
        return self._known.setdefault((curve, surface), both)


def _make_tangents_possible(mesh: Any) -> None:
    """Cuts up the faces that Blender has no tangents for, in the way that it draws them."""
    corners = _array(mesh.polygons, "loop_total", numpy.int32)
    if not mesh.uv_layers or corners.max() <= MOST_CORNERS_FOR_TANGENTS:
        return

    cut = bmesh.new()
    cut.from_mesh(mesh)
    first_corner = cut.loops.layers.int.new("levelcook_corner")
    for index, corner in enumerate(corner for face in cut.faces for corner in face.loops):
        corner[first_corner] = index
    large = [face for face in cut.faces if len(face.verts) > MOST_CORNERS_FOR_TANGENTS]
    bmesh.ops.triangulate(cut, faces=large, ngon_method="EAR_CLIP")
    origins = [corner[first_corner] for face in cut.faces for corner in face.loops]
    cut.loops.layers.int.remove(first_corner)

    normals = None
    if mesh.has_custom_normals:
        if hasattr(mesh, "calc_normals_split"):  # before Blender 4.1
            mesh.calc_normals_split()
        normals = _array(mesh.loops, "normal", numpy.float32, 3)[origins]
    cut.to_mesh(mesh)
    cut.free()
    if normals is not None:
        mesh.normals_split_custom_set(normals)


def restore_numpy_bool() -> None:
    """Blender 3.4's glTF add-on uses this name, which a distribution's later numpy lacks."""
    vars(numpy).setdefault("bool", bool)


def load_exporter() -> None:
    """Ahead of the first order, which then need not wait for it."""
    restore_numpy_bool()
    _export_with_blender([Shape("", bpy.data.meshes.get("Cube"))])


def _export_with_blender(shapes: list[Shape]) -> tuple[Glb, list[str]]:
    scene = bpy.data.scenes.new("shapes")
    bpy.context.window_manager.windows[0].scene = scene
    objects = [bpy.data.objects.new(f"shape {i}", shape.data) for i, shape in enumerate(shapes)]
    for each in objects:
        scene.collection.objects.link(each)

    with (
        tempfile.TemporaryDirectory() as folder,
        bpy.context.temp_override(window=bpy.context.window_manager.windows[0]),
    ):
        file = os.path.join(folder, "shapes.glb")
        bpy.ops.export_scene.gltf(
            filepath=file,
            use_active_scene=True,
            export_extras=True,
            export_tangents=True,
            export_lights=True,
            export_cameras=True,
            export_animations=False,
            export_skins=False,
            export_morph=False,
        )
        with open(file, "rb") as stream:
            return Glb(stream.read()), [each.name for each in objects]


def _contents_of(node: dict[str, Any], nodes: list[dict[str, Any]]) -> dict[str, Any]:
    """An older exporter hangs a light or a camera under its object."""
    contents = {
        key: value for key, value in node.items() if key in ("mesh", "camera", "extensions")
    }
    for child in node.get("children", ()):
        contents |= _contents_of(nodes[child], nodes)
    return contents


def write_shapes(shapes: list[Shape]) -> tuple[Glb, dict[Shape, dict[str, Any]]]:
    """A file without nodes, and for each shape the members of a node that has it."""
    staged = [shape for shape in shapes if shape.data is not None]
    for shape in staged:
        if not shape.looks_down_z:
            _make_tangents_possible(shape.data)
    glb, names = _export_with_blender(staged)

    nodes = glb.json.pop("nodes", [])
    by_name = {node["name"]: node for node in nodes}
    contents: dict[Shape, dict[str, Any]] = {shape: {} for shape in shapes}
    for shape, name in zip(staged, names, strict=True):
        contents[shape] = _contents_of(by_name[name], nodes)

    for shape, members in contents.items():
        primitives = []
        if shape.lines is not None:
            primitives.append(glb.lines(shape.lines))
        elif "mesh" not in members:
            continue
        written = glb.json["meshes"][members["mesh"]] if "mesh" in members else {"primitives": []}
        if primitives:  # the faces may be another shape's too
            written = written | {"primitives": written["primitives"] + primitives}
            members["mesh"] = glb.append("meshes", written)
        written["name"] = shape.name
    return glb, contents
