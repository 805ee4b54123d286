"""The add-on's commands."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import bpy
import numpy as np
from bpy.props import BoolProperty, EnumProperty, FloatVectorProperty, StringProperty
from bpy_extras import view3d_utils
from bpy_extras.io_utils import ExportHelper
from mathutils import Vector

from . import exporting, live, properties
from .level_files import ExportError
from .picking import Ray
from .snapshot import to_navsmith

FORMATS = {"navmesh": "Navsmith asset", "bin": "Detour navmesh", "tscn": "Godot scene", "glb": "glTF scene",
           "json": "JSON, for Unity and others", "obj": "Wavefront OBJ", "svg": "Top-down map"}
# In metres: how far apart a new path's ends are, if there is room.
PATH_SPAN = 8


def _run_export(operator: Any, start: Callable[[], "Future[exporting.Outcome]"]) -> set[str]:
    """A script waits for the outcome. The window carries on."""
    try:
        job = start()
    except ExportError as error:
        return _report(operator, exporting.Outcome(True, [str(error)]))
    if operator.options.is_invoke:
        exporting.watch(bpy.context)
        return {"FINISHED"}
    return _report(operator, job.result())


def _report(operator: Any, outcome: exporting.Outcome) -> set[str]:
    operator.report({"ERROR" if outcome.is_error else "WARNING" if outcome.lines[1:] else "INFO"}, ". ".join(outcome.lines))
    return {"CANCELLED" if outcome.is_error else "FINISHED"}


class NAVSMITH_OT_watch(bpy.types.Operator):
    """Report how the last export ends"""

    bl_idname = "navsmith.watch"
    bl_label = "Navsmith"
    bl_options = {"INTERNAL"}

    def invoke(self, context: Any, _event: Any) -> set[str]:
        assert exporting.job
        self._job, self._timer = exporting.job, context.window_manager.event_timer_add(0.2, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[str]:
        if event.type != "TIMER" or not self._job.done():
            return {"PASS_THROUGH"}
        self.cancel(context)
        return _report(self, self._job.result())

    def cancel(self, context: Any) -> None:
        context.window_manager.event_timer_remove(self._timer)


class NAVSMITH_OT_export(bpy.types.Operator, ExportHelper):
    """Bake the scene with navsmith-cli, and write its navmesh for an engine"""

    bl_idname = "navsmith.export"
    bl_label = "Export Navmesh"
    filepath: StringProperty(name="File Path", subtype="FILE_PATH")
    filter_glob: StringProperty(default=";".join(f"*.{extension}" for extension in FORMATS), options={"HIDDEN"})
    format: EnumProperty(name="Format", items=[(extension, f"{label} (.{extension})", "") for extension, label in FORMATS.items()])
    last_format: StringProperty(options={"HIDDEN", "SKIP_SAVE"})

    @property
    def filename_ext(self) -> str:
        return f".{self.format}"

    def draw(self, _context: Any) -> None:
        self.layout.column().prop(self, "format", expand=True)

    def check(self, context: Any) -> bool:
        """An extension that is typed chooses the format. ExportHelper has a format that is chosen change the extension."""
        extension = os.path.splitext(self.filepath)[1][1:].lower()
        is_typed = self.format == self.last_format and extension in FORMATS and extension != self.format
        self.format = self.last_format = extension if is_typed else self.format
        return bool(ExportHelper.check(self, context)) or is_typed

    def invoke(self, context: Any, _event: Any) -> set[str]:
        try:
            exporting.find_program(context, "cli")
        except ExportError as error:
            return _report(self, exporting.Outcome(True, [str(error)]))
        self.last_format = self.format
        # Not the name that Blender's own exporters give the scene itself.
        stem = os.path.splitext(self.filepath)[0] or (os.path.splitext(bpy.data.filepath)[0] or "untitled") + "-navmesh"
        self.filepath = stem + self.filename_ext
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        return _run_export(self, lambda: exporting.export(context, bpy.path.abspath(self.filepath)))


class NAVSMITH_OT_open(bpy.types.Operator):
    """Write a level beside this file and open it in Navsmith, which then follows each save"""

    bl_idname = "navsmith.open"
    bl_label = "Open in Navsmith"
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, _context: Any) -> bool:
        cls.poll_message_set("Save the file first: the level goes beside it")
        return bool(bpy.data.filepath)

    def execute(self, context: Any) -> set[str]:
        status = _run_export(self, lambda: exporting.send(context, opens_editor=True))
        if "FINISHED" in status:
            context.scene.navsmith.follows_saves = True
        return status


class NAVSMITH_OT_probe(bpy.types.Operator):
    """Click a surface to learn whether it is walkable, and if not, why"""

    bl_idname = "navsmith.probe"
    bl_label = "Probe a Surface"
    origin: FloatVectorProperty(name="Origin", description="Of the ray, for scripts", options={"SKIP_SAVE"})
    direction: FloatVectorProperty(name="Direction", default=(0, 0, -1), options={"SKIP_SAVE"})
    culls_back_faces: BoolProperty(name="Backface Culling", description="Pass through faces that are seen from behind", options={"SKIP_SAVE"})

    @classmethod
    def poll(cls, context: Any) -> bool:
        cls.poll_message_set("Turn on Live Navmesh first")
        return bool(context.scene.navsmith.is_shown)

    def execute(self, context: Any) -> set[str]:
        if session := live.start(context):
            session.probe(context.evaluated_depsgraph_get(), Ray(Vector(self.origin), Vector(self.direction).normalized(), self.culls_back_faces))
        return {"FINISHED"}

    def invoke(self, context: Any, _event: Any) -> set[str]:
        context.window.cursor_modal_set("EYEDROPPER")
        context.workspace.status_text_set("Click a surface to probe it. Esc or a right click cancels")
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[str]:
        if event.value != "PRESS" or event.type not in ("LEFTMOUSE", "RIGHTMOUSE", "ESC") or event.alt:
            return {"PASS_THROUGH"}
        self.cancel(context)
        if event.type != "LEFTMOUSE":
            return {"CANCELLED"}
        views = [(area, region) for area in context.screen.areas if area.type == "VIEW_3D" for region in area.regions if region.type == "WINDOW"]
        for area, region in views:
            pixel = event.mouse_x - region.x, event.mouse_y - region.y
            if 0 <= pixel[0] < region.width and 0 <= pixel[1] < region.height:
                self.origin = view3d_utils.region_2d_to_origin_3d(region, region.data, pixel)
                self.direction = view3d_utils.region_2d_to_vector_3d(region, region.data, pixel)
                self.culls_back_faces = area.spaces.active.shading.show_backface_culling
                return self.execute(context)
        return {"CANCELLED"}

    def cancel(self, context: Any) -> None:
        if context.window:
            context.window.cursor_modal_restore()
            context.workspace.status_text_set(None)


class NAVSMITH_OT_clear_probe(bpy.types.Operator):
    """Take the probe away"""

    bl_idname = "navsmith.clear_probe"
    bl_label = "Clear Probe"

    def execute(self, context: Any) -> set[str]:
        if session := live.get_session(context):
            session.probe(context.evaluated_depsgraph_get(), None)
        return {"FINISHED"}


def _choose_ends(context: Any, unit: float) -> list[Any]:
    """On the navmesh, near the 3D cursor and at about one height, or beside the cursor if there is no navmesh."""
    cursor, result = context.scene.cursor.location, live.get_result(context)
    ground = [patch.ground["position"] for patch in result.picture.patches.values() if len(patch.ground)] if result and result.picture else []
    if not ground:
        return [cursor + Vector((side * PATH_SPAN / 2 / unit, 0, 0)) for side in (-1, 1)]
    middles = np.concatenate(ground).reshape(-1, 3, 3).mean(axis=1)
    start = middles[np.linalg.norm(middles - to_navsmith(cursor, unit), axis=1).argmin()]
    goal = middles[(abs(np.linalg.norm(middles - start, axis=1) - PATH_SPAN) + 4 * abs(middles[:, 1] - start[1])).argmin()]
    return [Vector((x, -z, y)) / unit for x, y, z in (start, goal)]


class NAVSMITH_OT_add_path(bpy.types.Operator):
    """Add an empty for each end that the path lacks, on the navmesh near the 3D cursor"""

    bl_idname = "navsmith.add_path"
    bl_label = "Add Start and Goal"
    bl_options = {"UNDO"}

    def execute(self, context: Any) -> set[str]:
        scene, unit = context.scene, properties.get_unit(context.scene)
        for key, location in zip(("start", "goal"), _choose_ends(context, unit)):
            if not properties.get_end(scene, key):
                end = bpy.data.objects.new(f"Path {key.title()}", None)
                end.empty_display_type, end.empty_display_size, end.location = "SINGLE_ARROW", scene.navsmith.height / unit, location
                end.show_in_front = True
                scene.collection.objects.link(end)
                setattr(scene.navsmith, key, end)
                if context.mode == "OBJECT":
                    for item in context.selected_objects:
                        item.select_set(False)
                    end.select_set(True)
                    context.view_layer.objects.active = end
        scene.navsmith.is_shown = True
        return {"FINISHED"}


class NAVSMITH_OT_list_area(bpy.types.Operator):
    """Give this area a cost and a color of its own"""

    bl_idname = "navsmith.list_area"
    bl_label = "Edit Area"
    bl_options = {"UNDO", "INTERNAL"}
    name: StringProperty()

    def execute(self, context: Any) -> set[str]:
        properties.add_area(context.scene, self.name)
        return {"FINISHED"}


class NAVSMITH_OT_forget_area(bpy.types.Operator):
    """Forget this area's cost and color. Objects that have it keep it"""

    bl_idname = "navsmith.forget_area"
    bl_label = "Forget Area"
    bl_options = {"UNDO", "INTERNAL"}
    name: StringProperty()

    def execute(self, context: Any) -> set[str]:
        areas = context.scene.navsmith.areas
        if self.name in areas:
            areas.remove(areas.find(self.name))
            context.scene.update_tag()
        return {"FINISHED"}


register, unregister = bpy.utils.register_classes_factory(
    (NAVSMITH_OT_watch, NAVSMITH_OT_export, NAVSMITH_OT_open, NAVSMITH_OT_probe, NAVSMITH_OT_clear_probe, NAVSMITH_OT_add_path,
     NAVSMITH_OT_list_area, NAVSMITH_OT_forget_area))
