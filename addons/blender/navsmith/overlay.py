"""Draws the worker's last result over the scene."""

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
from .baker import Finding
from .properties import to_rgb
from .snapshot import Area
from .worker import Result

BORDER, PATH, FAULT, MARKER = 0x9FE0FF, 0xFF5CB8, 0xF8403C, 0xF0F2F5
GROUND_ALPHA, CROUCH_ALPHA = 0.7, 0.3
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
        self.ground: list[Any] = []
        self.lines: list[Any] = []
        self._areas: tuple[Area, ...] = ()
        self._batches: dict[int, tuple[NDArray[Any], Any]] = {}

    def update(self, result: Result) -> None:
        if result is self.result or not result.picture:
            return
        areas = result.request.level.areas
        old = self._batches if areas == self._areas else {}
        self.result, self._areas, self._batches = result, areas, {}
        palette = np.ones((nav.MAX_AREAS, 2, 4), np.float32)
        palette[: len(areas), :, :3] = [[to_rgb(area.color)] for area in areas]
        palette[:, :, 3] = GROUND_ALPHA, CROUCH_ALPHA

        def upload(kind: str, arrays: list[NDArray[Any]], colors: Any) -> list[Any]:
            for each in arrays:
                if len(each):
                    self._batches[id(each)] = old.get(id(each)) or (each, _make_batch(kind, each["position"], colors(each)))
            return [self._batches[id(each)][1] for each in arrays if len(each)]

        patches = result.picture.patches.values()
        self.ground = upload("TRIS", [patch.ground for patch in patches], lambda each: palette[each["area"], each["is_crouched"]])
        self.lines = upload("LINES", [patch.border for patch in patches], lambda _: _opaque(BORDER))
        self.lines += upload("LINES", [result.picture.links], lambda each: np.maximum(palette[each["area"], 0], (0, 0, 0, 1)))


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
    _buffers.update(result)
    view = bpy.context.region_data
    nearer = Matrix.Scale(1 - NEARER, 4) if view.is_perspective else Matrix.Translation((0, 0, NEARER * view.view_distance))
    with gpu.matrix.push_pop():
        gpu.matrix.load_matrix(nearer @ view.view_matrix @ _to_blender(result.request.level.unit))
        gpu.state.blend_set("ALPHA")
        gpu.state.depth_test_set("LESS_EQUAL")
        gpu.state.depth_mask_set(False)
        shader = gpu.shader.from_builtin("FLAT_COLOR")
        shader.bind()
        for batch in _buffers.ground:
            batch.draw(shader)
        _draw_lines(_buffers.lines, 1.5)
        gpu.state.depth_test_set("NONE")
        _draw_answers(result)
        gpu.state.blend_set("NONE")


def _draw_sentence(finding: Finding, unit: float) -> None:
    context = bpy.context
    at = location_3d_to_region_2d(context.region, context.region_data, _to_blender(unit) @ Vector(finding.position))
    if not at:
        return
    scale = context.preferences.system.ui_scale
    blf.size(0, 13 * scale)
    width, margin = blf.dimensions(0, finding.sentence)[0], 6 * scale
    left, bottom = max(margin, min(at.x - width / 2, context.region.width - width - margin)), at.y + 30 * scale
    corners = [(x, y, 0) for x in (left - margin, left + width + margin) for y in (bottom - margin, bottom + 10 * scale + margin)]
    gpu.state.blend_set("ALPHA")
    _make_batch("TRI_STRIP", np.array(corners), (0.1, 0.12, 0.15, 0.92)).draw(gpu.shader.from_builtin("FLAT_COLOR"))
    gpu.state.blend_set("NONE")
    blf.color(0, *_opaque(MARKER))
    blf.position(0, left, bottom, 0)
    blf.draw(0, finding.sentence)


def _draw_text() -> None:
    if (result := _get_shown()) and result.finding:
        _draw_sentence(result.finding, result.request.level.unit)


def register() -> None:
    for function, stage in (_draw_scene, "POST_VIEW"), (_draw_text, "POST_PIXEL"):
        _handlers.append(bpy.types.SpaceView3D.draw_handler_add(function, (), "WINDOW", stage))


def unregister() -> None:
    global _buffers
    while _handlers:
        bpy.types.SpaceView3D.draw_handler_remove(_handlers.pop(), "WINDOW")
    _buffers = Buffers()
