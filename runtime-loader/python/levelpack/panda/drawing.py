"""Turns a pack's meshes into Panda3D's."""

from __future__ import annotations

from functools import cache
from typing import Any

from panda3d import core

from .._native import Pack
from ..types import Asset, Draw, Lod, Transform, VertexLayout
from .materials import Materials

LOD_ERROR_PER_METRE = 0.001
"""A level of detail is shown once its error is this share of its distance: about a pixel."""
ENDLESS = 1e18
"""Metres. Panda3D squares the distance of a switch, and this one still fits in a float."""


def matrix_of(transform: Transform) -> Any:
    x, y, z, origin = transform
    return core.Mat4(*x, 0, *y, 0, *z, 0, *origin, 1)


def face_outward(path: Any) -> None:
    """Panda3D does not turn faces round under a mirror, as glTF does."""
    path.set_attrib(core.CullFaceAttrib.make_reverse())


def wireframe(triangles: memoryview) -> Any:
    """A node that draws what `Collision.triangles` gives."""
    data = core.GeomVertexData("collision", core.GeomVertexFormat.get_v3(), core.Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(triangles.tobytes())

    faces = core.GeomTriangles(core.Geom.UH_static)
    faces.add_next_vertices(3 * len(triangles))
    geom = core.Geom(data)
    geom.add_primitive(faces)

    node = core.GeomNode("debug")
    node.add_geom(geom)
    return node


def show_collision(parent: Any, pack: Pack) -> None:
    """Draws all of the pack's collision in red lines."""
    debug = parent.attach_new_node("LevelCollisionDebug")
    for index in range(len(pack.colliders)):
        debug.attach_new_node(wireframe(pack.collision.triangles(collider=index)))
    for index, instance in enumerate(pack.instances):
        if instance.collides:
            debug.attach_new_node(wireframe(pack.collision.triangles(instance=index)))

    debug.set_render_mode_wireframe()
    debug.set_color(1, 0, 0, 1)
    debug.set_two_sided(True)
    debug.set_light_off()
    debug.set_depth_offset(1)  # in front of the faces that it outlines


class Painter:
    """Makes each mesh of one pack once."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._materials = Materials(pack)
        self._vertices = cache(self._make_vertices)
        self._geom = cache(self._make_geom)

    def attach(self, parent: Any, draw: Draw, lod: int = 0, name: str = "mesh") -> Any:
        """Puts the mesh where the draw says, whatever the transform of `parent`."""
        node = core.GeomNode(name)
        node.add_geom(self._geom(draw.mesh, lod), self._materials.state(draw.material))

        matrix = matrix_of(draw.transform)
        into_parent = core.invert(parent.get_net_transform().get_mat())
        path = parent.attach_new_node(node)
        path.set_mat(matrix * into_parent)

        is_mirrored = matrix.get_upper_3().determinant() < 0
        if is_mirrored:
            face_outward(path)
        return path

    def prop(self, asset: Asset) -> Any:
        """The asset in its own space, switching between its levels of detail by their errors."""
        root = core.NodePath(asset.name)
        draws = list(asset.draws)
        lods = [self._pack.meshes[draw.mesh].lods for draw in draws]
        level_count = min(map(len, lods), default=1)
        if level_count == 1:
            for draw in draws:
                self.attach(root, draw)
            return root

        starts = [_start_distance(draws, lods, level) for level in range(level_count)]
        starts.append(ENDLESS)
        switch = root.attach_new_node(core.LODNode("lod"))
        for level in range(level_count):
            switch.node().add_switch(starts[level + 1], starts[level])
            group = switch.attach_new_node(f"lod{level}")
            for draw in draws:
                self.attach(group, draw, level)
        return root

    def _make_vertices(self, index: int) -> Any:
        mesh = self._pack.meshes[index]
        data = core.GeomVertexData("mesh", _vertex_format(mesh.layout), core.Geom.UH_static)
        data.modify_array_handle(0).copy_data_from(mesh.vertices)
        return data

    def _make_geom(self, index: int, level: int) -> Any:
        mesh = self._pack.meshes[index]
        lod = mesh.lods[level]
        indices = mesh.indices[lod.first_index : lod.first_index + lod.index_count]
        index_type = core.Geom.NT_uint16 if indices.itemsize == 2 else core.Geom.NT_uint32

        faces = core.GeomTriangles(core.Geom.UH_static)
        faces.set_index_type(index_type)
        faces.modify_vertices().modify_handle().copy_data_from(indices.cast("B"))

        geom = core.Geom(self._vertices(index))
        geom.add_primitive(faces)
        return geom


def _start_distance(draws: list[Draw], lods: list[list[Lod]], level: int) -> float:
    """From how many metres a level is good enough for every draw. `lods` has a list for each."""
    errors = []
    for draw, levels in zip(draws, lods, strict=True):
        scale: float = max(core.Vec3(*axis).length() for axis in draw.transform[:3])
        errors.append(levels[level].error * scale)
    return max(errors) / LOD_ERROR_PER_METRE


def _vertex_format(layout: VertexLayout) -> Any:
    geom = core.Geom
    columns = (
        ("vertex", layout.position, 3, geom.NT_float32, geom.C_point),
        ("normal", layout.normal, 3, geom.NT_float32, geom.C_normal),
        ("texcoord", layout.uv0, 2, geom.NT_float32, geom.C_texcoord),
        ("texcoord.1", layout.uv1, 2, geom.NT_float32, geom.C_texcoord),
        ("color", layout.color, 4, geom.NT_uint16, geom.C_color),
    )
    array = core.GeomVertexArrayFormat()
    for name, offset, count, number_type, meaning in columns:
        if offset >= 0:
            array.add_column(core.InternalName.make(name), count, number_type, meaning, offset)
    array.set_stride(layout.stride)
    return core.GeomVertexFormat.register_format(array)
