"""The harbour's greybox in Blender, with its navmesh, a path and the probe. The arguments are its .glb and the picture."""

import math
import sys
from pathlib import Path

import bpy
from mathutils import Euler

sys.path.append(str(Path(__file__).resolve().parents[1] / "addons/blender"))
import driver  # noqa: E402

AREAS = {"Shallows": (0.04, 0.55, 0.61), "Deck": (0.78, 0.58, 0.31)}


def wait(steps: int = 3) -> driver.Steps:
    for _ in range(steps):
        yield
    yield from driver.settle()


def choose_last_tab() -> None:
    """A script cannot choose the sidebar's tab, but Ctrl+Shift+Tab goes round to it."""
    view = driver.find_view()
    sidebar = next(region for region in view["area"].regions if region.type == "UI")
    place = {"x": sidebar.x + sidebar.width - 10, "y": sidebar.y + sidebar.height - 30}
    view["window"].event_simulate("MOUSEMOVE", "NOTHING", **place)
    view["window"].event_simulate("TAB", "PRESS", ctrl=True, shift=True, **place)


def draw() -> driver.Steps:
    greybox, picture = driver.ARGUMENTS
    for item in list(bpy.data.objects):
        bpy.data.objects.remove(item)
    driver.call(bpy.ops.import_scene.gltf, filepath=greybox, import_shading="FLAT")
    shown = [item for item in bpy.data.objects["Geometry"].children_recursive if item.type == "MESH" and not item.name.endswith("colonly")]
    for item in list(bpy.data.objects):
        if item not in shown:
            bpy.data.objects.remove(item)
    options = bpy.context.scene.navsmith
    for name, color in AREAS.items():
        area = options.areas.add()
        area.name, area.color = name, color
    options.radius, options.height, options.max_slope, options.jump_distance, options.is_shown = 0.4, 1.8, 33, 2.5, True
    yield from wait()
    bpy.ops.navsmith.add_path()
    options.start.location, options.goal.location = (4, -10, 0), (13, 13, 3)
    driver.call(bpy.ops.object.select_all, action="DESELECT")
    space = driver.find_view()["area"].spaces.active
    space.show_region_ui = True
    space.overlay.show_relationship_lines = space.overlay.show_cursor = False
    view = space.region_3d
    view.view_location, view.view_distance = (3.5, -2, 0), 53
    view.view_rotation = Euler((math.radians(48), 0, math.radians(16))).to_quaternion()
    yield from wait()
    choose_last_tab()
    bpy.ops.navsmith.probe(origin=(2, -5.8, 9), direction=(0, 0, -1))
    yield from wait()
    bpy.context.preferences.system.viewport_aa = "8"
    driver.call(bpy.ops.wm.redraw_timer, type="DRAW_WIN_SWAP", iterations=1)
    driver.call(bpy.ops.screen.screenshot_area, filepath=picture)
    driver.report("drawn")


driver.run(draw)
