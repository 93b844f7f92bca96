"""What in glTF and OBJ moves a vertex, chooses what is shown or names an object. Each expected box is worked out
from the format's specification, and is in glTF's own Y-up space."""

import base64
import json

import numpy as np
import pytest

from conftest import FIXTURES, by_name, close, run
from models import Gltf, write_level, yard

METADATA = {"spawn": {"position": [0, 0, 0]}, "collision": {"player_physics": False}}
SQUARE = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]], np.float32)
QUARTER_TURN_ABOUT_Z = [0, 0, 0.5**0.5, 0.5**0.5]


def one_collider(project, *options):
    (collider,) = project.cooked("levels/a", *options)["colliders"]
    (x0, y0, z0), (x1, y1, z1) = collider["min"], collider["max"]
    return [collider["triangles"], x0, z0, -y1, x1, z1, -y0]


def square(model, positions=None, node=None, attributes=None, **primitive):
    columns = {
        "POSITION": model.accessor(SQUARE) if positions is None else positions,
        **(attributes or {}),
    }
    mesh = model.add("meshes", primitives=[{"attributes": columns, "mode": 5} | primitive])
    return model.node("COL_A", mesh=mesh, **(node or {}))


def interleaved(m):
    view = m.view(
        bytes(4) + np.pad(SQUARE * 2, ((0, 0), (1, 1)), constant_values=9).tobytes(), byteStride=20
    )
    square(
        m,
        m.add("accessors", bufferView=view, byteOffset=8, componentType=5126, type="VEC3", count=4),
    )


def sparse(m):
    places, values = m.view(bytes([3])), m.view(np.array([5, 6, 7], np.float32).tobytes())
    square(
        m,
        m.accessor(
            SQUARE,
            sparse={
                "count": 1,
                "indices": {"bufferView": places, "componentType": 5121},
                "values": {"bufferView": values},
            },
        ),
    )


def morphed(m, node=None):
    square(m, targets=[{"POSITION": m.accessor(SQUARE * 4)}], node=node)
    m.json["meshes"][0]["weights"] = [0.5]


def skinned(m):
    joints, weights = (
        np.array([[0, 1, 0, 0]] * 4, np.uint8),
        np.array([[0.5, 0.5, 0, 0]] * 4, np.float32),
    )
    square(
        m,
        node={"skin": 0, "translation": [50, 0, 0]},
        attributes={"JOINTS_0": m.accessor(joints), "WEIGHTS_0": m.accessor(weights)},
    )
    bind = np.array([np.eye(4).ravel()] * 2, np.float32)
    bind[1, 13] = -2
    m.add(
        "skins",
        joints=[m.node("Hip", translation=[4, 0, 0]), m.node("Knee", translation=[0, 8, 0])],
        inverseBindMatrices=m.accessor(bind),
    )


def instanced(m):
    copies = {
        "TRANSLATION": np.array([[3, 0, 0], [6, 0, 0]], np.float32),
        "ROTATION": np.array([[0, 0, 0, 1], QUARTER_TURN_ABOUT_Z], np.float32),
    }
    square(
        m,
        node={
            "scale": [2, 1, 1],
            "extensions": {
                "EXT_mesh_gpu_instancing": {
                    "attributes": {k: m.accessor(v) for k, v in copies.items()}
                }
            },
        },
    )


def second_scene(m):
    square(m)
    square(m, node={"translation": [0, 0, 7]})
    m.json |= {"scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}]}


def with_lines(m):
    square(m)
    m.json["meshes"][0]["primitives"].append(
        {"attributes": {"POSITION": m.accessor(SQUARE * 9)}, "mode": 1}
    )


GLTF_CASES = {
    "strip": (square, [2, 0, 0, 0, 1, 1, 0]),
    "fan": (
        lambda m: square(m, mode=6, indices=m.accessor(np.array([0, 1, 3, 2], np.uint8))),
        [2, 0, 0, 0, 1, 1, 0],
    ),
    "no indices": (lambda m: square(m, m.accessor(SQUARE[:3]), mode=4), [1, 0, 0, 0, 1, 1, 0]),
    "integers": (
        lambda m: square(m, m.accessor((SQUARE * 300).astype(np.uint16))),
        [2, 0, 0, 0, 300, 300, 0],
    ),
    "normalised": (
        lambda m: square(m, m.accessor((SQUARE * -128).astype(np.int8), normalized=True)),
        [2, -1, -1, 0, 0, 0, 0],
    ),
    "interleaved": (interleaved, [2, 0, 0, 0, 2, 2, 0]),
    "sparse": (sparse, [2, 0, 0, 0, 5, 6, 7]),
    "matrix": (
        lambda m: square(m, node={"matrix": [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 3, 1]}),
        [2, 0, 0, 3, 3, 1, 3],
    ),
    "scale, turn, move": (
        lambda m: square(
            m, node={"scale": [2, 1, 1], "rotation": QUARTER_TURN_ABOUT_Z, "translation": [5, 0, 0]}
        ),
        [2, 4, 0, 0, 5, 2, 0],
    ),
    "mesh's weights": (morphed, [2, 0, 0, 0, 3, 3, 0]),
    "node's weights": (lambda m: morphed(m, {"weights": [1]}), [2, 0, 0, 0, 5, 5, 0]),
    "skin": (skinned, [2, 2, 3, 0, 3, 4, 0]),
    "instancing": (instanced, [4, 6, 0, 0, 12, 1, 0]),
    "default scene": (second_scene, [2, 0, 0, 7, 1, 1, 7]),
    "lines": (with_lines, [2, 0, 0, 0, 1, 1, 0]),
}


@pytest.mark.parametrize("case", GLTF_CASES)
def test_gltf(project, case):
    build, expected = GLTF_CASES[case]
    model = Gltf()
    build(model)
    write_level(project.level, model, METADATA)
    assert one_collider(project) == close(expected)


def test_both_halves_of_a_strip_face_one_way(project):
    model = Gltf()
    square(model)
    write_level(project.level, model, METADATA)
    project.cooked()
    assert [project.ray(f"{at},-5,{at}", "0,1,0")["front_face"] for at in (0.2, 0.8)] == [
        True,
        True,
    ]


def test_a_hidden_node_is_not_drawn(project):
    model = yard()
    model.box(
        "Secret",
        (0, 0, 0),
        (1, 2, 3),
        parent=model.node("Group", extensions={"KHR_node_visibility": {"visible": False}}),
    )
    write_level(project.level, model)
    assert len(project.cooked()["meshes"]) == 1


@pytest.mark.parametrize("uri", ["old%20yard%20%232.bin", "data"])
def test_buffers_by_uri(project, uri):
    model = Gltf()
    square(model)
    project.write("levels/a/old yard #2.bin", bytes(model.data))
    uri = (
        "data:application/octet-stream;base64," + base64.b64encode(model.data).decode()
        if uri == "data"
        else uri
    )
    write_level(
        project.level,
        json.dumps(model.json | {"buffers": [{"uri": uri, "byteLength": len(model.data)}]}),
        METADATA,
        "level_model.gltf",
    )
    assert one_collider(project) == [2, 0, 0, 0, 1, 1, 0]


@pytest.mark.parametrize("options", ["-vp 16", "-vp 16 -c", "-vp 16 -cc", "-noq -cc"])
def test_what_gltfpack_writes_is_the_same_level(project, options):
    project.copy_fixtures("assets")
    village = FIXTURES / "levels/village"
    write_level(project.level, None, (village / "level_metadata.json").read_bytes())
    run(
        "gltfpack",
        "-kn",
        "-ke",
        *options.split(),
        "-i",
        village / "level_model.glb",
        "-o",
        project.level / "level_model.glb",
    )
    colliders = by_name(project.cooked()["colliders"])
    for want in json.loads((village / "expected.json").read_text())["colliders"]:
        got = colliders[want["name"]]
        assert [got["triangles"], *got["min"], *got["max"]] == close(
            [want["triangles"], *want["min"], *want["max"]], 0.01
        )


def test_draco(project):
    source = project.write("in.obj", "v 0 0 0\nv 4 0 0\nv 0 2 0\nv 4 2 1\nf 1 2 3\nf 2 4 3\n")
    run("draco_encoder", "-qp", "16", "-i", source, "-o", project.root / "out.drc")
    model = Gltf()
    packed = {
        "bufferView": model.view((project.root / "out.drc").read_bytes()),
        "attributes": {"POSITION": 0},
    }
    square(
        model,
        model.add("accessors", componentType=5126, type="VEC3", count=4),
        mode=4,
        extensions={"KHR_draco_mesh_compression": packed},
    )
    write_level(project.level, model, METADATA)
    assert one_collider(project) == close([2, 0, 0, 0, 4, 2, 1])


CORNERS = "v 0 0 0\nv 2 0 0\nv 2 3 0\n"
OBJ_CASES = {
    "groups within an object": "o COL_A B\n" + CORNERS + "g Caps\nf 1 2 3\n",
    "groups alone": CORNERS + "g Other\ng COL_A B\nf 1 2 3\n",
    "negative indices": "v 9 9 9\no COL_A B\n" + CORNERS + "f -3 -2 -1\n",
    "faces first": "o COL_A B\nf 1 2 3\n" + CORNERS,
    "loose edges": "o COL_A B\n" + CORNERS + "v 9 9 9\nf 1 2 3\nl 3 4\np 4\n",
    "continued lines": "# C:\\\no COL_A B\n" + CORNERS + "f 1 \\\n 2 \\\r\n3\n",
    "weights and colours": "o\tCOL_A B \nv 0 0 0 0.5\nv +2. 0 0 1 0 0\n  v .2e1 3 0\nf 1 2 3",
    "comments": "o COL_A B\n" + CORNERS + "vn 0 0 1# up\nf 1//1 2//1 3//1 # one",
}


@pytest.mark.parametrize("case", OBJ_CASES)
def test_obj(project, case):
    write_level(
        project.level,
        OBJ_CASES[case],
        METADATA | {"collision_surfaces": {"COL_A B": {}}},
        "level_model.obj",
    )
    assert one_collider(project, "--deny-warnings") == [1, 0, 0, 0, 2, 3, 0]


def test_obj_markers_and_textures(project):
    project.write(
        "levels/a/my paints.mtl", "newmtl red paint\nmap_Kd -s 2 2 1 images\\red brick.png\n"
    )
    project.write("levels/a/images/red brick.png", b"\x89PNG....")
    text = (
        "mtllib my paints.mtl\no Wall\nusemtl red paint\n"
        + CORNERS
        + "f 1 2 3\no SpawnPoint\nv 4 1 2\nv 6 1 4\nv 5 3 3\nf 4 5 6\n"
    )
    write_level(project.level, text, {}, "level_model.obj")
    pack = project.cooked()
    assert pack["spawn"]["position"] == [5, -3, 1] and len(pack["meshes"]) == 1
    assert [(t["name"], t["media_type"], t["bytes"]) for t in pack["textures"]] == [
        ("red brick.png", "image/png", 8)
    ]


@pytest.mark.parametrize(
    "file", sorted(path.name for path in (FIXTURES / "assets/units").iterdir())
)
def test_fbx_and_dae_props_are_upright_and_in_metres(project, file):
    """Blender wrote each from a box that spans (0, 0, 0) to (1, 2, 3), under the axes and units in its name."""
    project.copy_fixtures("assets")
    model = yard()
    model.node("INST_p")
    write_level(project.level, model, {"assets": {"p": {"path": f"assets/units/{file}"}}})
    project.cooked()
    rays = [("9,1,1", "-1,0,0"), ("0.5,9,1", "0,-1,0"), ("0.5,1,9", "0,0,-1")]
    assert [project.ray(*ray)["distance"] for ray in rays] == close([8, 7, 6])
