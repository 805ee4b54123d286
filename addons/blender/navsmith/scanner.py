"""Copies what Blender has evaluated, on its main thread, and only the meshes that have changed."""

from typing import Any

import numpy as np

from . import marks, names
from .snapshot import Key, Placement, Shape

# Whether the material in each slot is double-sided, as Blender's glTF exporter would write it.
Sides = tuple[bool, ...]


def _read_sides(item: Any) -> Sides:
    return tuple(bool(slot.material and not slot.material.use_backface_culling) for slot in item.material_slots)


def _read_shape(item: Any, sides: Sides) -> Shape:
    mesh = item.to_mesh()
    try:
        mesh.calc_loop_triangles()
        vertices = np.empty((len(mesh.vertices), 3), np.float32)
        corners = np.empty(len(mesh.loops), np.int32)
        loops = np.empty((len(mesh.loop_triangles), 3), np.uint32)
        # Blender copies these as they lie, where it would work out a triangle's "vertices" one at a time.
        mesh.vertices.foreach_get("co", vertices.ravel())
        mesh.loops.foreach_get("vertex_index", corners)
        mesh.loop_triangles.foreach_get("loops", loops.ravel())
        is_two_sided = np.full(len(loops), any(sides))
        if any(sides) and not all(sides):
            slots = np.empty(len(loops), np.int32)
            mesh.loop_triangles.foreach_get("material_index", slots)
            is_two_sided = np.array(sides).take(slots, mode="clip")
        return Shape(vertices, corners[loops], is_two_sided)
    finally:
        item.to_mesh_clear()


def _list_visible(view_layer: Any) -> dict[int, str]:
    """Names by address. Blender still evaluates a collection that its eye hides, and visible_get() would also heed Local View."""
    visible: dict[int, str] = {}
    layers = [view_layer.layer_collection]
    for layer in layers:
        if not (layer.exclude or layer.hide_viewport or layer.collection.hide_viewport):
            layers += layer.children
            visible |= {item.as_pointer(): item.name for item in layer.collection.objects
                        if not (item.hide_viewport or item.hide_get(view_layer=view_layer))}
    return visible


class Scanner:
    """It keeps addresses and never Blender's own data, which undo may free. `placements` is replaced, never changed."""

    def __init__(self) -> None:
        self.placements: dict[Key, Placement] = {}
        self.area_names: set[str] = set()
        self.left_out: list[str] = []  # the objects that their names leave out
        self.size = 0  # how many objects and instances a scan goes through
        self.is_behind = True
        self._shapes: dict[tuple[int, Sides], Shape] = {}  # by the address of the evaluated mesh
        self._stale: set[int] = set()
        self._owners: dict[int, tuple[Any, list[Key]]] = {}  # an object's matrix when scanned, and what it placed
        self._last_moves: dict[int, Any] = {}
        self._instanced: set[int] = set()
        self._scanned: dict[Key, Placement] = {}
        self._visible: dict[int, str] = {}

    def mark_stale(self, items: list[Any]) -> None:
        self._stale.update(item.original.as_pointer() for item in items)
        self.is_behind |= bool(items)

    def forget_shapes(self) -> None:
        self._shapes, self.is_behind = {}, True

    def catch_up(self, depsgraph: Any) -> None:
        """Blender tells of hiding an object as it does of selecting one, which should not cost a scan."""
        if self.is_behind or self._visible != _list_visible(depsgraph.view_layer):
            self.scan(depsgraph)

    def scan(self, depsgraph: Any) -> None:
        resolver = marks.Resolver(depsgraph.scene)
        tree, visible = names.Tree(resolver), _list_visible(depsgraph.view_layer)
        shapes: dict[tuple[int, Sides], Shape] = {}
        fresh = set()
        # What all instances of an object share, and what all those in one instancer do.
        looks: dict[tuple[int, int], tuple[Sides, bool]] = {}
        places: dict[Key, tuple[int, str]] = {}
        owners: dict[int, tuple[Any, list[Key]]] = {}
        instanced, found, size = set(), [], 0
        for size, instance in enumerate(depsgraph.object_instances, 1):
            item, is_instance = instance.object, instance.is_instance
            source = item.original
            owner = instance.parent.original if is_instance else source
            address, source_address = owner.as_pointer(), source.as_pointer()
            if address not in visible:
                continue
            if address != source_address:
                instanced.add(source_address)
            if address not in owners:
                owners[address] = (instance.parent if is_instance else item).matrix_world.copy(), []
            # A curve or a text also comes as an instance of its mesh.
            if item.type != "MESH" or not instance.show_self:
                continue
            # The viewport shows what is instanced so, but it is no part of the scene.
            if not is_instance and source.parent and source.parent.instance_type in ("VERTS", "FACES"):
                continue
            key: Key = address, source_address, tuple(instance.persistent_id) if is_instance else ()
            is_scattered = is_instance and not marks.get_instanced(owner)
            place = (address, source_address, ()) if is_scattered else key
            if place not in places:
                node = tree.add(source, resolver.find_instancers(owner, key[2]) if is_instance else ())
                places[place] = node, source.name if address == source_address else f"{owner.name} ({source.name})"
            node, name = places[place]
            # Grass may be most of a scene.
            if is_scattered and address != source_address and tree.marks[node].is_static is False:
                continue
            data = item.data.as_pointer()
            if (source_address, data) not in looks:
                looks[source_address, data] = _read_sides(item), source.display_type in ("WIRE", "BOUNDS")
            sides, is_see_through = looks[source_address, data]
            mesh = data, sides
            if mesh not in fresh and (mesh not in self._shapes or address in self._stale or source_address in self._stale):
                shapes[mesh] = _read_shape(item, sides)
                fresh.add(mesh)
            if len((shapes.get(mesh) or shapes.setdefault(mesh, self._shapes[mesh])).indices):
                found.append((key, name, mesh, instance.matrix_world.copy(), node, is_see_through))

        verdicts = tree.judge({each[4] for each in found})
        self.placements = self._scanned = {key: Placement(name, shapes[mesh], matrix, *verdicts[node], is_see_through)
                                           for key, name, mesh, matrix, node, is_see_through in found}
        for key in self.placements:
            owners[key[0]][1].append(key)
        self._shapes, self._owners, self._instanced, self._stale, self._last_moves = shapes, owners, instanced, set(), {}
        self.area_names = {placement.area for placement in self.placements.values()}
        self.left_out = sorted({placement.name for placement in self.placements.values() if placement.is_left_out_by_name})
        self._visible, self.size, self.is_behind = visible, size, False

    def get_placed_by(self, item: Any) -> list[Placement]:
        return [self.placements[key] for key in self._owners.get(item.as_pointer(), (None, []))[1]]

    def reshape(self, items: list[Any]) -> bool:
        """Follows objects whose own meshes have changed, without looking at the rest. False if only a scan can, as for instances."""
        keys: list[Key] = [(address := item.original.as_pointer(), address, ()) for item in items]
        if any(item.type != "MESH" or key[0] in self._instanced or self._owners.get(key[0], (None, []))[1] != [key] for item, key in zip(items, keys)):
            return False
        shapes: dict[tuple[int, Sides], Shape] = {}
        changed = {}
        for item, key in zip(items, keys):
            mesh = item.data.as_pointer(), _read_sides(item)
            shapes[mesh] = shapes.get(mesh) or _read_shape(item, mesh[1])
            if not len(shapes[mesh].indices):
                return False
            changed[key] = self.placements[key]._replace(shape=shapes[mesh], matrix=item.matrix_world.copy())
        if changed:
            self.placements, self._scanned = self.placements | changed, self._scanned | changed
        return True

    def move(self, items: list[Any]) -> None:
        """Follows objects that have moved, and their instances, without looking at the rest."""
        placements = dict(self.placements) if items else self.placements
        for item in items:
            address, now = item.original.as_pointer(), item.matrix_world.copy()
            before, keys = self._owners.get(address, (now, []))
            # Blender tells of many another change as it does of a move.
            self.is_behind |= now == self._last_moves.get(address, before) or address in self._instanced
            self._last_moves[address] = now
            for key in keys:
                placement = self._scanned[key]
                self.is_behind |= bool(key[2]) and not (marks.get_instanced(item) and before.determinant())
                placements[key] = placement._replace(matrix=now @ before.inverted_safe() @ placement.matrix if key[2] else now)
        self.placements = placements
