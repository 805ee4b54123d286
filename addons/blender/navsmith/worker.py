"""The thread that bakes. The latest request wins, and it touches nothing of Blender's."""

import threading
import time
import traceback
from typing import NamedTuple

from . import navcore as nav
from .baker import Baker, Finding, Path
from .picking import Picker, Ray
from .picture import Picture, make_picture
from .snapshot import Level, Point

# In seconds. A shorter bake is not dropped for a newer request, or a drag would show nothing until it ended.
PATIENCE = 0.25


class Request(NamedTuple):
    level: Level
    ends: tuple[Point, Point] | None
    ray: Ray | None


class Result(NamedTuple):
    request: Request
    picture: Picture | None  # the last that there was, if the bake failed
    path: Path | None
    finding: Finding | None
    errors: list[str]


class Worker:
    def __init__(self) -> None:
        self.request: Request | None = None
        self.result: Result | None = None
        self.progress = 0.0
        self._picture: Picture | None = None
        self._picker: Picker | None = None
        self._started = time.monotonic()
        self._is_stopping = False
        self._wake = threading.Event()
        self._thread = threading.Thread(target=self._run, name="navsmith", daemon=True)
        self._thread.start()

    @property
    def is_busy(self) -> bool:
        return self.request is not (self.result and self.result.request)

    @property
    def is_slow(self) -> bool:
        return time.monotonic() > self._started + PATIENCE

    def submit(self, request: Request) -> None:
        if request != self.request:
            self.request = request
            self._wake.set()

    def stop(self) -> None:
        """Cancels any bake, and returns once all its memory is free."""
        self._is_stopping = True
        self._wake.set()
        self._thread.join()

    def _run(self) -> None:
        baker = Baker()
        while self._wake.wait():
            self._wake.clear()
            if self._is_stopping:
                break
            if self.request and self.is_busy:
                self._answer(baker, self.request)
        baker.close()

    def _probe(self, baker: Baker, level: Level, ray: Ray) -> Finding | None:
        if not self._picker or self._picker.ray != ray:
            self._picker = Picker(ray)
        hit = self._picker.pick(level)
        return baker.probe(hit) if hit else None

    def _answer(self, baker: Baker, request: Request) -> None:
        def go_on(fraction: float) -> bool:
            self.progress = fraction
            return not self._is_stopping and (self.request is request or not self.is_slow)

        path, finding, errors = None, None, []
        self.progress, self._started = 0, time.monotonic()
        try:
            if (old := baker.bake(request.level, go_on)) or not self._picture:
                before, self._picture = self._picture, None
                try:
                    self._picture = make_picture(baker.mesh, baker.get_settings().cell_size, before)
                finally:
                    nav.mesh_unref(old)
            finding = self._probe(baker, request.level, request.ray) if request.ray else None
            path = baker.find_path(*request.ends) if request.ends else None
        except nav.NavError as error:
            if error.status == nav.ERROR_CANCELLED:
                return
            errors.append(str(error))
        except Exception as error:
            traceback.print_exc()
            errors.append(repr(error))
        self.result = Result(request, self._picture, path, finding, errors + list(baker.refusals.values()))
