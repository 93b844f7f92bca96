"""One round for a saved file: export, cook and playtest."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .export.protocol import Order, Reply, framed
from .programs import Cooker, Exporter, Trouble
from .waiting import Job

SOURCE_NAME = "level_model.blend"
EXPORT_NAME = "level_model.glb"
METADATA_NAME = "level_metadata.json"
EXPORT_ENDINGS = (".glb", ".gltf", ".bam", ".obj", ".fbx", ".dae")


@dataclass(frozen=True)
class Level:
    blend: Path
    folder: Path

    @property
    def metadata(self) -> Path:
        return self.folder / METADATA_NAME

    @property
    def is_cooked_from_blend(self) -> bool:
        """The cooker prefers any export, and a .glb most. So where there is one, we write that."""
        source = self.folder / SOURCE_NAME
        exports = [source.with_suffix(ending) for ending in EXPORT_ENDINGS]
        return self.blend == source and not any(export.exists() for export in exports)

    @property
    def model(self) -> Path:
        return self.folder / (SOURCE_NAME if self.is_cooked_from_blend else EXPORT_NAME)

    def check(self) -> None:
        source = self.folder / SOURCE_NAME
        if self.blend != source and source.exists():
            raise Trouble(
                f"This file is not the level in {self.folder}, which is its {SOURCE_NAME}. "
                "Open that, or choose another Level Folder."
            )
        self.folder.mkdir(parents=True, exist_ok=True)

    def ensure_metadata(self, cooker: Cooker) -> Job[None]:
        self.check()
        if not self.metadata.exists():
            yield from cooker.do("init", str(self.folder), "--bare")


def replace_file(file: Path, content: bytes) -> None:
    """In one step, and not at all when nothing changes, for whatever watches it."""
    if file.is_file() and file.read_bytes() == content:
        return
    beside = file.with_name(f".{file.name}.{os.getpid()}.tmp")
    try:
        beside.write_bytes(content)
        beside.replace(file)
    finally:
        beside.unlink(missing_ok=True)


def write_export(reply: Reply, glb: bytes, file: Path) -> None:
    if "fault" in reply:
        raise Trouble(f"Blender {reply['blender']} could not export: {reply['detail']}")
    replace_file(file, glb)


def cook(level: Level, exporter: Exporter, cooker: Cooker) -> Job[dict[str, Any]]:
    yield from level.ensure_metadata(cooker)
    reply, glb = yield from exporter.export(Order(file=str(level.blend)))

    with tempfile.TemporaryDirectory(prefix="levelcook-") as scratch:
        cooker.environment["LEVELCOOK_BLENDER"] = exporter.blender
        if level.is_cooked_from_blend:
            handed_over = Path(scratch, "reply")
            handed_over.write_bytes(framed(reply, glb))
            cooker.environment["LEVELCOOK_BLENDER_REPLY"] = str(handed_over)
        else:
            write_export(reply, glb, level.model)
        return (yield from cooker.ask("cook", str(level.folder), "--playtest", "--reach"))
