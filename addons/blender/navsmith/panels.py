"""The Navsmith tab of the 3D viewport's sidebar."""

import textwrap
from typing import Any

import bpy

from . import exporting, live, properties
from . import navcore as nav
from .baker import SNAP_DISTANCE
from .snapshot import BUILT_IN_AREAS, OMISSIONS

MOST_MESSAGES, MOST_NAMES = 4, 3
# In pixels: a letter's width, and that of the margins and an icon.
LETTER, MARGINS = 6.2, 70


def _say(layout: Any, context: Any, messages: list[str], icon: str = "NONE") -> None:
    """A label does not wrap."""
    width = max(12, int((context.region.width / context.preferences.system.ui_scale - MARGINS) / LETTER))
    column = layout.column(align=True)
    column.scale_y = 0.85
    for message in messages[:MOST_MESSAGES]:
        for index, line in enumerate(textwrap.wrap(message, width)):
            column.label(text=line, icon="BLANK1" if index and icon != "NONE" else icon, translate=False)
    if len(messages) > MOST_MESSAGES:
        column.label(text=f"and {len(messages) - MOST_MESSAGES} more")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def describe_object(session: live.Session, item: Any) -> str | None:
    """What comes of all that it inherits, and of its name."""
    placements = session.scanner.get_placed_by(item)
    if areas := sorted({placement.area for placement in placements if not placement.omission}):
        return f"Baked as {', '.join(areas)}"
    if placements:
        return f"It {OMISSIONS[placements[0].omission]}"
    return None if item.visible_get() else "It is left out while it is hidden"


def _add_sliders(layout: Any, context: Any, *keys: str) -> None:
    column = layout.column(align=True)
    for key in keys:
        column.prop(context.scene.navsmith, key, slider=True)


class Sidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Navsmith"


class NAVSMITH_PT_navmesh(Sidebar, bpy.types.Panel):
    bl_label = "Navmesh"

    def draw(self, context: Any) -> None:
        layout = self.layout
        layout.prop(context.scene.navsmith, "is_shown", toggle=True, icon="MESH_GRID")
        session, result = live.get_session(context), live.get_result(context)
        if session and session.worker.is_busy and (not result or session.worker.is_slow):
            layout.label(text=f"Baking… {session.worker.progress:.0%}")
        elif result and (picture := result.picture):
            summary = f"{picture.area:,.0f} m², {_count(picture.island_count, 'island')}, {_count(picture.link_count, 'link')}"
            layout.label(text=summary if picture.polygon_count else "Nothing is walkable")
        else:
            layout.label(text="No navmesh" if session else "Turn it on to see the navmesh")
        # Messages come and go, and must not move a slider that is being dragged.
        _add_sliders(layout, context, "radius", "height", "max_slope", "step_height", "min_region_area")
        if session and result:
            lost = sorted(session.scanner.area_names - {area.name for area in result.request.level.areas})
            errors = result.errors + [f"{name} counts as Walkable: there may be only {nav.MAX_AREAS} areas" for name in lost]
            _say(layout, context, errors, "ERROR")
            if names := session.scanner.left_out:
                more = f" and {len(names) - MOST_NAMES:,} more" * (len(names) > MOST_NAMES)
                _say(layout, context, [f"Left out by name: {', '.join(names[:MOST_NAMES])}{more}"], "INFO")


class NAVSMITH_PT_links(Sidebar, bpy.types.Panel):
    bl_label = "Jumps, Vaults and Gaps"
    bl_parent_id = "NAVSMITH_PT_navmesh"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        _add_sliders(self.layout, context, "drop_height", "jump_distance", "jump_height", "jump_apex")
        _add_sliders(self.layout, context, "vault_height", "vault_depth", "crouch_height", "crouch_speed")
        options, row = context.scene.navsmith, self.layout.row()
        row.prop(options, "sets_max_gap", text="")
        slider = row.row()
        slider.enabled = options.sets_max_gap
        slider.prop(options, "max_gap", slider=True)


class NAVSMITH_PT_marks(Sidebar, bpy.types.Panel):
    bl_label = "Static and Area"

    def draw(self, context: Any) -> None:
        layout, session = self.layout, live.get_session(context)
        collection = context.collection if context.collection != context.scene.collection else None
        for owner, icon in (context.object, "OBJECT_DATA"), (collection, "OUTLINER_COLLECTION"):
            if owner:
                column = layout.column(align=True)
                column.label(text=owner.name, icon=icon, translate=False)
                column.use_property_split, column.use_property_decorate = True, False
                column.prop(owner, "navsmith_static_choice")
                column.prop(owner, "navsmith_area_name")
                if owner == context.object and session and (outcome := describe_object(session, owner)):
                    _say(layout, context, [outcome], "INFO")
        if not context.object and not collection:
            layout.label(text="Select an object or a collection")
        listed = context.scene.navsmith.areas
        for area in listed:
            row = layout.row(align=True)
            swatch = row.row(align=True)
            swatch.ui_units_x = 1.2
            swatch.prop(area, "color", text="")
            row.prop(area, "cost", text=f"{area.name} Cost", translate=False)
            row.operator("navsmith.forget_area", text="", icon="X").name = area.name
        if result := live.get_result(context):
            for area in result.request.level.areas[len(BUILT_IN_AREAS) :]:
                if area.name not in listed:
                    layout.operator("navsmith.list_area", text=area.name, icon="ADD", translate=False).name = area.name


class NAVSMITH_PT_path(Sidebar, bpy.types.Panel):
    bl_label = "Path and Probe"

    def draw(self, context: Any) -> None:
        layout, options, result = self.layout, context.scene.navsmith, live.get_result(context)
        column = layout.column(align=True)
        column.use_property_split, column.use_property_decorate = True, False
        column.prop(options, "start")
        column.prop(options, "goal")
        if not all(properties.get_end(context.scene, key) for key in ("start", "goal")):
            layout.operator("navsmith.add_path", icon="ADD")
        if result and (path := result.path):
            if path.status == nav.PATH_COMPLETE:
                _say(layout, context, [f"{path.length:.2f} m" + (f", by {_count(path.link_count, 'link')}" if path.link_count else "")], "CHECKMARK")
            elif path.status == nav.PATH_PARTIAL:
                _say(layout, context, [f"No way to the goal. The nearest point is {path.length:.2f} m along"], "ERROR")
            else:
                _say(layout, context, [f"No navmesh is within {SNAP_DISTANCE:g} m of the {' or the '.join(path.lost_ends)}"], "ERROR")
        row = layout.row(align=True)
        row.operator("navsmith.probe", icon="EYEDROPPER")
        if result and result.request.ray:
            row.operator("navsmith.clear_probe", text="", icon="X")
            _say(layout, context, [f"{result.finding.label}. {result.finding.sentence}" if result.finding else "No face is there"], "INFO")


class NAVSMITH_PT_export(Sidebar, bpy.types.Panel):
    bl_label = "Export"

    def draw(self, context: Any) -> None:
        layout = self.layout
        layout.operator("navsmith.export", text="Export Navmesh…", icon="EXPORT")
        layout.operator("navsmith.open", icon="WINDOW")
        if bpy.data.filepath:
            layout.prop(context.scene.navsmith, "follows_saves")
        else:
            _say(layout, context, ["Save the file first"], "INFO")
        if exporting.job and not exporting.job.done():
            layout.label(text="Writing…")
        elif exporting.job:
            outcome = exporting.job.result()
            _say(layout, context, outcome.lines, "ERROR" if outcome.is_error else "INFO")


def _add_to_export_menu(menu: Any, _context: Any) -> None:
    menu.layout.operator("navsmith.export", text="Navmesh (Navsmith)")


_register_classes, _unregister_classes = bpy.utils.register_classes_factory(
    (NAVSMITH_PT_navmesh, NAVSMITH_PT_links, NAVSMITH_PT_marks, NAVSMITH_PT_path, NAVSMITH_PT_export))


def register() -> None:
    _register_classes()
    bpy.types.TOPBAR_MT_file_export.append(_add_to_export_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_add_to_export_menu)
    _unregister_classes()
