"""Turns a pack's meshes, materials and textures into Panda3D's."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from functools import cache
from typing import Any

from panda3d import core

from .._native import Pack
from ..types import Asset, Draw, Material, TextureSlot, Transform

# A level of detail is shown from where its error is this small a share of its distance: about a pixel.
LOD_ERROR_PER_METRE = 0.001
WRAPS = {
    "repeat": core.SamplerState.WM_repeat,
    "clamp": core.SamplerState.WM_clamp,
    "mirror": core.SamplerState.WM_mirror,
}
ENDINGS = {
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "image/bmp": ".bmp",
    "image/tiff": ".tif",
    "image/x-tga": ".tga",
}


def matrix_of(transform: Transform) -> Any:
    x, y, z, origin = transform
    return core.Mat4(*x, 0, *y, 0, *z, 0, *origin, 1)


def face_outward(path: Any) -> None:
    """Panda3D does not turn faces round under a mirror, as glTF does."""
    path.set_attrib(core.CullFaceAttrib.make_reverse())


def to_display(color: Sequence[float]) -> Any:
    """Packs hold linear colours, and Panda3D's default pipeline shows them without conversion."""
    red, green, blue = (
        12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in color[:3]
    )
    return core.LColor(red, green, blue, color[3] if len(color) > 3 else 1)


def wireframe(triangles: memoryview) -> Any:
    data = core.GeomVertexData("collision", core.GeomVertexFormat.get_v3(), core.Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(triangles.tobytes())
    faces = core.GeomTriangles(core.Geom.UH_static)
    faces.add_next_vertices(3 * len(triangles))
    geom, node = core.Geom(data), core.GeomNode("debug")
    geom.add_primitive(faces)
    node.add_geom(geom)
    return node


class Painter:
    """Makes each mesh, material and texture of one pack once."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._vertices = cache(self._make_vertices)
        self._geom = cache(self._make_geom)
        self._state = cache(self._make_state)
        self._texture = cache(self._make_texture)

    def attach(self, parent: Any, draw: Draw, lod: int = 0, name: str = "mesh") -> Any:
        node = core.GeomNode(name)
        node.add_geom(self._geom(draw.mesh, lod), self._state(draw.material))
        path = parent.attach_new_node(node)
        matrix = matrix_of(draw.transform)
        path.set_mat(matrix * core.invert(parent.get_net_transform().get_mat()))
        if matrix.get_upper_3().determinant() < 0:
            face_outward(path)
        return path

    def prop(self, asset: Asset) -> Any:
        """The asset in its own space, switching between its levels of detail by their errors."""
        root, draws = core.NodePath(asset.name), list(asset.draws)
        lods = [self._pack.meshes[draw.mesh].lods for draw in draws]
        levels = min(map(len, lods), default=1)
        if levels == 1:
            for draw in draws:
                self.attach(root, draw)
            return root
        sizes = [max(core.Vec3(*axis).length() for axis in draw.transform[:3]) for draw in draws]
        errors = [
            max(each[level].error * size for each, size in zip(lods, sizes, strict=True))
            for level in range(levels)
        ]
        starts = [error / LOD_ERROR_PER_METRE for error in errors] + [1e18]
        switch = root.attach_new_node(core.LODNode("lod"))
        for level in range(levels):
            switch.node().add_switch(starts[level + 1], starts[level])
            group = switch.attach_new_node(f"lod{level}")
            for draw in draws:
                self.attach(group, draw, level)
        return root

    def _make_vertices(self, index: int) -> Any:
        mesh, array = self._pack.meshes[index], core.GeomVertexArrayFormat()
        layout, kinds = mesh.layout, core.Geom
        for name, offset, count, number, meaning in (
            ("vertex", layout.position, 3, kinds.NT_float32, kinds.C_point),
            ("normal", layout.normal, 3, kinds.NT_float32, kinds.C_normal),
            ("texcoord", layout.uv0, 2, kinds.NT_float32, kinds.C_texcoord),
            ("texcoord.1", layout.uv1, 2, kinds.NT_float32, kinds.C_texcoord),
            ("color", layout.color, 4, kinds.NT_uint16, kinds.C_color),
        ):
            if offset >= 0:
                array.add_column(core.InternalName.make(name), count, number, meaning, offset)
        array.set_stride(layout.stride)
        data = core.GeomVertexData(
            "mesh", core.GeomVertexFormat.register_format(array), kinds.UH_static
        )
        data.modify_array_handle(0).copy_data_from(mesh.vertices)
        return data

    def _make_geom(self, index: int, level: int) -> Any:
        mesh = self._pack.meshes[index]
        lod, faces = mesh.lods[level], core.GeomTriangles(core.Geom.UH_static)
        faces.set_index_type(
            core.Geom.NT_uint16 if mesh.indices.itemsize == 2 else core.Geom.NT_uint32
        )
        indices = mesh.indices[lod.first_index : lod.first_index + lod.index_count]
        faces.modify_vertices().modify_handle().copy_data_from(indices.cast("B"))
        geom = core.Geom(self._vertices(index))
        geom.add_primitive(faces)
        return geom

    def _make_texture(self, slot: TextureSlot) -> Any:
        stored, image = self._pack.textures[slot.texture], core.PNMImage()
        if not image.read(
            core.StringStream(stored.bytes.tobytes()), "image" + ENDINGS.get(stored.media_type, "")
        ):
            warnings.warn(
                f"Panda3D cannot read the texture {stored.name!r} ({stored.media_type})",
                stacklevel=2,
            )
            return None
        texture, sampler = core.Texture(stored.name), core.SamplerState
        texture.load(image)
        texture.wrap_u, texture.wrap_v = WRAPS[slot.wrap_u], WRAPS[slot.wrap_v]
        texture.minfilter = sampler.FT_linear_mipmap_linear
        texture.magfilter = sampler.FT_nearest if slot.nearest else sampler.FT_linear
        return texture

    def _make_state(self, index: int) -> Any:
        if index < 0:
            return core.RenderState.make_empty()
        source, holder = self._pack.materials[index], core.NodePath("state")
        # With no diffuse colour of its own, the material takes the vertices', and the scale tints it lit or unlit.
        material = core.Material(source.name)
        material.set_emission(
            to_display(source.emissive if source.emissive_texture is None else (0, 0, 0))
        )
        holder.set_material(material)
        holder.set_color_scale(to_display(source.base_color))
        holder.set_attrib(core.ColorAttrib.make_vertex())
        self._set_texture(holder, source)
        if source.alpha_mode == "blend":
            holder.set_transparency(core.TransparencyAttrib.M_alpha)
        if source.alpha_mode == "mask":
            holder.set_attrib(
                core.AlphaTestAttrib.make(core.RenderAttrib.M_greater_equal, source.alpha_cutoff)
            )
        if source.double_sided:
            holder.set_two_sided(True)
        if source.unlit:
            holder.set_light_off()
        return holder.get_state()

    def _set_texture(self, holder: Any, material: Material) -> None:
        slot = material.base_color_texture
        if slot is None or (texture := self._texture(slot)) is None:
            return
        stage = core.TextureStage.get_default()
        if slot.uv_set == 1:
            stage = core.TextureStage("uv1")
            stage.set_texcoord_name("1")
        holder.set_texture(stage, texture)
        a, b, c, d, e, f = (
            slot.uv_transform
        )  # and then V is turned over, since Panda3D's runs upward
        holder.set_tex_transform(
            stage, core.TransformState.make_mat3(core.Mat3(a, -d, 0, b, -e, 0, c, 1 - f, 1))
        )
