"""Runs the work between the window's redraws, and brings its results back to it."""

import json
import os
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import bpy
from bpy.app.handlers import persistent

from .level import Level, cook
from .programs import Cooker, Exporter, Trouble
from .results import Cooked, results
from .waiting import POLL_SECONDS, Job, finish

# What is under way, by its purpose, with what takes its result. A newer one replaces an older.
_pending: dict[str, tuple[Job[Any], Callable[[Any], None]]] = {}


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
    if purpose in _pending:
        job, _ = _pending.pop(purpose)
        job.close()
    results.is_busy = bool(_pending.keys() - {"choices"})


def in_background(purpose: str, job: Job[Any], take: Callable[[Any], None]) -> None:
    _drop(purpose)
    _pending[purpose] = (job, take)
    results.is_busy = bool(_pending.keys() - {"choices"})
    if bpy.app.background:  # where no timer runs
        while go_on():
            time.sleep(POLL_SECONDS)
    elif not bpy.app.timers.is_registered(go_on):
        bpy.app.timers.register(go_on, persistent=True)


def go_on() -> float | None:
    """Takes each job as far as it gets without waiting. A timer calls it until none is left."""
    for purpose in list(_pending):
        if purpose in _pending:  # an earlier one's result may have replaced it
            _go_on_with(purpose)
    return POLL_SECONDS if _pending else None


def _go_on_with(purpose: str) -> None:
    job, take = _pending[purpose]
    try:
        next(job)
        return
    except StopIteration as end:
        _drop(purpose)
        take(end.value)
    except Exception as error:
        _drop(purpose)
        results.trouble = words_for(error)
        if purpose == "cook":
            _show(None)
    redraw()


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
        in_background("choices", new_cooker().do("choices", str(level.folder)), _take_choices)


def _take_choices(choices: dict[str, Any]) -> None:
    results.choices = choices


def _saved_level() -> Level:
    level = current_level()
    if level is None:
        raise Trouble("This file is in no project yet. Press New Level, or save it.")
    return level


def read_choices_now() -> None:
    _take_choices(finish(new_cooker().do("choices", str(_saved_level().folder))))


def add_entry(section: str, name: str, entry: dict[str, Any]) -> None:
    """To the level's metadata, unless it has one of that name."""
    level, cooker = _saved_level(), new_cooker()
    finish(level.ensure_metadata(cooker))
    read_choices_now()
    known = [each["name"] if section == "assets" else each for each in results.choices[section]]
    if name not in known:
        pointer = f"/{section}/{name.replace('~', '~0').replace('/', '~1')}"
        value = json.dumps(entry, ensure_ascii=False)
        finish(cooker.do("amend", str(level.metadata), "--set", pointer, value))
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
    in_background("cook", cook(level, blender, cooker), take)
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
        exporter().warm_up()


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
    for timer in (go_on, _take_up_open_file):
        if bpy.app.timers.is_registered(timer):
            bpy.app.timers.unregister(timer)
    for purpose in list(_pending):
        _drop(purpose)
    exporter().close()
    results.clear()
