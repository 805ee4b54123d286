"""Has libnavcore say what names such as UCX_Wall leave out, on the tree that Blender's glTF exporter would write."""

from collections.abc import Sequence
from typing import Any

from . import marks
from . import navcore as nav
from .snapshot import BUILT_IN_AREAS

STATIC_FLAGS = {None: 0, True: nav.NODE_STATIC, False: nav.NODE_NOT_STATIC}


class Tree:
    """It holds Blender's data, so it must not outlive the call that makes it."""

    def __init__(self, resolver: marks.Resolver) -> None:
        self.marks: list[marks.Marks] = []
        self._resolver = resolver
        self._indices: dict[tuple[int, Any], int] = {}
        self._nodes: list[tuple[bytes, int]] = []

    def add(self, item: Any, instancers: Sequence[Any]) -> int:
        """Gives the node of an object as these instance it. What an object instances of its own making is part of its node."""
        node, outer = nav.NODE_NONE, None
        for each in *instancers, item:
            if each != outer:
                node, outer = self._find_or_add(each, node, outer), each
        return node

    def _find_or_add(self, item: Any, instance: int, instancer: Any) -> int:
        node = self._indices.get((instance, item))
        if node is None:
            parent = item.parent
            above = self._find_or_add(parent, instance, instancer) if parent and self._resolver.holds(parent, instancer) else instance
            own = self._resolver.resolve_within(item, instancer)
            node = self._indices[instance, item] = len(self._nodes)
            self._nodes.append((item.name.encode(errors="replace"), above))
            self.marks.append(own.over(self.marks[instance]) if instancer else own)
        return node

    def judge(self, with_faces: set[int]) -> list[tuple[int, str]]:
        """Gives each node's omission and area."""
        areas = list({each.area for each in self.marks if each.area})
        ids: dict[str | None, int] = {area: index for index, area in enumerate(areas)}
        nodes = (nav.Node * len(self._nodes))(*(
            nav.Node(name, parent, STATIC_FLAGS[is_static] | (nav.NODE_HAS_MESH if index in with_faces else 0), ids.get(area, nav.NODE_NONE))
            for index, ((name, parent), (is_static, area)) in enumerate(zip(self._nodes, self.marks))))
        nav.nodes_apply_conventions(nodes, len(nodes), None)
        return [(node.omission, BUILT_IN_AREAS[0].name if node.area == nav.NODE_NONE else areas[node.area]) for node in nodes]
