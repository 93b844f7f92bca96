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
    """Writes the .bam that a game without packs would load."""
    pack = levelpack.Pack(pack_file)
    root = core.NodePath("level")
    for index, collider in enumerate(pack.colliders):
        triangles = pack.collision.triangles(collider=index)
        path = root.attach_new_node(wireframe(triangles))
        path.name = collider.name
    for instance in pack.instances:
        root.attach_new_node(instance.name).set_mat(matrix_of(instance.transform))
    root.write_bam_file(bam)


def load_and_build(base, bam):
    """The model alone and a polygon for each triangle. Placing the props would take longer still."""
    level = base.loader.load_model(bam, noCache=True)
    level.reparent_to(base.render)
    for path in level.find_all_matches("**/COL_*"):
        node = core.CollisionNode(path.name)
        reader = core.GeomVertexReader(path.node().get_geom(0).get_vertex_data(), "vertex")
        while not reader.is_at_end():
            corners = [core.Point3(reader.get_data3()) for _ in range(3)]
            node.add_solid(core.CollisionPolygon(*corners))
        base.render.attach_new_node(node)


def load_pack(base, pack_file):
    if not LevelManager(base).load_level(pack_file):
        sys.exit("the pack did not load")


def peak_bytes():
    """Not getrusage's figure, which starts at that of the process that started this one."""
    status = Path("/proc/self/status").read_text()
    kibibytes = status.partition("VmHWM:")[2].split()[0]
    return int(kibibytes) * 1024


def main(mode, *files):
    core.load_prc_file_data("", "window-type none\naudio-library-name null")
    base = ShowBase()

    memory_before = peak_bytes()
    start = time.perf_counter()
    if mode == "convert":
        convert(*files)
    elif mode == "bam":
        load_and_build(base, *files)
    else:
        load_pack(base, *files)
    print("time", time.perf_counter() - start)
    print("memory", peak_bytes() - memory_before)


if __name__ == "__main__":
    main(*sys.argv[1:])
