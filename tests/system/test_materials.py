"""What other exporters write about how a model looks: it is carried, or its loss is reported."""

import shutil
import struct

import numpy as np
import pytest

from conftest import FIXTURES, close, run
from models import Gltf, box, grid, write_level, y_up, yard
from pictures import RED_DOT, decode_png, png

METADATA = {"spawn": {"position": [0, 0, 0]}}
FLOOR = "o COL_Floor\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\n"
STATUE = "o Statue\nusemtl Paint\nv 4 0 0\nv 5 0 0\nv 5 1 0\nf -3 -2 -1\n"
GREYS = png([[0, 90], [180, 255]])
NORMALS = png([[(128, 128, 255)]])


def write_obj(project, text, **images):
    for name, content in images.items():
        project.write(f"levels/a/{name}.png", content)
    write_level(project.level, text, METADATA, "level_model.obj")


def painted(project, statements, **images):
    """The pack, the statue's material, and the cook's report."""
    project.write("levels/a/m.mtl", "newmtl Paint\n" + statements)
    write_obj(project, "mtllib m.mtl\n" + FLOOR + STATUE, **images)
    pack, report = project.pack()
    return pack, pack.materials[0], report


def image_in(pack, slot):
    return bytes(pack.textures[slot.texture].bytes)


def attribute(mesh, offset, form):
    """Of each vertex."""
    data, stride = bytes(mesh.vertices), mesh.layout.stride
    return np.array(
        [struct.unpack_from(form, data, start + offset) for start in range(0, len(data), stride)]
    )


@pytest.mark.parametrize("colour, expected", [("Kd 0 0 0\n", 1), ("", 1), ("Kd 0.5\n", 0.5)])
def test_a_colour_that_is_black_or_absent_does_not_hide_its_map(project, colour, expected):
    statements = colour + colour.replace("Kd", "Ke") + "map_Kd a.png\nmap_Ke a.png"
    _, material, report = painted(project, statements, a=RED_DOT)
    assert [*material.base_color[:3], *material.emissive] == close([expected] * 6)
    assert report["diagnostics"] == []


@pytest.mark.parametrize(
    "statements, alpha", [("d 1\nTr 1", 1), ("Tr 1\nd 1", 1), ("Tr 0.25", 0.75)]
)
def test_d_wins_over_tr(project, statements, alpha):
    _, material, _ = painted(project, statements)
    assert (material.base_color[3], material.alpha_mode) == (
        alpha,
        "opaque" if alpha == 1 else "blend",
    )


@pytest.mark.parametrize(
    "written", ["a b.png -bm 1.0", "-bm 1 a b.png -clamp on", r"a\ b.png", '"a b.png"', "a%20b.png"]
)
def test_ways_to_name_a_map(project, written):
    pack, material, report = painted(project, f"bump {written}", **{"a b": NORMALS})
    assert (image_in(pack, material.normal_texture), report["diagnostics"]) == (NORMALS, [])


@pytest.mark.parametrize(
    "mask", [GREYS, png([[(9, 9, 9, 0), (9, 9, 9, 90)], [(9, 9, 9, 180), (9, 9, 9, 255)]])]
)
def test_an_opacity_map_becomes_the_colours_alpha(project, mask):
    pack, material, _ = painted(project, "map_Kd a.png\nmap_d b.png", a=RED_DOT, b=mask)
    pixels = decode_png(image_in(pack, material.base_color_texture)).reshape(-1, 4)
    assert pixels.tolist() == [[255, 0, 0, alpha] for alpha in (0, 90, 180, 255)]
    assert material.alpha_mode == "blend"


def test_roughness_and_metal_maps_become_one_as_in_gltf(project):
    pack, material, _ = painted(project, "map_Pr a.png\nmap_Pm b.png", a=GREYS, b=png([[40]]))
    pixels = decode_png(image_in(pack, material.metallic_roughness_texture)).reshape(-1, 3)
    assert pixels[:, 1:].tolist() == [[green, 40] for green in (0, 90, 180, 255)]
    assert (material.roughness, material.metallic) == (1, 1)


@pytest.mark.parametrize(
    "statement",
    [
        "bump a.png",
        "map_Ks a.png",
        "disp a.png",
        "Pc 0.5",
        "map_Kd -mm 0.2 1 a.png",
        "map_Kd a.png\nmap_d -s 2 2 b.png",
    ],
)
def test_what_an_mtl_loses_is_named_with_its_object(project, statement):
    _, material, report = painted(project, statement, a=GREYS, b=png([[7]]))
    assert [each["node"] for each in report.found("look-not-carried")] == ["Statue"]
    assert statement.splitlines()[-1] in report.said("look-not-carried")
    assert material.normal_texture is None


@pytest.mark.parametrize(
    "written",
    [
        r"my\ paints.mtl",
        r"other.mtl my\ paints.mtl",
        '"other.mtl" "my paints.mtl"',
        r"D:\maps\my paints.mtl",
        "{root}/levels/a/my paints.mtl",
    ],
)
def test_ways_to_name_a_material_library(project, written):
    project.write("levels/a/other.mtl", "newmtl Unused\nmap_Kd gone.png")
    project.write("levels/a/my paints.mtl", "newmtl Paint\nKd 0.25")
    write_obj(project, f"mtllib {written.format(root=project.root)}\n" + FLOOR + STATUE)
    pack, report = project.pack()
    assert (pack.materials[0].base_color[0], report["diagnostics"]) == (0.25, [])


@pytest.mark.posix
def test_an_absolute_path_into_the_project_gives_one_pack_on_any_machine(project, tmp_path):
    texture = project.write("textures/a.png", RED_DOT)
    pack, material, report = painted(project, f"map_Kd {texture}", a=GREYS)
    assert (image_in(pack, material.base_color_texture), report["diagnostics"]) == (RED_DOT, [])

    shutil.copytree(project.root, tmp_path / "clone")
    assert project("cook", "../clone/levels/a", "-o", "clone.lpak").status == 0
    assert (project.root / "clone.lpak").read_bytes() == (project.root / "out.lpak").read_bytes()


@pytest.mark.posix
def test_a_cached_cook_notices_that_an_absolute_path_has_left_the_project(project, tmp_path):
    project.copy_fixtures("assets")
    crate = project.root / "assets/models/crate.glb"
    write_level(project.level, yard(), {"assets": {"crate": {"path": str(crate)}}})
    assert project("cook").codes == []

    shutil.copytree(project.root, tmp_path / "clone")
    assert project("cook", "../clone").codes == ["path-outside-project"]


TGA = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 2, 2, 24, 0) + bytes(12)
TGA_OF_RUNS = struct.pack("<3B5x4H2B", 0, 0, 10, 0, 0, 2, 2, 24, 0) + b"\x81abc\x01abcdef"
BMP = b"BM" + struct.pack("<I4xI3I2H24x", 58, 54, 40, 1, 1, 1, 24) + bytes(4)
THUMBNAIL = b"\xff\xe1\x00\x06\xff\xd8\xff\xd9"
JPEG = b"\xff\xd8" + THUMBNAIL + b"\xff\xda\x00\x02" + bytes(30) + b"\xff\xd9"
WEBP = b"RIFF" + struct.pack("<I", 24) + b"WEBPVP8L" + bytes(16)
DDS = b"DDS " + struct.pack("<4I64x4s40x", 124, 0, 4, 4, b"DXT5") + bytes(16)
KTX2 = b"\xabKTX 20\xbb\r\n\x1a\n" + struct.pack("<68x3Q", 104, 16, 16) + bytes(16)
TIFF_STRIP = struct.pack("<2H2I2H2I", 273, 4, 1, 38, 279, 4, 1, 12)
TIFF = b"II*\0" + struct.pack("<IH", 8, 2) + TIFF_STRIP + bytes(4 + 12)
IMAGES = {
    "a.tif": TIFF,
    "a.png": GREYS,
    "a.tga": TGA,
    "runs.tga": TGA_OF_RUNS,
    "a.bmp": BMP,
    "a.jpg": JPEG,
    "a.webp": WEBP,
    "a.dds": DDS,
    "a.ktx2": KTX2,
}


@pytest.mark.parametrize("name", IMAGES)
def test_a_texture_is_reported_unless_it_is_whole(project, name):
    whole = IMAGES[name]
    for content in (whole, whole[:-1], whole[: len(whole) // 2], whole[:5], b"", b"404 Not Found"):
        project.write(f"levels/a/{name}", content)
        pack, _, report = painted(project, f"map_Kd {name}")
        expected = (1, []) if content == whole else (0, ["texture-damaged"])
        assert (len(pack.textures), report.codes) == expected, content


def test_an_engines_own_format_of_image_is_kept(project):
    project.write("levels/a/a.astc", b"\x13\xab\xa1\x5c" + bytes(28))
    pack, _, report = painted(project, "map_Kd a.astc")
    assert (len(pack.textures), report.codes) == (1, [])


def test_blenders_own_meanings_in_an_mtl(project):
    project.write(
        "levels/a/m.mtl", "# Blender MTL File\nnewmtl Paint\nKa 0.5 0.5 0.5\nillum 3\nmap_Ns a.png"
    )
    write_obj(project, "mtllib m.mtl\n" + FLOOR + STATUE, a=GREYS)
    pack, report = project.pack()
    assert (pack.materials[0].metallic, report["diagnostics"]) == (0.5, [])
    assert pack.materials[0].metallic_roughness_texture


def gltf_material(project, image=RED_DOT, required=(), **material):
    model = yard()
    model.add("textures", source=model.add("images", bufferView=model.view(image)))
    paint = model.add("materials", name="Paint", **material)
    model.node("Statue", mesh=model.mesh(*box((4, 4, 0), (5, 5, 1)), material=paint))
    model.json["extensionsRequired"] = list(required)
    write_level(project.level, model)
    pack, report = project.pack()
    return pack.materials[0], report


def test_an_embedded_texture_is_checked_too(project):
    material, report = gltf_material(project, RED_DOT[:40], normalTexture={"index": 0})
    assert (material.normal_texture, report.codes) == (None, ["texture-damaged"])


SHADING = "anisotropy clearcoat common diffuse_transmission dispersion ior iridescence sheen specular transmission volume"


@pytest.mark.parametrize(
    "name",
    [f"KHR_materials_{each}" for each in SHADING.split()] + ["ADOBE_materials_thin_transparency"],
)
def test_a_required_shading_extension_is_cooked_without_and_named(project, name):
    _, report = gltf_material(project, required=[name], extensions={name: {"factor": 0.5}})
    assert name in report.said("look-not-carried") and "'Statue'" in report.said("look-not-carried")


def test_extensions_that_change_nothing_are_not_mentioned(project):
    idle = {"KHR_materials_ior": {"ior": 1.45}, "KHR_materials_clearcoat": {"clearcoatFactor": 0}}
    assert gltf_material(project, extensions=idle)[1]["diagnostics"] == []


def test_a_glossy_material_beside_an_empty_usual_one_keeps_its_colour(project):
    glossy = {"diffuseFactor": [0.5, 0.25, 0, 1], "diffuseTexture": {"index": 0}}
    material, _ = gltf_material(
        project, pbrMetallicRoughness={}, extensions={"KHR_materials_pbrSpecularGlossiness": glossy}
    )
    assert list(material.base_color) == [0.5, 0.25, 0, 1] and material.base_color_texture


@pytest.mark.parametrize("strength", [0, 0.5, 1])
def test_the_strength_of_a_map(project, strength):
    material, report = gltf_material(
        project,
        occlusionTexture={"index": 0, "strength": strength},
        normalTexture={"index": 0, "scale": 2 * strength},
    )
    assert report["diagnostics"] == []
    if strength == 0:
        assert (material.occlusion_texture, material.normal_texture) == (None, None)
    else:
        assert (material.occlusion_strength, material.normal_scale) == (strength, 2 * strength)


def test_the_strength_of_a_normal_map_in_an_mtl(project):
    _, material, report = painted(project, "map_Bump -bm 0.25 a.png", a=NORMALS)
    assert (material.normal_scale, report["diagnostics"]) == (0.25, [])


def test_emission_has_its_strength_applied_and_told(project):
    strong = {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}
    material, _ = gltf_material(project, emissiveFactor=[1, 0.5, 0], extensions=strong)
    assert (material.emissive, material.emissive_strength) == ((4, 2, 0), 4)


@pytest.mark.parametrize("packer", [None, "gltfpack"])
def test_tangents_are_the_models_own_in_blenders_axes(project, packer):
    corners = [(0, 0, 1), (1, 0, 1), (0, 1, 1)]
    directions = np.array([(0.6, 0.8, 0), (0, 1, 0), (-0.8, 0.6, 0)])
    sides = [[1], [-1], [1]]
    attributes = {
        "NORMAL": y_up([(0, 0, 1)] * 3),
        "TEXCOORD_0": np.array([(0, 0), (1, 0), (0, 1)], np.float32),
        "TANGENT": np.hstack([y_up(directions), sides]).astype(np.float32),
    }
    model = Gltf()
    model.add(
        "textures", source=model.add("images", bufferView=model.view(NORMALS), mimeType="image/png")
    )
    bumpy = model.add("materials", normalTexture={"index": 0})
    model.node("Statue", mesh=model.mesh(corners, [(0, 1, 2)], attributes, material=bumpy))
    model.box("COL_Floor", (-9, -9, -1), (9, 9, 0))
    write_level(project.level, model, METADATA)
    if packer:
        file = project.level / "level_model.glb"
        run(packer, "-i", file, "-o", file, "-kn", "-c")

    pack, _ = project.pack()
    (draw,) = pack.draws
    mesh = pack.meshes[draw.mesh]
    matrix = np.array(draw.transform)
    places = attribute(mesh, mesh.layout.position, "3f") @ matrix[:3] + matrix[3]
    for place, tangent in zip(places, attribute(mesh, mesh.layout.tangent, "4f"), strict=True):
        corner = corners.index(tuple(place.round()))
        assert list(tangent) == close([*directions[corner], *sides[corner]], 0.01)


def linear(encoded):
    """IEC 61966-2-1."""
    return encoded / 12.92 if encoded <= 0.04045 else ((encoded + 0.055) / 1.055) ** 2.4


@pytest.mark.parametrize("greys, full", [((1, 200, 0), 255), ((1.15, 0.5, 0), 1)])
def test_a_file_has_one_scale_for_its_vertex_colours(project, greys, full):
    corners = zip(("4 0 0", "5 0 0", "6 1 0"), greys, strict=True)
    vertices = "".join(f"v {place} {grey} {grey} {grey}\n" for place, grey in corners)
    write_obj(project, FLOOR + "o Statue\n" + vertices + "f -3 -2 -1\n")
    pack, _ = project.pack()
    (mesh,) = pack.meshes
    reds = attribute(mesh, mesh.layout.color, "<H").ravel() / 0xFFFF
    assert sorted(reds) == close(sorted(linear(min(grey / full, 1)) for grey in greys))


ROOF = "o Roof\nv 0 0 0\nv 0 1 1\nv 1 1 1\nv 0 0 2\n"


@pytest.mark.parametrize(
    "between, ridge_is_round", [("s 2", False), ("s 1", True), ("usemtl default", True)]
)
def test_smoothing_groups(project, between, ridge_is_round):
    write_obj(project, FLOOR + ROOF + f"s 1\nf -4 -3 -2\n{between}\nf -1 -2 -3\n")
    pack, _ = project.pack()
    upward = np.concatenate(
        [attribute(mesh, mesh.layout.normal, "<3f")[:, 2] for mesh in pack.meshes]
    )
    assert upward.max() == close(1 if ridge_is_round else 0.5**0.5)


@pytest.mark.parametrize(
    "face", ["1/1/1 2/2/2 3/3/3", "1//1 2//1 3//1", "-3/-3/-3 -2/-2/-2 -1/-1/-1"]
)
def test_numbers_of_uvs_and_normals_that_were_never_written(project, face):
    write_obj(project, FLOOR + f"o Floor\nf {face}\n")
    pack, report = project.pack()
    (mesh,) = pack.meshes
    assert (mesh.layout.uv0, report["diagnostics"]) == (-1, [])
    assert attribute(mesh, mesh.layout.normal, "<3f").tolist() == [[0, 0, 1]] * 3


def test_a_normal_that_is_not_a_number_spoils_nothing(project):
    write_obj(project, FLOOR + "o Floor\nvn nan -nan 1.#IND\nvt nan 0.25\nf 1/1/1 2/1/1 3/1/1\n")
    pack, _ = project.pack()
    (mesh,) = pack.meshes
    assert attribute(mesh, mesh.layout.normal, "<3f").tolist() == [[0, 0, 1]] * 3
    assert attribute(mesh, mesh.layout.uv0, "<2f").tolist() == [[0, 0.75]] * 3


@pytest.mark.parametrize("groups", ["Room COL_Floor ground", "COL_Floor Room"])
def test_faces_in_several_groups_take_the_name_that_has_a_role(project, groups):
    metadata = METADATA | {"collision_surfaces": {"COL_Floor": {}}}
    write_level(
        project.level, FLOOR.replace("o COL_Floor", f"g {groups}"), metadata, "level_model.obj"
    )
    assert [each["name"] for each in project.cooked()["colliders"]] == ["COL_Floor"]


@pytest.mark.parametrize(
    "file", sorted(path.name for path in (FIXTURES / "assets/exports").iterdir())
)
def test_a_level_in_fbx_or_collada(project, file):
    """Blender wrote each from one scene: a floor, a crate's placeholder at (3, 4, 0) turned by 90
    degrees, and a spawn at (1, -2, 0) that faces -X."""
    project.copy_fixtures("assets")
    content = (FIXTURES / "assets/exports" / file).read_bytes()
    write_level(
        project.level,
        content,
        {"assets": {"crate": {"path": "assets/models/crate.glb"}}},
        "level_model" + file[-4:],
    )
    pack, report = project.pack()

    assert report["diagnostics"] == []
    assert [each.name for each in pack.colliders] == ["COL_Floor"]
    assert project.ray("7,5,9", "0,0,-1")["distance"] == close(9)
    assert [*pack.spawn.position, *pack.spawn.facing] == close([1, -2, 0, -1, 0, 0])

    (crate,) = project("inspect", "out.lpak")["instances"]
    assert crate["position"] + crate["rotation"] == close([3, 4, 0, 0, 0, 0.5**0.5, 0.5**0.5])
    if file.endswith(".fbx"):
        assert pack.find_node("Floor").properties == {"music": "calm", "RotationSpeed": 3}
        (gold,) = [each for each in pack.materials if each.name == "Gold"]
        assert [gold.metallic, gold.roughness] == close([1, 0.25])


def test_a_collection_instance_in_an_fbx_has_its_objects_names(project):
    """Blender wrote an instance, named Kit, of a collection with a 2 m cube named COL_Block."""
    write_level(
        project.level, (FIXTURES / "assets/kit.fbx").read_bytes(), METADATA, "level_model.fbx"
    )
    assert [each["name"] for each in project.cooked()["colliders"]] == ["COL_Block"]


def test_khr_meshopt_compression_gives_what_was_compressed(project):
    """meshoptimizer 1.0 wrote the one from the other, with each mode of its version 1 and the colour filter."""
    vertices = []
    for name in ("plain", "compressed"):
        write_level(project.level, (FIXTURES / f"assets/meshopt/{name}.glb").read_bytes(), METADATA)
        pack, _ = project.pack()
        vertices.append(np.concatenate([attribute(mesh, 0, "<8f4H") for mesh in pack.meshes]))

    assert len(vertices[0]) > 3 * 288
    difference = np.abs(vertices[0] - vertices[1])
    assert difference[:, :8].max() == 0, "positions, normals and UVs"
    assert difference[:, 8:].max() <= 1, "the specification lets a filter round either way"


@pytest.mark.parametrize("has_normals", [True, False], ids=["smooth", "flat"])
def test_levels_of_detail_do_not_crack_between_materials(project, has_normals):
    prop = Gltf()
    for left in (-30, 0):
        points, triangles = grid(30, 30, lambda x, y: np.sin(x / 3) + np.cos(y / 4), left=left)
        normals = (
            {"NORMAL": np.tile(np.float32([0, 1, 0]), (len(points), 1))} if has_normals else None
        )
        prop.node(
            f"Half{left}",
            mesh=prop.mesh(
                points, triangles, normals, material=prop.add("materials", name=str(left))
            ),
        )
    prop.write(project.root / "p.glb")
    write_level(project.level, yard(), {"assets": {"p": {"path": "p.glb", "lods": [0.2]}}})
    pack, _ = project.pack()

    seams = []
    for draw in pack.assets[0].draws:
        mesh = pack.meshes[draw.mesh]
        full, simple = mesh.lods
        assert simple.index_count < 0.4 * full.index_count
        indices = np.frombuffer(bytes(mesh.indices), np.uint16)[simple.first_index :]
        places = attribute(mesh, mesh.layout.position, "<3f")[indices]
        seams.append(sorted(set(places[places[:, 0] == 0][:, 1])))
    assert seams[0] == seams[1] and len(seams[0]) >= 2


def test_diff_names_the_mesh_and_the_material(project):
    def cook(name, height, **material):
        model = yard()
        paint = model.add("materials", name="Paint", **material)
        model.node("Statue", mesh=model.mesh(*box((4, 4, 0), (5, 5, height)), material=paint))
        write_level(project.level, model)
        project("cook", "levels/a", "-o", name)

    def changes(other):
        return [
            (each["subject"], each["name"], each["message"])
            for each in project("diff", "a.lpak", other)["changes"]
        ]

    cook("a.lpak", 1)
    cook("taller.lpak", 2)
    cook("two_sided.lpak", 1, doubleSided=True)
    assert changes("taller.lpak") == [("mesh", "Statue", "Statue changed its mesh")]
    assert changes("two_sided.lpak") == [("material", "Paint", "material Paint changed its sides")]
