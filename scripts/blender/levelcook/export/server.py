"""Answers orders until standard input ends."""

import json
import os
import sys
import traceback
from pathlib import Path

import bpy

from . import blend_file, shapes
from .document import export_scene
from .protocol import Order, Reply, framed

OLDEST_BLENDER = (3, 4)


def _export(order: Order, reply: Reply) -> bytes:
    reply["crc32"] = blend_file.checksum(order["file"])
    opened = blend_file.open_blend(order)
    glb, reply["files"] = export_scene(opened)
    return glb


def _answer(order: Order) -> bytes:
    reply = Reply(blender=bpy.app.version_string, file=order["file"])
    glb = b""
    try:
        glb = _export(order, reply)
    except blend_file.RefusalError as refusal:
        reply["fault"] = refusal.fault
        reply["detail"] = str(refusal)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        last_line = traceback.format_exception_only(error)[-1].strip().splitlines()[-1]
        reply["fault"] = "failed"
        reply["detail"] = f"{last_line} ({Path(place.filename).name}:{place.lineno})"
    return framed(reply, glb)


def prepare() -> None:
    """Raises an exception in a Blender that cannot export."""
    if bpy.app.version < OLDEST_BLENDER:
        raise RuntimeError("it is too old")
    shapes.load_exporter()


def serve() -> None:
    # From here on, what Blender prints goes to standard error.
    with open(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        for line in sys.stdin.buffer:
            replies.write(_answer(json.loads(line)))
            replies.flush()
