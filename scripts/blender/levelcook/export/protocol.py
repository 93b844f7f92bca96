"""What passes between the exporting Blender and whoever started it.

validator/import/blend/blender_talk.cpp is the cooker's side. Each line of standard input is JSON:
first the source of each module of this package, by its file's name, and then one `Order` after
another. Each order gets `MARKER`, a `Reply` on one line, and the bytes of a .glb.
"""

import json
from typing import TypedDict

VERSION = 1
MARKER = b"levelcook-reply "

# In the .glb, for what glTF has no place for.
EXTENSION = "LEVELCOOK_blender"
# A collection with this property only shows a prop in the viewport.
PREVIEW_KEY = "lc_preview"
# What a mark names once its object is gone, so that a door does not lose its lock in silence.
DELETED = "(a deleted object)"


class Order(TypedDict, total=False):
    file: str
    scene: str  # by default, the one that was showing
    view_layer: str
    relink: dict[str, str]  # the file to use for a `UsedFile.reference`


class UsedFile(TypedDict, total=False):
    reference: str  # from the .blend's folder, unless it is written as an absolute path
    kind: str  # "library", "image" or "other"
    is_needed: bool  # false for a library that nothing visible is linked from
    opened: str  # where Blender looked for it
    crc32: int  # absent when it was not there


class Reply(TypedDict, total=False):
    version: int
    blender: str
    file: str
    crc32: int
    files: list[UsedFile]
    size: int  # of the .glb
    fault: (
        str  # "unreadable", "newer", "failed"; or "unfit", for a Blender that cannot export at all
    )
    detail: str


def framed(reply: Reply, glb: bytes) -> bytes:
    header = json.dumps({**reply, "version": VERSION, "size": len(glb)})
    return b"\n" + MARKER + header.encode() + b"\n" + glb
