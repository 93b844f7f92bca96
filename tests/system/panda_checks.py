"""Runs under the Python that has Panda3D. test_panda.py starts it, and judges what it prints."""

import json
import logging
import shutil
import sys
from pathlib import Path

from direct.showbase.ShowBase import ShowBase
from panda3d import core

from levelpack.panda import LevelManager

core.load_prc_file_data("", "window-type none\naudio-library-name null")
base = ShowBase()
levels = LevelManager(base)


def solid_at(x, y):
    node, queue, traverser = (
        core.CollisionNode("ray"),
        core.CollisionHandlerQueue(),
        core.CollisionTraverser(),
    )
    node.add_solid(core.CollisionRay(x, y, 50, 0, 0, -1))
    node.set_from_collide_mask(core.BitMask32.bit(1))
    traverser.add_collider(base.render.attach_new_node(node), queue)
    traverser.traverse(base.render)
    queue.sort_entries()
    return queue.get_entry(0).get_into_node_path() if queue.get_num_entries() else None


def ground_at(x, y):
    solid = solid_at(x, y)
    return solid.name if solid else None


def use_props(name):
    levels.load_level(name)
    lamp = levels.get_asset("lamp")
    lamp.show()
    copy = lamp.copy_to(base.render)
    lamp.hide()
    copy.set_x(20)

    flame = copy.find("**/Flame")
    placed = levels.instance_root.find_all_matches("**/=effect")
    meshes = base.render.find_all_matches("**/+GeomNode")
    solids = [solid_at(4, 4), solid_at(4.8, 4)]
    return {
        "hidden": sum(each.is_hidden() for each in meshes),
        "the copy's flame": [list(flame.get_pos(base.render)), flame.get_tag("effect")],
        "flames": sorted(list(each.get_pos(base.render)) for each in placed),
        "hit": [[each.name, each.get_tag("metal"), each.parent.name] for each in solids],
    }


def use_paths():
    logged = []
    logging.getLogger("levelpack").addFilter(logged.append)
    levels.load_level("levels/courtyard")
    levels.load_level("levels/absent")
    path = levels.current_level_path

    def level_in(folder):
        assert levels.metadata.load(Path(folder) / "level_metadata.json")
        return levels.metadata.get_level()

    return {
        "as a path": [path.name, str(path.parent), str(path / "a.png"), Path(path) == path],
        "as a string": [path == "levels/courtyard", path + "!"],
        "from the file": level_in("levels/village")["name"],
        "from the pack": level_in(path),
        "logged": ["absent.lpak" in record.getMessage() for record in logged],
    }


def describe(name, replacement):
    levels.load_level(name)
    found = {
        "roots": [
            path.get_parent() == base.render and path.name
            for path in (levels.collision_root, levels.instance_root)
        ],
        "spawn": list(levels.spawn_point.get_pos(base.render) + levels.get_spawn_offset()),
        "assets": sorted(levels.loaded_assets),
        "gate": levels.metadata.get_node_metadata(levels.current_level.find("**/=metadata"))[
            "type"
        ],
        "lods": levels.instance_root.find_all_matches("**/+LODNode").get_num_paths(),
        "ground": [ground_at(-3, 0), ground_at(7, -5), ground_at(1, -6)],
    }
    shutil.move(replacement, f"cooked/{name}.lpak")
    found["reloaded"] = (
        levels.reload_if_changed() and levels.current_level.find("**/+TextNode").node().text
    )
    found["wireframe"] = (
        levels.collision_root.find("LevelCollisionDebug").get_render_mode()
        == core.RenderModeAttrib.M_wireframe
    )
    levels.unload_level()
    return found | {
        "left": base.render.find_all_matches("Level*").get_num_paths() + len(levels.loaded_assets)
    }


def stream(name):
    levels.load_level(name)
    found = [ground_at(1, -2), ground_at(150.3, 90.6)]
    player = base.render.attach_new_node("player")
    levels.follow(player)
    player.set_pos(150, 90, 0)
    base.taskMgr.step()
    return [*found, ground_at(150.3, 90.6)]


def move_nodes(name):
    """What is under three points after each change: the wall's place, the crate's, and a far one."""
    levels.load_level(name)
    player = base.render.attach_new_node("player")
    levels.follow(player)
    found = {}

    def look(step):
        found[step] = []
        for x, y in ((4.5, 4.5), (-4, -4), (150.5, 90.5)):
            player.set_pos(x, y, 0)
            base.taskMgr.step()
            found[step].append(ground_at(x, y))

    wall = levels.current_level.find("**/Wall")
    crate = levels.path_of(levels.find_node("INST_crate").index)
    look("at first")
    wall.set_pos(146, 86, 0)
    look("moved")
    wall.stash()
    crate.set_pos(4.5, 4.5, 0)
    look("stashed")
    wall.unstash()
    crate.remove_node()
    look("removed")
    levels.current_level.clear_model_nodes()
    levels.current_level.flatten_strong()
    look("flattened")
    for root in (levels.current_level, levels.instance_root, levels.collision_root):
        root.set_pos(-146, -86, 0)
    look("all moved")
    return found


def move_first_body(name):
    levels.load_level(name)
    body = levels.path_of(levels.pack.bodies[0].node)
    body.set_x(body.get_x() - 5)
    levels.update()
    return [ground_at(4.5, 4.5), ground_at(-0.5, 4.5)]


def play_by_keyboard(examples, cooked):
    """Holds W up to the gate, which is locked, and says where the player and the gate are."""
    sys.path.insert(0, examples)
    from panda_adventure import Window

    base.camLens = core.PerspectiveLens()
    base.camera = base.render.attach_new_node("camera")
    window = Window(base, cooked, "levels/gatehouse", None)
    base.messenger.send("w")
    for _ in range(300):
        window.play_frame()
    base.messenger.send("w-up")
    at_the_gate = window.game.feet

    window.game.reached.add(window.game.pack.find_node("Key").index)
    for _ in range(100):
        window.play_frame()
    window.draw()
    return [*at_the_gate, window.levels.current_level.find("**/Gate").get_h()]


def save_as_bam(name, file):
    """The level as a Panda3D game would hold it, with its collider meshes and its empties."""
    from levelpack.panda.drawing import matrix_of, wireframe

    levels.load_level(name)
    root, pack = levels.current_level, levels.pack
    for index, collider in enumerate(pack.colliders):
        root.find(f"**/{collider.name}").attach_new_node(
            wireframe(pack.collision.triangles(index))
        ).set_mat(root, core.Mat4.ident_mat())
    for node in pack.find_nodes("INST_"):
        if root.find(f"**/{node.name}").is_empty():
            root.attach_new_node(node.name).set_mat(matrix_of(node.transform))
    for texture in root.find_all_textures():
        texture.write(file.rpartition("/")[0] + f"/{texture.name}.png")
        texture.filename = texture.fullpath = file.rpartition("/")[0] + f"/{texture.name}.png"
    return root.write_bam_file(file)


def count_colours(file):
    image = core.PNMImage(file)
    pixels = [
        image.get_xel(x, y)
        for x in range(0, image.get_x_size(), 4)
        for y in range(0, image.get_y_size(), 4)
    ]
    return {
        "sky": sum(b > 0.9 and r > 0.6 for r, g, b in pixels) / len(pixels),
        "grass": sum(g > 2 * r and g > 2 * b for r, g, b in pixels) / len(pixels),
        "brick": sum(r > 2 * g and r > 2 * b for r, g, b in pixels) / len(pixels),
    }


print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
