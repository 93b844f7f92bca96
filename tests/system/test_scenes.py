import json
import shutil

import pytest

from conftest import BUILD, FIXTURES, by_name, close, run
from scenes import entity, fields, nodes, reflected, startup

MESH, CAMERA, SPAWN = range(3)


@pytest.fixture
def rules(project):
    """The numbers of the rules that a startup scene breaks."""
    shutil.copytree(FIXTURES / "spark/Assets", project.root / "Assets")

    def check(scene=None):
        if scene is not None:
            project.write("Startup.sparkscene", scene)
        report = project("validate", "Startup.sparkscene", "--lenient", "--no-cache")
        errors = [each for each in report["diagnostics"] if each["severity"] == "error"]
        for each in errors:
            assert (
                project("explain", each["message"].partition(":")[0])["codes"][0]["code"]
                == each["code"]
            )
        assert report.status == bool(errors)
        return sorted({int(each["message"].partition(":")[0][1:]) for each in errors})

    return check


# rule, entity, component, field, values that pass, values that break it
BOUNDS = [
    (5, MESH, 0, "position", [" 1, 2 ,+3e0"], ["1,2", "1,2,3,4", "1,2,inf", "1,2,1e39", [1, 2, 3]]),
    (5, SPAWN, 1, "priority", ["-2147483648", "2147483647"], ["2147483648", "+1", "1.0", " 1"]),
    (5, CAMERA, 1, "fov", [" +6e1", "0x40"], ["60 ", "60f", "", 60]),
    (5, MESH, 1, "visible", ["yes", "1"], ["True"]),
    (11, MESH, 1, "emissive", ["-0.0"], ["1e-30"]),
    (11, MESH, 1, "materialPath", [""], ["a.json"]),
    *[(11, MESH, 1, name, ["true"], ["no"]) for name in ("visible", "castShadows", "receiveShadows")],
    (12, MESH, 1, "meshPath", ["Assets/./Models/block.obj"],
     ["", "Models/block.obj", "Assets/../Assets/Models/block.obj", "Assets/Models/block.OBJ", "Assets/Models/Block.obj",
      "Assets\\Models\\block.obj", "Assets/absent.obj", "__spark_primitive_Cube.obj"]),
    (14, CAMERA, 1, "isMainCamera", ["1"], ["false"]),
    (15, CAMERA, 1, "fov", ["10", "170", "170.000001"], ["9.999999", "170.00002"]),
    (15, CAMERA, 1, "nearPlane", ["0.01", "10"], ["0.009999999", "10.000001"]),
    (15, CAMERA, 1, "farPlane", ["100", "10000"], ["99.99999", "10000.001"]),
    *[(rule, which, 0, "rotation", ["89,720,9", "-89,0,0"], ["89.00001,0,0", "-89.00001,0,0", "350,0,0"]) for rule, which in ((16, CAMERA), (18, SPAWN))],
    *[(rule, which, 0, "scale", ["1.0,1,1"], ["1,1,1.0000001"]) for rule, which in ((16, CAMERA), (18, SPAWN))],
    *[(17, SPAWN, 1, name, [good], [bad]) for name, good, bad in [
        ("enabled", "yes", "0"), ("spawnTag", "default", "wave_spawn"), ("teamID", "-0", "1"),
        ("spawnRadius", "0.000000", "1"), ("respawnDelay", "0", "5"), ("maxConcurrent", "-1", "0")]],
]  # fmt: skip


@pytest.mark.parametrize("rule, which, component, field, passing, breaking", BOUNDS)
def test_each_side_of_a_bound(rules, rule, which, component, field, passing, breaking):
    for value in passing + breaking:
        scene = startup()
        fields(scene, which, component)[field] = value
        assert rules(scene) == ([] if value in passing else [rule]), value


def copies(scene, which, count):
    scene["entities"] += [
        scene["entities"][which] | {"id": 10 + i, "name": f"Copy {i}"} for i in range(count)
    ]


SHAPES = [
    ([4], lambda s: s.update(version=1.0)),
    ([4], lambda s: s.update(sceneVersion=1)),
    ([], lambda s: s.update(extra=1)),
    ([5], lambda s: s["entities"][0].update(id=1048575)),
    ([], lambda s: s["entities"][0].update(id=4294967294)),
    ([5], lambda s: s["entities"][0].update(id=1)),
    ([5], lambda s: s["entities"][0].pop("parent")),
    ([5], lambda s: fields(s, SPAWN).pop("spawnRadius")),
    ([5], lambda s: fields(s, SPAWN).update(lastUsedTime="0")),
    (
        [6],
        lambda s: s["entities"][0]["components"].append(
            {"type": "ActiveComponent", "fields": {"active": "true"}}
        ),
    ),
    ([7], lambda s: s["entities"][0]["components"].pop(0)),
    ([8], lambda s: s["entities"][0].update(name="")),
    ([8], lambda s: s["entities"][0].update(name="Eye")),
    ([], lambda s: s["entities"][0].update(name='eye "é"')),
    ([9], lambda s: s["entities"][0].update(parent=1)),
    ([10], lambda s: s["entities"][SPAWN]["components"].pop()),
    (
        [10],
        lambda s: s["entities"][SPAWN]["components"].append(s["entities"][MESH]["components"][1]),
    ),
    ([14], lambda s: copies(s, CAMERA, 1)),
    ([], lambda s: copies(s, SPAWN, 31)),
    ([19], lambda s: copies(s, SPAWN, 32)),
    ([], lambda s: s["entities"].pop(SPAWN)),
    ([20], lambda s: s["entities"].pop(CAMERA)),
    ([20], lambda s: s["entities"].pop(MESH)),
    (
        [8, 9, 15],
        lambda s: (s["entities"][0].update(name="", parent=2), fields(s, CAMERA).update(fov="5")),
    ),
]


@pytest.mark.parametrize("broken, change", SHAPES)
def test_each_side_of_a_rule_on_shape(rules, broken, change):
    scene = startup()
    change(scene)
    assert rules(scene) == broken


@pytest.mark.posix
def test_each_side_of_the_rules_on_files(project, rules):
    text = json.dumps(startup())
    assert [rules(text.ljust(2**26)), rules(text.ljust(2**26 + 1)), rules("")] == [[], [2], [2]]
    assert [
        rules(text[:-1] + ',"x":' + "[" * depth + "]" * depth + "}") for depth in (255, 256)
    ] == [[], [3]]
    assert [
        rules(bad) for bad in ("\ufeff" + text, text + "x", text.replace("Eye", "\\udc00"))
    ] == [[3]] * 3
    project.write("Assets/Models/block.obj", "v 0 0 0\n")
    assert rules(text) == [13]
    (project.root / "Startup.sparkscene").rename(project.root / "real")
    (project.root / "Startup.sparkscene").symlink_to("real")
    assert rules() == [1]


def test_a_default_spawn_is_told_what_to_set_and_the_old_pack_stays(project):
    """The second half is rule F21."""
    project.copy_fixtures("spark")
    pack = project.cooked("spark/Startup.sparkscene")
    before, scene = (project.root / "out.lpak").read_bytes(), startup()
    assert pack["metadata"]["sceneName"] == "Reflected Startup"
    assert by_name(pack["nodes"])["Eye"]["properties"] == {
        "projection": "perspective",
        "isMain": "true",
        "fov": "75.000000",
        "nearPlane": "0.050000",
        "farPlane": "500.000000",
    }
    fields(scene, SPAWN).update(spawnRadius="1.000000", respawnDelay="5.000000")
    project.write("spark/Startup.sparkscene", scene)
    (found,) = project("cook", "spark/Startup.sparkscene", "-o", "out.lpak")["diagnostics"]
    assert (found["help"], found["node"]) == (
        'set spawnRadius to "0" and respawnDelay to "0"',
        "Start",
    )
    assert (project.root / "out.lpak").read_bytes() == before


def test_entities_compose_and_nodes_do_not(project):
    """The worked example of the format: a parent at (10, 0, 0), with yaw 90 and scale 2."""
    parent = entity(
        7, "P", Transform={"position": "10,0,0", "rotation": "0,90,0", "scale": "2,2,2"}
    )
    project.write(
        "a.sparkscene",
        reflected(entity(3, "C", 7, Transform={"position": "0,0,1", "rotation": "30,0,0"}), parent),
    )
    child = project.cooked("a.sparkscene")["nodes"][0]
    assert [*child["position"], *child["rotation"], *child["scale"], child["parent"]] == close(
        [12, 0, 0, 30, 90, 0, 2, 2, 2, 1]
    )
    assert (child["type"], child["properties"]["Transform.position"]) == ("empty", "0,0,1")
    project.write(
        "b.json",
        nodes(
            {"name": "C", "type": "cube", "position": [0, 0, 1], "parentIndex": 1},
            {"name": "P", "type": "cube", "position": [10, 0, 0]},
        ),
    )
    assert project.cooked("b.json")["nodes"][0]["position"] == [0, 0, 1]


def test_the_legacy_dialect(project):
    components = [
        {"type": "Transform", "position": [1.23456789, 2, 3]},
        {"type": "Camera", "farClip": 250, "fov": "wide"},
    ]
    project.write(
        "a.sparkscene",
        {
            "sceneVersion": 1,
            "entities": [
                {"name": "Main Camera", "components": components},
                {"components": [{"type": "DirectionalLight"}]},
            ],
        },
    )
    pack = project.cooked("a.sparkscene")
    assert (
        pack["nodes"][0]["position"] == [1.23457, 2, 3]
        and pack["lights"][0]["kind"] == "directional"
    )
    (camera,) = pack["cameras"]
    lens = {"node": "Main Camera", "fov": 60, "near_plane": 0.1, "far_plane": 250, "is_main": True}
    assert camera.items() >= lens.items()
    assert (camera["position"], camera["direction"]) == (close([1.23457, 2, 3]), [0, 0, 1])


def test_what_collides_in_a_scene(project):
    cube = {"meshPath": "__spark_primitive_Cube.obj"}
    parts = [
        {"MeshRenderer": cube},
        {"MeshRenderer": cube, "RigidBodyComponent": {}},
        {"MeshRenderer": cube, "RigidBodyComponent": {"type": "0"}},
        {"MeshRenderer": cube, "TriggerVolumeComponent": {}},
        {"MeshRenderer": cube, "ColliderComponent": {"halfExtents": "1,2,1", "offset": "0,1,0"}},
        {
            "ColliderComponent": {"shape": "2", "radius": "1", "height": "2"},
            "CollisionMaskComponent": {"intoMask": "6"},
        },
        {"MeshRenderer": {"meshPath": "Assets/Models/block.obj", "visible": "false"}},
    ]
    shutil.copytree(FIXTURES / "spark/Assets", project.root / "Assets")
    project.write(
        "Assets/Scenes/a.sparkscene",
        reflected(
            *[
                entity(i, f"E{i}", Transform={"position": f"{5 * i},0,0"}, **part)
                for i, part in enumerate(parts)
            ]
        ),
    )
    assert (
        by_name(project.cooked("Assets/Scenes/a.sparkscene")["instances"], "node")["E5"]["mask"]
        == 6
    )
    assert [
        (hit := project.ray(f"{5 * i},10,0", "0,-1,0")) and hit["point"][1] for i in range(7)
    ] == [
        0.5,
        None,
        0.5,
        None,
        3,
        2,
        0.5,
    ]


def test_the_three_text_dialects(project):
    project.write(
        "rows.scene",
        '# SparkEngine Scene v1.0\r\n# gravity: 0 -3.7 0\r\n\r\nplane Deck 0 0 0\r\nCube "Red \\"b\\"" 3 0.5 1 0 45 0 1 1 1 0 "" "" 2 k "a b" k c\r\n',
    )
    pack = project.cooked("rows.scene")
    assert pack["metadata"]["gravityY"] == -3.7
    assert [pack["nodes"][1][key] for key in ("name", "rotation", "parent", "properties")] == [
        'Red "b"',
        [0, 45, 0],
        0,
        {"k": "a b"},
    ]

    spawns = "".join(
        f"[SpawnPoint]\ntag={tag}\nposition=0 2 {i}\npriority={rank}\n"
        for i, (tag, rank) in enumerate(
            [("wave_spawn", 9), ("default", 1), ("default", 2), ("default", 2)]
        )
    )
    project.write(
        "ini.scene",
        "[Scene]\nname=Pier\n[Enemy]\nwhatever\n[Object]\ntype=cube\nposition=3, 0.5, 1 # c\nnote=a#b\n"
        + spawns,
    )
    pack = project.cooked("ini.scene")
    assert [pack["nodes"][0][key] for key in ("name", "position", "properties")] == [
        "cube_0",
        [3, 0.5, 1],
        {"note": "a#b"},
    ]
    assert pack["spawn"]["node"] == "SpawnPoint_3" and [
        s["position"][2] for s in pack["spawns"]
    ] == [2, 3, 1, 0]

    project.write(
        "lines.scene",
        "# c\nPlane 0 -9 0\nRamp 0 0 0 4 2\n\nSphere 9 0 0 3 16 16\nWall -9 0 0 5 3\nPyramid 0 0 -9 2",
    )
    scales = {node["name"]: node["scale"] for node in project.cooked("lines.scene")["nodes"]}
    assert scales == {
        "Plane_2": [10, 1, 10],
        "Ramp_3": [1, 2, 4],
        "Sphere_5": [6, 6, 6],
        "Wall_6": [5, 3, 1],
        "Pyramid_7": [2, 2, 2],
    }
    hits = [
        project.ray(f"{x},9,{z}", "0,-1,0")
        for x, z in ((3, 0), (0, 1), (9, 0), (-7, 0.04), (0.5, -9))
    ]
    assert [hit["point"][1] for hit in hits] == close([-9, 1.5, 3, 3, 1]) and all(
        hit["front_face"] for hit in hits
    )


@pytest.mark.parametrize(
    "text",
    ["", "cube 0 0 0", "Cube 0 0", "Cube 0 0 0 0", "Cube 0 0 0 1 1", "Cube 0,5 0 0", "Sphere 0 0 0 1 2 16", "[Object]\nname=a", "[Camera]\nfov=1",
     "[Object]\ntype=cube\nposition=1,5, 2, 3", "[Object]\ntype=a\nname=n\n[Object]\ntype=a\nname=n",
     *(f"# SparkEngine Scene v1.0\n{row}" for row in ("cube a 0 0 0 0", "cube a 0 0 0\n ", 'cube "" 0 0 0', "cube a 0 0 0 0 0 0 1 1 1 0"))],
)  # fmt: skip
def test_one_bad_line_fails_a_text_scene(project, text):
    project.write("a.scene", text)
    assert project("cook", "a.scene", "--lenient").codes == ["scene-invalid"]
    assert not (project.root / "cooked").exists()


def test_the_console_goes_on_after_a_failure(project):
    commands = 'scene_rename 1 Deck\nscene_rename 1 "Old hut"\nscene_parent 0 2\nscene_move 1 1 2 3\nscene_undo\nnonsense\nscene_save a b.json\nscene_clear\nscene_load a b.json\nscene_list\nscene_node 1\n'
    done = project.text("console", FIXTURES / "spark/Scenes/pier.json", input=commands)
    assert done.returncode == 1 and done.stderr.count("error: ") == 3
    assert (
        "[0] Deck (plane)\n  [1] Old hut (model)\n    [2] Barrel (cube)\n" in done.stdout
        and "Position: 5 1 5" in done.stdout
    )


def test_the_example_host_starts_from_beside_its_executable(project):
    shutil.copy(BUILD / "bin/scene_host", project.root)
    shutil.copy(FIXTURES / "packs/format1/pier.lpak", project.root / "Startup.lpak")
    said = run(project.root / "scene_host", cwd="/").stdout
    assert (
        "'Barrel' landed on 'Deck' at height 0.50" in said
        and "player respawned at 'Start' (1, 1.8, -5)" in said
    )
