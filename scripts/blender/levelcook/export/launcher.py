"""Blender's --python-expr. The first line of input has the modules, or the name of their folder.

The cooker sends them whole, so that a sandboxed Blender gets them.
"""

import importlib
import json
import sys
import tempfile
from pathlib import Path

import bpy

PACKAGE = "levelcook_export"

modules = json.loads(sys.stdin.buffer.readline())
if isinstance(modules, str):
    modules = {file.name: file.read_text("utf-8") for file in Path(modules).glob("*.py")}

with tempfile.TemporaryDirectory() as folder:
    package = Path(folder, PACKAGE)
    package.mkdir()
    for name, source in modules.items():
        (package / name).write_text(source, encoding="utf-8")

    sys.path.insert(0, folder)
    protocol = importlib.import_module(PACKAGE + ".protocol")
    try:
        server = importlib.import_module(PACKAGE + ".server")
        server.prepare()
    except Exception as error:
        reply = {"blender": bpy.app.version_string, "fault": "unfit", "detail": str(error)}
        sys.stdout.buffer.write(protocol.framed(reply, b""))
        sys.stdout.buffer.flush()
        raise
    sys.path.remove(folder)

server.serve()
