"""What the add-on keeps in a .blend file and in the preferences."""

from collections.abc import Iterable
from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, FloatProperty, FloatVectorProperty, PointerProperty, StringProperty

from . import marks, programs
from . import navcore as nav
from .level_files import ExportError
from .scanner import Scanner
from .snapshot import AREA_COLORS, BUILT_IN_AREAS, Area, Level

# Each one's label, tooltip and slider's ends. Its default and its limits are navcore's.
SETTINGS = {
    "radius": ("Radius (m)", "How far the agent keeps from walls and ledges", 0.1, 2),
    "height": ("Height (m)", "The headroom that the agent needs", 0.2, 5),
    "max_slope": ("Max Slope (°)", "The steepest ground that the agent can walk", 0, 85),
    "step_height": ("Step Height (m)", "The tallest step that the agent can take", 0, 2),
    "drop_height": ("Drop Height (m)", "The highest ledge that the agent drops from; 0 is off", 0, 10),
    "jump_distance": ("Jump Distance (m)", "The widest gap that the agent jumps; 0 is off", 0, 10),
    "jump_height": ("Jump Height (m)", "The highest ledge that the agent jumps up to; 0 is off", 0, 5),
    "jump_apex": ("Jump Apex (m)", "How far a jump rises above its higher end", 0, 2),
    "vault_height": ("Vault Height (m)", "The tallest fence, railing or sill that the agent vaults; 0 is off", 0, 2),
    "vault_depth": ("Vault Depth (m)", "The thickest thing that the agent vaults", 0, 2),
    "crouch_height": ("Crouch Height (m)", "The headroom that the agent needs to crouch or to vault; 0 is off", 0, 2),
    "crouch_speed": ("Crouch Speed (m/s)", "How fast the agent moves while it crouches", 0.1, 5),
    "min_region_area": ("Min Region Area (m²)", "Islands smaller than this are removed", 0, 20),
}
STATIC_CHOICES = (None, True, False)


def _changed(_self: Any, context: Any) -> None:
    context.scene.update_tag()


def to_rgb(color: int) -> tuple[float, ...]:
    return tuple((color >> shift & 0xFF) / 255 for shift in (16, 8, 0))


class NavsmithArea(bpy.types.PropertyGroup):
    cost: FloatProperty(name="Cost", description="Paths count a metre of this area as so many metres", default=1, min=1, soft_max=20,
                        max=nav.MAX_AREA_COST, update=_changed)
    color: FloatVectorProperty(name="Color", subtype="COLOR_GAMMA", min=0, max=1, update=_changed)


class NavsmithScene(bpy.types.PropertyGroup):
    is_shown: BoolProperty(name="Live Navmesh", description="Bake the navmesh, draw it, and follow every edit", update=_changed)
    sets_max_gap: BoolProperty(name="Set Max Gap", description="Otherwise it follows the radius", update=_changed)
    max_gap: FloatProperty(name="Max Gap (m)", description="The widest gap in a floor that the agent walks over; at most the radius",
                           default=0.06, min=0, soft_max=1, options=set(), update=_changed)
    areas: CollectionProperty(type=NavsmithArea)
    start: PointerProperty(name="Start", description="Where the path starts", type=bpy.types.Object, update=_changed)
    goal: PointerProperty(name="Goal", description="Where the path ends", type=bpy.types.Object, update=_changed)
    follows_saves: BoolProperty(name="Update on Save", description="Write the scene for Navsmith whenever this file is saved")


NavsmithScene.__annotations__.update({
    key: FloatProperty(name=label, description=tooltip, default=nav.SETTINGS[key].initial, min=nav.SETTINGS[key].min, max=nav.SETTINGS[key].max,
                       soft_min=low, soft_max=high, options=set(), update=_changed)
    for key, (label, tooltip, low, high) in SETTINGS.items()})


class NavsmithPreferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    cli: StringProperty(name="navsmith-cli", description="The program that exports, or its folder", subtype="FILE_PATH")
    editor: StringProperty(name="navsmith", description="The editor, or its folder", subtype="FILE_PATH")

    def draw(self, _context: Any) -> None:
        self.layout.label(text="Export and Open in Navsmith run these. If they are not on the PATH, choose either one.")
        for key in programs.PROGRAMS:
            self.layout.prop(self, key)
            try:
                self.layout.label(text=f"Found {programs.find(self, key)}", icon="CHECKMARK", translate=False)
            except ExportError:
                self.layout.label(text="Not found", icon="ERROR")


def _tidy(value: float) -> float:
    """Blender's 0.4 is 0.40000001, and its 0.7 falls short of a step of 0.7 m."""
    return float(f"{value:.7g}")


def get_unit(scene: Any) -> float:
    return 1 if scene.unit_settings.system == "NONE" else _tidy(scene.unit_settings.scale_length)


def get_end(scene: Any, key: str) -> Any:
    """The path's start or goal. One that has been deleted from the scene lives on while it is pointed at."""
    end = getattr(scene.navsmith, key)
    return end if end and scene.objects.get(end.name) == end else None


def _list_areas(scene: Any, used: Iterable[str]) -> tuple[Area, ...]:
    """A name that is only on an object, as after an import, is an area too."""
    areas = {area.name: area for area in BUILT_IN_AREAS}
    for area in scene.navsmith.areas:
        areas.setdefault(area.name, Area(area.name, _tidy(area.cost), int.from_bytes(bytes(round(255 * part) for part in area.color), "big")))
    for name in sorted(used):
        areas.setdefault(name, Area(name, 1, AREA_COLORS[(len(areas) - len(BUILT_IN_AREAS)) % len(AREA_COLORS)]))
    return tuple(areas.values())[: nav.MAX_AREAS]


def read_level(scene: Any, scanner: Scanner) -> Level:
    settings = {key: _tidy(getattr(scene.navsmith, key)) for key in SETTINGS}
    settings["max_gap"] = min(_tidy(scene.navsmith.max_gap), settings["radius"]) if scene.navsmith.sets_max_gap else nav.SETTINGS["max_gap"].initial
    return Level(scanner.placements, get_unit(scene), settings, _list_areas(scene, scanner.area_names))


def add_area(scene: Any, name: str) -> None:
    for area in _list_areas(scene, [name])[len(BUILT_IN_AREAS) :]:
        if area.name not in scene.navsmith.areas:
            added = scene.navsmith.areas.add()
            added.name, added.color = area.name, to_rgb(area.color)


def _set_area(owner: Any, name: str) -> None:
    marks.write(owner, marks.AREA, name.strip() or None)
    if name.strip():
        add_area(bpy.context.scene, name.strip())


_register_classes, _unregister_classes = bpy.utils.register_classes_factory((NavsmithArea, NavsmithScene, NavsmithPreferences))


def register() -> None:
    _register_classes()
    bpy.types.Scene.navsmith = PointerProperty(type=NavsmithScene)
    # These store nothing: they show the custom properties, which a file keeps and exports without the add-on.
    for kind in bpy.types.Object, bpy.types.Collection:
        kind.navsmith_static_choice = EnumProperty(
            name="Static", options=set(), update=_changed,
            items=[("INHERIT", "Inherit", "As its parent or its collection is. If they do not say, baked unless its name leaves it out"),
                   ("YES", "Yes", "Baked, whatever its name"), ("NO", "No", "Left out of the bake")],
            get=lambda owner: STATIC_CHOICES.index(marks.read(owner).is_static),
            set=lambda owner, index: marks.write(owner, marks.STATIC, STATIC_CHOICES[index]))
        kind.navsmith_area_name = StringProperty(
            name="Area", description="The area of the ground on it. A new name makes a new area, and none inherits", update=_changed,
            get=lambda owner: marks.read(owner).area or "", set=_set_area,
            search=lambda _owner, context, _text: [area.name for area in _list_areas(context.scene, ())])


def unregister() -> None:
    for kind in bpy.types.Object, bpy.types.Collection:
        del kind.navsmith_static_choice, kind.navsmith_area_name
    del bpy.types.Scene.navsmith
    _unregister_classes()
