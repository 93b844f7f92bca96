"""Prints the seconds and the bytes that Panda3D takes to get a level ready.

panda_load.py pack PACK | panda_load.py bam BAM | panda_load.py convert PACK BAM
"""

import sys
import time
from pathlib import Path

from direct.showbase.ShowBase import ShowBase
from panda3d import core

import levelpack
from levelpack.panda import LevelManager
from levelpack.panda.drawing import matrix_of, wireframe


def convert(pack_file, bam):
    pack, root = levelpack.Pack(pack_file), core.NodePath("level")
    for index, collider in enumerate(pack.colliders):
        root.attach_new_node(
            wireframe(pack.collision.triangles(collider=index))
        ).name = collider.name
    for instance in pack.instances:
        root.attach_new_node(instance.name).set_mat(matrix_of(instance.transform))
    root.write_bam_file(bam)


def load_and_build(base, bam):
    """The model alone and a polygon for each triangle. Placing the props would take longer still."""
    level = base.loader.load_model(bam, noCache=True)
    level.reparent_to(base.render)
    for path in level.find_all_matches("**/COL_*"):
        node, reader = (
            core.CollisionNode(path.name),
            core.GeomVertexReader(path.node().get_geom(0).get_vertex_data(), "vertex"),
        )
        while not reader.is_at_end():
            node.add_solid(
                core.CollisionPolygon(*[core.Point3(reader.get_data3()) for _ in range(3)])
            )
        base.render.attach_new_node(node)


def peak_bytes():
    """Not getrusage's figure, which starts at that of the process that started this one."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024


core.load_prc_file_data("", "window-type none\naudio-library-name null")
base = ShowBase()
mode, *files = sys.argv[1:]
memory, start = peak_bytes(), time.perf_counter()
if mode == "convert":
    convert(*files)
elif mode == "bam":
    load_and_build(base, *files)
elif not LevelManager(base).load_level(*files):
    sys.exit("the pack did not load")
print("time", time.perf_counter() - start)
print("memory", peak_bytes() - memory)
