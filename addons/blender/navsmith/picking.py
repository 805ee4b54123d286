"""Finds the face under the probe, in a snapshot. Blender's own ray would stop at a roof shown as wire, and cannot reach a collider."""

import math
from typing import Any, NamedTuple

import numpy as np

from . import navcore as nav
from .snapshot import Key, Level, Placement, Point, to_navsmith

# In metres: how far a collider, or a finer level of detail, may be from the face that it stands for.
STAND_IN_REACH = 1.0


class Ray(NamedTuple):
    origin: Any
    direction: Any  # of unit length
    culls_back_faces: bool


class Hit(NamedTuple):
    distance: float
    key: Key
    point: Point
    normal: Point


def _cast(ray: Ray, placement: Placement) -> list[tuple[float, Any]]:
    """Gives the distance and the normal of each face on the ray."""
    shape, linear = placement.shape, placement.matrix.to_3x3()
    centre, radius = shape.sphere
    offset = placement.matrix @ centre - ray.origin
    if not offset.cross(ray.direction).length <= 1.01 * radius * math.hypot(*(row.length for row in linear)) < math.inf:
        return []
    across = ray.direction.orthogonal().normalized()
    axes, matrix = np.array([across, ray.direction.cross(across), ray.direction]), np.array(placement.matrix, np.float64)
    points = shape.vertices @ (axes @ matrix[:3, :3]).T + axes @ (matrix[:3, 3] - ray.origin)
    # A face that is all to one side of the ray is passed over at once.
    sides = np.packbits(np.concatenate([points[:, :2] < 0, points[:, :2] > 0], axis=1), axis=1)[:, 0][shape.indices]
    faces = np.flatnonzero((sides[:, 0] & sides[:, 1] & sides[:, 2]) == 0)
    corners = points[shape.indices[faces]]
    weights = np.cross(corners[:, :, 0], corners[:, :, 1])
    found = []
    for index in np.flatnonzero((weights >= 0).all(axis=1) != (weights <= 0).all(axis=1)):
        first, second, third = corners[index]
        distance = float(weights[index] @ corners[index, :, 2] / weights[index].sum())
        normal = np.cross(second - first, third - first) * (-1 if placement.matrix.is_negative else 1)
        is_back = normal[2] > 0
        if distance > 0 and not (is_back and ray.culls_back_faces):
            normal *= -1 if is_back and faces[index] < shape.two_sided_count else 1
            found.append((distance, normal @ axes / np.linalg.norm(normal)))
    return found


class Picker:
    """The ray is cast again after each edit, so that the answer stays true, but only at what has changed."""

    def __init__(self, ray: Ray) -> None:
        self.ray = ray
        self._casts: dict[Key, tuple[Placement, list[tuple[float, Any]]]] = {}

    def pick(self, level: Level) -> Hit | None:
        old, placements, ray = self._casts, level.placements, self.ray
        self._casts = {key: old[key] if key in old and old[key][0] == each else (each, _cast(ray, each)) for key, each in placements.items()}
        hits = [Hit(distance * level.unit, key, to_navsmith(ray.origin + ray.direction * distance, level.unit), to_navsmith(normal))
                for key, (_, faces) in self._casts.items() for distance, normal in faces]
        if not hits:
            return None
        seen = min(hits, key=lambda hit: (placements[hit.key].is_see_through, hit.distance))
        if placements[seen.key].omission in (nav.OMISSION_NONE, nav.OMISSION_NOT_STATIC):
            return seen
        near = [hit for hit in hits if not placements[hit.key].omission and abs(hit.distance - seen.distance) < STAND_IN_REACH]
        return min(near or [seen], key=lambda hit: hit.distance)
