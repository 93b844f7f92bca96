"""A large level of a designer's habits, which is not part of this repository.

LEVELCOOK_KEEP is a folder with the script tools/keep/make_keep.py, and its metadata in samples/keep."""

import json
import os
import shutil
import subprocess
from pathlib import Path

METADATA = "level_metadata.json"
MAKER_BLENDER = "/usr/bin/blender"  # the script is written for 3.4


def make_keep(root, blender, *mistakes):
    """A project whose levels are .blend files alone. Gives what Blender says of the keep."""
    source = Path(os.environ["LEVELCOOK_KEEP"])
    script = ["--python-exit-code", "1", "--python", source / "tools/keep/make_keep.py"]
    subprocess.run(
        [MAKER_BLENDER, "-b", "--factory-startup", *script, "--", root, "visible", *mistakes],
        env={"PATH": "/usr/bin:/bin", "PYTHONDONTWRITEBYTECODE": "1"},
        check=True,
        capture_output=True,
    )

    shutil.copy(source / "samples/keep/levelcook.json", root)
    for name in ("crypt", "keep"):
        level = root / "levels" / name
        (level / "level_model.glb").unlink()
        metadata = json.loads((source / f"samples/keep/levels/{name}/{METADATA}").read_text())
        metadata["assets"]["crate"]["use_placeholder_scale"] = True  # as Blender shows one crate
        (level / METADATA).write_text(json.dumps(metadata, indent=2))
        blender(
            "bpy.ops.wm.open_mainfile(filepath=file, load_ui=False)",
            file=root / f"src/{name}.blend",
        )
        blender("save(file)", file=level / "level_model.blend")
    return json.loads((root / "truth/keep.json").read_text())
