"""Writes small models and levels for the tests and the benchmarks. Arguments are in Blender's space, Z up."""

import json
import os
import struct
from pathlib import Path

import numpy as np

COMPONENTS = {
    "int8": 5120,
    "uint8": 5121,
    "int16": 5122,
    "uint16": 5123,
    "uint32": 5125,
    "float32": 5126,
}
BOX_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


def y_up(points):
    return (np.asarray(points, dtype=float)[..., [0, 2, 1]] * (1, 1, -1)).astype(np.float32)


def box(low, high):
    """Points and outward triangles."""
    points = [
        (x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])
    ]
    return points, [triangle for a, b, c, d in BOX_FACES for triangle in ((a, b, c), (a, c, d))]


def grid(columns, rows, height, left=0, front=0):
    y, x = np.mgrid[front : front + rows + 1, left : left + columns + 1]
    first = (np.arange(rows)[:, None] * (columns + 1) + np.arange(columns)).reshape(-1, 1)
    triangles = first + (0, 1, columns + 2, 0, columns + 2, columns + 1)
    return np.column_stack([x.ravel(), y.ravel(), height(x, y).ravel()]), triangles.reshape(-1, 3)


class Gltf:
    def __init__(self):
        self.data = bytearray()
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}], "nodes": []}

    def add(self, kind, **entry):
        self.json.setdefault(kind, []).append(entry)
        return len(self.json[kind]) - 1

    def view(self, data, **more):
        self.data += bytes(-len(self.data) % 4) + data
        return self.add(
            "bufferViews",
            buffer=0,
            byteOffset=len(self.data) - len(data),
            byteLength=len(data),
            **more,
        )

    def accessor(self, array, **more):
        kind = (
            "SCALAR"
            if array.ndim == 1
            else "MAT4"
            if array.shape[1] == 16
            else f"VEC{array.shape[1]}"
        )
        view = self.view(array.tobytes())
        return self.add(
            "accessors",
            bufferView=view,
            componentType=COMPONENTS[array.dtype.name],
            type=kind,
            count=len(array),
            **more,
        )

    def mesh(self, points, triangles, attributes=None, **more):
        stored = y_up(points)
        limits = (
            {"min": stored.min(0).tolist(), "max": stored.max(0).tolist()}
            if np.isfinite(stored).all()
            else {}
        )
        columns = {"POSITION": self.accessor(stored, **limits)}
        columns |= {name: self.accessor(values) for name, values in (attributes or {}).items()}
        indices = self.accessor(np.asarray(triangles, dtype=np.uint32).ravel())
        return self.add("meshes", primitives=[{"attributes": columns, "indices": indices, **more}])

    def node(self, name, shape=None, at=None, parent=None, **more):
        if shape is not None:
            more["mesh"] = self.mesh(*shape)
        if at is not None:
            more["translation"] = y_up(at).tolist()
        index = self.add("nodes", name=name, **more)
        siblings = (
            self.json["scenes"][0]["nodes"]
            if parent is None
            else self.json["nodes"][parent].setdefault("children", [])
        )
        siblings.append(index)
        return index

    def box(self, name, low, high, **more):
        return self.node(name, box(low, high), **more)

    def write(self, path):
        path = Path(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        data = bytes(self.data) + bytes(-len(self.data) % 4)
        if path.suffix == ".gltf":
            path.with_suffix(".bin").write_bytes(data)
            path.write_text(
                json.dumps(
                    {"buffers": [{"uri": path.stem + ".bin", "byteLength": len(data)}]} | self.json,
                    indent=1,
                )
            )
            return
        text = json.dumps({"buffers": [{"byteLength": len(data)}]} | self.json).encode()
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON")
            + text
            + struct.pack("<I4s", len(data), b"BIN\0")
            + data
        )
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def yard(size=10, walls=False, spawn=(1, -2, 0)):
    """A clean level: a floor whose top is at z = 0, its visible twin and a spawn."""
    model = Gltf()
    for name in ("COL_Floor", "Floor"):
        model.box(name, (-size, -size, -1), (size, size, 0))
    if walls:
        wall_in(model, size)
    if spawn:
        model.node("SpawnPoint", at=spawn)
    return model


def wall_in(model, size, height=4):
    for number, (low, high) in enumerate([(-size - 1, -size), (size, size + 1)]):
        model.box(f"COL_Wall.00{number}", (low, -size - 1, -1), (high, size + 1, height))
        model.box(f"COL_Wall.00{number + 2}", (-size - 1, low, -1), (size + 1, high, height))


def write_level(folder, model=None, metadata=None, name="level_model.glb"):
    """`model` is a Gltf or a file's content, and `metadata` a dict or a file's content."""
    folder.mkdir(parents=True, exist_ok=True)
    if isinstance(model, Gltf):
        model.write(folder / name)
    for file, content in ((name, model), ("level_metadata.json", metadata or {})):
        content = json.dumps(content, indent=2) if isinstance(content, dict) else content
        if isinstance(content, str | bytes):
            (folder / file).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


LIMITS = ["hierarchy", "nodes", "triangles", "nesting", "level_metadata.json", "level_model.glb"]


def write_past_limit(folder, kind):
    model = yard()
    if kind == "hierarchy":
        model.json["nodes"] += [{"children": [i + 1]} for i in range(3, 200_000)] + [{}]
    if kind == "nodes":
        model.json["nodes"] += [{}] * 1_000_000
    if kind == "triangles":
        mesh = model.mesh(box((0, 0, 0), (1, 1, 1))[0], box((0, 0, 0), (1, 1, 1))[1] * 1000)
        for _ in range(8400):
            model.node("COL_Copy", mesh=mesh)
    write_level(folder, model, "[" * 2**24 if kind == "nesting" else None)
    if kind in ("level_metadata.json", "level_model.glb"):
        os.truncate(folder / kind, 2**26 + 1 if "json" in kind else 2**31 + 1)
    return folder
