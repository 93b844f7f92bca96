"""Turns a pack's materials and textures into Panda3D's render states."""

from __future__ import annotations

import warnings
from functools import cache
from typing import Any

from panda3d import core

from .._native import Pack
from ..types import Material, TextureSlot
from .looks import Look, color_for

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
USUAL_IOR = 1.5


class Materials:
    """Makes each material and texture of one pack once. `state(index, look)` takes -1 for none."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self.state = cache(self._make_state)
        self._texture = cache(self._make_texture)

    def _make_state(self, index: int, look: Look) -> Any:
        if index < 0:
            return core.RenderState.make_empty()

        source = self._pack.materials[index]
        holder = core.NodePath("state")
        if look == "pbr" and not source.unlit:
            self._set_pbr(holder, source)
        else:
            self._set_fixed(holder, source, look)

        holder.set_attrib(core.ColorAttrib.make_vertex())
        _set_alpha(holder, source)
        if source.double_sided:
            holder.set_two_sided(True)
        if source.unlit:
            holder.set_light_off()
        if source.unlit and look == "pbr":
            holder.set_shader_off()  # it would draw black without its lights
        return holder.get_state()

    def _set_fixed(self, holder: Any, source: Material, look: Look) -> None:
        # An emissive texture is not drawn, and its colour alone would make the whole surface glow.
        emission = source.emissive if source.emissive_texture is None else (0, 0, 0)
        material = core.Material(source.name)
        material.set_emission(color_for(look, emission))
        holder.set_material(material)

        # With no diffuse colour of its own, the material takes the vertices'. The scale then tints
        # it, whether it is lit or not.
        holder.set_color_scale(color_for(look, source.base_color))

        if slot := source.base_color_texture:
            stage = core.TextureStage.get_default()
            if slot.uv_set == 1:
                stage = _stage("uv1", core.TextureStage.M_modulate, slot.uv_set)
            _set_texture(holder, stage, slot, self._texture(slot, look != "plain", 1))

    def _set_pbr(self, holder: Any, source: Material) -> None:
        """With the names and modes that panda3d-gltf gives, since shaders are written for those."""
        material = core.Material(source.name)
        material.base_color = source.base_color
        material.metallic = source.metallic
        material.roughness = source.roughness
        material.emission = (*source.emissive, 0)
        material.refractive_index = USUAL_IOR
        material.twoside = source.double_sided
        holder.set_material(material)

        def add(
            name: str, mode: int, slot: TextureSlot | None, is_srgb: bool = False, tilt: float = 1
        ) -> None:
            if slot is not None:
                stage = _stage(name, mode, slot.uv_set)
                _set_texture(holder, stage, slot, self._texture(slot, is_srgb, tilt))

        modes = core.TextureStage
        add("Base Color", modes.M_modulate, source.base_color_texture, is_srgb=True)
        add("Metal Rough", modes.M_selector, source.metallic_roughness_texture)
        add("Normal", modes.M_normal, source.normal_texture, tilt=source.normal_scale)
        add("Emissive", modes.M_emission, source.emissive_texture, is_srgb=True)

    def _make_texture(self, slot: TextureSlot, is_srgb: bool, tilt: float) -> Any:
        """None, with a warning, for an image that Panda3D cannot read."""
        stored = self._pack.textures[slot.texture]
        stream = core.StringStream(stored.bytes.tobytes())
        file_name = "image" + ENDINGS.get(stored.media_type, "")
        image = core.PNMImage()
        if not image.read(stream, file_name):
            message = f"Panda3D cannot read the texture {stored.name!r} ({stored.media_type})"
            warnings.warn(message, stacklevel=2)
            return None

        if tilt != 1:
            _scale_normals(image, tilt)
        if is_srgb and image.is_grayscale():
            image.make_rgb()  # not every GPU has a grey sRGB format

        sampler = core.SamplerState
        texture = core.Texture(stored.name)
        texture.load(image)
        if is_srgb:
            texture.format = core.Texture.F_srgb_alpha if image.has_alpha() else core.Texture.F_srgb
        texture.wrap_u = WRAPS[slot.wrap_u]
        texture.wrap_v = WRAPS[slot.wrap_v]
        texture.minfilter = sampler.FT_linear_mipmap_linear
        texture.magfilter = sampler.FT_nearest if slot.nearest else sampler.FT_linear
        return texture


@cache
def _stage(name: str, mode: int, uv_set: int) -> Any:
    stage = core.TextureStage(name)
    stage.mode = mode
    if uv_set == 1:
        stage.set_texcoord_name("1")
    return stage


def _set_texture(holder: Any, stage: Any, slot: TextureSlot, texture: Any) -> None:
    if texture is not None:
        holder.set_texture(stage, texture)
        holder.set_tex_transform(stage, _uv_transform(slot))


def _scale_normals(image: Any, scale: float) -> None:
    """A Panda3D material has no field for that, so it goes into the map."""
    image.remove_alpha()
    image.make_rgb()
    normals = core.PfmFile()
    normals.load(image)

    # Only a vector's direction counts. So a scale above 1 shortens Z, and all stays in range.
    shrink = 1 / max(abs(scale), 1)
    flat = core.Vec3(0.5)
    stretch = core.Mat4.scale_mat(scale * shrink, scale * shrink, shrink)
    normals.xform(core.Mat4.translate_mat(-flat) * stretch * core.Mat4.translate_mat(flat))
    normals.store(image)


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
