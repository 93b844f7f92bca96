"""A Blender window with the add-on in it, driven as a designer drives it."""

import zipfile

from conftest import PROGRAM, ROOT, wait_until

SOURCE = ROOT / "scripts/blender/levelcook"


def zip_of_source(folder):
    """The add-on without a cooker."""
    with zipfile.ZipFile(folder / "levelcook.zip", "w") as archive:
        for file in (*SOURCE.rglob("*.py"), *SOURCE.glob("*.toml")):
            archive.write(file, file.relative_to(SOURCE.parent))
    return folder / "levelcook.zip"


class Addon:
    """Code that it runs sees `addon`, the package, and `results`, what its panels show."""

    def __init__(self, blender, archive):
        self.blender = blender
        blender(
            """
            import sys
            if bpy.app.version >= (4, 2):
                bpy.ops.extensions.package_install_files(
                    filepath=archive, repo="user_default", enable_on_install=True
                )
                package = "bl_ext.user_default.levelcook"
            else:
                package = "levelcook"
                bpy.ops.preferences.addon_install(filepath=archive)
                bpy.ops.preferences.addon_enable(module=package)
            addon = sys.modules[package]
            results = addon.results.results
            """,
            archive=archive,
        )

    def __call__(self, code, **values):
        return self.blender(code, **values)

    def use_cooker(self, program=PROGRAM):
        self("bpy.context.preferences.addons[package].preferences.cooker = file", file=program)

    def settle(self):
        wait_until(lambda: not self("bool(addon.session._pending)"))

    def press(self, operator, **options):
        """What it starts in the background has ended on return."""
        (outcome,) = self("press(operator, **options)", operator=operator, options=options)
        self.settle()
        return outcome

    def save(self):
        self.press("wm.save_mainfile")
        assert self("results.trouble") == ""

    def choose(self, code):
        """Its row in the list. Gives its index."""
        index = [each["code"] for each in self.findings].index(code)
        self("with in_viewport(): bpy.context.window_manager.levelcook.chosen = i", i=index)
        return index

    def panel(self, name):
        """The texts and controls that it lays out."""
        return self("laid_out(getattr(bpy.types, name))", name="LEVELCOOK_PT_" + name)

    @property
    def findings(self):
        return self("results.findings")

    @property
    def codes(self):
        """Of the errors and warnings, as they are listed."""
        return [each["code"] for each in self.findings if each["severity"] != "note"]
