"""Static and Area, which are custom properties under the names that Navsmith reads in glTF extras."""

from collections.abc import Sequence
from typing import Any, NamedTuple

STATIC, AREA = "navsmith_static", "navsmith_area"
STATIC_WORDS = {"true": True, "1": True, "false": False, "0": False}
NO_INDEX = 2**31 - 1


class Marks(NamedTuple):
    """None is left to whatever holds the object."""

    is_static: bool | None = None
    area: str | None = None

    def over(self, weaker: "Marks") -> "Marks":
        if self == UNMARKED:
            return weaker
        return Marks(weaker.is_static if self.is_static is None else self.is_static, self.area or weaker.area)


UNMARKED = Marks()


def read(owner: Any) -> Marks:
    """What an object or a collection itself has. Before 3.5, Blender keeps a boolean as a number."""
    is_static, area = owner.get(STATIC), owner.get(AREA)
    if is_static is None and area is None:
        return UNMARKED
    if isinstance(is_static, str):
        is_static = STATIC_WORDS.get(is_static.strip().lower())
    return Marks(bool(is_static) if isinstance(is_static, (int, float)) else None, area.strip() or None if isinstance(area, str) else None)


def write(owner: Any, key: str, value: bool | str | None) -> None:
    if value is None:
        owner.pop(key, None)
    else:
        owner[key] = value


def get_instanced(item: Any) -> Any:
    return item.instance_collection if item.instance_type == "COLLECTION" else None


class Resolver:
    """Works out what objects inherit. It holds Blender's data, so it must not outlive the call that makes it."""

    def __init__(self, scene: Any) -> None:
        self._root = scene.collection
        self._tables: dict[Any, dict[Any, Marks]] = {}
        self._members: dict[Any, list[Any]] = {}

    def resolve(self, item: Any, instancers: Sequence[Any] = ()) -> Marks:
        """All are originals, and the outermost instancer is first. The collections round an instance's source say nothing of the instance."""
        marks, instancer = UNMARKED, None
        for each in *instancers, item:
            marks, instancer = self.resolve_within(each, instancer).over(marks), each
        return marks

    def resolve_within(self, item: Any, instancer: Any) -> Marks:
        """Without what it inherits from the instancer, which is None for an object of the scene itself."""
        return self._table(instancer).get(item) or read(item)

    def holds(self, item: Any, instancer: Any) -> bool:
        return item in self._table(instancer)

    def find_instancers(self, outermost: Any, persistent_id: Sequence[int]) -> list[Any]:
        """Blender names only the outermost. An instance's id has its index in each collection on the way, the innermost first."""
        instancers = [outermost]
        for index in reversed(persistent_id):
            if index != NO_INDEX and (collection := get_instanced(instancers[-1])):
                if collection not in self._members:
                    self._members[collection] = list(collection.all_objects)
                instancers += self._members[collection][index : index + 1]
        return instancers

    def _table(self, instancer: Any) -> dict[Any, Marks]:
        root = get_instanced(instancer) if instancer else self._root
        if not root:
            return {}
        if root not in self._tables:
            collected: dict[Any, Marks] = {}
            _collect(root, UNMARKED, collected)
            self._tables[root] = {item: _inherit(item, collected) for item in collected}
        return self._tables[root]


def _collect(collection: Any, outer: Marks, collected: dict[Any, Marks]) -> None:
    marks = read(collection).over(outer)
    for child in collection.children:
        _collect(child, marks, collected)
    for item in collection.objects:
        collected[item] = collected.get(item, UNMARKED).over(marks)


def _inherit(item: Any, collected: dict[Any, Marks]) -> Marks:
    own, of_collections = UNMARKED, UNMARKED
    while item:
        own = own.over(read(item))
        of_collections = of_collections.over(collected.get(item, UNMARKED))
        item = item.parent
    return own.over(of_collections)
