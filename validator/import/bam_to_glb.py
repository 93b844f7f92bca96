"""Turns a Panda3D .bam on standard input into a Y-up .glb on standard output.

levelcook compiles this text in and hands it to the user's Python. It opens no other file:
textures are only named, and levelcook then reads them through its own file layer.
"""

from __future__ import annotations

import sys

# With -c the working directory comes first, where a stray json.py would be run.
sys.path[:] = [folder for folder in sys.path if folder]

import array  # noqa: E402
import json  # noqa: E402
import re  # noqa: E402
import struct  # noqa: E402
from typing import Any  # noqa: E402
from urllib.parse import quote  # noqa: E402

NO_PANDA, UNREADABLE, TOO_DEEP = 3, 4, 5  # see bam_reader.cpp
MAX_DEPTH = 256
Json = dict[str, Any]

try:
    from panda3d import core
except ImportError:
    sys.exit(NO_PANDA)

TO_Y_UP = core.Mat4(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1)
TO_Z_UP = core.Mat4(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1)


class Converter:
    def __init__(self) -> None:
        self.blob = bytearray()
        self.lists: dict[str, list[Json]] = {}
        self.known: dict[object, int] = {}
        self.not_carried: set[str] = set()

    def append(self, name: str, entry: Json) -> int:
        self.lists.setdefault(name, []).append(entry)
        return len(self.lists[name]) - 1

    def append_once(self, name: str, entry: Json) -> int:
        key = (name, json.dumps(entry))
        if key not in self.known:
            self.known[key] = self.append(name, entry)
        return self.known[key]

    def accessor(self, values: array.array[Any], width: int) -> int:
        data = values.tobytes()
        view = {"buffer": 0, "byteOffset": len(self.blob), "byteLength": len(data)}
        self.blob += data
        entry = {
            "bufferView": self.append("bufferViews", view),
            "componentType": 5126 if values.typecode == "f" else 5125,
            "type": "SCALAR" if width == 1 else f"VEC{width}",
            "count": len(values) // width,
        }
        return self.append("accessors", entry)

    def attributes(self, data: Any, uv_name: Any) -> Json:
        result = {}
        columns = {
            "POSITION": "vertex",
            "NORMAL": "normal",
            "TEXCOORD_0": uv_name,
            "COLOR_0": "color",
        }
        for name, column in columns.items():
            if not data.has_column(column):
                continue
            reader, values = core.GeomVertexReader(data, column), array.array("f")
            while not reader.is_at_end():
                if name == "COLOR_0":
                    values.extend(reader.get_data4())
                elif name == "TEXCOORD_0":
                    u, v = reader.get_data2()
                    values.extend((u, 1 - v))
                else:
                    x, y, z = reader.get_data3()
                    values.extend((x, z, -y))
            result[name] = self.accessor(values, {"COLOR_0": 4, "TEXCOORD_0": 2}.get(name, 3))
        return result

    def texture(self, texture: Any) -> Json | None:
        if not texture.has_filename():
            self.not_carried.add("textures that are stored inside the .bam")
            return None
        wraps = {core.SamplerState.WM_clamp: 33071, core.SamplerState.WM_mirror: 33648}
        sampler = {
            "wrapS": wraps.get(texture.wrap_u, 10497),
            "wrapT": wraps.get(texture.wrap_v, 10497),
        }
        entry = {
            "source": self.append_once("images", {"uri": quote(str(texture.get_filename()))}),
            "sampler": self.append_once("samplers", sampler),
        }
        return {"index": self.append_once("textures", entry)}

    def material(self, state: Any, texture: Any) -> int:
        shading: Json = {"metallicFactor": 0}
        entry: Json = {"pbrMetallicRoughness": shading}
        color = state.get_attrib(core.ColorAttrib)
        if color and color.get_color_type() == core.ColorAttrib.T_flat:
            shading["baseColorFactor"] = list(color.get_color())
        if (attrib := state.get_attrib(core.MaterialAttrib)) and (
            material := attrib.get_material()
        ):
            entry["name"] = material.name
            if material.has_base_color() or material.has_diffuse():
                shading["baseColorFactor"] = list(material.get_base_color())
        if texture and (slot := self.texture(texture)):
            shading["baseColorTexture"] = slot
        if (transparency := state.get_attrib(core.TransparencyAttrib)) and transparency.mode:
            entry["alphaMode"] = "BLEND"
        if culling := state.get_attrib(core.CullFaceAttrib):
            entry["doubleSided"] = culling.get_actual_mode() == core.CullFaceAttrib.M_cull_none
        return self.append_once("materials", entry)

    def geom(self, geom: Any, state: Any) -> Json | None:
        if geom.get_primitive_type() != core.Geom.PT_polygons:
            self.not_carried.add("points or lines")
            return None
        indices = array.array("I")
        for primitive in geom.decompose().get_primitives():
            indices.extend(primitive.get_vertex_list())
        texture, uv_name = None, "texcoord"
        if (textures := state.get_attrib(core.TextureAttrib)) and textures.get_num_on_stages():
            stage = textures.get_on_stage(0)
            texture, uv_name = textures.get_on_texture(stage), stage.get_texcoord_name()
            if textures.get_num_on_stages() > 1:
                self.not_carried.add("texture stages after the first")
        data = geom.get_animated_vertex_data(True)
        return {
            "attributes": self.attributes(data, uv_name),
            "indices": self.accessor(indices, 1),
            "material": self.material(state, texture),
        }

    def collision_solids(self, node: Any) -> Json:
        """A level made from an .egg may hold its collision as polygons, with no mesh."""
        corners, indices = array.array("f"), array.array("I")
        for solid in node.get_solids():
            if not isinstance(solid, core.CollisionPolygon):
                self.not_carried.add("collision solids other than polygons")
                continue
            first = len(corners) // 3
            for x, y, z in solid.points:
                corners.extend((x, z, -y))
            for i in range(1, len(solid.points) - 1):  # Panda3D's polygons are convex
                indices.extend((first, first + i, first + i + 1))
        return {
            "attributes": {"POSITION": self.accessor(corners, 3)},
            "indices": self.accessor(indices, 1),
        }

    def node(self, path: Any, depth: int) -> int:
        if depth > MAX_DEPTH:
            sys.exit(TOO_DEEP)
        node = path.node()
        matrix = TO_Z_UP * path.get_mat() * TO_Y_UP
        entry: Json = {
            "name": path.name,
            "matrix": [matrix.get_cell(i // 4, i % 4) for i in range(16)],
        }
        entry["extras"] = {key: node.get_tag(key) for key in node.get_tag_keys()}
        primitives: list[Json | None] = []
        if isinstance(node, core.GeomNode):
            states = (path.get_net_state().compose(state) for state in node.get_geom_states())
            primitives = [
                self.geom(geom, state) for geom, state in zip(node.get_geoms(), states, strict=True)
            ]
        elif isinstance(node, core.CollisionNode):
            primitives = [self.collision_solids(node)]
        elif isinstance(node, core.PartBundleNode | core.AnimBundleNode):
            self.not_carried.add("a skeleton or an animation")
        elif isinstance(node, core.LensNode):
            self.not_carried.add("lights or cameras")
        if any(primitives):
            entry["mesh"] = self.append("meshes", {"primitives": [p for p in primitives if p]})
        if node.is_overall_hidden():
            entry["extensions"] = {"KHR_node_visibility": {"visible": False}}
        children = list(path.get_children())
        if isinstance(node, core.LODNode) and len(children) > 1:
            self.not_carried.add("the farther levels of an LODNode")
            children = children[node.get_highest_switch() :][:1]
        entry["children"] = [self.node(child, depth + 1) for child in children]
        return self.append("nodes", entry)

    def glb(self, root: Any) -> bytes:
        top = self.node(root, 0)
        if isinstance(root.node(), core.ModelRoot):
            self.lists["nodes"][top]["name"] = ""  # it is named after the file, not by the designer
        document: Json = {
            **self.lists,
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [top]}],
            "buffers": [{"byteLength": len(self.blob)}],
            "extras": {"levelcook_not_carried": sorted(self.not_carried)},
        }
        text = json.dumps(document).encode()
        text += b" " * (-len(text) % 4)
        body = (
            struct.pack("<I4s", len(text), b"JSON")
            + text
            + struct.pack("<I4s", len(self.blob), b"BIN\0")
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body) + len(self.blob)) + body + self.blob


def read_nodes(data: bytes) -> tuple[Any, set[str]]:
    """The root, and the textures that Panda3D dropped for want of their files."""
    log = core.StringStream()
    core.Notify.ptr().set_ostream_ptr(log, False)
    stream, bam = core.StringStream(data), core.BamFile()
    node = bam.read_node(False) if bam.open_read(stream, "", False) else None
    core.Notify.ptr().set_ostream_ptr(None, False)
    if node is None:
        sys.exit(UNREADABLE)
    return core.NodePath(node), set(
        re.findall("couldn't read: (.+)", log.data.decode(errors="replace"))
    )


def convert(data: bytes) -> bytes:
    # Panda3D sees only an empty disk in memory. It says which textures it wanted, and a second
    # reading finds one-pixel stand-ins of those names.
    core.load_prc_file_data("", "model-cache-dir\nnotify-level error\nnotify-level-gobj error")
    files = core.VirtualFileSystem.get_global_ptr()
    files.unmount_all()
    files.mount(core.VirtualFileMountRamdisk(), "/", 0)
    root, dropped = read_nodes(data)
    for name in dropped:
        stand_in = core.Filename(name)
        stand_in.make_absolute()
        files.make_directory_full(stand_in.get_dirname())
        files.write_file(stand_in, b"P6 1 1 255 rgb", False)
    if dropped:
        root, dropped = read_nodes(data)
    converter = Converter()
    converter.not_carried.update(f"the texture file '{name}'" for name in dropped)
    return converter.glb(root)


if sys.argv[1] == "version":
    print(core.PandaSystem.get_version_string())
else:
    sys.stdout.buffer.write(convert(sys.stdin.buffer.read()))
