"""Draws the worker's last result over the scene."""

import math
from typing import Any

import blf
import bpy
import gpu
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Matrix, Vector
from numpy.typing import NDArray

from . import live
from . import navcore as nav
from .picture import find_in_view
from .properties import to_rgb
from .snapshot import Area, Point
from .worker import Result

BORDER, PATH, FAULT, MARKER = 0x9FE0FF, 0xFF5CB8, 0xF8403C, 0xF0F2F5
GROUND_ALPHA, CROUCH_ALPHA = 0.7, 0.3
# The navmesh is drawn over the edges and the selection, which must show through in Edit Mode.
EDIT_MODE_STRENGTH = 0.45
# So that the floor does not hide the navmesh, that is raised by some metres, and brought nearer by a share of its distance.
LIFT, NEARER = 0.03, 0.002


def _to_blender(unit: float) -> Any:
    return Matrix.Scale(1 / unit, 4) @ Matrix(((1, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, LIFT), (0, 0, 0, 1)))


def _make_batch(kind: str, positions: NDArray[Any], colors: Any) -> Any:
    layout = gpu.types.GPUVertFormat()
    layout.attr_add(id="pos", comp_type="F32", len=3, fetch_mode="FLOAT")
    layout.attr_add(id="color", comp_type="F32", len=4, fetch_mode="FLOAT")
    vertices = gpu.types.GPUVertBuf(layout, len(positions))
    vertices.attr_fill("pos", np.ascontiguousarray(positions, np.float32))
    vertices.attr_fill("color", np.ascontiguousarray(np.broadcast_to(colors, (len(positions), 4)), np.float32))
    return gpu.types.GPUBatch(type=kind, buf=vertices)


def _opaque(color: int) -> tuple[float, ...]:
    return *to_rgb(color), 1


class Buffers:
    """What is on the graphics card. An array is uploaded once, and dropped when a result no longer has it."""

    def __init__(self) -> None:
        self.result: Result | None = None
        self._look: tuple[tuple[Area, ...], float] = (), 1
        self._batches: dict[int, tuple[NDArray[Any], Any]] = {}

    def update(self, result: Result, strength: float) -> None:
        areas = result.request.level.areas
        is_alike = (areas, strength) == self._look
        if result is self.result and is_alike or not result.picture:
            return
        old = self._batches if is_alike else {}
        self.result, self._look, self._batches = result, (areas, strength), {}
        palette = np.ones((nav.MAX_AREAS, 2, 4), np.float32)
        palette[: len(areas), :, :3] = [[to_rgb(area.color)] for area in areas]
        palette[:, :, 3] = strength * GROUND_ALPHA, strength * CROUCH_ALPHA

        def upload(kind: str, arrays: list[NDArray[Any]], colors: Any) -> None:
            for each in arrays:
                if len(each):
                    self._batches[id(each)] = old.get(id(each)) or (each, _make_batch(kind, each["position"], colors(each)))

        patches = result.picture.patches.values()
        upload("TRIS", [patch.ground for patch in patches], lambda each: palette[each["area"], each["is_crouched"]])
        upload("LINES", [patch.border for patch in patches], lambda _: _opaque(BORDER))
        upload("LINES", [result.picture.links], lambda each: np.maximum(palette[each["area"], 0], (0, 0, 0, 1)))

    def get_batches(self, arrays: list[NDArray[Any]]) -> list[Any]:
        return [self._batches[id(each)][1] for each in arrays if len(each)]


_buffers = Buffers()
_handlers: list[Any] = []


def _draw_lines(batches: list[Any], width: float) -> None:
    shader = gpu.shader.from_builtin("POLYLINE_FLAT_COLOR")
    shader.bind()
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", width * bpy.context.preferences.system.ui_scale)
    for batch in batches:
        batch.draw(shader)


def _draw_answers(result: Result) -> None:
    if result.path and len(result.path.points) > 1:
        color = PATH if result.path.status == nav.PATH_COMPLETE else FAULT
        _draw_lines([_make_batch("LINES", np.repeat(result.path.points, 2, axis=0)[1:-1], _opaque(color))], 4)
    if finding := result.finding:
        angles = np.repeat(np.linspace(0, 2 * np.pi, 33), 2)[1:-1]
        ring = np.stack([np.cos(angles), 0 * angles, np.sin(angles)], axis=1) * result.request.level.settings["radius"] + finding.position
        lines = np.concatenate([ring, np.array([finding.position, finding.place])])
        _draw_lines([_make_batch("LINES", lines, _opaque(MARKER if finding.is_walkable else FAULT))], 2.5)


def _get_shown() -> Result | None:
    global _buffers
    context = bpy.context
    if not live.session:
        _buffers = Buffers()
    # Going to another scene need not update anything.
    if context.scene.navsmith.is_shown and not live.get_session(context) and not live.is_busy():
        live.refresh_later()
    return live.get_result(context) if context.space_data.overlay.show_overlays else None


def _draw_scene() -> None:
    result = _get_shown()
    if not result or not result.picture:
        return
    _buffers.update(result, EDIT_MODE_STRENGTH if bpy.context.mode.startswith("EDIT") else 1)
    view = bpy.context.region_data
    nearer = Matrix.Scale(1 - NEARER, 4) if view.is_perspective else Matrix.Translation((0, 0, NEARER * view.view_distance))
    to_view = nearer @ view.view_matrix @ _to_blender(result.request.level.unit)
    patches = find_in_view(result.picture, view.window_matrix @ to_view)
    with gpu.matrix.push_pop():
        gpu.matrix.load_matrix(to_view)
        gpu.state.blend_set("ALPHA")
        gpu.state.depth_test_set("LESS_EQUAL")
        gpu.state.depth_mask_set(False)
        shader = gpu.shader.from_builtin("FLAT_COLOR")
        shader.bind()
        for batch in _buffers.get_batches([patch.ground for patch in patches]):
            batch.draw(shader)
        _draw_lines(_buffers.get_batches([*(patch.border for patch in patches), result.picture.links]), 1.5)
        gpu.state.depth_test_set("NONE")
        _draw_answers(result)
        gpu.state.blend_set("NONE")


def _draw_label(text: str, position: Point, unit: float, size: float) -> None:
    context = bpy.context
    at = location_3d_to_region_2d(context.region, context.region_data, _to_blender(unit) @ Vector(position))
    if not at:
        return
    scale = context.preferences.system.ui_scale
    blf.size(0, size * scale)
    width, margin = blf.dimensions(0, text)[0], 6 * scale
    left, bottom = max(margin, min(at.x - width / 2, context.region.width - width - margin)), at.y + 2 * size * scale
    corners = [(x, y, 0) for x in (left - margin, left + width + margin) for y in (bottom - margin, bottom + 0.75 * size * scale + margin)]
    gpu.state.blend_set("ALPHA")
    _make_batch("TRI_STRIP", np.array(corners), (0.1, 0.12, 0.15, 0.92)).draw(gpu.shader.from_builtin("FLAT_COLOR"))
    gpu.state.blend_set("NONE")
    blf.color(0, *_opaque(MARKER))
    blf.position(0, left, bottom, 0)
    blf.draw(0, text)


def _draw_text() -> None:
    if result := _get_shown():
        # The names that Blender itself can show would be under the navmesh.
        for name, end in zip(("Start", "Goal"), result.request.ends or ()):
            if all(map(math.isfinite, end)):
                _draw_label(name, end, result.request.level.unit, 11)
        if result.finding:
            _draw_label(result.finding.sentence, result.finding.position, result.request.level.unit, 13)


def register() -> None:
    for function, stage in (_draw_scene, "POST_VIEW"), (_draw_text, "POST_PIXEL"):
        _handlers.append(bpy.types.SpaceView3D.draw_handler_add(function, (), "WINDOW", stage))


def unregister() -> None:
    global _buffers
    while _handlers:
        bpy.types.SpaceView3D.draw_handler_remove(_handlers.pop(), "WINDOW")
    _buffers = Buffers()
