"""Times the add-on in a real window."""

import shutil
import time

from blenders import in_a_window, started
from keep import make_keep

SAVES = 6
PAUSE_SECONDS = 3  # a designer's, before each save

SAVE = """
    import time
    named("COL_Pillar").location.x += 0.1
    shown = []

    def note_when_shown(before=results.cooked, start=time.perf_counter()):
        if results.cooked is before:
            return 0.005
        shown.append(time.perf_counter() - start)

    press("wm.save_mainfile")
    bpy.app.timers.register(note_when_shown)
"""


def seconds_to_findings(program, folder):
    """Blender's version, and the time of each save. Each follows an edit to a collider."""
    from addon import Addon, zip_of_source  # here, since it needs pytest

    shutil.rmtree(folder, ignore_errors=True)
    with in_a_window(program, folder / "home") as blender:
        level = folder / "game/levels/keep/level_model.blend"
        with started(program, folder / "home_of_maker", "--background") as maker:
            make_keep(folder / "game", maker)

        addon = Addon(blender, zip_of_source(folder))
        addon.use_cooker()
        addon("bpy.ops.wm.open_mainfile(filepath=level, load_ui=False)", level=level)
        addon("bpy.context.scene.levelcook_on_save = True")

        times = []
        for _ in range(SAVES):
            time.sleep(PAUSE_SECONDS)
            addon(SAVE)
            addon.settle()
            assert addon("results.cooked.result['status']") == "cooked"
            assert addon("results.cooked.playtest['played']")
            times += addon("shown")
        assert len(times) == SAVES
        return addon("bpy.app.version_string").split()[0], times
