"""The benchmark's levels."""

import json
import math

import numpy as np

from models import TRIANGLES_IN_BOX, Gltf, box, grid, turn_about_z, write_level, y_up

TILE_COLUMNS = 20
TILE_ROWS = 10
PROP_KINDS = ("crate", "tree")
EDGE_MARGIN = 2  # metres, along the terrain's edge, in which nothing is placed
TEXTURE_SIZE = 8  # metres
SPAWN_AT = (5.5, 5.5)


def hills(x, y, phase=0.0):
    """Broad hills with small ripples on them. Each phase gives another terrain."""
    return 5 * np.sin(x / 41 + phase) * np.cos(y / 33) + 0.4 * np.sin(x / 3.3 + y / 4.7)


def ball(radius, segments=12, rings=8):
    """Points and triangles. It is open at the poles, where triangles would have no area."""
    opening = 0.15  # radians
    latitudes = np.linspace(opening, math.pi - opening, rings + 1)
    longitudes = np.linspace(0, 2 * math.pi, segments + 1)
    up, around = (each.ravel() for each in np.meshgrid(latitudes, longitudes, indexing="ij"))

    x = np.sin(up) * np.cos(around)
    y = np.sin(up) * np.sin(around)
    z = -np.cos(up)
    _, triangles = grid(segments, rings, hills)
    return np.column_stack([x, y, z]) * radius, triangles


def write_props(project):
    crate = Gltf()
    crate.box("Crate", (-0.5, -0.5, 0), (0.5, 0.5, 1))
    crate.write(project / "assets/crate.glb")

    tree = Gltf()
    tree.box("Trunk", (-0.2, -0.2, 0), (0.2, 0.2, 3))
    tree.node("Crown", ball(1.6), at=(0, 0, 4))
    tree.write(project / "assets/tree.glb")


def normals_and_uvs(points):
    x, y = points[:, 0], points[:, 1]
    fall_along_x = hills(x - 0.5, y) - hills(x + 0.5, y)
    fall_along_y = hills(x, y - 0.5) - hills(x, y + 0.5)
    normals = np.column_stack([fall_along_x, fall_along_y, np.ones_like(x)])
    return {
        "NORMAL": y_up(normals / np.linalg.norm(normals, axis=1, keepdims=True)),
        "TEXCOORD_0": (points[:, :2] / TEXTURE_SIZE).astype(np.float32),
    }


class Terrain:
    """Rolling ground of 1 m cells in square tiles, with `side` cells along a tile."""

    def __init__(self, side, phase):
        self.side = side
        self.phase = phase
        self.model = Gltf()
        self.random = np.random.default_rng(7)

    def height(self, x, y):
        return hills(x, y, self.phase)

    def tiles(self):
        for column, row in np.ndindex(TILE_COLUMNS, TILE_ROWS):
            shape = grid(self.side, self.side, self.height, column * self.side, row * self.side)
            yield f"Ground_{column}_{row}", shape

    def add_solid_ground(self):
        for name, shape in self.tiles():
            self.model.node(f"COL_{name}", shape)

    def add_drawn_ground(self):
        model = self.model
        for name, (points, faces) in self.tiles():
            model.node(name, mesh=model.mesh(points, faces, normals_and_uvs(points), material=0))

        # Without a texture, gltfpack would drop the UVs.
        image = model.add(
            "images", bufferView=model.view(b"\x89PNG\r\n\x1a\n"), mimeType="image/png"
        )
        texture = model.add("textures", source=image)
        model.add("materials", pbrMetallicRoughness={"baseColorTexture": {"index": texture}})

    def random_place(self):
        far_corner = np.array([TILE_COLUMNS, TILE_ROWS]) * self.side
        x, y = self.random.uniform(EDGE_MARGIN, far_corner - EDGE_MARGIN)
        heading = self.random.uniform(0, 2 * math.pi)
        return {"at": (x, y, self.height(x, y)), "rotation": turn_about_z(heading)}

    def add_boxes(self, count):
        """Every fourth is a wall."""
        cube = self.model.mesh(*box((-0.5, -0.5, -0.2), (0.5, 0.5, 0.8)))
        for number in range(count):
            if number % 4 == 0:
                size = [self.random.uniform(4, 20), self.random.uniform(2, 5), 0.3]
            else:
                size = self.random.uniform(0.5, 3, 3).tolist()
            self.model.node(f"COL_Block.{number:05}", mesh=cube, scale=size, **self.random_place())

    def add_props(self, count):
        for number in range(count):
            kind = PROP_KINDS[number % len(PROP_KINDS)]
            self.model.node(f"INST_{kind}.{number:05}", **self.random_place())

    def add_spawn(self):
        self.model.node("SpawnPoint", at=(*SPAWN_AT, self.height(*SPAWN_AT)))


def terrain(project, name, triangles, props=0, boxes=0, solid_props=False, drawn=False, phase=0.0):
    """Writes a level whose ground and boxes have about `triangles` in all, and gives its folder."""
    ground_triangles = triangles - TRIANGLES_IN_BOX * boxes
    cells_in_tile = ground_triangles / (2 * TILE_COLUMNS * TILE_ROWS)
    level = Terrain(round(math.sqrt(cells_in_tile)), phase)

    if drawn:
        level.add_drawn_ground()
    else:
        level.add_solid_ground()
    if boxes:
        level.add_boxes(boxes)
    level.add_props(props)
    level.add_spawn()

    write_props(project)
    collision = "visible" if solid_props else "none"
    assets = {kind: {"path": f"assets/{kind}.glb", "collision": collision} for kind in PROP_KINDS}
    return write_level(project / "levels" / name, level.model, {"assets": assets if props else {}})


def scene(path, count):
    """Writes a node JSON scene in which each root has nine children."""
    random = np.random.default_rng(3)
    types = ("cube", "sphere", "ramp", "light")

    def node(number):
        root = number - number % 10
        return {
            "name": f"Node {number}",
            "type": types[number % len(types)],
            "position": random.uniform(-500, 500, 3).round(3).tolist(),
            "rotation": [0, number % 360, 0],
            "scale": [1, 2, 1],
            "parentIndex": -1 if number == root else root,
            "properties": {"team": "blue"},
        }

    nodes = [node(number) for number in range(count)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"metadata": {"sceneName": path.stem}, "nodes": nodes}))
    return path
