"""Navsmith in Blender. Baking, paths and explanations are libnavcore's, and exports are navsmith-cli's."""

from . import exporting, live, operators, overlay, panels, properties
from .gltf_extras import glTF2ExportUserExtension

__all__ = ["glTF2ExportUserExtension", "register", "unregister"]

# Blender reads this before 4.2, and blender_manifest.toml since.
bl_info = {
    "name": "Navsmith",
    "description": "A live navmesh over the scene, with paths and exports",
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Navsmith",
    "category": "3D View",
}

MODULES = (properties, live, exporting, overlay, operators, panels)


def register() -> None:
    for module in MODULES:
        module.register()


def unregister() -> None:
    for module in reversed(MODULES):
        module.unregister()
