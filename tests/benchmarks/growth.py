"""Writes projects of any size, each of which grows in one way. Each function gives the project's folder."""

import json

import numpy as np

from models import Gltf, grid, write_level, yard
from pictures import png

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1.{} 0\nf 1 2 3\n"


def project_in(folder, settings=None):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "levelcook.json").write_text(json.dumps(settings or {}))
    return folder


def props(folder, count):
    """Each is a file of its own with a material of its own, all in one library and on one 3 MB atlas."""
    (project_in(folder) / "props").mkdir(exist_ok=True)
    (folder / "props/atlas.png").write_bytes(
        png(np.random.default_rng(1).integers(0, 256, (1000, 1000, 3)))
    )
    (folder / "props/all.mtl").write_text(
        "".join(f"newmtl {i}\nmap_Kd atlas.png\n" for i in range(count))
    )
    for i in range(count):
        (folder / f"props/{i}.obj").write_text(f"mtllib all.mtl\nusemtl {i}\n" + TRIANGLE.format(i))

    assets = {str(i): {"path": f"props/{i}.obj"} for i in range(count)}
    instances = [{"asset": name, "position": [5, 5, 0]} for name in assets]
    write_level(folder / "levels/a", yard(), {"assets": assets, "instances": instances})
    return folder


def levels_with_settings(folder, count):
    for i in range(count):
        write_level(folder / f"levels/level_{i}", yard(10 + i / count))
    sources = {f"**/level_{i}": {"player": {"height": 1 + i / count}} for i in range(count)}
    return project_in(folder, {"sources": sources})


def stacked_triangles(folder, count):
    """Both drawn and solid."""
    model = yard()
    for name in ("Stack", "COL_Stack"):
        model.node(name, ([(4, 4, 1), (5, 4, 1), (4, 5, 1)], [(0, 1, 2)] * count))
    write_level(folder / "levels/a", model)
    return project_in(folder)


def forest(folder, count):
    """Of solid props with 2,048 triangles each. It is square, so that its map has one size."""
    side = round(count**0.5)
    tree = Gltf()
    tree.node("COL_Tree", grid(32, 32, lambda x, y: (x * y) % 3))
    tree.write(folder / "tree.glb")
    trees = [
        {"asset": "t", "position": [20 + i % side * 40, i // side * 40, 0]} for i in range(count)
    ]
    write_level(
        folder / "levels/a", yard(), {"assets": {"t": {"path": "tree.glb"}}, "instances": trees}
    )
    return project_in(folder)
