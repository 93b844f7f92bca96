"""Writes small models and levels for the tests and the benchmarks. Arguments are in Blender's space, Z up."""

import json
import math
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
TRIANGLES_IN_BOX = 2 * len(BOX_FACES)


def y_up(points):
    """From Blender's space to glTF's: (x, y, z) becomes (x, z, -y)."""
    swapped = np.asarray(points, dtype=float)[..., [0, 2, 1]]
    return (swapped * (1, 1, -1)).astype(np.float32)


def turn_about_z(radians):
    """The `rotation` of a glTF node, in whose space that axis is Y."""
    return [0, math.sin(radians / 2), 0, math.cos(radians / 2)]


def box(low, high):
    """Points and outward triangles."""
    xs, ys, zs = zip(low, high, strict=True)
    points = [(x, y, z) for x in xs for y in ys for z in zs]

    triangles = []
    for a, b, c, d in BOX_FACES:
        triangles += [(a, b, c), (a, c, d)]
    return points, triangles


def grid(columns, rows, height, left=0, front=0):
    """Points and upward triangles of ground in 1 m cells. `height` takes arrays of x and y."""
    y, x = np.mgrid[front : front + rows + 1, left : left + columns + 1]
    points = np.column_stack([x.ravel(), y.ravel(), height(x, y).ravel()])

    # Steps through the points, from the front left corner of a cell.
    right, back = 1, columns + 1
    two_triangles = (0, right, back + right, 0, back + right, back)
    front_lefts = np.arange(rows)[:, None] * back + np.arange(columns)
    triangles = front_lefts.reshape(-1, 1) + two_triangles
    return points, triangles.reshape(-1, 3)


def accessor_type(array):
    if array.ndim == 1:
        return "SCALAR"
    width = array.shape[1]
    return "MAT4" if width == 16 else f"VEC{width}"


def aligned(data, filler=b"\0"):
    """glTF starts each view and chunk at a multiple of four bytes."""
    return bytes(data) + filler * (-len(data) % 4)


def glb_chunk(kind, content):
    return struct.pack("<I4s", len(content), kind) + content


class Gltf:
    """A model being built. A method that adds something gives its index, and passes `more` on."""

    def __init__(self):
        self.data = bytearray()
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}], "nodes": []}

    def add(self, kind, **entry):
        entries = self.json.setdefault(kind, [])
        entries.append(entry)
        return len(entries) - 1

    def view(self, data, **more):
        self.data += bytes(-len(self.data) % 4)
        offset = len(self.data)
        self.data += data
        return self.add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(data), **more)

    def accessor(self, array, **more):
        return self.add(
            "accessors",
            bufferView=self.view(array.tobytes()),
            componentType=COMPONENTS[array.dtype.name],
            type=accessor_type(array),
            count=len(array),
            **more,
        )

    def mesh(self, points, triangles, attributes=None, **more):
        positions = y_up(points)
        bounds = {}
        if np.isfinite(positions).all():  # JSON has no way to write the others
            bounds = {"min": positions.min(0).tolist(), "max": positions.max(0).tolist()}

        accessors = {"POSITION": self.accessor(positions, **bounds)}
        for name, values in (attributes or {}).items():
            accessors[name] = self.accessor(values)

        indices = self.accessor(np.asarray(triangles, dtype=np.uint32).ravel())
        primitive = {"attributes": accessors, "indices": indices, **more}
        return self.add("meshes", primitives=[primitive])

    def node(self, name, shape=None, at=None, parent=None, **more):
        """`shape` is points and triangles, as `box` and `grid` give them."""
        if shape is not None:
            more["mesh"] = self.mesh(*shape)
        if at is not None:
            more["translation"] = y_up(at).tolist()
        index = self.add("nodes", name=name, **more)

        if parent is None:
            self.json["scenes"][0]["nodes"].append(index)
        else:
            self.json["nodes"][parent].setdefault("children", []).append(index)
        return index

    def box(self, name, low, high, **more):
        return self.node(name, box(low, high), **more)

    def line(self, name, points, mode=3, indices=None, **more):
        """Loose edges: a strip, unless `mode` is glTF's number for another kind."""
        primitive = {"attributes": {"POSITION": self.accessor(y_up(points))}, "mode": mode}
        if indices:
            primitive["indices"] = self.accessor(np.array(indices, dtype=np.uint32))
        return self.node(name, mesh=self.add("meshes", primitives=[primitive]), **more)

    def animate(self, node, path, times, values, interpolation="LINEAR"):
        """`values` are in glTF's own space. All go into one animation."""
        (animation,) = self.json.setdefault("animations", [{"samplers": [], "channels": []}])
        animation["channels"].append(
            {"sampler": len(animation["samplers"]), "target": {"node": node, "path": path}}
        )
        inputs, outputs = (self.accessor(np.array(each, np.float32)) for each in (times, values))
        animation["samplers"].append(
            {"input": inputs, "output": outputs, "interpolation": interpolation}
        )

    def write(self, path):
        """As a .gltf with a .bin beside it, or under any other name as a .glb."""
        path = Path(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".gltf":
            self._write_gltf(path)
        else:
            self._write_glb(path)

    def _write_gltf(self, path):
        data = aligned(self.data)
        data_file = path.with_suffix(".bin")
        data_file.write_bytes(data)

        buffer = {"uri": data_file.name, "byteLength": len(data)}
        path.write_text(json.dumps({"buffers": [buffer]} | self.json, indent=1))

    def _write_glb(self, path):
        data = aligned(self.data)
        text = json.dumps({"buffers": [{"byteLength": len(data)}]} | self.json).encode()
        chunks = glb_chunk(b"JSON", aligned(text, b" ")) + glb_chunk(b"BIN\0", data)

        header = struct.Struct("<4sII")
        version = 2
        path.write_bytes(header.pack(b"glTF", version, header.size + len(chunks)) + chunks)


def yard(size=10, walls=False, spawn=(1, -2, 0)):
    """A clean level: a floor from -size to size whose top is at z = 0, its visible twin and a spawn."""
    model = Gltf()
    for name in ("COL_Floor", "Floor"):
        model.box(name, (-size, -size, -1), (size, size, 0))
    if walls:
        wall_in(model, size)
    if spawn:
        model.node("SpawnPoint", at=spawn)
    return model


def wall_in(model, size, height=4, depth=1):
    """Adds four walls, 1 m thick, around the square from -size to size."""
    outer = size + 1
    model.box("COL_Wall.000", (-outer, -outer, -depth), (-size, outer, height))
    model.box("COL_Wall.002", (-outer, -outer, -depth), (outer, -size, height))
    model.box("COL_Wall.001", (size, -outer, -depth), (outer, outer, height))
    model.box("COL_Wall.003", (-outer, size, -depth), (outer, outer, height))


def split_floor(width, depth=None):
    """A walled floor with a slot along y, whose bottom is `depth` down or else missing.

    The slot starts at x = 0.13, off the playtest's grid, and the spawn is west of it."""
    model = Gltf()
    model.box("COL_West", (-8, -8, -4), (0.13, 8, 0))
    model.box("COL_East", (0.13 + width, -8, -4), (8, 8, 0))
    if depth:
        model.box("COL_Pit", (0, -8, -4), (8, 8, -depth))
    wall_in(model, 8)
    model.node("SpawnPoint", at=(-4, 0, 0))
    return model


def write_content(file, content):
    if isinstance(content, dict):
        content = json.dumps(content, indent=2)
    if isinstance(content, str):
        content = content.encode()
    file.write_bytes(content)


def write_level(folder, model=None, metadata=None, name="level_model.glb"):
    """`model` is a Gltf, a file's content or None for no file. `metadata` is a dict or a file's content."""
    folder.mkdir(parents=True, exist_ok=True)
    if isinstance(model, Gltf):
        model.write(folder / name)
    elif model is not None:
        write_content(folder / name, model)
    write_content(folder / "level_metadata.json", metadata or {})
    return folder


MOST_FILE_BYTES = {"level_metadata.json": 2**26, "level_model.glb": 2**31}
LIMITS = ["hierarchy", "nodes", "triangles", "nesting", *MOST_FILE_BYTES]


def write_past_limit(folder, kind):
    """Writes a level that is past one of `LIMITS`, and past no other."""
    model = yard()
    metadata = None
    nodes = model.json["nodes"]

    if kind == "hierarchy":  # one chain, deep enough to overflow a stack
        nodes += [{"children": [index + 1]} for index in range(len(nodes), 200_000)]
        nodes.append({})
    elif kind == "nodes":
        nodes += [{}] * 1_000_000
    elif kind == "triangles":  # 8,400 copies of 12,000 make just over 100,000,000
        points, triangles = box((0, 0, 0), (1, 1, 1))
        mesh = model.mesh(points, triangles * 1000)
        for _ in range(8400):
            model.node("COL_Copy", mesh=mesh)
    elif kind == "nesting":
        metadata = "[" * 2**24

    write_level(folder, model, metadata)
    if kind in MOST_FILE_BYTES:
        os.truncate(folder / kind, MOST_FILE_BYTES[kind] + 1)
    return folder
