"""A mesh as arrays to draw. Those of tiles that a bake left alone are kept, so the viewport keeps their buffers."""

import itertools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import navcore as nav

# In cells: four tiles. Smaller patches are quicker to replace, and larger ones take fewer calls to draw.
PATCH_SIZE = 512

Place = tuple[int, int]


class Patch(NamedTuple):
    tiles: list[int]
    ground: NDArray[Any]
    border: NDArray[Any]
    corners: NDArray[np.float64]  # of a box round it, each with a fourth coordinate of 1


class Picture(NamedTuple):
    patches: dict[Place, Patch]
    links: NDArray[Any]
    area: float
    polygon_count: int
    island_count: int
    link_count: int


def make_picture(mesh: int, cell_size: float, before: Picture | None) -> Picture:
    """The mesh of `before` must still exist, or a new tile might have an old one's address."""
    old = before.patches if before else {}
    places = {tile: place for place, patch in old.items() for tile in patch.tiles}
    groups: dict[Place, list[int]] = {}
    for index in range(nav.mesh_tile_count(mesh)):
        tile = nav.mesh_tile(mesh, index)
        groups.setdefault(places.get(tile) or _find_place(tile, PATCH_SIZE * cell_size), []).append(tile)
    patches = {place: old[place] if place in old and old[place].tiles == tiles else _make_patch(tiles) for place, tiles in groups.items()}
    return Picture(patches, nav.draw(nav.mesh_draw_links, mesh), nav.mesh_area(mesh), nav.mesh_polygon_count(mesh),
                   nav.mesh_island_count(mesh), nav.mesh_link_count(mesh))


def _find_place(tile: int, size: float) -> Place:
    bounds = nav.tile_bounds(tile)
    return int((bounds.min.x + bounds.max.x) / 2 // size), int((bounds.min.z + bounds.max.z) / 2 // size)


def _make_patch(tiles: list[int]) -> Patch:
    ends = np.array([(end.x, end.y, end.z) for bounds in map(nav.tile_bounds, tiles) for end in (bounds.min, bounds.max)])
    corners = np.array(list(itertools.product(*zip(ends.min(axis=0), ends.max(axis=0)), [1])))
    return Patch(tiles, nav.draw(nav.tile_draw_ground, *tiles), nav.draw(nav.tile_draw_border, *tiles), corners)


def find_in_view(picture: Picture, to_clip_space: Any) -> list[Patch]:
    patches = list(picture.patches.values())
    corners = np.array([patch.corners for patch in patches]).reshape(-1, 8, 4) @ np.array(to_clip_space).T
    across, reach = corners[:, :, :2], corners[:, :, 3:]
    is_outside = ((across < -reach).all(axis=1) | (across > reach).all(axis=1)).any(axis=1)
    return list(itertools.compress(patches, ~is_outside))
