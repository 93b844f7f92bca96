"""levelcook inside Blender: save, and see what is wrong where it is.

The add-on shows and edits. Every rule is the cooker's, which it runs for JSON.
"""

import bpy

from . import commands, fields, fixes, marking, overlay, panels, props, session, settings

# For Blender 3.4. An extension has blender_manifest.toml.
bl_info = {
    "name": "levelcook",
    "description": "Save, and see what is wrong with a game level where it is",
    "version": (1, 0, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > levelcook",
    "category": "Import-Export",
}

CLASSES = (
    *settings.CLASSES,
    *commands.CLASSES,
    *fixes.CLASSES,
    *marking.CLASSES,
    *props.CLASSES,
    *panels.CLASSES,
)
PARTS = (settings, fields, commands, overlay, session)


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    for part in PARTS:
        part.register()


def unregister() -> None:
    for part in reversed(PARTS):
        part.unregister()
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
