"""Opens a .blend, and knows the other files that it uses."""

import os
import posixpath
import time
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import bpy

from .protocol import Order, UsedFile

RELATIVE = "//"  # how Blender starts a path from the folder of a .blend
CHUNK_BYTES = 1 << 20
MOST_OPENINGS = 3


class RefusalError(Exception):
    def __init__(self, fault: str, detail: str) -> None:
        super().__init__(detail)
        self.fault = fault


def checksum(file: str) -> int:
    crc32 = 0
    with open(file, "rb") as stream:
        while chunk := stream.read(CHUNK_BYTES):
            crc32 = zlib.crc32(chunk, crc32)
    return crc32


def _reference(path: str, library: Any) -> str:
    if not path.startswith(RELATIVE):
        return path
    path = path.replace("\\", "/")
    owner = _reference(library.filepath, None).replace("\\", "/") if library else ""
    folder = posixpath.dirname(owner)
    return posixpath.normpath(posixpath.join(folder, path.removeprefix(RELATIVE)))


def _describe(reference: str, kind: str, is_needed: bool = True) -> UsedFile:
    opened = os.path.normpath(os.path.join(os.path.dirname(bpy.data.filepath), reference))
    used = UsedFile(reference=reference, kind=kind, is_needed=is_needed, opened=opened)
    if os.path.isfile(opened):
        used["crc32"] = checksum(opened)
    return used


def _is_blenders_own(file: str) -> bool:
    """Such as its library of node groups."""
    own_folder = bpy.utils.system_resource("DATAFILES")
    return bool(own_folder) and file.startswith(os.path.normpath(own_folder))


def _layer_collections(layer: Any) -> Iterator[Any]:
    if not layer.exclude:
        yield layer.collection
        for child in layer.children:
            yield from _layer_collections(child)


def _has_loose_image(owner: Any, image: Any) -> bool:
    """Whether the image is only in nodes that lead nowhere."""
    tree = getattr(owner, "node_tree", owner)
    nodes = [node for node in getattr(tree, "nodes", ()) if getattr(node, "image", None) == image]
    return bool(nodes) and not any(socket.is_linked for node in nodes for socket in node.outputs)


def _shapes_the_level(owner: Any, used: Any) -> bool:
    if isinstance(owner, bpy.types.Scene):
        return False
    if not isinstance(used, bpy.types.Image):
        return True
    is_for_reference = isinstance(owner, bpy.types.Camera | bpy.types.Light) or (
        isinstance(owner, bpy.types.Object) and owner.type == "EMPTY"
    )
    return not is_for_reference and not _has_loose_image(owner, used)


@dataclass
class Missing:
    """Something that the level needs and Blender did not find."""

    kind: str  # "image", "damaged image", "library", "linked" or "other"
    name: str
    file: str


class OpenedBlend:
    def __init__(self, order: Order) -> None:
        self._relink = order.get("relink", {})
        self._first_references: dict[str, str] = {}  # by the file that now stands in
        self._relink_libraries()
        self._library_files = {
            library.name_full: self._describe(library.filepath, None, "library")
            for library in bpy.data.libraries
            if not library.packed_file
        }
        self.scene, self.view_layer = _choose_view(order)
        self.users = bpy.data.user_map()
        self.missing: list[Missing] = []
        self.unusable_images: list[Any] = []
        self._external_blocks = {
            block
            for kind in (bpy.data.images, bpy.data.fonts, bpy.data.cache_files, bpy.data.volumes)
            for block in kind
            if _is_external(block)
        }
        for block in self._external_blocks:
            self._relink_block(block, block.library)
        for each in bpy.data.objects:
            for modifier in _modifiers_with_files(each):
                self._relink_block(modifier, each.library)

    def was_saved_into_since(self, moment: float) -> bool:
        files = [used["opened"] for used in self._library_files.values() if "crc32" in used]
        return any(moment <= os.path.getmtime(file) <= time.time() for file in files)

    def _relink_block(self, block: Any, library: Any) -> bool:
        reference = _reference(block.filepath, library)
        if reference not in self._relink or block.filepath in self._first_references:
            return False
        block.filepath = self._relink[reference]
        self._first_references[block.filepath] = reference
        return True

    def _relink_libraries(self) -> None:
        for library in bpy.data.libraries:
            if self._relink_block(library, None):
                library.reload()  # which may add libraries, and remove others
                self._relink_libraries()
                return

    def _describe(self, path: str, library: Any, kind: str) -> UsedFile:
        used = _describe(_reference(path, library), kind)
        used["reference"] = self._first_references.get(path, used["reference"])
        return used

    def _blocks_used_by(self, objects: Iterable[Any]) -> set[Any]:
        uses = defaultdict(list)
        for used, owners in self.users.items():
            for owner in owners:
                uses[owner].append(used)

        found = set(objects)
        waiting = list(found)
        while waiting:
            owner = waiting.pop()
            for used in uses[owner]:
                if used not in found and _shapes_the_level(owner, used):
                    found.add(used)
                    waiting.append(used)
        return found | set(_layer_collections(self.view_layer.layer_collection))

    def settle_files(self, objects: Iterable[Any]) -> list[UsedFile]:
        """The files behind those objects. What is not there is listed in `missing`."""
        blocks = self._blocks_used_by(objects)
        files = self._settle_libraries(blocks)
        for block in sorted(blocks & self._external_blocks, key=lambda each: each.name_full):
            files += self._settle_other(block, block.library)
        users = (block for block in blocks if isinstance(block, bpy.types.Object))
        for each in sorted(users, key=lambda each: each.name_full):
            for modifier in _modifiers_with_files(each):
                files += self._settle_other(modifier, each.library)
        return [used for used in files if not _is_blenders_own(used["opened"])]

    def _settle_libraries(self, blocks: set[Any]) -> list[UsedFile]:
        needed = {block.library.name_full for block in blocks if block.library}
        for name, used in self._library_files.items():
            used["is_needed"] = name in needed
            if used["is_needed"] and "crc32" not in used:
                self.missing.append(Missing("library", name, used["reference"]))
            elif used["is_needed"]:
                lost = sorted(block.name for block in _lost_from(name, used["opened"]) & blocks)
                self.missing += [Missing("linked", each, used["reference"]) for each in lost]
        return list(self._library_files.values())

    def _settle_other(self, block: Any, library: Any) -> list[UsedFile]:
        is_image = isinstance(block, bpy.types.Image)
        kind = "image" if is_image else "other"
        files = [self._describe(path, library, kind) for path in _paths_of(block)]

        absent = [used for used in files if "crc32" not in used]
        faults = [Missing(kind, block.name, used["reference"]) for used in absent]
        if is_image and not absent and block.size[0] == 0:
            faults = [Missing("damaged image", block.name, files[0]["reference"])]
        self.missing += faults
        if is_image and faults:
            self.unusable_images.append(block)
        elif is_image and block.source == "FILE":
            # Blender's exporter would look for a library's image from the level's folder.
            block.filepath_raw = files[0]["opened"]
        return files


def _lost_from(library_name: str, file: str) -> set[Any]:
    """What is linked from that library, which no longer has it."""
    library = next(each for each in bpy.data.libraries if each.name_full == library_name)
    if hasattr(library, "is_missing"):
        return {block for block in library.users_id if block.is_missing}

    with bpy.data.libraries.load(file, link=True) as (offered, _):  # Blender 3.4 must be asked so
        names = {kind: set(getattr(offered, kind)) for kind in dir(offered)}
    return {
        block
        for kind in names
        for block in getattr(bpy.data, kind, ())
        if block.library == library and block.name not in names[kind]
    }


def _is_external(block: Any) -> bool:
    is_generated = getattr(block, "source", "FILE") in ("GENERATED", "VIEWER")
    is_packed = getattr(block, "packed_file", None) is not None
    return block.filepath not in ("", "<builtin>") and not is_generated and not is_packed


def _modifiers_with_files(source: Any) -> list[Any]:
    """They name their files themselves, through no data block."""
    return [
        each
        for each in source.modifiers
        if each.show_viewport
        and (each.type == "MESH_CACHE" or getattr(each, "is_external", False))
        and each.filepath
    ]


def _paths_of(block: Any) -> list[str]:
    if getattr(block, "source", None) != "TILED":
        return [block.filepath]
    return [block.filepath.replace("<UDIM>", str(tile.number)) for tile in block.tiles]


def _choose_view(order: Order) -> tuple[Any, Any]:
    window = bpy.context.window_manager.windows[0]
    if "scene" in order:
        window.scene = bpy.data.scenes[order["scene"]]
        window.view_layer = window.scene.view_layers[order["view_layer"]]
    return window.scene, window.view_layer


def _refuse_if_newer(saved_by: tuple[int, ...], file: str) -> None:
    """Blender opens such a file, and loses in silence what it does not know."""
    major, minor = saved_by[:2]
    if (major, minor) > bpy.app.version[:2]:
        raise RefusalError("newer", f"'{os.path.basename(file)}' is from Blender {major}.{minor}")


def _open_once(order: Order) -> OpenedBlend:
    try:
        bpy.ops.wm.open_mainfile(filepath=order["file"], load_ui=True, use_scripts=False)
    except RuntimeError as error:
        raise RefusalError("unreadable", str(error).strip()) from error
    _refuse_if_newer(bpy.data.version, order["file"])

    opened = OpenedBlend(order)
    for library in bpy.data.libraries:
        _refuse_if_newer(library.version, library.filepath)
    return opened


def open_blend(order: Order) -> OpenedBlend:
    """A library's checksum is taken after it was read, so one that is saved between is reread."""
    for _ in range(MOST_OPENINGS):
        start = time.time()
        opened = _open_once(order)
        if not opened.was_saved_into_since(start):
            break
    return opened
