"""Runs the work beside the window, and brings its results back to it."""

import json
import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

import bpy
from bpy.app.handlers import persistent

from .level import Level, cook
from .programs import Cooker, Exporter, Trouble
from .results import Cooked, results

POLL_SECONDS = 0.02

# What is under way, by its purpose, with what takes its result. A newer one replaces an older.
_pending: dict[str, tuple[Future[Any], Callable[[Any], None], Cooker | None]] = {}


@cache
def exporter() -> Exporter:
    return Exporter(os.environ.get("LEVELCOOK_BLENDER") or bpy.app.binary_path)


def new_cooker() -> Cooker:
    addon = bpy.context.preferences.addons.get(__package__)
    chosen = addon.preferences.cooker if addon else ""
    return Cooker(bpy.path.abspath(chosen) if chosen else "")


def current_level() -> Level | None:
    """None until the file has been saved."""
    if not bpy.data.filepath:
        return None
    folder = bpy.path.abspath(bpy.context.scene.levelcook_folder or "//")
    return Level(Path(os.path.abspath(bpy.data.filepath)), Path(os.path.abspath(folder)))


def words_for(error: BaseException) -> str:
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'} cannot be used: {error.strerror}."
    if isinstance(error, Trouble):
        return str(error)
    return f"The add-on failed: {error!r}. Please report it."


def refuse(operator: Any, error: Exception) -> set[str]:
    operator.report({"ERROR"}, words_for(error))
    return {"CANCELLED"}


def redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "VIEW_3D":
                area.tag_redraw()


def _drop(purpose: str) -> None:
    if purpose in _pending and (cooker := _pending.pop(purpose)[2]):
        cooker.stop()


def in_background(
    purpose: str, work: Callable[[], Any], take: Callable[[Any], None], cooker: Cooker | None = None
) -> None:
    future: Future[Any] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    _drop(purpose)
    _pending[purpose] = (future, take, cooker)
    results.is_busy = bool(_pending.keys() - {"choices"})
    Thread(target=run, daemon=True).start()  # so that Blender need not wait for it to quit
    if not bpy.app.timers.is_registered(collect):
        bpy.app.timers.register(collect, first_interval=POLL_SECONDS, persistent=True)


def collect() -> float | None:
    """Takes what has finished. A timer calls it until nothing is left."""
    for purpose, (future, take, _) in list(_pending.items()):
        if not future.done():
            continue
        del _pending[purpose]
        results.is_busy = bool(_pending.keys() - {"choices"})
        if error := future.exception():
            results.trouble = words_for(error)
            if purpose == "cook":
                _show(None)
        else:
            take(future.result())
        redraw()
    return POLL_SECONDS if _pending else None


def _show(cooked: Cooked | None) -> None:
    results.cooked = cooked
    state = bpy.context.window_manager.levelcook
    state.rows.clear()
    for finding in results.findings:
        state.rows.add().name = finding["message"]
    state.chosen = -1


def refresh_choices() -> None:
    level = current_level()
    if level is not None and level.folder.is_dir():
        cooker = new_cooker()
        in_background(
            "choices", lambda: cooker.do("choices", str(level.folder)), _take_choices, cooker
        )


def _take_choices(choices: dict[str, Any]) -> None:
    results.choices = choices


def _saved_level() -> Level:
    level = current_level()
    if level is None:
        raise Trouble("This file is in no project yet. Press New Level, or save it.")
    return level


def read_choices_now() -> None:
    _take_choices(new_cooker().do("choices", str(_saved_level().folder)))


def add_entry(section: str, name: str, entry: dict[str, Any]) -> None:
    """To the level's metadata, unless it has one of that name."""
    level, cooker = _saved_level(), new_cooker()
    level.ensure_metadata(cooker)
    read_choices_now()
    known = [each["name"] if section == "assets" else each for each in results.choices[section]]
    if name not in known:
        pointer = f"/{section}/{name.replace('~', '~0').replace('/', '~1')}"
        cooker.do(
            "amend", str(level.metadata), "--set", pointer, json.dumps(entry, ensure_ascii=False)
        )
        read_choices_now()


def start_cook() -> None:
    """Of the file as it was last saved."""
    level = _saved_level()
    cooker, blender, start = new_cooker(), exporter(), time.monotonic()

    def take(answer: dict[str, Any]) -> None:
        _show(Cooked(level.model.name, answer, time.monotonic() - start))
        if not results.choices:  # its folder is new
            refresh_choices()

    results.trouble = ""
    in_background("cook", lambda: cook(level, blender, cooker), take, cooker)
    refresh_choices()
    redraw()


def _short_name() -> str:
    """It stays the same when the project is moved, or checked out elsewhere."""
    return "/".join(Path(bpy.data.filepath).parts[-2:])


def adopt_file() -> None:
    """On Save is for this file, and not for a copy that Save As makes of it."""
    bpy.context.scene.levelcook_on_save_file = _short_name()


def get_ready() -> None:
    """So that the first save is as quick as any other."""
    if bpy.context.scene.levelcook_on_save and not bpy.app.background:
        Thread(target=exporter().warm_up, daemon=True).start()


@persistent  # type: ignore[untyped-decorator]
def _after_save(*_: Any) -> None:
    scene = bpy.context.scene
    if not scene.levelcook_on_save or not bpy.data.filepath:
        return
    if not scene.levelcook_on_save_file or _saved_level().is_cooked_from_blend:
        adopt_file()

    if scene.levelcook_on_save_file == _short_name():
        start_cook()
        return
    _drop("cook")
    results.is_busy = False
    _show(None)
    results.trouble = (
        f"On Save was switched on for {scene.levelcook_on_save_file}, so this file was not "
        "exported. If it is the level now, press Save and Cook."
    )
    redraw()


@persistent  # type: ignore[untyped-decorator]
def _after_load(*_: Any) -> None:
    _drop("cook")
    _drop("choices")
    results.clear()
    _show(None)
    _take_up_open_file()


def _take_up_open_file() -> None:
    get_ready()
    level = current_level()
    if level is not None and level.metadata.exists():
        refresh_choices()


def register() -> None:
    bpy.app.handlers.save_post.append(_after_save)
    bpy.app.handlers.load_post.append(_after_load)
    bpy.app.timers.register(_take_up_open_file)  # which is out of reach until then


def unregister() -> None:
    bpy.app.handlers.save_post.remove(_after_save)
    bpy.app.handlers.load_post.remove(_after_load)
    for timer in (collect, _take_up_open_file):
        if bpy.app.timers.is_registered(timer):
            bpy.app.timers.unregister(timer)
    for purpose in list(_pending):
        _drop(purpose)
    exporter().close()
    results.clear()
