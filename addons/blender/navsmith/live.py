"""Follows the scene: tells the worker of each change, and redraws when it answers."""

import atexit
import threading
import time
from typing import Any

import bpy
from bpy.app.handlers import persistent

from . import properties
from .picking import Ray
from .scanner import Scanner
from .snapshot import to_navsmith
from .worker import Request, Result, Worker

# With more objects and instances than this, a scan is too slow for each step of a drag, and waits for a pause.
MOST_SCANNED_AT_ONCE = 300
PAUSE = 0.2
POLL, PROGRESS_POLL = 0.004, 0.2


def _identify(scene: Any, view_layer: Any) -> tuple[int, str]:
    return scene.as_pointer(), view_layer.name


class Session:
    """One scene's navmesh, for as long as it is shown."""

    def __init__(self, owner: tuple[int, str]) -> None:
        self.owner = owner
        self.scanner = Scanner()
        self.worker = Worker()
        self.shown: Result | None = None
        self.shown_at = 0.0
        self.ray: Ray | None = None

    def follow(self, depsgraph: Any) -> None:
        scanner = self.scanner
        moved, reshaped = [], []
        for update in depsgraph.updates:
            changed = update.id
            is_object = isinstance(changed, bpy.types.Object)
            if is_object and update.is_updated_geometry and changed.type != "EMPTY":
                reshaped.append(changed)
            elif is_object and update.is_updated_transform:
                moved.append(changed)
            elif update.is_updated_geometry or not isinstance(changed, bpy.types.Scene):
                scanner.is_behind = True
        scanner.mark_stale(reshaped)
        if scanner.size <= MOST_SCANNED_AT_ONCE or not scanner.reshape(reshaped):
            scanner.scan(depsgraph)
        else:
            scanner.move(moved)
            refresh_later(PAUSE)
        self._submit(depsgraph)

    def refresh(self, depsgraph: Any) -> None:
        self.scanner.catch_up(depsgraph)
        self._submit(depsgraph)

    def probe(self, depsgraph: Any, ray: Ray | None) -> None:
        self.ray = ray
        self.refresh(depsgraph)

    def _submit(self, depsgraph: Any) -> None:
        level = properties.read_level(depsgraph.scene, self.scanner)
        ends = [to_navsmith(end.evaluated_get(depsgraph).matrix_world.translation, level.unit)
                for key in ("start", "goal") if (end := properties.get_end(depsgraph.scene, key))]
        self.worker.submit(Request(level, (ends[0], ends[1]) if len(ends) == 2 else None, self.ray))
        if not bpy.app.timers.is_registered(_poll):
            bpy.app.timers.register(_poll, first_interval=POLL)


session: Session | None = None


def get_session(context: Any) -> Session | None:
    return session if session and session.owner == _identify(context.scene, context.view_layer) else None


def get_result(context: Any) -> Result | None:
    current = get_session(context)
    return current.worker.result if current else None


def redraw() -> None:
    for manager in bpy.data.window_managers:
        for window in manager.windows:
            for area in window.screen.areas:
                if area.type == "VIEW_3D":
                    area.tag_redraw()


def stop() -> None:
    global session
    if session:
        session.worker.stop()
        session = None


def start(context: Any) -> Session | None:
    """Gives the session of the context's scene if that shows its navmesh, and ends any other."""
    global session
    is_shown = context.scene.navsmith.is_shown and not bpy.app.background
    if not is_shown or not get_session(context):
        stop()
    if is_shown and not session:
        session = Session(_identify(context.scene, context.view_layer))
    return session


def refresh_later(seconds: float = 0) -> None:
    if bpy.app.timers.is_registered(_refresh):
        bpy.app.timers.unregister(_refresh)
    bpy.app.timers.register(_refresh, first_interval=seconds)


def is_busy() -> bool:
    return bpy.app.timers.is_registered(_refresh) or bool(session and session.worker.is_busy)


def _refresh() -> None:
    if current := start(bpy.context):
        current.refresh(bpy.context.evaluated_depsgraph_get())


def _poll() -> float | None:
    if not session:
        return None
    # In this order, or a result that came between the two would never be shown.
    is_working, result, now = session.worker.is_busy, session.worker.result, time.monotonic()
    if result is not session.shown or is_working and now > session.shown_at + PROGRESS_POLL:
        session.shown, session.shown_at = result, now
        redraw()
    return POLL if is_working else None


@persistent
def _on_update(scene: Any, depsgraph: Any) -> None:
    # A render has a graph of its own, on another thread, and an exporter may have one too.
    if threading.current_thread() is not threading.main_thread() or not depsgraph or depsgraph.mode != "VIEWPORT":
        return
    if scene == bpy.context.scene and depsgraph.view_layer == bpy.context.view_layer:
        if current := start(bpy.context):
            current.follow(depsgraph)
    elif session and session.owner == _identify(scene, depsgraph.view_layer):
        session.follow(depsgraph)


@persistent
def _on_replaced(*_: Any) -> None:
    """After undo or loading, any address may be that of something else."""
    if session:
        session.scanner.forget_shapes()
    refresh_later()


@persistent
def _before_load(*_: Any) -> None:
    stop()


HANDLERS = {"depsgraph_update_post": _on_update, "frame_change_post": _on_update, "undo_post": _on_replaced, "redo_post": _on_replaced,
            "load_pre": _before_load, "load_post": _on_replaced}


def register() -> None:
    for name, handler in HANDLERS.items():
        getattr(bpy.app.handlers, name).append(handler)
    atexit.register(stop)
    refresh_later()


def unregister() -> None:
    for name, handler in HANDLERS.items():
        getattr(bpy.app.handlers, name).remove(handler)
    for timer in _refresh, _poll:
        if bpy.app.timers.is_registered(timer):
            bpy.app.timers.unregister(timer)
    atexit.unregister(stop)
    stop()
