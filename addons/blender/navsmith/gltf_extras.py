"""Blender's glTF exporter leaves collections out, so this puts what each object inherits into its node's extras."""

from typing import Any

from . import marks


class glTF2ExportUserExtension:
    """The exporter looks for a class of this name in every add-on."""

    def __init__(self) -> None:
        self._objects: dict[int, Any] = {}

    def gather_node_hook(self, node: Any, item: Any, _settings: Any) -> None:
        if getattr(item, "instance_type", None):
            self._objects[id(node)] = item.original

    def gather_scene_hook(self, gltf_scene: Any, scene: Any, _settings: Any) -> None:
        resolver = marks.Resolver(scene)
        waiting: list[tuple[Any, list[Any]]] = [(node, []) for node in gltf_scene.nodes]
        while waiting:
            node, instancers = waiting.pop()
            if item := self._objects.get(id(node)):
                # An instancer's node also holds its own children.
                if instancers and _descends(item, instancers[-1]):
                    instancers = instancers[:-1]
                found = zip((marks.STATIC, marks.AREA), resolver.resolve(item, instancers))
                if extras := {key: value for key, value in found if value is not None}:
                    node.extras = (node.extras or {}) | extras
                if marks.get_instanced(item):
                    instancers = [*instancers, item]
            waiting += [(child, instancers) for child in node.children or ()]


def _descends(item: Any, ancestor: Any) -> bool:
    while item and item != ancestor:
        item = item.parent
    return item is not None
