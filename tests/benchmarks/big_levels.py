"""The benchmark's levels."""

import json
import math

import numpy as np

from models import Gltf, box, grid, write_level, y_up


def hills(x, y, phase=0.0):
    return 5 * np.sin(x / 41 + phase) * np.cos(y / 33) + 0.4 * np.sin(x / 3.3 + y / 4.7)


def write_props(project):
    crate, tree = Gltf(), Gltf()
    crate.box("Crate", (-0.5, -0.5, 0), (0.5, 0.5, 1))
    tree.box("Trunk", (-0.2, -0.2, 0), (0.2, 0.2, 3))
    ring, turn = np.mgrid[0.15 : math.pi - 0.15 : 9j, 0 : 2 * math.pi : 13j].reshape(2, -1)
    crown = (
        np.column_stack([np.sin(ring) * np.cos(turn), np.sin(ring) * np.sin(turn), -np.cos(ring)])
        * 1.6
    )
    tree.node("Crown", (crown, grid(12, 8, hills)[1]), at=(0, 0, 4))
    crate.write(project / "assets/crate.glb")
    tree.write(project / "assets/tree.glb")


def terrain(project, name, triangles, props=0, boxes=0, solid_props=False, drawn=False, phase=0.0):
    """Rolling ground of 1 m cells in 200 tiles, twice as long as it is wide."""
    side = round(math.sqrt((triangles - 12 * boxes) / 400))
    model, rng = Gltf(), np.random.default_rng(7)
    for column, row in np.ndindex(20, 10):
        points, faces = grid(side, side, lambda x, y: hills(x, y, phase), column * side, row * side)
        attributes = {}
        if drawn:
            x, y = points[:, 0], points[:, 1]
            normals = np.column_stack(
                [
                    hills(x - 0.5, y) - hills(x + 0.5, y),
                    hills(x, y - 0.5) - hills(x, y + 0.5),
                    x * 0 + 1,
                ]
            )
            attributes = {
                "NORMAL": y_up(normals / np.linalg.norm(normals, axis=1)[:, None]),
                "TEXCOORD_0": (points[:, :2] / 8).astype(np.float32),
            }
        material = {"material": 0} if drawn else {}
        model.node(
            f"{'Ground' if drawn else 'COL_Ground'}_{column}_{row}",
            mesh=model.mesh(points, faces, attributes, **material),
        )
    if drawn:  # with a texture, or gltfpack would drop the UVs
        image = model.add(
            "images", bufferView=model.view(b"\x89PNG\r\n\x1a\n"), mimeType="image/png"
        )
        model.add(
            "materials",
            pbrMetallicRoughness={
                "baseColorTexture": {"index": model.add("textures", source=image)}
            },
        )

    def place():
        x, y = rng.uniform((2, 2), (20 * side - 2, 10 * side - 2))
        half_turn = rng.uniform(0, math.pi)
        return {
            "at": (x, y, hills(x, y, phase)),
            "rotation": [0, math.sin(half_turn), 0, math.cos(half_turn)],
        }

    cube = model.mesh(*box((-0.5, -0.5, -0.2), (0.5, 0.5, 0.8))) if boxes else None
    for number in range(boxes):
        size = (
            [rng.uniform(4, 20), rng.uniform(2, 5), 0.3]
            if number % 4 == 0
            else rng.uniform(0.5, 3, 3).tolist()
        )
        model.node(f"COL_Block.{number:05}", mesh=cube, scale=size, **place())
    for number in range(props):
        model.node(f"INST_{('crate', 'tree')[number % 2]}.{number:05}", **place())
    model.node("SpawnPoint", at=(5.5, 5.5, hills(5.5, 5.5, phase)))
    write_props(project)
    assets = {
        kind: {"path": f"assets/{kind}.glb", "collision": "visible" if solid_props else "none"}
        for kind in ("crate", "tree")
    }
    return write_level(project / "levels" / name, model, {"assets": assets if props else {}})


def scene(path, count):
    rng = np.random.default_rng(3)
    nodes = [
        {
            "name": f"Node {i}",
            "type": ("cube", "sphere", "ramp", "light")[i % 4],
            "position": rng.uniform(-500, 500, 3).round(3).tolist(),
            "rotation": [0, i % 360, 0],
            "scale": [1, 2, 1],
            "parentIndex": -1 if i % 10 == 0 else i - i % 10,
            "properties": {"team": "blue"},
        }
        for i in range(count)
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"metadata": {"sceneName": path.stem}, "nodes": nodes}))
    return path
