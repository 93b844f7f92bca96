"""Turns a pack's meshes into Panda3D's."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from functools import cache
from typing import Any

from panda3d import core

from .._native import Pack
from ..types import Asset, Draw, Lod, Mesh, Node, Transform, VertexLayout
from .looks import Look, encode_srgb
from .materials import Materials
from .tags import as_tags, set_tags

LOD_ERROR_PER_METRE = 0.001
"""A level of detail is shown once its error is this share of its distance: about a pixel."""
ENDLESS = 1e18
"""Metres. Panda3D squares the distance of a switch, and this one still fits in a float."""
FLAT_DETERMINANT = 1e-11
"""A matrix that scales volumes by less than this has no inverse that Panda3D can use."""
FULL_CHANNEL = 0xFFFF


def matrix_of(transform: Transform) -> Any:
    x, y, z, origin = transform
    return core.Mat4(*x, 0, *y, 0, *z, 0, *origin, 1)


def attach_node(root: Any, parent: Any, node: Node) -> Any:
    """An empty one of that name, which stands where the node says within `root`."""
    # Nothing can be placed under a node that is squashed flat, so only its meshes are squashed.
    matrix = matrix_of(node.transform)
    is_flat = abs(matrix.get_upper_3().determinant()) < FLAT_DETERMINANT
    if is_flat:
        matrix = core.Mat4.translate_mat(*node.position)

    path = parent.attach_new_node(node.name)
    path.set_mat(root, matrix)
    return path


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
    debug.set_shader_off()
    debug.set_depth_offset(1)  # in front of the faces that it outlines


class Painter:
    """Makes each mesh of one pack once."""

    def __init__(self, pack: Pack, look: Look) -> None:
        self.look = look
        self._pack = pack
        self._materials = Materials(pack)
        self._vertices = cache(self._make_vertices)
        self._geom = cache(self._make_geom)
        self._made_for: dict[int, tuple[Draw, int]] = {}  # by the address of a `Geom`

    def repaint(self, roots: Iterable[Any], look: Look) -> None:
        """Changes all that it has made and that is under those nodes, with the game's copies."""
        self.look = look
        paths = (path for root in roots for path in root.find_all_matches("**/+GeomNode;+s"))
        for node in {path.node().this: path.node() for path in paths}.values():
            for index, geom in enumerate(node.get_geoms()):
                if made_for := self._made_for.get(geom.this):
                    new_geom, state = self._paint(*made_for)
                    node.set_geom(index, new_geom)
                    node.set_geom_state(index, state)

    def attach(self, parent: Any, draw: Draw, lod: int = 0, name: str = "mesh") -> Any:
        """Puts the mesh where the draw says, whatever the transform of `parent`."""
        node = core.GeomNode(name)
        node.add_geom(*self._paint(draw, lod))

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
        paths = {-1: root}
        for node in asset.nodes:
            paths[node.index] = attach_node(root, paths[node.parent], node)
            set_tags(paths[node.index], as_tags(node.properties))

        draws = list(asset.draws)
        lods = [self._pack.meshes[draw.mesh].lods for draw in draws]
        level_count = min(map(len, lods), default=1)
        if level_count == 1:
            for draw in draws:
                self.attach(paths.get(draw.asset_node, root), draw)
            return root

        starts = [_start_distance(draws, lods, level) for level in range(level_count)]
        switches: dict[int, Any] = {}
        for draw in draws:
            if draw.asset_node not in switches:
                switches[draw.asset_node] = _switch(root, paths.get(draw.asset_node, root), starts)
            for level, group in enumerate(switches[draw.asset_node].children):
                self.attach(group, draw, level)
        return root

    def _paint(self, draw: Draw, lod: int) -> tuple[Any, Any]:
        geom = self._geom(draw.mesh, draw.material, lod, self.look)
        self._made_for[geom.this] = (draw, lod)
        return geom, self._materials.state(draw.material, self.look)

    def _make_vertices(self, index: int, look: Look, uv_set: int) -> Any:
        mesh = self._pack.meshes[index]
        arrays = [(_array_format(mesh.layout), mesh.vertices)]
        if look == "plain" and mesh.layout.color >= 0:
            arrays = [(_array_format(mesh.layout), _with_encoded_colors(mesh))]
        if look == "pbr" and mesh.layout.tangent < 0:
            alone = core.GeomVertexArrayFormat(
                "tangent", 4, core.Geom.NT_float32, core.Geom.C_other
            )
            arrays.append((alone, memoryview(self._pack._made_up_tangents(index, uv_set))))

        vertex_format = core.GeomVertexFormat()
        for array_format, _ in arrays:
            vertex_format.add_array(array_format)
        vertex_format = core.GeomVertexFormat.register_format(vertex_format)

        data = core.GeomVertexData("mesh", vertex_format, core.Geom.UH_static)
        for number, (_, content) in enumerate(arrays):
            data.modify_array_handle(number).copy_data_from(content)
        return data

    def _make_geom(self, index: int, material: int, level: int, look: Look) -> Any:
        mesh = self._pack.meshes[index]
        lod = mesh.lods[level]
        indices = mesh.indices[lod.first_index : lod.first_index + lod.index_count]
        index_type = core.Geom.NT_uint16 if indices.itemsize == 2 else core.Geom.NT_uint32

        faces = core.GeomTriangles(core.Geom.UH_static)
        faces.set_index_type(index_type)
        faces.modify_vertices().modify_handle().copy_data_from(indices.cast("B"))

        normal_map = self._pack.materials[material].normal_texture if material >= 0 else None
        uv_set = normal_map.uv_set if normal_map and look == "pbr" else 0
        geom = core.Geom(self._vertices(index, look, uv_set))
        geom.add_primitive(faces)
        return geom


def _switch(root: Any, parent: Any, starts: list[float]) -> Any:
    """With an empty group for each level. All those of one prop switch together."""
    switch = parent.attach_new_node(core.LODNode("lod"))
    switch.node().set_center(root.get_pos(parent))
    for level, (start, end) in enumerate(zip(starts, [*starts[1:], ENDLESS], strict=True)):
        switch.node().add_switch(end, start)
        switch.attach_new_node(f"lod{level}")
    return switch


@cache
def _encoded_channels() -> list[int]:
    levels = range(FULL_CHANNEL + 1)
    return [round(encode_srgb(level / FULL_CHANNEL) * FULL_CHANNEL) for level in levels]


def _with_encoded_colors(mesh: Mesh) -> memoryview:
    channels = array("H", mesh.vertices.tobytes())
    step = mesh.layout.stride // channels.itemsize
    red = mesh.layout.color // channels.itemsize
    encode = _encoded_channels().__getitem__
    for first in (red, red + 1, red + 2):
        channels[first::step] = array("H", map(encode, channels[first::step]))
    return memoryview(channels).cast("B")


def _start_distance(draws: list[Draw], lods: list[list[Lod]], level: int) -> float:
    """From how many metres a level is good enough for every draw. `lods` has a list for each."""
    errors = []
    for draw, levels in zip(draws, lods, strict=True):
        scale: float = max(core.Vec3(*axis).length() for axis in draw.transform[:3])
        errors.append(levels[level].error * scale)
    return max(errors) / LOD_ERROR_PER_METRE


def _array_format(layout: VertexLayout) -> Any:
    geom = core.Geom
    columns = (
        ("vertex", layout.position, 3, geom.NT_float32, geom.C_point),
        ("normal", layout.normal, 3, geom.NT_float32, geom.C_normal),
        ("texcoord", layout.uv0, 2, geom.NT_float32, geom.C_texcoord),
        ("texcoord.1", layout.uv1, 2, geom.NT_float32, geom.C_texcoord),
        ("color", layout.color, 4, geom.NT_uint16, geom.C_color),
        ("tangent", layout.tangent, 4, geom.NT_float32, geom.C_other),
    )
    array_format = core.GeomVertexArrayFormat()
    for name, offset, count, number_type, meaning in columns:
        if offset >= 0:
            column = core.InternalName.make(name)
            array_format.add_column(column, count, number_type, meaning, offset)
    array_format.set_stride(layout.stride)
    return array_format
