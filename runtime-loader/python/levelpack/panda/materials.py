"""Turns a pack's materials and textures into Panda3D's render states."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from functools import cache
from typing import Any

from panda3d import core

from .._native import Pack
from ..types import Material, TextureSlot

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
"""Panda3D tells some formats only by the file's name."""


class Materials:
    """Makes each material and texture of one pack once. `state(index)` takes -1 for none."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self.state = cache(self._make_state)
        self._texture = cache(self._make_texture)

    def _make_state(self, index: int) -> Any:
        if index < 0:
            return core.RenderState.make_empty()

        source = self._pack.materials[index]
        holder = core.NodePath("state")
        _set_colors(holder, source)
        self._set_texture(holder, source.base_color_texture)
        _set_alpha(holder, source)
        if source.double_sided:
            holder.set_two_sided(True)
        if source.unlit:
            holder.set_light_off()
        return holder.get_state()

    def _set_texture(self, holder: Any, slot: TextureSlot | None) -> None:
        if slot is None:
            return
        texture = self._texture(slot)
        if texture is None:
            return

        stage = core.TextureStage.get_default()
        if slot.uv_set == 1:
            stage = core.TextureStage("uv1")
            stage.set_texcoord_name("1")
        holder.set_texture(stage, texture)
        holder.set_tex_transform(stage, _uv_transform(slot))

    def _make_texture(self, slot: TextureSlot) -> Any:
        """None, with a warning, for an image that Panda3D cannot read."""
        stored = self._pack.textures[slot.texture]
        stream = core.StringStream(stored.bytes.tobytes())
        file_name = "image" + ENDINGS.get(stored.media_type, "")
        image = core.PNMImage()
        if not image.read(stream, file_name):
            message = f"Panda3D cannot read the texture {stored.name!r} ({stored.media_type})"
            warnings.warn(message, stacklevel=2)
            return None

        sampler = core.SamplerState
        texture = core.Texture(stored.name)
        texture.load(image)
        texture.wrap_u = WRAPS[slot.wrap_u]
        texture.wrap_v = WRAPS[slot.wrap_v]
        texture.minfilter = sampler.FT_linear_mipmap_linear
        texture.magfilter = sampler.FT_nearest if slot.nearest else sampler.FT_linear
        return texture


def to_display(color: Sequence[float]) -> Any:
    """Packs hold linear colours, and Panda3D's default pipeline shows them without conversion."""
    red, green, blue = map(_linear_to_srgb, color[:3])
    alpha = color[3] if len(color) > 3 else 1
    return core.LColor(red, green, blue, alpha)


def _linear_to_srgb(value: float) -> float:
    """The transfer function of the sRGB standard, with its constants."""
    if value <= 0.0031308:
        return 12.92 * value
    return 1.055 * float(value ** (1 / 2.4)) - 0.055


def _set_colors(holder: Any, source: Material) -> None:
    # An emissive texture is not drawn, and its colour alone would make the whole surface glow.
    emission = source.emissive if source.emissive_texture is None else (0, 0, 0)
    material = core.Material(source.name)
    material.set_emission(to_display(emission))
    holder.set_material(material)

    # With no diffuse colour of its own, the material takes the vertices'. The scale then tints it,
    # whether it is lit or not.
    holder.set_color_scale(to_display(source.base_color))
    holder.set_attrib(core.ColorAttrib.make_vertex())


def _set_alpha(holder: Any, source: Material) -> None:
    if source.alpha_mode == "blend":
        holder.set_transparency(core.TransparencyAttrib.M_alpha)
    elif source.alpha_mode == "mask":
        test = core.AlphaTestAttrib.make(core.RenderAttrib.M_greater_equal, source.alpha_cutoff)
        holder.set_attrib(test)


def _uv_transform(slot: TextureSlot) -> Any:
    """The slot's own, after which V is turned over, since Panda3D's runs upward."""
    a, b, c, d, e, f = slot.uv_transform
    matrix = core.Mat3(a, -d, 0, b, -e, 0, c, 1 - f, 1)
    return core.TransformState.make_mat3(matrix)
