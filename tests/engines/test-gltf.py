"""The glTF export, as read by Khronos's validator and by our importer."""

import json
import math
import shutil
import struct
from pathlib import Path
from typing import Any

from exports import CLI, ODD_NAME, SOURCE, Point, Skip, export, group, main, plan_area, read_json, run, write_level

VALIDATOR = SOURCE / ".cache/node_modules/gltf-validator"


class Scene:
    def __init__(self, path: str) -> None:
        data = Path(path).read_bytes()
        (size,) = struct.unpack_from("<I", data, 12)
        self.json, self.buffer = json.loads(data[20 : 20 + size]), data[28 + size :]
        self.nodes = {node["name"]: node for node in self.json["nodes"]}

    def children(self, name: str) -> list[Any]:
        return [self.json["nodes"][i] for i in self.nodes[name].get("children", [])]

    def primitive(self, node: Any) -> Any:
        return self.json["meshes"][node["mesh"]]["primitives"][0]

    def read(self, accessor: int, code: str) -> Any:
        view = self.json["bufferViews"][self.json["accessors"][accessor]["bufferView"]]
        return struct.unpack_from(f"<{view['byteLength'] // 4}{code}", self.buffer, view["byteOffset"])

    def corners(self, node: Any) -> list[Point]:
        positions = group(self.read(self.primitive(node)["attributes"]["POSITION"], "f"))
        return [positions[i] for i in self.read(self.primitive(node)["indices"], "I")]


def passes_the_validator(level: Path) -> None:
    if not shutil.which("node") or not VALIDATOR.is_dir():
        raise Skip("gltf-validator is not installed; ./dev test installs it")
    summary, _ = export(level, "bare.glb")
    export(level, "full.glb", geometry="true")
    issues = run("node", Path(__file__).with_name("validate-gltf.js"), VALIDATOR, "bare.glb", "full.glb").stdout
    assert json.loads(issues) == [[], []], issues[:2000]
    scene = Scene("bare.glb")
    area = sum(plan_area(list(each)) for node in scene.children("NavMesh") for each in group(scene.corners(node)))
    assert math.isclose(area, summary["area_m2"], rel_tol=0.001) and "Geometry" not in scene.nodes


def holds_the_markup(level: Path) -> None:
    _, warnings = export(level, "a.glb")
    assert "no grid graph" in warnings
    scene = Scene("a.glb")
    water = scene.json["materials"][scene.primitive(scene.nodes["Water"])["material"]]
    assert water["pbrMetallicRoughness"]["baseColorFactor"][:3] == [1, 0, 0]
    lift, den = scene.nodes["Lift"], scene.nodes["Den"]
    assert (lift["translation"], scene.corners(lift)[-1], lift["extras"]["cost"]) == ([1, 0, -1], (5, 4, -5), 7)
    assert (den["translation"], den["extras"]["properties"]["wave"]) == ([3, 0, 4], 2.5)
    assert math.dist(den["rotation"], (0, 0.5**0.5, 0, 0.5**0.5)) < 1e-6
    assert len(scene.corners(scene.nodes[ODD_NAME])) == 6


def geometry_bakes_alike(_: Path) -> None:
    """Turned on every axis, so that a wrong order of turns moves the ground."""
    ramp = {"shape": "box", "position": [3, 1, -2], "rotation": [15, 40, 25], "size": [12, 1, 5]}
    level = write_level("turned", {"groups": [{"name": "G"}], "objects": [ramp | {"name": "Slab", "parent": "G"}]})
    export(level, "a.glb", "before.json", geometry="true")
    assert [node["name"] for node in Scene("a.glb").children("G")] == ["Slab"]
    mesh = {"shape": "mesh", "file": "a.glb", "nodes": [{"node": "NavMesh", "static": False}]}
    export(write_level("again", {"objects": [mesh]}), "after.json")
    before, after = (group(read_json(name)["vertices"]) for name in ("before.json", "after.json"))
    assert before and all(min(math.dist(a, b) for b in after) < 0.02 for a in before)


def spares_the_buffer_of_a_source(level: Path) -> None:
    """A .gltf keeps its triangles in a .bin, which is also Detour's ending."""
    export(level, "a.glb", geometry="true")
    scene = Scene("a.glb")
    scene.json["buffers"][0]["uri"] = "keep.bin"
    Path("keep.gltf").write_text(json.dumps(scene.json))
    Path("keep.bin").write_bytes(scene.buffer)
    assert "this is the mesh file" in run(CLI, "bake", "keep.gltf", "-o", "keep.bin", status=2).stderr
    assert Path("keep.bin").read_bytes() == scene.buffer


main([passes_the_validator], [holds_the_markup, geometry_bakes_alike, spares_the_buffer_of_a_source])
