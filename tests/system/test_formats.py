"""What in glTF and OBJ moves a vertex, chooses what is shown or names an object.

Each expected box is worked out from the format's specification, and is in glTF's own Y-up space."""

import base64
import json

import numpy as np
import pytest

from conftest import FIXTURES, by_name, close, run
from models import COMPONENTS, Gltf, write_level, yard
from pictures import RED_DOT

METADATA = {"spawn": {"position": [0, 0, 0]}, "collision": {"player_physics": False}}
SQUARE = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]], np.float32)
NO_TURN = [0, 0, 0, 1]
QUARTER_TURN_ABOUT_Z = [0, 0, 0.5**0.5, 0.5**0.5]
LINES, TRIANGLES, STRIP, FAN = 1, 4, 5, 6  # a primitive's modes


def shape(triangles, low, high):
    """Flat, so that it can be compared within a tolerance."""
    return [triangles, *low, *high]


UNIT_SQUARE = shape(2, (0, 0, 0), (1, 1, 0))


def shape_of_only_collider(project, *options):
    """Turned back from the pack's Z up."""
    (collider,) = project.cooked("levels/a", *options)["colliders"]
    west, south, bottom = collider["min"]
    east, north, top = collider["max"]
    return shape(collider["triangles"], (west, bottom, -north), (east, top, -south))


def square(model, positions=None, node=None, attributes=None, **primitive):
    """Adds a collider of one strip. `positions` is an accessor to use in place of `SQUARE`."""
    if positions is None:
        positions = model.accessor(SQUARE)
    accessors = {"POSITION": positions} | (attributes or {})
    mesh = model.add("meshes", primitives=[{"attributes": accessors, "mode": STRIP} | primitive])
    return model.node("COL_A", mesh=mesh, **(node or {}))


def four_points(model, **more):
    """An accessor whose data is elsewhere."""
    return model.add("accessors", componentType=COMPONENTS["float32"], type="VEC3", count=4, **more)


def fan(model):
    square(model, mode=FAN, indices=model.accessor(np.array([0, 1, 3, 2], np.uint8)))


def without_indices(model):
    square(model, model.accessor(SQUARE[:3]), mode=TRIANGLES)


def integers(model):
    square(model, model.accessor((SQUARE * 300).astype(np.uint16)))


def normalised(model):
    square(model, model.accessor((SQUARE * -128).astype(np.int8), normalized=True))


def interleaved(model):
    """After four bytes of something else, each point has a 9 on both sides."""
    rows = np.pad(SQUARE * 2, ((0, 0), (1, 1)), constant_values=9)
    view = model.view(bytes(4) + rows.tobytes(), byteStride=20)
    square(model, four_points(model, bufferView=view, byteOffset=8))


def sparse(model):
    """The last point is replaced."""
    places = model.view(bytes([3]))
    values = model.view(np.array([5, 6, 7], np.float32).tobytes())
    replacement = {
        "count": 1,
        "indices": {"bufferView": places, "componentType": COMPONENTS["uint8"]},
        "values": {"bufferView": values},
    }
    square(model, model.accessor(SQUARE, sparse=replacement))


def sheared_by_matrix(model):
    columns = [(1, 0, 0, 0), (2, 1, 0, 0), (0, 0, 1, 0), (0, 0, 3, 1)]
    square(model, node={"matrix": np.ravel(columns).tolist()})


def scaled_turned_and_moved(model):
    node = {"scale": [2, 1, 1], "rotation": QUARTER_TURN_ABOUT_Z, "translation": [5, 0, 0]}
    square(model, node=node)


def morphed(model, node=None):
    square(model, targets=[{"POSITION": model.accessor(SQUARE * 4)}], node=node)
    model.json["meshes"][0]["weights"] = [0.5]


def morphed_by_node(model):
    morphed(model, node={"weights": [1]})


def skinned(model):
    """Halfway between two joints. The place of a skinned mesh's own node does not count."""
    attributes = {
        "JOINTS_0": model.accessor(np.array([[0, 1, 0, 0]] * 4, np.uint8)),
        "WEIGHTS_0": model.accessor(np.array([[0.5, 0.5, 0, 0]] * 4, np.float32)),
    }
    square(model, node={"skin": 0, "translation": [50, 0, 0]}, attributes=attributes)

    hip = model.node("Hip", translation=[4, 0, 0])
    knee = model.node("Knee", translation=[0, 8, 0])
    inverse_binds = np.array([np.eye(4).ravel()] * 2, np.float32)
    inverse_binds[1, 13] = -2  # the knee's translation along y
    model.add("skins", joints=[hip, knee], inverseBindMatrices=model.accessor(inverse_binds))


def instanced(model):
    copies = {
        "TRANSLATION": model.accessor(np.array([[3, 0, 0], [6, 0, 0]], np.float32)),
        "ROTATION": model.accessor(np.array([NO_TURN, QUARTER_TURN_ABOUT_Z], np.float32)),
    }
    extensions = {"EXT_mesh_gpu_instancing": {"attributes": copies}}
    square(model, node={"scale": [2, 1, 1], "extensions": extensions})


def second_scene(model):
    first = square(model)
    second = square(model, node={"translation": [0, 0, 7]})
    model.json |= {"scene": 1, "scenes": [{"nodes": [first]}, {"nodes": [second]}]}


def with_lines(model):
    square(model)
    lines = {"attributes": {"POSITION": model.accessor(SQUARE * 9)}, "mode": LINES}
    model.json["meshes"][0]["primitives"].append(lines)


GLTF_CASES = {
    "strip": (square, UNIT_SQUARE),
    "fan": (fan, UNIT_SQUARE),
    "no indices": (without_indices, shape(1, (0, 0, 0), (1, 1, 0))),
    "integers": (integers, shape(2, (0, 0, 0), (300, 300, 0))),
    "normalised": (normalised, shape(2, (-1, -1, 0), (0, 0, 0))),
    "interleaved": (interleaved, shape(2, (0, 0, 0), (2, 2, 0))),
    "sparse": (sparse, shape(2, (0, 0, 0), (5, 6, 7))),
    "matrix": (sheared_by_matrix, shape(2, (0, 0, 3), (3, 1, 3))),
    "scale, turn, move": (scaled_turned_and_moved, shape(2, (4, 0, 0), (5, 2, 0))),
    "mesh's weights": (morphed, shape(2, (0, 0, 0), (3, 3, 0))),
    "node's weights": (morphed_by_node, shape(2, (0, 0, 0), (5, 5, 0))),
    "skin": (skinned, shape(2, (2, 3, 0), (3, 4, 0))),
    "instancing": (instanced, shape(4, (6, 0, 0), (12, 1, 0))),
    "default scene": (second_scene, shape(2, (0, 0, 7), (1, 1, 7))),
    "lines": (with_lines, UNIT_SQUARE),
}


def write_gltf_level(project, build):
    model = Gltf()
    build(model)
    write_level(project.level, model, METADATA)


@pytest.mark.parametrize("case", GLTF_CASES)
def test_gltf(project, case):
    build, expected = GLTF_CASES[case]
    write_gltf_level(project, build)
    assert shape_of_only_collider(project) == close(expected)


@pytest.mark.parametrize("build", [square, fan], ids=["strip", "fan"])
def test_the_two_triangles_cover_the_square_and_face_one_way(project, build):
    """Bounds and a count would be the same if both lay on one half of it."""
    write_gltf_level(project, build)
    project.cooked()
    for x, z in ((0.2, 0.2), (0.8, 0.8), (0.2, 0.7), (0.7, 0.2)):
        hit = project.ray(f"{x},-5,{z}", "0,1,0")
        assert (hit["distance"], hit["front_face"]) == (close(5), True)


@pytest.mark.parametrize("visible, meshes", [(True, 2), (False, 1)])
def test_a_node_under_a_hidden_one_is_not_drawn(project, visible, meshes):
    model = yard()
    group = model.node("Group", extensions={"KHR_node_visibility": {"visible": visible}})
    model.box("Secret", (0, 0, 0), (1, 2, 3), parent=group)
    write_level(project.level, model)
    assert len(project.cooked()["meshes"]) == meshes


@pytest.mark.parametrize("place", ["file", "data"])
def test_buffers_by_uri(project, place):
    model = Gltf()
    square(model)
    if place == "file":
        project.write("levels/a/old yard #2.bin", bytes(model.data))
        uri = "old%20yard%20%232.bin"
    else:
        uri = "data:application/octet-stream;base64," + base64.b64encode(model.data).decode()

    document = model.json | {"buffers": [{"uri": uri, "byteLength": len(model.data)}]}
    write_level(project.level, json.dumps(document), METADATA, "level_model.gltf")
    assert shape_of_only_collider(project) == UNIT_SQUARE


@pytest.mark.parametrize("options", ["-vp 16", "-vp 16 -c", "-vp 16 -cc", "-noq -cc"])
def test_what_gltfpack_writes_is_the_same_level(project, options):
    village = FIXTURES / "levels/village"
    project.copy_fixtures("assets")
    write_level(project.level, None, (village / "level_metadata.json").read_bytes())
    files = ["-i", village / "level_model.glb", "-o", project.level / "level_model.glb"]
    run("gltfpack", "-kn", "-ke", *options.split(), *files)

    cooked = by_name(project.cooked()["colliders"])
    blender = by_name(json.loads((village / "expected.json").read_text())["colliders"])
    assert cooked.keys() == blender.keys()
    for name, want in blender.items():
        got = cooked[name]
        expected = shape(want["triangles"], want["min"], want["max"])
        assert shape(got["triangles"], got["min"], got["max"]) == close(expected, 0.01)


def test_draco(project):
    source = project.write("in.obj", "v 0 0 0\nv 4 0 0\nv 0 2 0\nv 4 2 1\nf 1 2 3\nf 2 4 3\n")
    encoded = project.root / "out.drc"
    run("draco_encoder", "-qp", "16", "-i", source, "-o", encoded)

    def compressed(model):
        draco = {"bufferView": model.view(encoded.read_bytes()), "attributes": {"POSITION": 0}}
        extensions = {"KHR_draco_mesh_compression": draco}
        square(model, four_points(model), mode=TRIANGLES, extensions=extensions)

    write_gltf_level(project, compressed)
    assert shape_of_only_collider(project) == close(shape(2, (0, 0, 0), (4, 2, 1)))


CORNERS = "v 0 0 0\nv 2 0 0\nv 2 3 0\n"
# Each is one way to write a triangle with those corners, named "COL_A B".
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
    metadata = METADATA | {"collision_surfaces": {"COL_A B": {}}}  # an error under any other name
    write_level(project.level, OBJ_CASES[case], metadata, "level_model.obj")
    assert shape_of_only_collider(project, "--deny-warnings") == shape(1, (0, 0, 0), (2, 3, 0))


def test_obj_markers_and_textures(project):
    paints = "newmtl red paint\nmap_Kd -s 2 2 1 images\\red brick.png\n"
    project.write("levels/a/my paints.mtl", paints)
    project.write("levels/a/images/red brick.png", RED_DOT)
    wall = "o Wall\nusemtl red paint\n" + CORNERS + "f 1 2 3\n"
    marker = "o SpawnPoint\nv 4 1 2\nv 6 1 4\nv 5 3 3\nf 4 5 6\n"
    write_level(project.level, "mtllib my paints.mtl\n" + wall + marker, {}, "level_model.obj")

    pack = project.cooked()
    assert pack["spawn"]["position"] == [5, -3, 1], "the middle of the marker's foot, with Z up"
    assert len(pack["meshes"]) == 1, "the marker is not drawn"
    (texture,) = pack["textures"]
    assert texture["name"] == "red brick.png"
    assert (texture["media_type"], texture["bytes"]) == ("image/png", len(RED_DOT))


UNIT_BOXES = sorted(path.name for path in (FIXTURES / "assets/units").iterdir())


@pytest.mark.parametrize("file", UNIT_BOXES)
def test_fbx_and_dae_props_are_upright_and_in_metres(project, file):
    """Blender wrote each from a box that spans (0, 0, 0) to (1, 2, 3), under the axes and units in its name."""
    project.copy_fixtures("assets")
    model = yard()
    model.node("INST_p")
    write_level(project.level, model, {"assets": {"p": {"path": f"assets/units/{file}"}}})
    project.cooked()

    assert project.ray("9,1,1", "-1,0,0")["distance"] == close(9 - 1)
    assert project.ray("0.5,9,1", "0,-1,0")["distance"] == close(9 - 2)
    assert project.ray("0.5,1,9", "0,0,-1")["distance"] == close(9 - 3)
