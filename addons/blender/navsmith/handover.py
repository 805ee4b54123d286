"""Exports through navsmith-cli, and keeps a level beside the .blend file for the editor. The work is on a thread."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import bpy
from bpy.app.handlers import persistent

from . import live, properties
from .level_files import HandOverError, write_level
from .scanner import Scanner
from .snapshot import Level


class Outcome(NamedTuple):
    is_error: bool
    lines: list[str]


# One thread, so that saves are written in order. Python waits for it before Blender quits.
_executor = ThreadPoolExecutor(1, "navsmith-files")
_editors: dict[Path, "subprocess.Popen[bytes]"] = {}
job: "Future[Outcome] | None" = None


def _find_program(context: Any, key: str, name: str) -> str:
    chosen: str = bpy.path.abspath(getattr(context.preferences.addons[__package__].preferences, key))
    if found := shutil.which(chosen or name):
        return os.path.abspath(found)
    raise HandOverError(f"{chosen or name} was not found. Install Navsmith, or say where it is in the add-on's preferences")


def _take_snapshot(context: Any) -> Level:
    depsgraph = context.evaluated_depsgraph_get()
    session = live.get_session(context)
    scanner = session.scanner if session else Scanner()
    scanner.scan(depsgraph)
    return properties.read_level(context.scene, scanner)


def _start(work: Callable[[], list[str]]) -> "Future[Outcome]":
    def run() -> Outcome:
        try:
            return Outcome(False, work())
        except (HandOverError, OSError, ValueError) as error:
            return Outcome(True, str(error).splitlines())

    global job
    job = _executor.submit(run)
    if not bpy.app.timers.is_registered(_poll):
        bpy.app.timers.register(_poll)
    return job


def _poll() -> float | None:
    if job and not job.done():
        return 0.1
    live.redraw()
    return None


def export(context: Any, path: str) -> "Future[Outcome]":
    program, level = _find_program(context, "cli", "navsmith-cli"), _take_snapshot(context)
    name, target = bpy.path.clean_name(Path(bpy.data.filepath).stem or "untitled"), os.path.abspath(path)

    def work() -> list[str]:
        with tempfile.TemporaryDirectory(prefix="navsmith-") as folder:
            source = Path(folder, name + ".navlevel")
            write_level(level, source)
            done = subprocess.run([program, "bake", source, "--output=" + target], stdin=subprocess.DEVNULL, capture_output=True,
                                  encoding="utf-8", errors="replace", check=False)
        messages = done.stderr.replace(folder + os.sep, "")
        if done.returncode:
            raise HandOverError(messages or f"navsmith-cli ended with status {done.returncode}")
        return [f"Exported {Path(target).name}", *messages.splitlines()]

    return _start(work)


def get_level_path(scene: Any) -> Path:
    """Such as keep.blend.navlevel, and keep.blend.Cellar.navlevel for a scene that has been given a name."""
    return Path(bpy.data.filepath + ("" if scene.name == "Scene" else "." + bpy.path.clean_name(scene.name)) + ".navlevel")


def send(context: Any, opens_editor: bool) -> "Future[Outcome]":
    program = _find_program(context, "editor", "navsmith") if opens_editor else None
    level, path = _take_snapshot(context), get_level_path(context.scene)

    def work() -> list[str]:
        write_level(level, path)
        if program and (path not in _editors or _editors[path].poll() is not None):
            # In a session of its own, so that it and its unsaved work outlive Blender's terminal.
            _editors[path] = subprocess.Popen([program, path], stdin=subprocess.DEVNULL, start_new_session=True)
        return [f"Updated {path.name}"]

    return _start(work)


@persistent
def _on_save(*_: Any) -> None:
    if bpy.data.filepath and bpy.context.scene.navsmith.follows_saves:
        send(bpy.context, opens_editor=False)


@persistent
def _before_load(*_: Any) -> None:
    global job
    job = None


def register() -> None:
    bpy.app.handlers.save_post.append(_on_save)
    bpy.app.handlers.load_pre.append(_before_load)


def unregister() -> None:
    bpy.app.handlers.save_post.remove(_on_save)
    bpy.app.handlers.load_pre.remove(_before_load)
    if bpy.app.timers.is_registered(_poll):
        bpy.app.timers.unregister(_poll)
