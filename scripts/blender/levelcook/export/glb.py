"""A .glb in memory, to be added to."""

import json
import struct
from typing import Any

import numpy

FILE_HEADER = struct.Struct("<4sII")  # the magic, the version and the size
CHUNK_HEADER = struct.Struct("<I4s")  # the size and the type
ALIGNMENT_BYTES = 4

# glTF's codes.
FLOAT = 5126
LINES = 1
TYPE_OF_WIDTH = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}


def _chunk(kind: bytes, content: bytes, filler: bytes) -> bytes:
    content += filler * (-len(content) % ALIGNMENT_BYTES)
    return CHUNK_HEADER.pack(len(content), kind) + content


class Glb:
    def __init__(self, file: bytes) -> None:
        json_size, _ = CHUNK_HEADER.unpack_from(file, FILE_HEADER.size)
        json_start = FILE_HEADER.size + CHUNK_HEADER.size
        json_end = json_start + json_size
        self.json: dict[str, Any] = json.loads(file[json_start:json_end])
        self._buffer = bytearray(file[json_end + CHUNK_HEADER.size :])

    def append(self, list_name: str, entry: dict[str, Any]) -> int:
        entries = self.json.setdefault(list_name, [])
        entries.append(entry)
        return len(entries) - 1

    def accessor(self, rows: Any) -> int:
        floats = numpy.asarray(rows, "<f4").reshape(len(rows), -1)
        view = {"buffer": 0, "byteOffset": len(self._buffer), "byteLength": floats.nbytes}
        self._buffer += floats.tobytes()
        accessor = {
            "bufferView": self.append("bufferViews", view),
            "componentType": FLOAT,
            "count": len(floats),
            "type": TYPE_OF_WIDTH[floats.shape[1]],
            "min": floats.min(axis=0).tolist(),
            "max": floats.max(axis=0).tolist(),
        }
        return self.append("accessors", accessor)

    def lines(self, ends: Any) -> dict[str, Any]:
        """A primitive, from points in Blender's axes."""
        x, y, z = ends.T
        positions = self.accessor(numpy.column_stack([x, z, 0 - y]))
        return {"mode": LINES, "attributes": {"POSITION": positions}}

    def to_bytes(self) -> bytes:
        binary = b""
        if self._buffer:
            self.json["buffers"] = [{"byteLength": len(self._buffer)}]
            binary = _chunk(b"BIN\0", bytes(self._buffer), b"\0")
        text = json.dumps(self.json, separators=(",", ":"), allow_nan=False)
        chunks = _chunk(b"JSON", text.encode(), b" ") + binary
        return FILE_HEADER.pack(b"glTF", 2, FILE_HEADER.size + len(chunks)) + chunks
