"""Installs the archive, and steps a generator from a timer, so that Blender's own loop runs between its steps."""

import sys
import time
import traceback
from collections.abc import Callable, Iterator
from typing import Any

import bpy

Steps = Iterator[None]
ARCHIVE, *ARGUMENTS = sys.argv[sys.argv.index("--") + 1 :]
IS_EXTENSION = bpy.app.version >= (4, 2)
MODULE = "bl_ext.user_default.navsmith" if IS_EXTENSION else "navsmith"


def addon() -> Any:
    return sys.modules[MODULE]


def report(line: str) -> None:
    with open("report.txt", "a", encoding="utf-8") as file:
        print(line, file=file)


def find_view() -> dict[str, Any]:
    window = bpy.data.window_managers[0].windows[0]
    area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
    return {"window": window, "area": area, "region": next(region for region in area.regions if region.type == "WINDOW")}


def call(operator: Any, *arguments: Any, **values: Any) -> Any:
    with bpy.context.temp_override(**find_view()):
        return operator(*arguments, **values)


def wait_for(condition: Callable[[], Any]) -> Steps:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        yield


def settle() -> Steps:
    """Blender evaluates an edit after its timers have run."""
    yield
    yield
    yield from wait_for(lambda: not addon().live.is_busy())


def result() -> Any:
    return addon().live.session.worker.result


def add_mesh(name: str, vertices: Any, faces: Any, collection: Any = None) -> Any:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(vertices, [], faces)
    return add_object(name, mesh, collection)


def add_object(name: str, data: Any, collection: Any = None) -> Any:
    item = bpy.data.objects.new(name, data)
    (collection or bpy.context.scene.collection).objects.link(item)
    return item


def add_box(name: str, location: Any, size: Any, collection: Any = None) -> Any:
    """Its origin is the middle of its underside."""
    corners = [(x * size[0], y * size[1], z * size[2]) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (0, 1)]
    item = add_mesh(name, corners, [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)], collection)
    item.location = location
    return item


def install() -> None:
    if IS_EXTENSION:
        bpy.ops.extensions.package_install_files(filepath=ARCHIVE, repo="user_default", enable_on_install=True)
    else:
        bpy.ops.preferences.addon_install(filepath=ARCHIVE)
        bpy.ops.preferences.addon_enable(module=MODULE)


def run(steps: Callable[[], Steps]) -> None:
    def install_and_run() -> Steps:
        install()
        yield from steps()

    running = install_and_run()

    def step() -> float | None:
        try:
            next(running)
            return 0.001
        except StopIteration:
            pass
        except Exception:
            traceback.print_exc()
        call(bpy.ops.wm.quit_blender)
        return None

    preferences = bpy.context.preferences
    preferences.view.show_splash = preferences.view.use_save_prompt = False
    preferences.system.viewport_aa = "OFF"
    bpy.app.timers.register(step, first_interval=0.1, persistent=True)
