"""The Godot 3 scene in Godot itself, and the Godot 4 scene against that version's documentation."""

import json
import math
import random
import re
import shutil
import struct
from collections import defaultdict
from pathlib import Path
from typing import Any

from exports import ODD_NAME, Point, Skip, edges, export, find_islands, group, main, plan_area, read_json, run

PAIRS = 100
MAP_CELL = 0.25
COSTS = {"navigation_layers": int, "enter_cost": (int, float), "travel_cost": (int, float)}
# From the class reference. A string is the name of a constructor.
VERSION_4_PROPERTIES: dict[str, dict[str, Any]] = {
    "Node3D": {},
    "Marker3D": {"transform": "Transform3D"},
    "Path3D": {"curve": "SubResource"},
    "NavigationRegion3D": COSTS | {"navigation_mesh": "SubResource"},
    "NavigationLink3D": COSTS
    | {"transform": "Transform3D", "enabled": bool, "bidirectional": bool, "start_position": "Vector3", "end_position": "Vector3"},
    "NavigationMesh": {"vertices": "PackedVector3Array", "polygons": list, "cell_size": float, "cell_height": float},
    "Curve3D": {"_data": dict, "point_count": int},
}
STRING = r'"(?:[^"\\]|\\.)*"'


def pick_points(file: Any, count: int) -> list[tuple[Point, int]]:
    """Each comes with its island. Taking polygons evenly favours the small and awkward ones."""
    vertices, polygons, draw = group(file["vertices"]), file["polygons"], random.Random(1)
    islands = find_islands([polygon["neighbours"] for polygon in polygons])
    triangles = [([vertices[i] for i in each], island) for polygon, island in zip(polygons, islands) for each in group(polygon["triangles"])]
    triangles = [each for each in triangles if plan_area(each[0]) > 0.1]
    chosen = draw.choices(triangles, k=count) if triangles else []
    return [(tuple(sum(axis) / 3 for axis in zip(*corners)), island) for corners, island in chosen]


def ask_godot(pairs: list[Point]) -> Any:
    Path("project.godot").write_text("config_version=4\n")
    Path("pairs.json").write_text(json.dumps(pairs))
    shutil.copy(Path(__file__).with_name("ask-godot.gd"), ".")
    # It exits with 0 whatever went wrong, and always complains of its locales.
    errors = run("godot3-server", "--path", ".", "-s", "ask-godot.gd").stderr
    assert not [line for line in errors.splitlines() if "ERROR" in line and "locale" not in line], errors
    return read_json("answer.json")


def export_version_3(level: Path) -> str:
    if not shutil.which("godot3-server"):
        raise Skip("godot3-server is not installed")
    return export(level, "scene.tscn", "a.json", version="3", carve="false")[1]


def version_3_finds_our_paths(level: Path) -> None:
    export_version_3(level)
    pairs = group(pick_points(read_json("a.json"), 2 * PAIRS), 2)
    paths = ask_godot([start + end for (start, _), (end, _) in pairs])["paths"]
    for ((start, island), (end, other)), path in zip(pairs, paths, strict=True):
        corners = path["corners"]
        assert bool(corners) == (island == other) and path["up"] > 0, (start, end, path)
        assert not corners or max(math.dist(corners[0], start), math.dist(corners[-1], end)) < 0.5, (start, end, path)


def version_3_holds_the_markup(level: Path) -> None:
    warnings = export_version_3(level)
    for warning in 'only markers: "Rope", "Lift"', 'costs of areas: "Climb", "Water"', "renamed", 'not block paths: "Crate"':
        assert warning in warnings, warnings
    nodes = {node["meta"]["name"]: node for node in ask_godot([])["nodes"] if "meta" in node}
    assert nodes[ODD_NAME]["points"] == [[-8, 0, -8], [0, 0, -8], [0, 0, 8], [-8, 0, -8]]
    assert nodes["Lift"]["meta"]["properties"] == {"key": ODD_NAME}
    assert (nodes["Den"]["position"], nodes["Den"]["facing"]) == ([3, 0, 4], [1, 0, 0])
    assert nodes["Water"]["class"] == "NavigationMeshInstance"
    assert "PoolIntArray" not in Path("scene.tscn").read_text(encoding="utf-8"), "a large level would crash Godot 3"


def parse_value(text: str) -> Any:
    """A constructor becomes {its name: its arguments}."""
    def rewrite(match: re.Match[str]) -> str:
        return f'{{"{match[1]}": [{match[2]}]}}' if match[1] else match[0]

    return json.loads(re.sub(rf"{STRING}|(\w+)\(([^()]*)\)", rewrite, text))


def read_version_4() -> tuple[dict[str, Any], dict[str, Any]]:
    """Gives the resources by id, and the nodes by path."""
    head, *sections = Path("scene.tscn").read_text(encoding="utf-8").split("\n\n")
    resources, nodes = {}, {}
    for section in sections:
        heading, *lines = re.split(r"\n(?=[\w/]+ = )", section.strip())
        assert re.fullmatch(rf"\[(sub_resource|node)( \w+={STRING})+\]", heading), heading
        tags = {key: json.loads(value) for key, value in re.findall(rf" (\w+)=({STRING})", heading)}
        values = {key: parse_value(value) for key, value in (line.split(" = ", 1) for line in lines)}
        assert values.keys() - {"metadata/navsmith"} == VERSION_4_PROPERTIES[tags["type"]].keys(), heading
        for key, kind in VERSION_4_PROPERTIES[tags["type"]].items():
            if isinstance(kind, str):
                values[key] = resources[values[key][kind][0]] if kind == "SubResource" else values[key][kind]
            else:
                assert isinstance(values[key], kind), (heading, key)
        if "id" in tags:
            assert not nodes and tags["id"] not in resources
            resources[tags["id"]] = values
        else:
            path = f"{tags['parent']}/{tags['name']}".removeprefix("./") if nodes else "."
            assert path not in nodes and not set(tags["name"]) & set('.:@/"%'), heading
            assert tags["parent"] in nodes if nodes else "parent" not in tags
            nodes[path] = values
    assert head == f"; Exported by Navsmith\n[gd_scene load_steps={len(resources) + 1} format=3]"
    return resources, nodes


def find_cell(point: Point, size: float) -> Point:
    def single(value: float) -> float:
        return struct.unpack("f", struct.pack("f", value))[0]

    return tuple(math.floor(single(single(axis) / single(size))) for axis in point)


def count_places(warnings: str, what: str) -> int:
    return sum(line.count('"') // 2 for line in warnings.splitlines() if what in line)


def check_merging(level: Path, cell: float, most_places: int, **options: str) -> None:
    """Godot joins two edges whose ends are in the same cells, and reports a third as an error."""
    summary, warnings = export(level, "scene.tscn", carve="false", **options)
    polygons = []
    for mesh in read_version_4()[0].values():
        vertices = group(mesh.get("vertices", []))
        polygons += [[vertices[i] for i in each["PackedInt32Array"]] for each in mesh.get("polygons", [])]
    owners = defaultdict(list)
    for number, corners in enumerate(polygons):
        for (a, b), (_, c) in edges(list(edges(corners))):
            assert plan_area([a, b, c]) < 0.001, f"not clockwise and convex: {corners}"
            owners[frozenset((find_cell(a, cell), find_cell(b, cell)))].append(number)
    neighbours: list[list[int]] = [[] for _ in polygons]
    for sharers in owners.values():
        for number in sharers[:2]:
            neighbours[number] += sharers[:2]
    assert math.isclose(-sum(map(plan_area, polygons)), summary["area_m2"], rel_tol=0.02)
    crowded, parted = (count_places(warnings, what) for what in ("too close to merge", "parts or joins"))
    assert sum(len(sharers) > 2 for sharers in owners.values()) == crowded
    assert abs(len(set(find_islands(neighbours))) - summary["islands"]) <= parted
    assert crowded + parted <= most_places, warnings


def version_4_merges(level: Path) -> None:
    check_merging(level, MAP_CELL, 2)


def version_4_merges_finely(level: Path) -> None:
    check_merging(level, MAP_CELL / 10, 0, fine_merge="true")


def version_4_holds_the_markup(level: Path) -> None:
    export(level, "scene.tscn")
    nodes = read_version_4()[1]
    water, lift, rope = nodes["Regions/Water"], nodes["Links/Lift"], nodes["Links/Rope"]
    assert (water["travel_cost"], water["navigation_layers"]) == (5, 1 << 31 | 1)
    assert water["navigation_mesh"]["cell_size"] == water["navigation_mesh"]["cell_height"] == MAP_CELL
    assert (lift["transform"], lift["end_position"]) == ([1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, -1], [5, 4, -5])
    assert (lift["enter_cost"], lift["travel_cost"], lift["bidirectional"], lift["enabled"]) == (7, 0, False, True)
    assert (rope["enter_cost"], rope["travel_cost"], rope["bidirectional"], rope["enabled"]) == (0, 2, True, False)
    curve = nodes["Routes/a_b_ _c_ _ [é😀]"]["curve"]
    assert group(curve["_data"]["points"]["PackedVector3Array"])[2::3] == [(-8, 0, -8), (0, 0, -8), (0, 0, 8), (-8, 0, -8)]
    assert len(curve["_data"]["tilts"]["PackedFloat32Array"]) == curve["point_count"] == 4
    assert nodes["Spawns/Den"]["metadata/navsmith"]["properties"]["wave"] == 2.5


main([version_3_finds_our_paths, version_4_merges, version_4_merges_finely], [version_3_holds_the_markup, version_4_holds_the_markup])
