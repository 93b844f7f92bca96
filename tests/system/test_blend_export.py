"""A level_model.blend cooks to what Blender shows. Each expected value is Blender's own."""

import os

import numpy as np
import pytest

from conftest import close
from keep import make_keep

pytestmark = pytest.mark.blender


def drawn_names(pack):
    return sorted(pack.nodes[draw.node].name for draw in pack.draws)


def drawn_corners(pack):
    corners = []
    for draw in pack.draws:
        mesh, transform = pack.meshes[draw.mesh], np.array(draw.transform)
        floats = np.frombuffer(mesh.vertices, np.float32).reshape(mesh.vertex_count, -1)
        points = floats[:, mesh.layout.position // 4 :][:, :3]
        corners += list(points[np.array(mesh.indices)] @ transform[:3] + transform[3])
    return np.array(corners)


def assert_same_corners(ours, blenders):
    assert len(ours) == len(blenders)
    apart = np.linalg.norm(ours[:, None] - np.array(blenders)[None], axis=2)
    assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 1e-4


SHOWN = {
    "modifiers": """
        post = box("Post")
        modify(post, "BEVEL", width=0.1)
        modify(post, "ARRAY", count=3)
        modify(post, "MIRROR", mirror_object=add("Middle"))
    """,
    "a boolean": """
        cutter = box("Cutter", (4.3, 3, 0.3), (4.6, 6, 0.6))
        cutter.hide_set(True)
        modify(box("Block"), "BOOLEAN", object=cutter)
    """,
    "a stretched and mirrored parent": """
        parent = add("Parent", at=(1, 2, 0))
        parent.scale, parent.rotation_euler = (-1, 0.5, 2), (0, 0, 0.4)
        box("Child", parent=parent).rotation_euler = (0.3, 0.2, 0.7)
    """,
    "a child of a hidden parent": """
        parent = box("Parent")
        box("Child", (1, 1, 0), (2, 2, 1), parent=parent)
        parent.hide_set(True)
    """,
    "nested collection instances": """
        chair, room = collection("Chair", False), collection("Room", False)
        chair.instance_offset = (4, 4, 0)
        box("Back", (0, 0, 1), (0.1, 1, 2), into=chair, parent=box("Seat", into=chair))
        for x in (0, 2):
            instance("Chair", chair, at=(x, 0, 0), into=room).rotation_euler.z = x
        for y in (-3, 3):
            instance("Room", room, at=(0, y, 0))
    """,
    "an object that nodes scatter": """
        tuft = box("Tuft")
        tuft.hide_render = True
        tuft.hide_set(True)
        scatter(grid("Meadow", 3, at=(1, 0, 1)), tuft)
    """,
    "an excluded collection that nodes scatter": """
        kit = collection("Kit")
        box("Trunk", (0, 0, 0), (0.2, 0.2, 1), into=kit)
        box("Crown", (-0.4, -0.4, 1), (0.6, 0.6, 2), into=kit)
        exclude(kit)
        scatter(grid("Wood", 3), kit)
    """,
    "particles": """
        settings = modify(grid("Field", 4, at=(0, 0, 1)), "PARTICLE_SYSTEM").particle_system.settings
        settings.type, settings.count, settings.hair_length = "HAIR", 7, 2
        settings.render_type, settings.instance_object = "OBJECT", box("Stone")
    """,
    "text and a pipe": """
        add("Sign", bpy.data.curves.new("Sign", "FONT"), at=(0, 0, 2)).data.body = "IT"
        curve("Pipe", [(0, 0, 1), (3, 0, 1), (3, 3, 1)]).data.bevel_depth = 0.1
    """,
    "a shape key": """
        blob = box("Blob")
        blob.shape_key_add()
        swollen = blob.shape_key_add()
        swollen.data[0].co.z -= 0.4
        swollen.value = 0.5
    """,
    "an edit that is under way": """
        mesh = box("Edited").data
        select("Edited")
        bpy.ops.object.mode_set(mode="EDIT")
        edited = bmesh.from_edit_mesh(mesh)
        next(iter(edited.verts)).co.x -= 0.5
        bmesh.update_edit_mesh(mesh)
    """,
    "a second scene": """
        bpy.data.scenes.new("Alternative").collection.objects.link(box("Elsewhere"))
        bpy.context.scene.collection.objects.unlink(named("Elsewhere"))
    """,
}


@pytest.mark.parametrize("habit", SHOWN)
def test_what_the_viewport_shows_is_drawn(blend_project, blender, habit):
    blend_project.save_level(SHOWN[habit])
    corners = blender("""
        if bpy.context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        shown_corners()
    """)
    pack, report = blend_project.pack()
    assert report.codes == []
    assert_same_corners(drawn_corners(pack), corners)


def test_scattered_copies_share_one_mesh(blend_project):
    blend_project.save_level(SHOWN["an object that nodes scatter"])
    pack, _ = blend_project.pack()
    tufts = [draw for draw in pack.draws if pack.nodes[draw.node].name == "Tuft"]
    assert (len(tufts), len({draw.mesh for draw in tufts})) == (9, 1)


def test_hidden_objects_are_left_out_and_unrendered_markers_kept(blend_project):
    blend_project.write("levelcook.json", {})
    blend_project.save_level(
        """
        box("COL_Post").hide_render = True
        box("ZONE_pit", (1, 1, 0), (2, 2, 2), lc_kill=1).hide_render = True
        box("Barrier", (7, 7, 0), (8, 8, 2), lc_solid=1).hide_render = True
        add("Key", at=(0, 3, 1)).hide_render = True
        box("ScaleFigure").hide_render = True
        old = collection("Old")
        box("COL_OldWall", into=old)
        exclude(old)
        box("Roof", (-9, -9, 5), (9, 9, 6)).hide_set(True)
        box("COL_Forgotten", (-3, -3, 0), (-2, -2, 1)).hide_viewport = True
        """
    )
    pack, report = blend_project.pack()
    walls = ["Floor", "Wall", "Wall.001", "Wall.002", "Wall.003"]
    assert drawn_names(pack) == walls
    assert sorted(each.name for each in pack.colliders) == ["Barrier", "COL_Post", *walls]
    others = {node.name for node in pack.nodes} - set(walls)
    assert others == {"Barrier", "COL_Post", "Key", "SpawnPoint", "ZONE_pit"}

    assert report.codes == ["marker-hidden"]
    (forgotten,), (roof,) = report.found("marker-hidden"), report.found("object-hidden")
    assert (forgotten["node"], forgotten["position"]) == ("COL_Forgotten", close([-2.5, -2.5, 0.5]))
    assert roof["node"] == "Roof"


@pytest.mark.parametrize(
    "code",
    [
        """
        ramp = box("COL_Ramp")
        modify(box("Decal"), "SHRINKWRAP", target=ramp)
        ramp.hide_set(True)
        """,
        """
        kit = collection("Kit", False)
        kit.instance_offset = (1, 0, 0)
        box("Ramp", into=kit)
        box("COL_Ramp", (0, 0, 0), (1, 1, 1), into=kit).hide_viewport = True
        instance("Copy", kit, at=(5, 4, 0))
        """,
    ],
    ids=["that a modifier uses", "in an instanced collection"],
)
def test_every_hidden_collider_is_reported(blend_project, code):
    blend_project.save_level(code)
    (hidden,) = blend_project("validate").found("marker-hidden")
    assert (hidden["node"], hidden["position"]) == ("COL_Ramp", close([4.5, 4.5, 0.5]))


def test_what_is_not_seen_as_a_solid_is_not_drawn(blend_project):
    blend_project.save_level("""
        cutter = box("Cutter", (4.2, 3, 0.2), (4.8, 6, 0.8))
        cutter.display_type = "WIRE"
        modify(box("Block"), "BOOLEAN", object=cutter)
        emitter = grid("Emitter", 2, at=(0, 0, 1))
        emitter.instance_type, emitter.show_instancer_for_viewport = "VERTS", False
        box("Pebble", (0, 0, 0), (0.1, 0.1, 0.1), parent=emitter)
    """)
    drawn = set(drawn_names(blend_project.pack()[0]))
    assert drawn & {"Block", "Cutter", "Emitter", "Pebble"} == {"Block", "Pebble"}


@pytest.mark.parametrize(
    "code, words",
    [
        ("bpy.context.scene.background_set = bpy.data.scenes.new('Rocks')", "scene 'Rocks'"),
        (
            "modify(box('Rug'), 'PARTICLE_SYSTEM').particle_system.settings.type = 'HAIR'",
            "hair in 'Rug'",
        ),
        (
            """
            rail = curve("Rail", [(0, 0, 1), (5, 0, 1)], lc_path=1)
            rail.data.bevel_depth = 0.1
            modify(rail, "ARRAY")
            """,
            "the path of 'Rail'",
        ),
    ],
)
def test_what_the_viewport_shows_and_the_level_lacks_is_reported(blend_project, code, words):
    blend_project.save_level(code)
    assert words in blend_project("validate").said("model-not-carried")


def test_a_prop_follows_the_rules_of_a_level(blend_project, blender):
    blender(
        """
        new_file()
        arch = box("COL_Arch", (0, 0, 0), (3, 1, 3))
        cutter = box("Cutter", (-0.5, -1, -2), (0.5, 1, 0.5), parent=arch)
        cutter.hide_render = True
        modify(arch, "BOOLEAN", object=cutter)
        box("Barrier", (4, 0, 0), (5, 1, 3), lc_solid=1).hide_render = True
        box("COL_Forgotten", (6, 0, 0), (7, 1, 3)).hide_set(True)
        box("Keystone", (1, 0, 3), (2, 1, 4))
        save(file)
        """,
        file=blend_project.root / "assets/arch.blend",
    )
    blend_project.save_level(
        "add('INST_arch')", {"assets": {"arch": {"path": "assets/arch.blend"}}}
    )
    pack, report = blend_project.pack()

    def is_solid(x):
        return pack.collision.cast_ray((x, -1, 1), (0, 1, 0), 3) is not None

    assert [is_solid(x) for x in (0.5, 1.5, 4.5, 6.5)] == [True, False, True, False]
    (hidden,) = report.found("marker-hidden")
    assert (hidden["node"], hidden["file"]) == ("COL_Forgotten", "assets/arch.blend")


def test_a_hidden_parent_still_carries_a_body(blend_project):
    blend_project.save_level("""
        rig = add("Rig")
        key(rig, "location", {0: (0, 0, 0), 24: (0, 0, 3)})
        box("Lift", (0, 0, 0), (1, 1, 0.2), parent=rig, lc_solid=1, lc_moves=1)
        bpy.context.scene.frame_set(24)
        rig.hide_set(True)
    """)
    (lift,) = blend_project.cooked()["bodies"]
    first, last = lift["track"][0], lift["track"][-1]
    assert [*first["position"], *last["position"]] == close([0.5, 0.5, 0.1, 0.5, 0.5, 3.1])
    assert last["seconds"] == close(1)


def test_collision_answers_as_blenders_rays_do(blend_project, blender):
    scenes = [
        "modifiers",
        "nested collection instances",
        "an excluded collection that nodes scatter",
    ]
    blend_project.save_level(
        "".join(SHOWN[name] for name in scenes), metadata={"collision": {"use_visible": True}}
    )
    rays = blender("cast_rays(1000, 9)")
    pack, _ = blend_project.pack()
    hits = [pack.collision.cast_ray(origin, direction, 100) for origin, direction, _ in rays]
    assert [hit and hit.distance for hit in hits] == close([distance for *_, distance in rays])


def test_curves_are_paths(blend_project):
    blend_project.save_level("""
        curve("Patrol", [(0, 0, 0), (3, 0, 0), (3, 2, 0)], is_closed=True, at=(1, 1, 0))
        curve("Rail", [(5, 0, 1), (0, 0, 1), (0, 4, 2)], lc_path=1).data.bevel_depth = 0.1
        curve("Guide", [(0, 0, 0), (1, 1, 1)], lc_path=0)
    """)
    pack, report = blend_project.pack()
    assert report.codes == []
    assert {path.name: (path.points, path.closed) for path in pack.paths} == {
        "Patrol": (((1, 1, 0), (4, 1, 0), (4, 3, 0)), True),
        "Rail": (((5, 0, 1), (0, 0, 1), (0, 4, 2)), False),
    }
    assert "Rail" in drawn_names(pack)


def test_lights_and_cameras_face_as_in_blender(blend_project, blender):
    blend_project.save_level("""
        for kind in ("SUN", "SPOT", "POINT", "AREA"):
            light = add(kind, bpy.data.lights.new(kind, kind), at=(1, 2, 3))
            light.rotation_euler, light.data.color = (0.7, 0.1, 0.5), (1, 0.5, 0.25)
        add("Eye", bpy.data.cameras.new("Eye"), at=(0, -5, 2)).rotation_euler = (1.2, 0, 0.3)
    """)
    poses = blender("""
        bpy.context.view_layer.update()
        {o.name: (o.location, o.matrix_world.to_3x3() @ Vector((0, 0, -1))) for o in bpy.data.objects}
    """)
    pack, report = blend_project.pack()
    kinds = {light.name: light.kind for light in pack.lights}
    assert kinds == {"SUN": "directional", "SPOT": "spot", "POINT": "point"}
    assert [camera.name for camera in pack.cameras] == ["Eye"]
    for each in (*pack.lights, *pack.cameras):
        position, direction = poses[each.name]
        assert (each.position, each.direction) == (close(position), close(direction))
    assert pack.lights[0].color == close((1, 0.5, 0.25))
    assert "the area light 'AREA'" in report.said("model-not-carried")


@pytest.mark.parametrize("needs", ["brass", "[brass, named('Floor')]"])
def test_a_door_whose_key_was_deleted_is_not_unlocked_in_silence(blend_project, needs):
    blend_project.save_level(f"""
        brass = add("Key")
        box("Door", lc_solid=1, lc_door=1, lc_needs={needs})
        bpy.data.objects.remove(brass)
    """)
    report = blend_project("validate")
    assert report.status == 1
    assert "a deleted object" in report["diagnostics"][0]["message"]


def test_custom_properties_and_pointers_reach_the_game(blend_project):
    blend_project.save_level("""
        guard = add("Guard", at=(2, 2, 0), health=50, tint=(1.0, 0.5, 0.0), says='"Halt" 石')
        guard["post"], guard["loot"] = named("Floor"), {"drops": ["coin"], "by": named("Wall")}
        box("Door", lc_solid=1, lc_door=1, lc_needs=guard)
    """)
    pack, _ = blend_project.pack()
    guard = pack.find_node("Guard")
    assert guard.properties == {
        "health": 50,
        "tint": [1, 0.5, 0],
        "says": '"Halt" 石',
        "post": "Floor",
        "loot": {"drops": ["coin"], "by": "Wall"},
    }
    assert pack.find_mark(pack.find_node("Door").index).needs == (guard.index,)


@pytest.mark.parametrize("parents_scale", [(1, 1, 1), (2, 2, 2), (1, 1, 3)])
def test_keyframes_give_blenders_poses_wherever_the_timeline_was_left(
    blend_project, blender, parents_scale
):
    blend_project.save_level(
        """
        frame = add("Frame", at=(1, 0, 0))
        frame.scale, frame.rotation_euler.z = scale, 0.5
        lift = box("Lift", (0, 0, 0), (1, 0.5, 0.2), parent=frame, lc_solid=1, lc_moves=1)
        key(lift, "location", {1: (1, 1, 0.1), 25: (1, 1, 1), 49: (2, 1, 1)})
        key(lift, "rotation_euler", {1: (0, 0, 0), 49: (0, 0, 4)})
        bpy.context.scene.frame_set(30)
        """,
        scale=parents_scale,
    )
    corner_by_frame = blender("""
        corners = []
        for frame in range(50):
            bpy.context.scene.frame_set(frame)
            corners.append(named("Lift").matrix_world @ Vector((0.5, 0.25, 0.1)))
        corners
    """)
    pack, report = blend_project.pack()
    assert report.codes == []
    (lift,) = pack.bodies

    def as_matrix(transform):
        return np.column_stack([transform, (0, 0, 0, 1)])

    in_the_lift = [*corner_by_frame[0], 1] @ np.linalg.inv(as_matrix(lift.rest))
    for frame, corner in enumerate(corner_by_frame):
        assert (in_the_lift @ as_matrix(lift.pose_at(frame / 24)))[:3] == close(corner, 2e-3)


def test_the_files_own_scripts_do_not_run(blend_project, tmp_path):
    blend_project.save_level(
        """
        script = bpy.data.texts.new("start.py")
        script.write(f"open({trace!r}, 'w').close()")
        script.use_module = True
        """,
        trace=tmp_path / "ran",
    )
    _, report = blend_project.pack()
    assert not (tmp_path / "ran").exists()
    assert "a script, which was not run" in report.said("model-not-carried")


def test_a_blend_is_a_prop_too(blend_project, blender):
    blender(
        """
        new_file()
        box("Crate", (0, 0, 0), (1, 1, 1))
        box("COL_Crate", (0, 0, 0), (1, 1, 1)).hide_render = True
        save(file)
        """,
        file=blend_project.root / "crate.blend",
    )
    blend_project.save_level(
        'add("INST_crate", at=(3, 3, 0))', metadata={"assets": {"crate": {"path": "crate.blend"}}}
    )
    pack, _ = blend_project.pack()
    hit = pack.collision.cast_ray((3.5, 3.5, 3), (0, 0, -1), 10)
    assert (hit.object, hit.distance) == ("INST_crate", close(2))


@pytest.mark.skipif("LEVELCOOK_KEEP" not in os.environ, reason="no LEVELCOOK_KEEP to build it by")
def test_the_keep(blend_project, blender):
    truth = make_keep(blend_project.root, blender)
    pack, report = blend_project.pack("levels/keep")
    assert report.codes == ["spawn-duplicate"] * 4, "its teams' spawns are copies of SpawnPoint"

    tufts = [draw.transform[3] for draw in pack.draws if pack.nodes[draw.node].name == "Tuft"]
    assert len(tufts) == 72
    scattered = [each["at"] for each in truth["things"] if each["instancer"] == "Meadow"]
    assert_same_corners(np.array(tufts), scattered)

    assert {"Sun", "HallLight"} <= {light.name for light in pack.lights}
    assert [camera.name for camera in pack.cameras] == ["IntroCamera"]
    (patrol,) = pack.paths
    assert (patrol.name, len(patrol.points), patrol.closed) == ("PatrolPath", 4, True)
    hidden = ("Cutter", "COL_OldWall", "ScaleFigure")
    assert [node.name for node in pack.nodes if node.name.startswith(hidden)] == []

    assert len(truth["rays"]) == 1000
    for ray in truth["rays"]:
        hit = pack.collision.cast_ray(ray["origin"], ray["direction"], 1000)
        assert (hit and hit.distance) == close(ray["blender"] and ray["blender"]["distance"]), ray
