"""Copies what Blender has evaluated, on its main thread, and only the meshes that have changed."""

from typing import Any

import numpy as np

from . import marks
from .snapshot import BUILT_IN_AREAS, Key, Placement, Shape


def _read_shape(item: Any) -> Shape:
    mesh = item.to_mesh()
    try:
        mesh.calc_loop_triangles()
        vertices = np.empty(3 * len(mesh.vertices), np.float32)
        corners = np.empty(len(mesh.loops), np.int32)
        loops = np.empty(3 * len(mesh.loop_triangles), np.uint32)
        # Blender copies these as they lie, where it would work out a triangle's "vertices" one at a time.
        mesh.vertices.foreach_get("co", vertices)
        mesh.loops.foreach_get("vertex_index", corners)
        mesh.loop_triangles.foreach_get("loops", loops)
        return Shape(vertices.reshape(-1, 3), corners[loops].reshape(-1, 3))
    finally:
        item.to_mesh_clear()


class Scanner:
    """It keeps addresses and never Blender's own data, which undo may free. `placements` is replaced, never changed."""

    def __init__(self) -> None:
        self.placements: dict[Key, Placement] = {}
        self.area_names: set[str] = set()
        self._shapes: dict[int, Shape] = {}  # by the address of the evaluated mesh
        self._stale: set[int] = set()
        self._owners: dict[int, tuple[Any, list[Key]]] = {}  # an object's matrix when scanned, and what it placed
        self._scanned: dict[Key, Placement] = {}

    def mark_stale(self, item: Any) -> None:
        self._stale.add(item.original.as_pointer())

    def forget_shapes(self) -> None:
        self._shapes = {}

    def scan(self, depsgraph: Any) -> None:
        resolver = marks.Resolver(depsgraph.scene)
        fresh: dict[int, Shape] = {}
        found = []
        self._owners = {}
        for instance in depsgraph.object_instances:
            item = instance.object
            # A curve or a text also comes as an instance of its mesh.
            if item.type != "MESH" or not instance.show_self:
                continue
            source, data = item.original, item.data.as_pointer()
            if instance.is_instance:
                owner = instance.parent
                instancer = owner.original
                key: Key = (instancer.as_pointer(), source.as_pointer(), tuple(instance.persistent_id))
                name = source.name if source == instancer else f"{instancer.name} ({source.name})"
                instancers = resolver.find_instancers(instancer, key[2])
            elif source.parent and source.parent.instance_type in ("VERTS", "FACES"):
                # The viewport shows what is instanced so, but it is no part of the scene.
                continue
            else:
                owner, instancers = item, []
                key, name = (source.as_pointer(), source.as_pointer(), ()), source.name
            if data not in fresh and (data not in self._shapes or key[0] in self._stale or key[1] in self._stale):
                fresh[data] = _read_shape(item)
            if key[0] not in self._owners:
                self._owners[key[0]] = owner.matrix_world.copy(), []
            found.append((key, name, data, instance.matrix_world.copy(), resolver.resolve(source, instancers)))

        self._shapes = {data: fresh.get(data) or self._shapes[data] for _, _, data, _, _ in found}
        self._stale.clear()
        self.placements = self._scanned = {
            key: Placement(name, self._shapes[data], matrix, is_static is not False, area or BUILT_IN_AREAS[0].name)
            for key, name, data, matrix, (is_static, area) in found if len(self._shapes[data].indices)}
        for key in self.placements:
            self._owners[key[0]][1].append(key)
        self.area_names = {placement.area for placement in self.placements.values()}

    def move(self, items: list[Any]) -> None:
        """Follows objects that have only moved, and their instances, without looking at the rest. A scan must follow in time."""
        if not items:
            return
        placements = dict(self.placements)
        for item in items:
            now = item.matrix_world.copy()
            before, keys = self._owners.get(item.original.as_pointer(), (now, []))
            for key in keys:
                placement = self._scanned[key]
                placements[key] = placement._replace(matrix=now @ before.inverted_safe() @ placement.matrix if key[2] else now)
        self.placements = placements
