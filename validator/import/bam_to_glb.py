"""Turns a Panda3D .bam on standard input into a Y-up .glb on standard output.

levelcook compiles this text in and hands it to the user's Python, so it must stay one file, and
short enough for a command line (32,767 characters on Windows). It opens no other file: textures
are only named, and levelcook then reads them through its own file layer.
"""

from __future__ import annotations

import sys

# With -c the working directory comes first, where a stray json.py would be run.
sys.path[:] = [folder for folder in sys.path if folder]

import array  # noqa: E402
import json  # noqa: E402
import re  # noqa: E402
import struct  # noqa: E402
from collections.abc import Callable, Iterable  # noqa: E402
from typing import Any  # noqa: E402
from urllib.parse import quote  # noqa: E402

# Exit statuses, which bam_reader.cpp reads.
NO_PANDA = 3
UNREADABLE = 4
TOO_DEEP = 5
NO_MEMORY = 6

try:
    from panda3d import core
except ImportError:
    sys.exit(NO_PANDA)

Json = dict[str, Any]

MAX_DEPTH = 256  # kMaxHierarchyDepth in model.hpp

# glTF's codes for a component's type, and for a sampler's wrapping.
UNSIGNED_INT = 5125
FLOAT = 5126
REPEAT = 10497
CLAMP_TO_EDGE = 33071
MIRRORED_REPEAT = 33648

GLB_VERSION = 2
GLB_HEADER = struct.Struct("<4sII")  # magic, version, length
CHUNK_HEADER = struct.Struct("<I4s")  # length, type
CHUNK_ALIGNMENT = 4  # bytes

SLOT_OF_MODE = {
    core.TextureStage.M_normal: "normalTexture",
    core.TextureStage.M_normal_height: "normalTexture",
    core.TextureStage.M_normal_gloss: "normalTexture",
    core.TextureStage.M_selector: "metallicRoughnessTexture",
    core.TextureStage.M_emission: "emissiveTexture",
}
MODES_WITHOUT_A_SLOT = (
    core.TextureStage.M_glow,
    core.TextureStage.M_gloss,
    core.TextureStage.M_height,
)

ONE_PIXEL_IMAGE = b"P6 1 1 255 rgb"  # a PPM file

TO_Y_UP = core.Mat4(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1)
TO_Z_UP = core.Mat4(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1)


class GlbWriter:
    """The top-level lists of a glTF document, and its one buffer."""

    def __init__(self) -> None:
        self.blob = bytearray()
        self.lists: dict[str, list[Json]] = {}
        self.indices: dict[tuple[str, str], int] = {}

    def append(self, list_name: str, entry: Json) -> int:
        entries = self.lists.setdefault(list_name, [])
        entries.append(entry)
        return len(entries) - 1

    def append_once(self, list_name: str, entry: Json) -> int:
        key = (list_name, json.dumps(entry))
        if key not in self.indices:
            self.indices[key] = self.append(list_name, entry)
        return self.indices[key]

    def accessor(self, values: array.array[Any], width: int) -> int:
        data = values.tobytes()
        view = {"buffer": 0, "byteOffset": len(self.blob), "byteLength": len(data)}
        self.blob += data

        entry = {
            "bufferView": self.append("bufferViews", view),
            "componentType": FLOAT if values.typecode == "f" else UNSIGNED_INT,
            "type": "SCALAR" if width == 1 else f"VEC{width}",
            "count": len(values) // width,
        }
        return self.append("accessors", entry)

    def finish(self, root_node: int, extras: Json) -> bytes:
        document: Json = {
            **self.lists,
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [root_node]}],
            "buffers": [{"byteLength": len(self.blob)}],
            "extras": extras,
        }
        text = json.dumps(document).encode()
        text += b" " * (-len(text) % CHUNK_ALIGNMENT)

        json_chunk = CHUNK_HEADER.pack(len(text), b"JSON") + text
        binary_chunk = CHUNK_HEADER.pack(len(self.blob), b"BIN\0") + self.blob
        length = GLB_HEADER.size + len(json_chunk) + len(binary_chunk)
        return GLB_HEADER.pack(b"glTF", GLB_VERSION, length) + json_chunk + binary_chunk


def y_up(vector: Iterable[float]) -> tuple[float, float, float]:
    x, y, z = vector
    return x, z, -y


def next_vector(reader: Any) -> Iterable[float]:
    return y_up(reader.get_data3())


def next_uv(reader: Any, transform: Any) -> Iterable[float]:
    """Panda3D's V runs up the image, and glTF's runs down."""
    u, v, _ = transform.xform_point((*reader.get_data2(), 0))
    return u, 1 - v


def next_tangent(reader: Any) -> Iterable[float]:
    x, y, z, side = reader.get_data4()
    return *y_up((x, y, z)), side


def decode_srgb(value: float) -> float:
    """The transfer function of the sRGB standard, with its constants."""
    return value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)


def linear(color: Iterable[float], is_linear: bool) -> list[float]:
    *rgb, alpha = color
    return [*(rgb if is_linear else map(decode_srgb, rgb)), alpha]


def uvs_of(stage: Any, state: Any) -> tuple[Any, Any]:
    """The name of the column that holds its UVs, and their transform."""
    matrices = state.get_attrib(core.TexMatrixAttrib)
    transform = matrices.get_mat(stage) if matrices else core.Mat4.ident_mat()
    return stage.get_texcoord_name(), transform


def material_in(state: Any) -> Any:
    attribute = state.get_attrib(core.MaterialAttrib)
    return attribute.get_material() if attribute else None


def has_linear_colors(state: Any) -> bool:
    """A PBR material has, as from glTF. Other colours are what the screen is to show."""
    material = material_in(state)
    return bool(material and material.has_base_color())


def base_color_in(state: Any) -> list[float]:
    color = core.LColor(1)
    flat = state.get_attrib(core.ColorAttrib)
    if flat and flat.get_color_type() == core.ColorAttrib.T_flat:
        color = core.LColor(flat.get_color())

    material = material_in(state)
    if material and (material.has_base_color() or material.has_diffuse()):
        color = core.LColor(material.get_base_color())
    if scale := state.get_attrib(core.ColorScaleAttrib):
        color.componentwise_mult(scale.get_scale())
    return linear(color, has_linear_colors(state))


def read_column(
    vertex_data: Any, column: Any, next_value: Callable[[Any], Iterable[float]]
) -> array.array[float]:
    reader = core.GeomVertexReader(vertex_data, column)
    values = array.array("f")
    while not reader.is_at_end():
        values.extend(next_value(reader))
    return values


def wrap_code(mode: int) -> int:
    if mode == core.SamplerState.WM_clamp:
        return CLAMP_TO_EDGE
    if mode == core.SamplerState.WM_mirror:
        return MIRRORED_REPEAT
    return REPEAT


def local_matrix(path: Any) -> list[float]:
    """Panda3D's rows are glTF's columns."""
    matrix = TO_Z_UP * path.get_mat() * TO_Y_UP
    return [matrix.get_cell(row, column) for row in range(4) for column in range(4)]


class Converter:
    """Walks a scene graph, and writes what it meets as glTF."""

    def __init__(self) -> None:
        self.writer = GlbWriter()
        self.not_carried: set[str] = set()

    def glb(self, root: Any) -> bytes:
        top = self.node(root, depth=0)
        if isinstance(root.node(), core.ModelRoot):
            # It is named after the file, not by the designer.
            self.writer.lists["nodes"][top]["name"] = ""
        return self.writer.finish(top, {"levelcook_not_carried": sorted(self.not_carried)})

    def node(self, path: Any, depth: int) -> int:
        if depth > MAX_DEPTH:
            sys.exit(TOO_DEEP)

        node = path.node()
        entry: Json = {
            "name": path.name,
            "matrix": local_matrix(path),
            "extras": {key: node.get_tag(key) for key in node.get_tag_keys()},
        }

        primitives = self.primitives(path)
        if primitives:
            entry["mesh"] = self.writer.append("meshes", {"primitives": primitives})
        if node.is_overall_hidden():
            entry["extensions"] = {"KHR_node_visibility": {"visible": False}}

        entry["children"] = [self.node(child, depth + 1) for child in self.shown_children(path)]
        return self.writer.append("nodes", entry)

    def shown_children(self, path: Any) -> list[Any]:
        node = path.node()
        children = list(path.get_children())
        if isinstance(node, core.LODNode) and len(children) > 1:
            self.not_carried.add("the farther levels of an LODNode")
            nearest = node.get_highest_switch()
            return children[nearest : nearest + 1]
        return children

    def primitives(self, path: Any) -> list[Json]:
        node = path.node()
        if isinstance(node, core.GeomNode):
            return self.geom_primitives(path)
        if isinstance(node, core.CollisionNode):
            return [self.collision_primitive(node)]

        if isinstance(node, core.PartBundleNode | core.AnimBundleNode):
            self.not_carried.add("a skeleton or an animation")
        elif isinstance(node, core.LensNode):
            self.not_carried.add("lights or cameras")
        return []

    def geom_primitives(self, path: Any) -> list[Json]:
        node = path.node()
        primitives = []
        for geom, own_state in zip(node.get_geoms(), node.get_geom_states(), strict=True):
            if geom.get_primitive_type() == core.Geom.PT_polygons:
                state = path.get_net_state().compose(own_state)
                primitives.append(self.polygon_primitive(geom, state))
            else:
                self.not_carried.add("points or lines")
        return primitives

    def polygon_primitive(self, geom: Any, state: Any) -> Json:
        indices = array.array("I")
        for triangles in geom.decompose().get_primitives():
            indices.extend(triangles.get_vertex_list())

        stages = self.stages_by_slot(state)
        vertex_data = geom.get_animated_vertex_data(True)
        return {
            "attributes": self.attributes(vertex_data, state, next(iter(stages.values()), None)),
            "indices": self.writer.accessor(indices, 1),
            "material": self.material(state, stages),
        }

    def collision_primitive(self, node: Any) -> Json:
        """A model made from an .egg may hold its collision as polygons, with no mesh."""
        corners = array.array("f")
        indices = array.array("I")
        for solid in node.get_solids():
            if not isinstance(solid, core.CollisionPolygon):
                self.not_carried.add("collision solids other than polygons")
                continue

            first = len(corners) // 3
            for point in solid.points:
                corners.extend(y_up(point))
            for i in range(1, len(solid.points) - 1):  # a fan, since these polygons are convex
                indices.extend((first, first + i, first + i + 1))

        return {
            "attributes": {"POSITION": self.writer.accessor(corners, 3)},
            "indices": self.writer.accessor(indices, 1),
        }

    def attributes(self, vertex_data: Any, state: Any, stage: Any) -> Json:
        """The UVs are those of that texture stage, which may be None."""
        uv_column, uv_transform = uvs_of(stage or core.TextureStage.get_default(), state)
        is_linear = has_linear_colors(state)
        wanted: list[tuple[str, Any, Callable[[Any], Iterable[float]], int]] = [
            ("POSITION", "vertex", next_vector, 3),
            ("NORMAL", "normal", next_vector, 3),
            ("TEXCOORD_0", uv_column, lambda at: next_uv(at, uv_transform), 2),
        ]

        # A flat colour takes the place of the vertices'.
        color = state.get_attrib(core.ColorAttrib)
        if not color or color.get_color_type() == core.ColorAttrib.T_vertex:
            wanted.append(("COLOR_0", "color", lambda at: linear(at.get_data4(), is_linear), 4))
        tangents = vertex_data.format.get_column("tangent")
        if tangents and tangents.get_num_components() == 4:  # as from glTF
            wanted.append(("TANGENT", "tangent", next_tangent, 4))

        accessors = {}
        for name, column, next_value, width in wanted:
            if vertex_data.has_column(column):
                values = read_column(vertex_data, column, next_value)
                accessors[name] = self.writer.accessor(values, width)
        return accessors

    def stages_by_slot(self, state: Any) -> dict[str, Any]:
        """All must lie as the first does."""
        textures = state.get_attrib(core.TextureAttrib)
        stages: dict[str, Any] = {}
        for stage in textures.get_on_stages() if textures else ():
            slot = SLOT_OF_MODE.get(stage.mode, "baseColorTexture")
            first = next(iter(stages.values()), stage)
            if stage.mode in MODES_WITHOUT_A_SLOT:
                self.not_carried.add("glow, gloss and height maps")
            elif slot in stages or uvs_of(stage, state) != uvs_of(first, state):
                self.not_carried.add("texture stages after the first")
            else:
                stages[slot] = stage
        return stages

    def material(self, state: Any, stages: dict[str, Any]) -> int:
        shading: Json = {"metallicFactor": 0, "baseColorFactor": base_color_in(state)}
        entry: Json = {"pbrMetallicRoughness": shading}

        if material := material_in(state):
            entry["name"] = material.name
            entry["emissiveFactor"] = linear(material.emission, has_linear_colors(state))[:3]
            if material.has_metallic():
                shading["metallicFactor"] = material.metallic
            if material.has_roughness():
                shading["roughnessFactor"] = material.roughness

        for slot, stage in stages.items():
            texture = state.get_attrib(core.TextureAttrib).get_on_texture(stage)
            holder = entry if slot in ("normalTexture", "emissiveTexture") else shading
            if texture.has_filename():
                holder[slot] = {"index": self.texture(texture)}
            else:
                self.not_carried.add("textures that are stored inside the .bam")

        transparency = state.get_attrib(core.TransparencyAttrib)
        if transparency and transparency.mode:
            entry["alphaMode"] = "BLEND"

        culling = state.get_attrib(core.CullFaceAttrib)
        if culling:
            entry["doubleSided"] = culling.get_actual_mode() == core.CullFaceAttrib.M_cull_none
        return self.writer.append_once("materials", entry)

    def texture(self, texture: Any) -> int:
        image = {"uri": quote(str(texture.get_filename()))}
        sampler = {"wrapS": wrap_code(texture.wrap_u), "wrapT": wrap_code(texture.wrap_v)}
        entry = {
            "source": self.writer.append_once("images", image),
            "sampler": self.writer.append_once("samplers", sampler),
        }
        return self.writer.append_once("textures", entry)


def mount_empty_disk() -> Any:
    """Leaves Panda3D with only a disk in memory, and returns its file system."""
    files = core.VirtualFileSystem.get_global_ptr()
    files.unmount_all()
    files.mount(core.VirtualFileMountRamdisk(), "/", 0)
    return files


def write_stand_in(files: Any, texture_name: str) -> None:
    path = core.Filename(texture_name)
    path.make_absolute()
    files.make_directory_full(path.get_dirname())
    files.write_file(path, ONE_PIXEL_IMAGE, False)


def read_nodes(data: bytes) -> tuple[Any, set[str]]:
    """The root, and the textures that Panda3D dropped for want of their files."""
    log = core.StringStream()
    core.Notify.ptr().set_ostream_ptr(log, False)
    stream = core.StringStream(data)
    bam = core.BamFile()
    is_open = bam.open_read(stream, "", False)
    node = bam.read_node(False) if is_open else None
    core.Notify.ptr().set_ostream_ptr(None, False)
    if node is None:
        sys.exit(UNREADABLE)

    dropped = re.findall("couldn't read: (.+)", log.data.decode(errors="replace"))
    return core.NodePath(node), set(dropped)


def convert(data: bytes) -> bytes:
    core.load_prc_file_data("", "model-cache-dir\nnotify-level error\nnotify-level-gobj error")
    files = mount_empty_disk()

    # The first reading says which textures Panda3D wanted, and the second finds stand-ins of those
    # names.
    root, dropped = read_nodes(data)
    if dropped:
        for name in dropped:
            write_stand_in(files, name)
        root, dropped = read_nodes(data)

    converter = Converter()
    converter.not_carried.update(f"the texture file '{name}'" for name in dropped)
    return converter.glb(root)


if sys.argv[1] == "version":
    print(core.PandaSystem.get_version_string())
else:
    try:
        sys.stdout.buffer.write(convert(sys.stdin.buffer.read()))
    except MemoryError:
        sys.exit(NO_MEMORY)
    except AssertionError:  # how Panda3D says that its data makes no sense
        sys.exit(UNREADABLE)
