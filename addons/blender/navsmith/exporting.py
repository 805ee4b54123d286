"""Exports through navsmith-cli, and keeps a level beside the .blend file for the editor. The work is on a thread."""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import bpy
from bpy.app.handlers import persistent

from . import live, programs, properties
from .level_files import ExportError, write_level
from .scanner import Scanner
from .snapshot import Level


class Outcome(NamedTuple):
    is_error: bool
    lines: list[str]


# One thread, so that saves are written in order. Python waits for it before Blender quits.
_executor = ThreadPoolExecutor(1, "navsmith-files")
_editors: dict[Path, "subprocess.Popen[bytes]"] = {}
job: "Future[Outcome] | None" = None


def find_program(context: Any, key: str) -> str:
    return programs.find(context.preferences.addons[__package__].preferences, key)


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
        except (ExportError, OSError, ValueError) as error:
            return Outcome(True, str(error).splitlines())

    global job
    job = _executor.submit(run)
    if not bpy.app.timers.is_registered(_poll):
        bpy.app.timers.register(_poll)
    return job


def watch(context: Any) -> None:
    """Has the window say how the last job ends, since the sidebar may be closed."""
    if context.window and not bpy.app.background:
        bpy.ops.navsmith.watch("INVOKE_DEFAULT")


def _poll() -> float | None:
    if job and not job.done():
        return 0.1
    live.redraw()
    return None


def _to_file_name(name: str) -> str:
    """Without what Windows forbids. Blender's own clean_name() would make all Japanese names alike."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)


def export(context: Any, path: str) -> "Future[Outcome]":
    program, level = find_program(context, "cli"), _take_snapshot(context)
    name, target = _to_file_name(Path(bpy.data.filepath).stem or "untitled"), os.path.abspath(path)

    def work() -> list[str]:
        with tempfile.TemporaryDirectory(prefix="navsmith-") as folder:
            source = Path(folder, name + ".navlevel")
            write_level(level, source)
            done = programs.run(program, "bake", source, "--output=" + target)
        # The temporary level means nothing to the user, and nor do notes on what its import left out.
        noise = "|".join(re.escape(each) for each in ("navsmith-cli: ", "warning: ", f"{source}: ", f"{target}: ", 'object "Scene": '))
        lines = [re.sub(f"^({noise})*", "", line) for line in done.stderr.splitlines() if not line.startswith("navsmith-cli: note: ")]
        messages = [line[:1].upper() + line[1:] for line in lines]
        if done.returncode:
            raise ExportError("\n".join([f"{Path(target).name} was not exported", *messages]))
        return [f"Exported {Path(target).name}", *messages]

    return _start(work)


def get_level_path(scene: Any) -> Path:
    """Such as keep.blend.navlevel, and keep.blend.Cellar.navlevel for a scene that has been given a name."""
    return Path(bpy.data.filepath + ("" if scene.name == "Scene" else "." + _to_file_name(scene.name)) + ".navlevel")


def send(context: Any, opens_editor: bool) -> "Future[Outcome]":
    program = find_program(context, "editor") if opens_editor else None
    level, path = _take_snapshot(context), get_level_path(context.scene)

    def work() -> list[str]:
        write_level(level, path)
        if program and (path not in _editors or _editors[path].poll() is not None):
            _editors[path] = programs.start(program, path)
        return [f"Updated {path.name}"]

    return _start(work)


@persistent
def _on_save(*_: Any) -> None:
    context = bpy.context
    for scene in bpy.data.scenes:
        if bpy.data.filepath and scene.navsmith.follows_saves and not scene.library:
            with context.temp_override(scene=scene, view_layer=context.view_layer if scene == context.scene else scene.view_layers[0]):
                send(context, opens_editor=False)
            watch(context)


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
