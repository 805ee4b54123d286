"""Keeps a NavBaker in step with snapshots of the scene, and asks its mesh questions. One thread uses it."""

import ctypes
import itertools
import os
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import navcore as nav
from .picking import Hit
from .snapshot import OMISSIONS, Key, Level, Placement, Point, Shape, to_transform

SNAP_DISTANCE = 2.0


class Path(NamedTuple):
    status: int
    length: float
    link_count: int
    points: NDArray[np.float32]
    lost_ends: list[str]  # those with no navmesh near


class Finding(NamedTuple):
    is_walkable: bool
    label: str
    sentence: str
    position: Point
    place: Point  # that the value was measured to


def _count_workers() -> int:
    """One processor is left to Blender, if there are many."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return count - (count > 4)


def _make_geometry(vertices: NDArray[np.float64], indices: NDArray[np.int32]) -> int:
    return nav.create(nav.geometry_create, vertices.ctypes.data, len(vertices), indices.ctypes.data, len(indices), None)


def _wind_up(shape: Shape, up: int, whole: int) -> int:
    """Gives `whole` if no double-sided face needs turning."""
    vertices, count = shape.vertices.astype(np.float64), shape.two_sided_count
    wound = np.empty((2 * count, 3), np.int32)
    wound = wound[: nav.triangles_wind_up(vertices.ctypes.data, shape.indices.ctypes.data, 0, count, up, whole, wound.ctypes.data)]
    return whole if np.array_equal(wound, shape.indices[:count]) else _make_geometry(vertices, np.concatenate([wound, shape.indices[count:]]))


class Baker:
    def __init__(self) -> None:
        self.mesh = 0
        self.refusals: dict[Key, str] = {}
        self._baker = nav.create(nav.baker_create, None)
        self._level = Level({}, 1, {}, ())
        self._is_baked = False
        self._ids: dict[Key, int] = {}
        self._next_id = itertools.count(1)
        self._geometries: dict[bytes, dict[int | None, int]] = {}  # by a shape's digest, and which way up it is wound

    def close(self) -> None:
        nav.mesh_unref(self.mesh)
        nav.baker_destroy(self._baker)
        self._forget_geometries(set(self._geometries))

    def bake(self, level: Level, go_on: Callable[[float], bool]) -> int:
        """Gives the mesh that the new one replaces, for the caller to release, or 0 if nothing has changed."""
        self._is_baked &= level.settings == self._level.settings
        self._set_objects(level)
        if self._is_baked:
            return 0
        count = _count_workers()

        def run(_user: int, work: Callable[[int, int], None], context: int) -> None:
            # A callback cannot raise, so a worker whose thread does not start runs here.
            threads = []
            for worker in range(1, count):
                try:
                    thread = threading.Thread(target=work, args=(context, worker), daemon=True)
                    thread.start()
                    threads.append(thread)
                except RuntimeError:
                    work(context, worker)
            work(context, 0)
            for thread in threads:
                thread.join()

        options = nav.defaults(nav.BakeOptions, nav.bake_options_init, workers=nav.Workers(count, nav.Run(run)),
                               progress=nav.Progress(lambda _user, fraction: go_on(fraction)), flags=nav.BAKE_FOR_SURVEY)
        settings = nav.defaults(nav.Settings, nav.settings_init, **level.settings)
        old, self.mesh = self.mesh, nav.create(nav.baker_bake, self._baker, ctypes.byref(settings), options)
        self._is_baked = True
        return old

    def _set_objects(self, level: Level) -> None:
        area_ids = {area.name: index for index, area in enumerate(level.areas)}
        old, self._level = self._level, level
        is_alike = level.unit == old.unit and list(area_ids) == [area.name for area in old.areas]
        if is_alike and level.placements is old.placements:
            return
        changed = [key for key, placement in level.placements.items() if not is_alike or placement != old.placements.get(key)]
        gone = old.placements.keys() - level.placements.keys()
        for key in gone:
            self._remove(key)
        for key in changed:
            self._set_object(key, level.placements[key], area_ids)
        self._is_baked &= not changed and not gone
        if gone or any(key in old.placements and old.placements[key].shape is not level.placements[key].shape for key in changed):
            self._forget_geometries(self._geometries.keys() - {placement.shape.digest for placement in level.placements.values()})

    def _forget_geometries(self, digests: set[bytes]) -> None:
        for digest in digests:
            for geometry in set(self._geometries.pop(digest).values()):
                nav.geometry_unref(geometry)

    def _remove(self, key: Key) -> None:
        self.refusals.pop(key, None)
        nav.baker_remove_object(self._baker, self._ids.pop(key, 0))

    def _set_object(self, key: Key, placement: Placement, area_ids: dict[str, int]) -> None:
        if placement.omission:
            self._remove(key)
            return
        try:
            placed = nav.defaults(nav.Object, nav.object_init, area=area_ids.get(placement.area, 0),
                                  transform=tuple(to_transform(placement.matrix, self._level.unit)))
            placed.geometry = self._share(placement.shape, nav.transform_up(placed.transform) if placement.shape.two_sided_count else None)
            if key not in self._ids:
                self._ids[key] = next(self._next_id)
            nav.baker_set_object(self._baker, self._ids[key], placed)
            self.refusals.pop(key, None)
        except nav.NavError as error:
            self._remove(key)
            self.refusals[key] = f"{placement.name} is left out: {error}"

    def _share(self, shape: Shape, up: int | None) -> int:
        geometries = self._geometries.setdefault(shape.digest, {})
        if None not in geometries:
            geometries[None] = _make_geometry(shape.vertices.astype(np.float64), shape.indices)
        if up is not None and up not in geometries:
            geometries[up] = _wind_up(shape, up, geometries[None])
        return geometries[up]

    def get_settings(self) -> Any:
        settings = nav.defaults(nav.Settings, nav.settings_init)
        nav.mesh_get_settings(self.mesh, ctypes.byref(settings))
        return settings

    def find_path(self, start: Point, goal: Point) -> Path:
        costs = nav.defaults(nav.Filter, nav.filter_init)
        for index, area in enumerate(self._level.areas):
            costs.costs[index] = area.cost
        with ExitStack() as stack:
            stack.callback(nav.query_destroy, query := nav.create(nav.query_create, self.mesh, None))
            stack.callback(nav.path_destroy, path := nav.create(nav.path_create, None))
            nav.query_set_filter(query, costs)
            nav.query_path(query, nav.Vec3(*start), nav.Vec3(*goal), SNAP_DISTANCE, path)
            count = ctypes.c_size_t()
            numbers = nav.path_ground_points(path, count)
            points = np.array(numbers[: 3 * count.value], np.float32).reshape(-1, 3)
            lost = [name for name, end in (("start", start), ("goal", goal))
                    if not len(points) and not nav.query_snap(query, nav.Vec3(*end), SNAP_DISTANCE, nav.MeshPoint())]
            found = Path(nav.path_status(path), nav.path_length(path), nav.path_link_count(path), points, lost)
        return found

    def probe(self, hit: Hit) -> Finding | None:
        culprit = self._level.placements.get(hit.key)
        if not culprit or hit.key in self.refusals:
            return None
        if culprit.is_left_out_by_name:
            return Finding(False, "Not baked", f"{culprit.name} {OMISSIONS[culprit.omission]}", hit.point, hit.point)
        point = nav.Vec3(*hit.point)
        finding = nav.Finding(ctypes.sizeof(nav.Finding), nav.REASON_NOT_STATIC, position=point, place=point)
        if not culprit.omission:
            survey = nav.create(nav.survey_create, self._baker, self.mesh)
            try:
                nav.survey_face(survey, point, nav.Vec3(*hit.normal), self._ids[hit.key], finding)
            finally:
                nav.survey_destroy(survey)
            culprit = next((self._level.placements[key] for key, id in self._ids.items() if id == finding.culprit), culprit)
        wording = nav.Wording(ctypes.sizeof(nav.Wording), culprit.name.encode(errors="replace"),
                              area=self._level.areas[finding.area].name.encode(errors="replace"))
        arguments = finding, ctypes.byref(self.get_settings()), wording
        text = ctypes.create_string_buffer(nav.finding_describe(*arguments, None, 0) + 1)
        nav.finding_describe(*arguments, text, len(text))
        position, place = finding.position, finding.place
        return Finding(finding.reason == nav.REASON_NONE, nav.reason_label(finding.reason).decode(), text.value.decode(),
                       (position.x, position.y, position.z), (place.x, place.y, place.z))
