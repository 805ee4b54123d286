"""The part of libnavcore that the add-on calls. Its headers are the reference."""

import ctypes
import itertools
import sys
from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_bool, c_char, c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .library import make_copy

MAX_AREAS = 32
MAX_AREA_COST = 1e6
ERROR_CANCELLED = 3
BAKE_FOR_SURVEY = 1 << 1
REASON_NONE, REASON_NOT_STATIC = 0, 11
PATH_INVALID, PATH_PARTIAL, PATH_COMPLETE = range(3)
NODE_NONE = 2**32 - 1
NODE_HAS_MESH, NODE_STATIC, NODE_NOT_STATIC = 1 << 0, 1 << 2, 1 << 3
OMISSION_NONE, OMISSION_NOT_STATIC, OMISSION_REPLACED, OMISSION_NO_IMPORT, OMISSION_NAVMESH, OMISSION_DETAIL = range(6)
DRAW_VERTEX = np.dtype([("position", np.float32, 3), ("area", np.uint16), ("is_crouched", np.uint16)])

Work = CFUNCTYPE(None, c_void_p, c_uint32)
Run = CFUNCTYPE(None, c_void_p, Work, c_void_p)
Progress = CFUNCTYPE(c_bool, c_void_p, c_double)


class Vec3(Structure):
    _fields_ = [("x", c_double), ("y", c_double), ("z", c_double)]


class Bounds(Structure):
    _fields_ = [("min", Vec3), ("max", Vec3)]


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * 252)]


class Field(Structure):
    _fields_ = [("key", c_char_p), ("name", c_char_p), ("offset", c_size_t), ("size", c_size_t), ("type", c_uint32),
                ("initial", c_double), ("min", c_double), ("max", c_double)]


class Object(Structure):
    _fields_ = [("size", c_size_t), ("geometry", c_void_p), ("transform", c_double * 12), ("area", c_uint32), ("role", c_uint32)]


class Node(Structure):
    _fields_ = [("name", c_char_p), ("parent", c_uint32), ("flags", c_uint32), ("area", c_uint32), ("omission", c_uint32)]


class MeshPoint(Structure):
    _fields_ = [("position", Vec3), ("polygon", c_uint64)]


class Workers(Structure):
    _fields_ = [("count", c_uint32), ("run", Run), ("user", c_void_p)]


class BakeOptions(Structure):
    _fields_ = [("size", c_size_t), ("workers", Workers), ("progress", Progress), ("progress_user", c_void_p),
                ("cache_budget", c_size_t), ("flags", c_uint32), ("preview", c_void_p * 4)]


class Filter(Structure):
    _fields_ = [("size", c_size_t), ("avoided", c_uint32), ("costs", c_double * MAX_AREAS)]


class Finding(Structure):
    _fields_ = [("size", c_size_t), ("reason", c_uint32), ("area", c_uint32), ("position", Vec3), ("surface", c_uint64),
                ("culprit", c_uint64), ("value", c_double), ("place", Vec3), ("brink", c_uint32), ("brink_value", c_double),
                ("is_crouched", c_uint32)]


class Wording(Structure):
    _fields_ = [("size", c_size_t), ("culprit", c_char_p), ("culprit_kind", c_uint32), ("area", c_char_p)]


class NavError(Exception):
    def __init__(self, error: Error) -> None:
        super().__init__(error.message.decode(errors="replace"))
        self.status: int = error.status


_PATH = make_copy("navcore.dll" if sys.platform == "win32" else "libnavcore.so")
# A call through the first lets other Python threads run. One through the second is spared waiting to run again.
_SLOW, _QUICK = ctypes.CDLL(_PATH), ctypes.PyDLL(_PATH)


def _bind(name: str, result: Any, *arguments: Any, library: ctypes.CDLL = _QUICK) -> Callable[..., Any]:
    function = library["nav_" + name]
    function.restype, function.argtypes = result, arguments
    return function


def _bind_checked(name: str, *arguments: Any, library: ctypes.CDLL = _QUICK) -> Callable[..., None]:
    """For a function whose last argument is a NavError, which is raised instead."""
    function = _bind(name, c_int, *arguments, POINTER(Error), library=library)

    def call(*values: Any) -> None:
        error = Error()
        if function(*values, error):
            raise NavError(error)

    return call


settings_fields = _bind("settings_fields", POINTER(Field))
settings_init = _bind("settings_init", None, c_void_p, c_size_t)
object_init = _bind("object_init", None, POINTER(Object), c_size_t)
bake_options_init = _bind("bake_options_init", None, POINTER(BakeOptions), c_size_t)
filter_init = _bind("filter_init", None, POINTER(Filter), c_size_t)

geometry_create = _bind_checked("geometry_create", c_void_p, c_size_t, c_void_p, c_size_t, c_void_p, c_void_p, library=_SLOW)
geometry_unref = _bind("geometry_unref", None, c_void_p)
nodes_apply_conventions = _bind_checked("nodes_apply_conventions", POINTER(Node), c_size_t, c_void_p)
transform_up = _bind("transform_up", c_uint32, POINTER(c_double))
triangles_wind_up = _bind("triangles_wind_up", c_size_t, c_void_p, c_void_p, c_size_t, c_size_t, c_uint32, c_void_p, c_void_p, library=_SLOW)
baker_create = _bind_checked("baker_create", c_void_p, c_void_p)
baker_destroy = _bind("baker_destroy", None, c_void_p, library=_SLOW)
baker_set_object = _bind_checked("baker_set_object", c_void_p, c_uint64, POINTER(Object), library=_SLOW)
baker_remove_object = _bind("baker_remove_object", None, c_void_p, c_uint64)
baker_bake = _bind_checked("baker_bake", c_void_p, c_void_p, POINTER(BakeOptions), c_void_p, library=_SLOW)

mesh_unref = _bind("mesh_unref", None, c_void_p)
mesh_get_settings = _bind("mesh_get_settings", None, c_void_p, c_void_p)
mesh_area = _bind("mesh_area", c_double, c_void_p)
mesh_polygon_count = _bind("mesh_polygon_count", c_size_t, c_void_p)
mesh_island_count = _bind("mesh_island_count", c_size_t, c_void_p)
mesh_link_count = _bind("mesh_link_count", c_size_t, c_void_p)
mesh_tile_count = _bind("mesh_tile_count", c_size_t, c_void_p)
mesh_tile = _bind("mesh_tile", c_void_p, c_void_p, c_size_t)
tile_bounds = _bind("tile_bounds", Bounds, c_void_p)
tile_draw_ground = _bind("tile_draw_ground", c_size_t, c_void_p, c_void_p, c_size_t)
tile_draw_border = _bind("tile_draw_border", c_size_t, c_void_p, c_void_p, c_size_t)
mesh_draw_links = _bind("mesh_draw_links", c_size_t, c_void_p, c_void_p, c_size_t, library=_SLOW)

query_create = _bind_checked("query_create", c_void_p, c_void_p, c_void_p)
query_destroy = _bind("query_destroy", None, c_void_p)
query_set_filter = _bind_checked("query_set_filter", c_void_p, POINTER(Filter))
query_snap = _bind("query_snap", c_bool, c_void_p, Vec3, c_double, POINTER(MeshPoint))
query_path = _bind_checked("query_path", c_void_p, Vec3, Vec3, c_double, c_void_p, library=_SLOW)
path_create = _bind_checked("path_create", c_void_p, c_void_p)
path_destroy = _bind("path_destroy", None, c_void_p)
path_status = _bind("path_status", c_int, c_void_p)
path_length = _bind("path_length", c_double, c_void_p)
path_link_count = _bind("path_link_count", c_size_t, c_void_p)
path_ground_points = _bind("path_ground_points", POINTER(c_double), c_void_p, POINTER(c_size_t))

survey_create = _bind_checked("survey_create", c_void_p, c_void_p, c_void_p, library=_SLOW)
survey_destroy = _bind("survey_destroy", None, c_void_p)
survey_face = _bind_checked("survey_face", c_void_p, Vec3, Vec3, c_uint64, POINTER(Finding), library=_SLOW)
finding_describe = _bind("finding_describe", c_size_t, POINTER(Finding), c_void_p, POINTER(Wording), c_char_p, c_size_t)
reason_label = _bind("reason_label", c_char_p, c_uint32)

SETTINGS: dict[str, Field] = {field.key.decode(): field for field in itertools.takewhile(lambda field: field.key, settings_fields())}


class Settings(Structure):
    _fields_ = [("size", c_size_t), *((key, c_double) for _, key in sorted((field.offset, key) for key, field in SETTINGS.items()))]


Sized = TypeVar("Sized", bound=Structure)


def defaults(kind: type[Sized], init: Callable[..., Any], **values: Any) -> Sized:
    struct = kind()
    init(byref(struct), ctypes.sizeof(struct))
    for key, value in values.items():
        setattr(struct, key, value)
    return struct


def create(function: Callable[..., None], *arguments: Any) -> int:
    """Calls a function that gives a new object through its last argument."""
    handle = c_void_p()
    function(*arguments, byref(handle))
    assert handle.value
    return handle.value


def draw(function: Callable[..., Any], *handles: int) -> NDArray[Any]:
    """Gives the vertices that a function of draw.h has for all these tiles, or for a mesh."""
    vertices = np.empty(sum(function(handle, None, 0) for handle in handles), DRAW_VERTEX)
    address, done = vertices.ctypes.data, 0
    for handle in handles:
        done += function(handle, address + done * DRAW_VERTEX.itemsize, len(vertices) - done)
    return vertices
