"""A scene as plain values, which other threads may read while Blender changes or frees its own."""

import hashlib
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from mathutils import Vector
from numpy.typing import NDArray

from . import navcore as nav

Point = tuple[float, float, float]
# The addresses of the object that is in the scene and of the one that it instances, and which instance this is.
Key = tuple[int, int, tuple[int, ...]]


class Area(NamedTuple):
    name: str
    cost: float
    color: int  # 0xRRGGBB, in sRGB


BUILT_IN_AREAS = (Area("Walkable", 1, 0x1FA6F0), Area("Not Walkable", 1, 0x70757D), Area("Jump", 2, 0xF0D800), Area("Climb", 2, 0x009E73))
AREA_COLORS = (0x14594A, 0x541C80, 0x8C5A2B, 0xD8E8A0, 0x882255, 0x7FE8DC, 0xCC79A7, 0x7C8C28)
# What follows an object's name.
OMISSIONS = {nav.OMISSION_NOT_STATIC: "is left out by Static", nav.OMISSION_REPLACED: "is replaced by its collider",
             nav.OMISSION_NO_IMPORT: "is left out by its name, or a parent's", nav.OMISSION_NAVMESH: "is left out, as it is named as a navmesh",
             nav.OMISSION_DETAIL: "is left out for a finer level of detail"}


class Shape:
    """Triangles in their own space, shared by every object that has them. The double-sided ones come first."""

    def __init__(self, vertices: NDArray[np.float32], indices: NDArray[np.int32], is_two_sided: NDArray[np.bool_]) -> None:
        if not np.isfinite(vertices).all():
            is_kept = np.isfinite(vertices).all(axis=1)[indices].all(axis=1)
            vertices, indices, is_two_sided = np.nan_to_num(vertices, posinf=0, neginf=0), indices[is_kept], is_two_sided[is_kept]
        self.vertices, self.two_sided_count = vertices, int(np.count_nonzero(is_two_sided))
        self.indices = np.concatenate([indices[is_two_sided], indices[~is_two_sided]]) if 0 < self.two_sided_count < len(indices) else indices

    @cached_property
    def sphere(self) -> tuple[Any, float]:
        """The centre and the radius of one round it."""
        low, high = Vector(self.vertices.min(axis=0)), Vector(self.vertices.max(axis=0))
        return (low + high) / 2, (high - low).length / 2

    @cached_property
    def digest(self) -> bytes:
        """Blender evaluates many a mesh again that has not changed, as on undo. This saves baking it again."""
        digest = hashlib.sha256(f"{len(self.vertices)} {self.two_sided_count} ".encode())
        digest.update(self.vertices.data)
        digest.update(self.indices.data)
        return digest.digest()


class Placement(NamedTuple):
    name: str
    shape: Shape
    matrix: Any  # a copy of Blender's, into its world
    omission: int  # why it is not baked, or 0
    area: str
    is_see_through: bool

    @property
    def is_left_out_by_name(self) -> bool:
        return self.omission > nav.OMISSION_NOT_STATIC


class Level(NamedTuple):
    placements: dict[Key, Placement]
    unit: float  # the metres in one of Blender's units
    settings: dict[str, float]
    areas: tuple[Area, ...]  # by id


def to_navsmith(point: Any, unit: float = 1) -> Point:
    """Blender has Z up, and Navsmith Y."""
    return point[0] * unit, point[2] * unit, -point[1] * unit


def to_transform(matrix: Any, unit: float) -> list[float]:
    """The three rows that take a shape into Navsmith's world."""
    return [value * scale for row, scale in ((0, unit), (2, unit), (1, -unit)) for value in matrix[row]]
