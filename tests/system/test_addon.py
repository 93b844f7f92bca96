"""The add-on in a real window: save, see, fix and mark."""

import json
import re
import struct

import numpy as np
import pytest
import tomllib

from addon import SOURCE, Addon, zip_of_source
from blenders import BLENDERS, in_a_window
from conftest import PROGRAM, ROOT, close, contents, run, wait_until
from models import Gltf
from pictures import RED_DOT

pytestmark = pytest.mark.blender


@pytest.fixture(scope="module", params=BLENDERS)
def window(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with in_a_window(request.param, home) as blender:
        yield Addon(blender, zip_of_source(home))


@pytest.fixture
def addon(window, project):
    """A yard is open as the project's level, and is cooked on each save."""
    window.use_cooker()
    window("yard()")
    window("save(file)", file=project.level / "level_model.blend")
    window("bpy.context.scene.levelcook_on_save = True")
    window.press("ed.undo_push")
    earlier = len(window.blender.log.read_text())
    yield window
    printed = window.blender.log.read_text()[earlier:]
    assert "Traceback" not in printed, printed  # as from a panel, or the overlay


def cooked_pack(project):
    import levelpack

    return levelpack.Pack(project.root / "cooked/levels/a.lpak", copy=True)


def stand_in(project, commands):
    script = project.write("../cooker", f"#!/bin/sh\n{commands}\n")
    script.chmod(0o755)
    return script


def test_its_versions_are_the_cookers():
    version = run(PROGRAM, "--version").stdout.split()[1]
    assert tomllib.loads((SOURCE / "blender_manifest.toml").read_text())["version"] == version
    assert f'"version": ({version.replace(".", ", ")})' in (SOURCE / "__init__.py").read_text()


# ---- On save


@pytest.mark.parametrize("folder", ["empty 石", "game/levels/cave"])
def test_a_new_level_works_from_the_first_click(window, tmp_path, folder):
    window.use_cooker()
    window("bpy.ops.wm.read_homefile()")
    assert "levelcook.new_level" in window.panel("level")
    window.press("levelcook.new_level", directory=tmp_path / folder)

    assert "Cooked" in window.panel("level")
    assert window.codes == ["play-ghost-wall"], "of Blender's cube"
    assert window("results.cooked.playtest['floor_reached']") > 0.9
    assert len(list(tmp_path.rglob("*.lpak"))) == 1
    assert not window("bpy.data.is_dirty")

    with pytest.raises(AssertionError, match="has a level already"):
        window.press("levelcook.new_level", directory=tmp_path / folder)


def test_a_save_cooks_what_the_command_does_and_a_running_game_reloads(addon, project, monkeypatch):
    import levelpack

    addon.save()
    game = levelpack.LevelManager(project.root / "cooked", copy=True)
    assert game.load_level("levels/a") and game.find_node("Key") is None

    addon("add('Key', at=(1, 2, 1))")
    addon.save()
    assert game.reload_if_changed() and game.find_node("Key").position == close((1, 2, 1))

    monkeypatch.setenv("LEVELCOOK_BLENDER", addon.blender.program)
    assert project("cook", "--check", "--no-cache").status == 0


def test_nothing_is_cooked_when_it_is_switched_off(addon, project):
    addon("bpy.context.scene.levelcook_on_save = False")
    addon.save()
    assert list(contents(project.root)) == ["levels/a/level_model.blend"]
    addon.press("levelcook.cook")
    assert cooked_pack(project).spawn is not None


def test_the_window_answers_during_a_cook_and_the_last_save_wins(addon, project):
    started, gate = project.root / "../started", project.root / "../gate"
    wait = f'touch "{started}"; until [ -e "{gate}" ]; do sleep 0.02; done'
    addon.use_cooker(stand_in(project, f'if [ $1 = cook ]; then {wait}; fi; exec "{PROGRAM}" "$@"'))
    addon("box('Col_Slip'); press('wm.save_mainfile')")
    wait_until(started.exists)
    assert "Working" in addon.panel("level")

    addon("named('Col_Slip').name = 'COL_Post'; press('wm.save_mainfile')")
    gate.touch()
    addon.settle()
    assert addon.codes == []
    assert "COL_Post" in [each.name for each in cooked_pack(project).colliders]


STATE = """
    with in_viewport():
        state = (
            bpy.data.is_dirty,
            bpy.data.filepath,
            bpy.context.mode,
            bpy.context.scene.frame_current,
            bpy.context.active_object,
            bpy.context.selected_objects,
            [(kind, len(getattr(bpy.data, kind))) for kind in ("objects", "meshes", "scenes")],
        )
    state
"""


@pytest.mark.parametrize("mode", ["OBJECT", "EDIT"])
def test_the_file_the_selection_and_the_undo_history_stay_as_they_were(addon, project, mode):
    addon("key(box('Lift', lc_solid=1, lc_moves=1), 'location', {1: (4, 4, 0), 9: (4, 4, 2)})")
    addon("select('Floor', 'Lift'); bpy.context.scene.frame_set(5)")
    addon.press("ed.undo_push")
    addon.press("object.empty_add")
    addon("select('Floor', 'Lift')")
    if mode == "EDIT":
        addon.press("object.editmode_toggle")
    before = addon(STATE)

    addon.press("levelcook.export", filepath=project.root / "copy.glb")
    assert (project.root / "copy.glb").is_file() and addon(STATE) == before

    addon("press('wm.save_mainfile')")
    saved = (project.level / "level_model.blend").read_bytes()
    addon.settle()
    assert len(cooked_pack(project).bodies) == 1
    assert (project.level / "level_model.blend").read_bytes() == saved
    assert addon(STATE) == [False, *before[1:]]

    for _ in range(2 if mode == "EDIT" else 1):
        assert addon("'Empty' in bpy.data.objects")
        addon.press("ed.undo")
    assert addon("['Empty' in bpy.data.objects, 'Lift' in bpy.data.objects]") == [False, True]


def test_export_has_unsaved_work_and_what_libraries_link_in_turn(addon, project):
    image = project.write("art/stone.png", RED_DOT)
    inner, outer = project.root / "art/deep/inner.blend", project.root / "art/outer.blend"
    addon("new_file(); paint(box('Post', into=collection('Inner')), image)", image=image)
    addon("save(file)", file=inner)
    for file, code in ((outer, "into=collection('Outer')"), (project.root / "src/a.blend", "")):
        addon("new_file()" if code else "yard()")
        library, name = (inner, "Inner") if code else (outer, "Outer")
        addon(f"instance(name, link(library, name), {code})", library=library, name=name)
        addon("save(file); bpy.ops.file.make_paths_relative(); save(file)", file=file)
    addon("bpy.ops.wm.revert_mainfile()")
    addon("add('Unsaved')")

    project.write("levels/b/level_metadata.json", {})
    addon.press("levelcook.export", filepath=project.root / "levels/b/level_model.glb")
    pack, report = project.pack("levels/b")
    assert report.codes == []
    assert pack.find_node("Unsaved") and pack.find_node("Post") and len(pack.textures) == 1


def test_export_has_tangents_also_for_faces_of_many_corners(addon, project):
    addon("new_file()")
    addon("add('Disc', mesh_by(bmesh.ops.create_circle, cap_ends=True, segments=7, radius=1))")
    addon.press("levelcook.export", filepath=project.root / "disc.glb")

    glb = (project.root / "disc.glb").read_bytes()
    (size,) = struct.unpack_from("<I", glb, 12)
    (mesh,) = json.loads(glb[20 : 20 + size])["meshes"]
    assert "TANGENT" in mesh["primitives"][0]["attributes"]


def test_a_file_that_lies_elsewhere_is_exported_into_its_level(addon, project):
    addon("bpy.context.scene.levelcook_on_save = False")
    addon("save(file)", file=project.root / "src/cave.blend")
    addon("bpy.context.scene.levelcook_folder = '//../levels/cave'")
    addon.press("levelcook.cook")
    assert "Cooked" in addon.panel("level")
    assert sorted(contents(project.root / "levels/cave")) == [
        "level_metadata.json",
        "level_model.glb",
    ]

    addon("bpy.context.scene.levelcook_folder = '//../levels/a'")
    addon.press("levelcook.cook")
    assert "This file is not the level" in addon.panel("level")
    assert list(contents(project.level)) == ["level_model.blend"]


def test_a_copy_that_save_as_makes_is_not_exported_unasked(addon, project):
    addon("save(file)", file=project.root / "props/crate.blend")
    for _ in range(2):
        addon.settle()
        assert "so this file was not exported" in addon.panel("level")
        assert list(contents(project.root / "props")) == ["crate.blend"]
        addon("bpy.ops.wm.revert_mainfile()")
        addon.press("wm.save_mainfile")

    addon.press("levelcook.cook")
    assert (project.root / "props/level_model.glb").exists()
    addon.save()


def test_a_blender_that_cannot_export_does_not_take_the_designers_with_it(addon):
    addon("""
        import signal
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # as in Blender's own builds
        exporter = addon.session.exporter()
        exporter.close()
        working, exporter.blender = exporter.blender, "/bin/false"
    """)
    addon.press("wm.save_mainfile")
    addon("exporter.blender = working")
    assert "did not start or ended abruptly" in addon.panel("level")


def test_a_boolean_cuts_a_hole_in_the_first_room(addon, project):
    addon("new_file()")
    addon.press("levelcook.new_level", directory=project.root / "levels/b")
    addon("""
        cutter = box("Cutter", (2, 2, -2), (5, 5, 2))
        cutter.hide_render = True
        modify(named("Room"), "BOOLEAN", object=cutter)
    """)
    addon.save()
    assert addon.codes == ["play-gap"]


def test_a_click_on_a_finding_behind_a_wall_looks_over_the_wall(addon):
    addon("""
        add("COL_Empty", at=(0, -9, 0.5))
        view().view_rotation = Matrix.Rotation(1.3, 3, "X").to_quaternion()
    """)
    addon.save()
    addon.choose("collider-empty")
    _, south, height = addon(
        "view().view_location + view().view_rotation @ Vector((0, 0, view().view_distance))"
    )
    height_at_wall = 0.5 + (height - 0.5) / (-9 - south)  # which is 1 m south of it, and 4 m high
    assert height_at_wall > 4


def test_no_thread_runs_beside_blenders_own(addon):
    """Blender takes it that it has Python's lock whenever any thread has, and may then crash."""
    addon("import threading; threads = set(); threading.settrace(lambda *_: threads.add(1))")
    addon.save()
    assert "Cooked" in addon.panel("level")
    assert addon("threading.settrace(None); [len(threads), threading.active_count()]") == [0, 1]


def test_an_export_that_hangs_gives_way_to_the_next_save(addon):
    addon.save()
    addon("import signal; os.kill(addon.session.exporter()._server.process.pid, signal.SIGSTOP)")
    addon("press('wm.save_mainfile')")
    wait_until(lambda: addon("addon.session.exporter()._is_taken"))
    addon.save()
    assert "Cooked" in addon.panel("level")


def test_a_collider_twin_leaves_out_the_grass(addon):
    addon("""
        tuft = box("Tuft")
        ground = grid("Ground", 2, at=(0, 0, 0.2))
        hair = modify(ground, "PARTICLE_SYSTEM").particle_system.settings
        hair.type, hair.count, hair.render_type, hair.instance_object = "HAIR", 20, "OBJECT", tuft

        scatter(ground, tuft)
        tree = ground.modifiers[-1].node_group
        start, end, _, placing = tree.nodes
        both = tree.nodes.new("GeometryNodeJoinGeometry")
        for node in (start, placing):
            tree.links.new(node.outputs[0], both.inputs[0])
        tree.links.new(both.outputs[0], end.inputs[0])
        modify(ground, "TRIANGULATE")
        select("Ground")
    """)
    addon.press("levelcook.add_twin")
    assert addon("[each.type for each in named('COL_Ground').modifiers]") == ["TRIANGULATE"]


@pytest.mark.parametrize(
    ("commands", "words"),
    [
        (None, "There is no cooker at"),
        ('[ $1 = --help ] && echo "levelcook: cook validate" || exit 2', "is too old"),
        ("echo 'out of luck' >&2; exit 9", "exit status 9. out of luck"),
        ("echo '[]'", "The cooker failed"),
    ],
)
def test_a_cooker_at_fault_gets_a_plain_message(addon, project, commands, words):
    addon.save()
    addon.use_cooker(stand_in(project, commands) if commands else project.root / "gone")
    addon.press("wm.save_mainfile")
    assert words in addon.panel("level") and "Cooked" not in addon.panel("level")

    addon.use_cooker()
    addon.save()
    assert "Cooked" in addon.panel("level")


def test_a_zip_without_a_cooker_says_so(addon):
    addon.use_cooker("")
    addon.press("wm.save_mainfile")
    assert "The cooker is missing" in addon.panel("level")


# ---- Findings


def test_errors_come_first_and_a_click_selects_and_frames(addon):
    addon("""
        add("COL_Empty", at=(-5, 5, 0))
        kit = collection("Kit", False)
        add("INST_nothing", at=(1, 0, 0), into=kit)
        instance("Room", kit, at=(5, -3, 0))
        select("Floor")
    """)
    addon.save()
    assert addon.codes == ["instance-unknown-asset", "collider-empty"]
    assert "the pack was not written" in addon.panel("level")

    for code, name, spot in (
        ("collider-empty", "COL_Empty", (-5, 5, 0)),
        ("instance-unknown-asset", "Room", (6, -3, 0)),
    ):
        index = addon.choose(code)
        assert addon(STATE)[4:6] == [name, [name]]
        assert addon("view().view_location") == close(spot)
        assert addon.findings[index]["message"] in addon.panel("findings")


def test_a_click_on_a_finding_in_the_metadata_selects_the_object_at_fault(addon, project):
    project.write("levels/a/level_metadata.json", {"collision_surfaces": {"COL_Post": {}}})
    addon("box('Col_Post')")
    addon.save()
    addon.choose("surface-unknown-collider")
    assert addon(STATE)[4] == "Col_Post"


def test_the_viewport_shows_markers_the_floor_and_routes(addon):
    addon("""
        cutter = box("Cutter", (4, 4, -0.8), (9, 9, 1))
        cutter.hide_set(True)
        modify(named("Floor"), "BOOLEAN", object=cutter)
        add("Star", at=(0, 8, 1), lc_goal=1)
        view().view_perspective, view().view_rotation = "ORTHO", (1, 0, 0, 0)
        view().view_location, view().view_distance = (0, 0, 0), 40
        viewport().spaces.active.show_region_ui = True
    """)
    addon.save()
    assert addon.codes == ["play-trap"]
    trap = addon.findings[0]

    def tints_near(point):
        column, row = addon("on_screen(point)", point=point)
        near = addon.blender.screen.pixels()[row - 8 : row + 9, column - 8 : column + 9]
        red, green, blue = near.reshape(-1, 3).T
        tints = {
            "green": (green > red + 25) & (green > blue + 15),
            "red": (red > green + 60) & (abs(green - blue) < 20),
            "amber": (red > green + 30) & (green > blue + 100),
            "blue": (blue > red + 100) & (green > red + 60),
            "pink": (red > green + 60) & (blue > green + 60),
        }
        return {name for name, is_so in tints.items() if is_so.sum() > 20}

    def halfway_along(legs):
        points = np.array([point for leg in legs for point in leg["points"]])
        longest = np.linalg.norm(np.diff(points, axis=0), axis=1).argmax()
        return points[longest : longest + 2].mean(axis=0).tolist()

    to_goal = halfway_along(addon("results.cooked.playtest['routes'][0]['legs']"))
    expected = {
        "shows_floor": [((-6, 5, 0), "green"), ((8, 8, -0.8), "red")],
        "shows_markers": [(trap["position"], "amber")],
        "shows_routes": [(to_goal, "blue"), (halfway_along(trap["legs"]), "pink")],
    }
    addon.choose("play-trap")
    addon("view().view_location, view().view_distance = (0, 0, 0), 40")
    for switch, places in expected.items():
        for is_on in (True, False):
            addon(
                "setattr(bpy.context.window_manager.levelcook, switch, on)", switch=switch, on=is_on
            )
            for point, tint in places:
                wait_until(lambda: (tint in tints_near(point)) == is_on)  # noqa: B023


@pytest.mark.parametrize(
    ("slip", "label", "reading", "before", "after"),
    [
        ("box('Col_Post')", "Rename to 'COL_Post'", "post.name", "Col_Post", "COL_Post"),
        (
            "box('COL_Post', lc_dor=1)",
            "Rename to 'lc_door'",
            "post.keys()",
            ["lc_dor"],
            ["lc_door"],
        ),
        (
            "box('COL_Post', lc_door=1, lc_needs='Kee'); add('Key', at=(0, 0, 1))",
            "Set lc_needs to 'Key'",
            "post.levelcook_needs",
            "Kee",
            "Key",
        ),
    ],
)
def test_a_button_makes_a_plain_fix_and_undo_takes_it_back(
    addon, slip, label, reading, before, after
):
    def read():
        return addon(f"post = next(o for o in bpy.data.objects if 'Post' in o.name)\n{reading}")

    addon(slip)
    addon.press("ed.undo_push")
    addon.save()
    index = addon.choose(addon.codes[0])
    assert label in addon.panel("findings")

    addon.press("levelcook.fix", finding=index)
    assert read() == after and label not in addon.panel("findings")
    addon.press("ed.undo")
    assert read() == before and addon.findings
    addon.press("ed.redo")
    addon.save()
    assert addon.codes == []


def test_a_fix_in_the_metadata_is_undone_unless_it_was_edited_since(addon, project):
    typed = '{ "spawn": {"ofset": [0, 0, 1]} }'
    file = project.write("levels/a/level_metadata.json", typed)
    addon.save()
    addon.press("levelcook.fix_file", finding=addon.choose("unknown-key"))
    assert (file.read_text(), addon.codes) == (typed.replace("ofset", "offset"), [])

    addon.press("levelcook.undo_file_fix")
    assert (file.read_text(), addon.codes) == (typed, ["unknown-key"])

    addon.press("levelcook.fix_file", finding=0)
    file.write_text("{}")
    with pytest.raises(AssertionError, match="edited since"):
        addon.press("levelcook.undo_file_fix")
    assert file.read_text() == "{}"


# ---- Marking


@pytest.mark.parametrize(("button", "height"), [("add_twin", 1), ("add_box", 2)])
def test_a_collider_fits_its_object_and_follows_it(addon, project, button, height):
    addon("""
        steps = box("Steps", (0, 0, 0), (1, 1, 1))
        modify(steps, "ARRAY", count=2, relative_offset_displace=(1, 0, 1))
        select("Steps")
    """)
    assert addon.press(f"levelcook.{button}") == "FINISHED"
    assert addon.press(f"levelcook.{button}") == "CANCELLED"
    addon("named('Steps').location.x += 4")
    addon.save()

    hit = cooked_pack(project).collision.cast_ray((4.5, 0.5, 3), (0, 0, -1), 9)
    assert (hit.object, hit.point[2]) == ("COL_Steps", close(height))
    assert len(cooked_pack(project).draws) == 6


def test_each_button_makes_what_cooks_without_a_warning(addon, project):
    crate = Gltf()
    for name in ("Crate", "COL_Crate"):
        crate.box(name, (0, 0, 0), (1, 1, 1))
    crate.write(project.root / "props/crate.glb")
    addon.save()
    presses = {
        (-6, -6, 0): ("add_spawn", {"tag": "enemy"}),
        (-6, -2, 0): ("add_zone", {"kind": "area"}),
        (-6, 2, 0): ("add_zone", {"kind": "goal"}),
        (-6, 6, 0): ("add_zone", {"kind": "kill"}),
        (-2, 6, 0): ("add_zone", {"kind": "swim"}),
        (5, -6, 0): ("add_door", {}),
        (5, -2, 0): ("add_lift", {}),
        (5, 2, 0): ("add_ladder", {}),
        (5, 6, 0): ("add_prop", {"asset": "crate"}),
    }
    for place, (button, options) in presses.items():
        addon("bpy.context.scene.cursor.location = place", place=place)
        assert addon.press(f"levelcook.{button}", **options) == "FINISHED"
    addon.save()
    assert addon.codes == []

    pack = cooked_pack(project)
    assert {(each.tag, each.position) for each in pack.spawns} >= {("enemy", (-6, -6, 0))}
    assert len(pack.zones) == 4
    flags = ("goal", "kill", "swim", "door", "ladder")
    assert [sum(getattr(mark, flag) for mark in pack.marks) for flag in flags] == [1] * len(flags)
    ends = {body.name: body.pose_at(body.duration)[3] for body in pack.bodies}
    assert ends == {"Door": close((5, -6, 2.4)), "Lift": close((5, -2, 3))}
    assert all(body.colliders for body in pack.bodies)
    assert [(each.asset_name, each.position) for each in pack.instances] == [("crate", (5, 6, 0))]
    assert addon("len(named('INST_crate').instance_collection.objects)") == 1


def test_there_is_a_field_for_each_key_of_the_manual(addon):
    rows = re.findall(r"^\| (`lc_.*?) \|", (ROOT / "docs/marking.md").read_text(), re.M)
    keys = {key for row in rows for key in re.findall(r"lc_\w+", row)}
    assert len(keys) > 15
    assert set(addon("list(addon.fields.FIELDS)")) == keys | {"metadata"}


def test_fields_set_the_keys_and_offer_the_projects_names(addon, project):
    project.write("levelcook.json", {"surface_types": {"wood": {}}})
    addon.save()
    assert addon("results.choices['surfaces']") == ["default", "wood"]
    addon("""
        add("Key", at=(-3, 0, 1))
        add("Lever", at=(-3, 3, 1))
        gate = box("Gate")
        select("Gate")
        gate.levelcook_solid, gate.levelcook_surface, gate.levelcook_mask = "Yes", "wood", "0"
        gate.levelcook_door, gate.levelcook_travel, gate.levelcook_seconds = True, (0, 0, 2), 1.5
        gate.levelcook_needs = "Key, Lever"
        named("Key").name = "Brass Key"
    """)
    assert "levelcook_needs" in addon.panel("marks")
    assert addon("gate.levelcook_needs") == "Brass Key, Lever"
    addon.save()
    assert addon.codes == []
    assert cooked_pack(project).find_node("Gate").properties == {
        "lc_solid": 1,
        "lc_surface": "wood",
        "lc_mask": 0,
        "lc_door": 1,
        "lc_travel": [0, 0, 2],
        "lc_seconds": 1.5,
        "lc_needs": ["Brass Key", "Lever"],
    }

    addon("""
        gate.levelcook_solid = gate.levelcook_mask = "Default"
        gate.levelcook_surface = gate.levelcook_needs = ""
        gate.levelcook_door, gate.levelcook_travel, gate.levelcook_seconds = False, (0, 0, 0), 0
    """)
    assert addon("gate.keys()") == []
