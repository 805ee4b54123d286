"""Writes a snapshot as a .glb and a .navlevel that places it.

Blender's own glTF exporter would hold up the window, and differs by version in the instances that it writes."""

import json
import math
import os
import struct
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from . import marks
from .snapshot import BUILT_IN_AREAS, Level, Shape, to_transform

GENERATOR = "Navsmith for Blender"
FLOAT, UNSIGNED_INT = 5126, 5125
# In seconds. Windows cannot replace a file while Navsmith is reading it.
MOST_WAIT_FOR_READER = 10 if os.name == "nt" else 0

Json = dict[str, Any]


class ExportError(Exception):
    pass


def write_level(level: Level, path: Path) -> None:
    """The mesh goes beside the level. A level that is there already is the designer's, and gets only the settings
    that have changed in Blender since the mesh was last written."""
    mesh_path = path.with_suffix(".glb")
    sent, sending = _read_sent(mesh_path), _describe(level)
    if path.exists():
        document = _read_level(path, mesh_path.name)
        before = json.dumps(document)
    else:
        document = {"format": "navlevel", "version": 1, "objects": [{"name": "Scene", "shape": "mesh", "file": mesh_path.name}]}
        before, sent = "", {}
    try:
        _merge(document, sent, sending)
    except (AttributeError, KeyError, TypeError) as error:
        raise ExportError(f"{path.name} is not a valid level") from error
    _replace(mesh_path, _encode_glb(level, sending))
    if json.dumps(document) != before:
        _replace(path, [_format_level(document).encode()])


def _describe(level: Level) -> Json:
    areas = {area.name: {"cost": area.cost, "color": f"#{area.color:06x}"} for area in level.areas[len(BUILT_IN_AREAS) :]}
    return {"settings": level.settings, "areas": areas}


def _merge(document: Json, sent: Json, sending: Json) -> None:
    def changes(old: Json, new: Json) -> Json:
        return {key: value for key, value in new.items() if old.get(key) != value}

    for key, value in changes(sent.get("settings", {}), sending["settings"]).items():
        if key == "min_region_area":
            document.setdefault("bake", {})[key] = value
        else:
            document["agent_types"] = document.get("agent_types") or [{"name": "Humanoid"}]
            document["agent_types"][0][key] = value
            if value < 0:
                del document["agent_types"][0][key]
    for name, values in sending["areas"].items():
        areas = document.setdefault("areas", [])
        if area := next((area for area in areas if area["name"] == name), None):
            area |= changes(sent.get("areas", {}).get(name, {}), values)
        else:
            areas.append({"name": name} | values)


def _read_level(path: Path, mesh_name: str) -> Json:
    try:
        document: Json = json.loads(path.read_bytes())
        if any(item.get("file") == mesh_name for item in document["objects"]):
            return document
    except (ValueError, AttributeError, KeyError, TypeError):
        pass
    raise ExportError(f"{path.name} is in the way: it is not a level that places {mesh_name}")


def _read_sent(path: Path) -> Json:
    if not path.exists():
        return {}
    try:
        with path.open("rb") as file:
            asset = json.loads(file.read(struct.unpack("<12xI4x", file.read(20))[0]))["asset"]
        if asset["generator"] == GENERATOR:
            return dict(asset["extras"])
    except (ValueError, KeyError, TypeError, struct.error):
        pass
    raise ExportError(f"{path.name} is in the way: the add-on did not write it")


def _format_level(document: Json) -> str:
    """One item a line, as Navsmith writes it."""
    def format_value(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join("    " + json.dumps(item, ensure_ascii=False) for item in value) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    return "{\n" + ",\n".join(f"  {json.dumps(key)}: {format_value(value)}" for key, value in document.items()) + "\n}\n"


def _encode_glb(level: Level, extras: Json) -> list[Any]:
    gltf: Json = {"nodes": [], "meshes": [], "accessors": [], "bufferViews": [], "materials": [{"doubleSided": True}, {}]}
    chunks: list[Any] = []
    size = 0

    def add_accessor(array: Any, **members: Any) -> int:
        nonlocal size
        gltf["bufferViews"].append({"buffer": 0, "byteOffset": size, "byteLength": array.nbytes})
        gltf["accessors"].append({"bufferView": len(chunks)} | members)
        chunks.append(array.data)
        size += array.nbytes
        return len(chunks) - 1

    def add_mesh(shape: Shape) -> int:
        positions = add_accessor(shape.vertices, componentType=FLOAT, type="VEC3", count=len(shape.vertices),
                                 min=shape.vertices.min(axis=0).tolist(), max=shape.vertices.max(axis=0).tolist())
        gltf["meshes"].append({"primitives": [
            {"attributes": {"POSITION": positions}, "material": material,
             "indices": add_accessor(part, componentType=UNSIGNED_INT, type="SCALAR", count=part.size)}
            for material, part in enumerate(np.split(shape.indices, [shape.two_sided_count])) if len(part)]})
        return len(gltf["meshes"]) - 1

    meshes: dict[bytes, int] = {}
    area_names = {area.name for area in level.areas}
    for placement in level.placements.values():
        rows = to_transform(placement.matrix, level.unit) + [0, 0, 0, 1]
        if placement.is_left_out_by_name or not all(map(math.isfinite, rows)):
            continue
        if placement.shape.digest not in meshes:
            meshes[placement.shape.digest] = add_mesh(placement.shape)
        # Both are always given, since names have had their say, and would say something else without their tree.
        marked = {marks.STATIC: not placement.omission, marks.AREA: placement.area if placement.area in area_names else BUILT_IN_AREAS[0].name}
        gltf["nodes"].append({"name": placement.name, "mesh": meshes[placement.shape.digest], "extras": marked,
                              "matrix": [value for column in range(4) for value in rows[column::4]]})
    if not meshes:
        raise ExportError("The scene has no visible faces")
    gltf |= {"asset": {"version": "2.0", "generator": GENERATOR, "extras": extras}, "buffers": [{"byteLength": size}],
             "scene": 0, "scenes": [{"nodes": list(range(len(gltf["nodes"])))}]}
    text = json.dumps(gltf).encode()
    text += b" " * (-len(text) % 4)
    return [struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + size, len(text), b"JSON"), text, struct.pack("<I4s", size, b"BIN"), *chunks]


def _replace(path: Path, chunks: Iterable[Any]) -> None:
    """Navsmith is watching, and must never see half a file."""
    path = path.resolve()
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with temporary.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        deadline = time.monotonic() + MOST_WAIT_FOR_READER
        while temporary.exists():
            try:
                temporary.replace(path)
            except PermissionError:
                if time.monotonic() >= deadline:
                    raise
                time.sleep(0.1)
    finally:
        temporary.unlink(missing_ok=True)
