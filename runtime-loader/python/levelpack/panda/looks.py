"""Packs hold linear colours. What Panda3D must be given depends on what draws them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

from panda3d import core

Look = Literal["plain", "srgb", "pbr"]
"""For the fixed pipeline, which shows a colour as it is given; for the same in an sRGB window; and
for a shader that reads glTF's materials, as simplepbr's does."""
LOOKS: tuple[Look, ...] = ("plain", "srgb", "pbr")


def look_for(base: Any, level: Any) -> Look:
    """Of what will draw the node `level`."""
    shaders = level.get_net_state().get_attrib(core.ShaderAttrib)
    shader = shaders.get_shader() if shaders else None
    if shader and _reads_pbr_materials(shader.get_text(core.Shader.ST_fragment)):
        return "pbr"

    window = getattr(base, "win", None)
    return "srgb" if window and window.get_fb_properties().srgb_color else "plain"


@lru_cache(maxsize=1)
def _reads_pbr_materials(source: str) -> bool:
    return "p3d_Material" in source and "baseColor" in source


def color_for(look: Look, color: Sequence[float]) -> Any:
    red, green, blue = map(encode_srgb, color[:3]) if look == "plain" else color[:3]
    alpha = color[3] if len(color) > 3 else 1
    return core.LColor(red, green, blue, alpha)


def encode_srgb(value: float) -> float:
    """The transfer function of the sRGB standard, with its constants."""
    if value <= 0.0031308:
        return 12.92 * value
    return 1.055 * float(value ** (1 / 2.4)) - 0.055
