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
from .snapshot import Key, Level, Placement, Point, Shape, to_transform

SNAP_DISTANCE = 2.0


class Hit(NamedTuple):
    key: Key
    point: Point
    normal: Point


class Path(NamedTuple):
    status: int
    length: float
    link_count: int
    points: NDArray[np.float32]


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


class Baker:
    def __init__(self) -> None:
        self.mesh = 0
        self.refusals: dict[Key, str] = {}
        self._baker = nav.create(nav.baker_create, None)
        self._level = Level({}, 1, {}, ())
        self._is_baked = False
        self._ids: dict[Key, int] = {}
        self._next_id = itertools.count(1)
        self._geometries: dict[bytes, int] = {}

    def close(self) -> None:
        nav.mesh_unref(self.mesh)
        nav.baker_destroy(self._baker)
        for geometry in self._geometries.values():
            nav.geometry_unref(geometry)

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
            for digest in self._geometries.keys() - {placement.shape.digest for placement in level.placements.values()}:
                nav.geometry_unref(self._geometries.pop(digest))

    def _remove(self, key: Key) -> None:
        self.refusals.pop(key, None)
        nav.baker_remove_object(self._baker, self._ids.pop(key, 0))

    def _set_object(self, key: Key, placement: Placement, area_ids: dict[str, int]) -> None:
        if not placement.is_static:
            self._remove(key)
            return
        try:
            placed = nav.defaults(nav.Object, nav.object_init, geometry=self._share(placement.shape), area=area_ids.get(placement.area, 0),
                                  transform=tuple(to_transform(placement.matrix, self._level.unit)))
            if key not in self._ids:
                self._ids[key] = next(self._next_id)
            nav.baker_set_object(self._baker, self._ids[key], placed)
            self.refusals.pop(key, None)
        except nav.NavError as error:
            self._remove(key)
            self.refusals[key] = f"{placement.name} is left out: {error}"

    def _share(self, shape: Shape) -> int:
        if shape.digest not in self._geometries:
            vertices = shape.vertices.astype(np.float64)
            self._geometries[shape.digest] = nav.create(nav.geometry_create, vertices.ctypes.data, len(vertices),
                                                        shape.indices.ctypes.data, len(shape.indices), None)
        return self._geometries[shape.digest]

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
            found = Path(nav.path_status(path), nav.path_length(path), nav.path_link_count(path), points)
        return found

    def probe(self, hit: Hit) -> Finding | None:
        culprit = self._level.placements.get(hit.key)
        if not culprit or hit.key in self.refusals:
            return None
        point = nav.Vec3(*hit.point)
        finding = nav.Finding(ctypes.sizeof(nav.Finding), nav.REASON_NOT_STATIC, position=point, place=point)
        if culprit.is_static:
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
