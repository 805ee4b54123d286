"""The Godot 4 scene in Godot itself."""

import json
import math
import os
import random
import re
import shutil
from pathlib import Path
from typing import Any

from exports import (AGILE, CLI, FLOOR, HOISTED, ODD_NAME, SOURCE, Point, Skip, edges, export, group, main, pick_points, plan_area, read_json,
                     run, run_godot, write_level)

PAIRS = int(os.environ.get("NS_TEST_PAIRS", 100))
CAP = 4096
# Godot 4.6 merges edges by a tenth of its map's cell, and older versions by the whole of the default cell.
NEW_RULE, OLD_RULE = 0.25, 2.5
HALL = FLOOR | {"size": [30, 1, 4]}
ALONG_THE_HALL = (-13, 0, 0, 13, 0, 0)


def copy_scripts() -> None:
    example = re.search(r"```gdscript\n(.*?)```", (SOURCE / "docs/reference/export-godot.md").read_text(encoding="utf-8"), re.DOTALL)
    Path("example.gd").write_text(example[1])
    for name in "ask-godot-4.gd", "ask-greybox.gd":
        shutil.copy(Path(__file__).with_name(name), ".")


def ask_godot(*jobs: dict[str, Any]) -> Any:
    defaults = {"cell": NEW_RULE, "cap": CAP, "layers": 1, "changes": [], "pairs": [], "points": [], "walks": [], "avoids": False}
    Path("jobs.json").write_text(json.dumps([defaults | job for job in jobs]))
    copy_scripts()
    run_godot("--fixed-fps", "60", "--script", "ask-godot-4.gd")
    return read_json("answers.json")


def arrives(path: list[Point], pair: Point) -> bool:
    return bool(path) and math.dist(path[-1][::2], pair[3::2]) < 0.3 and abs(path[-1][1] - pair[4]) < 0.55


def ask_navsmith(level: Path, pairs: list[Point]) -> list[tuple[Point, bool]]:
    """Gives each pair with whether it joins, but for those with an end under an obstacle."""
    Path("queries.txt").write_text("".join(" ".join(map(str, pair)) + "\n" for pair in pairs))
    lines = run(CLI, "path", level, "--queries", "queries.txt", "--json", status=None).stdout.splitlines()
    return [(pair, found["status"] == "complete") for pair, found in zip(pairs, map(json.loads, lines), strict=True)
            if found["corners"] and math.dist(found["corners"][0], pair[:3]) < 0.01
            and (math.dist(found["corners"][-1], pair[3:]) < 0.01 or found["status"] == "partial")]


def list_polygons(nodes: dict[str, Any]) -> list[list[Point]]:
    meshes = [node["navigation_mesh"] for node in nodes.values() if "navigation_mesh" in node]
    return [[mesh["vertices"][i] for i in polygon] for mesh in meshes for polygon in mesh["polygons"]]


def finds_our_paths(level: Path) -> None:
    summary, warnings = export(level, "scene.tscn", "a.json")
    assert "too close together" not in warnings, warnings
    pairs = [start + end for (start, _), (end, _) in group(pick_points(read_json("a.json"), 2 * PAIRS), 2)]
    wanted = ask_navsmith(level, pairs) if pairs else []
    assert len(wanted) >= len(pairs) / 4
    job = {"pairs": [pair for pair, _ in wanted], "cap": 0 if "path_search_max_polygons" in warnings else CAP}
    answers = ask_godot(job, job | {"cell": OLD_RULE})
    for answer in answers:
        wrong = [(pair, joins) for (pair, joins), path in zip(wanted, answer["paths"], strict=True) if arrives(path, pair) != joins]
        assert not wrong, f"{len(wrong)} of {len(wanted)}: {wrong[:5]}"
    polygons = list_polygons(answers[0]["nodes"])
    for corners in polygons:
        for (a, b), (_, c) in edges(list(edges(corners))):
            assert plan_area([a, b, c]) < 0.001 * math.dist(a, c), f"not clockwise and convex: {corners}"
    assert 0.9999 * summary["area_m2"] <= -sum(map(plan_area, polygons)) <= 1.01 * summary["area_m2"]


def step_beside(point: Point, file: Any) -> float:
    """The height of the tallest riser that ends near a point. The export slopes through it."""
    near = [each for each in group(file["vertices"]) if abs(each[0] - point[0]) < 0.3 and math.dist(each, point) < 0.6]
    return max((abs(a[1] - b[1]) for a in near for b in near if math.dist(a[::2], b[::2]) < 0.05), default=0)


def follows_the_ground(level: Path) -> None:
    """The detail mesh's vertices include the border's, so this also finds lost ground."""
    warnings = export(level, "scene.tscn", "a.json", carve="false")[1]
    file = read_json("a.json")
    vertices = random.Random(1).sample(group(file["vertices"]), min(len(file["vertices"]) // 3, 5 * PAIRS))
    points = [point for point, _ in pick_points(file, PAIRS)]
    opened = [(each["name"], True) for each in file.get("doors", [])]
    answer, = ask_godot({"points": points, "pairs": [vertex + vertex for vertex in vertices], "changes": opened})
    # Only a level that would otherwise be over the cap, and is now under it, may be coarser.
    is_coarser = len(list_polygons(answer["nodes"])) > CAP / 2 and "path_search_max_polygons" not in warnings
    tolerance = 0.502 if is_coarser else 0.202
    for vertex, path in zip(vertices, answer["paths"], strict=True):
        excess = math.dist(vertex, path[0]) - tolerance
        assert excess < 0 or excess < step_beside(vertex, file) / 2, (vertex, path)
    # Beside an edge on a slope, Godot's closest point is itself a little off.
    for point, closest in zip(points, answer["closest"], strict=True):
        excess = abs(point[1] - closest[1]) - 1.25 * tolerance
        assert excess < 0 or excess < step_beside(point, file) / 2, (point, closest)


def agent_walks_and_arrives(level: Path) -> None:
    export(level, "scene.tscn", "a.json")
    pairs = [start + end for (start, _), (end, _) in group(pick_points(read_json("a.json"), 200), 2)]
    pair = max((pair for pair, joins in ask_navsmith(level, pairs) if joins), key=lambda pair: math.dist(pair[:3], pair[3:]))
    track, = ask_godot({"walks": [pair]})[0]["walks"]
    assert math.dist(pair[:3], pair[3:]) > 10 and math.dist(track[-1], pair[3:]) < 0.5, (pair, track[-1])


def agent_arrives_in_a_sample() -> None:
    agent_walks_and_arrives(SOURCE / "data/samples/courtyard.navlevel")


def agent_arrives_in_an_imported_level() -> None:
    file = SOURCE.parent / "shared/levels/sauerbraten_zdm2.glb"
    if not file.exists():
        raise Skip("the public levels are not beside the checkout")
    agent_walks_and_arrives(file)


def scripts_pass_the_type_check() -> None:
    copy_scripts()
    for script in "ask-godot-4.gd", "ask-greybox.gd", "example.gd":
        run_godot("--check-only", "--script", script)


def the_two_rules_differ() -> None:
    """Two floors 10 cm apart, within one of the old rule's cells."""
    Path("scene.tscn").write_text("""[gd_scene format=3]
[sub_resource type="NavigationMesh" id="a"]
vertices = PackedVector3Array(-4, 0, 0, 0.05, 0, 0, 0.05, 0, 4, 4, 0, 0, 0.15, 0, 4, 0.15, 0, 0)
polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(3, 4, 5)]
[node name="Root" type="Node3D"]
[node name="Region" type="NavigationRegion3D" parent="."]
navigation_mesh = SubResource("a")
""")
    pair = (-2, 0, 1, 2, 0, 1)
    answers = ask_godot({"pairs": [pair]}, {"pairs": [pair], "cell": OLD_RULE})
    assert [arrives(answer["paths"][0], pair) for answer in answers] == [False, True]


def holds_the_markup(level: Path) -> None:
    export(level, "scene.tscn")
    assert Path("scene.tscn").read_text(encoding="utf-8").startswith("; Exported by Navsmith\n")
    nodes = ask_godot({})[0]["nodes"]
    water, lift, rope, den = (nodes[path] for path in ("Regions/Water", "Links/Lift", "Links/Rope", "Spawns/Den"))
    assert (water["travel_cost"], water["navigation_layers"], water["use_edge_connections"]) == (5, 1 << 31 | 1, False)
    assert (lift["position"], lift["end_position"]) == ([1, 0, -1], [5, 4, -5])
    assert (lift["enter_cost"], lift["travel_cost"], lift["bidirectional"], lift["enabled"]) == (7, 0, False, True)
    assert (rope["enter_cost"], rope["travel_cost"], rope["bidirectional"], rope["enabled"]) == (0, 2, True, False)
    assert lift["metadata/navsmith"]["properties"] == {"key": ODD_NAME}
    assert nodes["Routes/a_b_ _c_ _ [é😀]"]["curve"] == [[-8, 0, -8], [0, 0, -8], [0, 0, 8], [-8, 0, -8]]
    assert nodes["Routes/a_b_ _c_ _ [é😀]"]["metadata/navsmith"]["facings"] == [None, 90, None]
    assert (den["forward"], nodes["Agents/Guard"]["forward"]) == ([1, 0, 0], [0, 0, 1])
    assert den["metadata/navsmith"]["properties"]["wave"] == 2.5
    assert (den["metadata/navsmith"]["team"], nodes["Objectives/Flag"]["position"]) == (ODD_NAME, [2, 0, 3])
    crate = nodes["Obstacles/Crate"]
    assert (crate["class"], crate["position"], crate["height"]) == ("NavigationObstacle3D", [5, 0, 5], 1)
    assert sorted(crate["vertices"]) == [[x, 0, z] for x in (-0.5, 0.5) for z in (-0.5, 0.5)]


def joins_after(pair: Point, *steps: tuple[str, bool]) -> list[bool]:
    """Before the steps and after each, in which the manual's script opens or shuts an obstacle."""
    jobs = [{"pairs": [pair], "changes": steps[:count]} for count in range(len(steps) + 1)]
    return [arrives(answer["paths"][0], pair) for answer in ask_godot(*jobs)]


def door(name: str, x: float, **more: Any) -> dict[str, Any]:
    return {"name": name, "shape": "box", "position": [x, 1, 0], "size": [1, 2, 4], "carve": True} | more


def the_gate_opens() -> None:
    export(SOURCE / "data/samples/fort.navlevel", "scene.tscn")
    pair = (0, 0, 12, 0, 0, 5)
    answers = ask_godot({"pairs": [pair]}, {"pairs": [pair], "changes": [("Gate", True)]})
    shut, opened = (sum(map(math.dist, path, path[1:])) if arrives(path, pair) else math.inf for (path,) in (a["paths"] for a in answers))
    assert opened < 7.5 and shut > 15, (opened, shut)


def overlapping_obstacles_open_together() -> None:
    export(write_level("a", {"objects": [HALL], "obstacles": [door("A", 0), door(ODD_NAME, 0.7)]}), "scene.tscn")
    assert joins_after(ALONG_THE_HALL, ("A", True), (ODD_NAME, True), ("A", False)) == [False, False, True, False]
    assert joins_after((-13, 0, 0, 0.3, 0, 0), ("A", True), (ODD_NAME, True)) == [False, False, True]


def doors_are_switched_by_name() -> None:
    """The two share ground, and only the locked one starts shut."""
    doors = [{"name": name, "position": [x, 1, 0], "size": [0.1, 2, 5], "rotation": [0, 20, 0], "state": state}
             for name, x, state in (("Plain", 0, "closed"), ("Vault", 0.6, "locked"))]
    level = {"objects": [HALL], "doors": doors, "keys": [{"name": "Gold", "position": [-5, 0, 0]}],
             "obstacles": [door("Gate", 8, active=False)]}
    export(write_level("a", level), "scene.tscn")
    steps = [("Vault", True), ("Plain", False), ("Plain", True), ("Gate", False)]
    assert joins_after(ALONG_THE_HALL, *steps) == [False, True, False, True, False]
    nodes = ask_godot({})[0]["nodes"]
    assert nodes["Doors/Vault"]["metadata/navsmith"]["state"] == "locked" and nodes["Keys/Gold"]["position"] == [-5, 0, 0]


def an_obstacle_closes_links() -> None:
    """Godot would move the first link's end to the ground beside the crate. The second jumps through a door."""
    floors = [FLOOR | {"name": f"F{x}", "position": [x, -0.5, 0], "size": [8, 1, 4]} for x in (-10, 0, 10)]
    links = [{"name": "On", "start": [-7, 0, 0], "end": [-2, 0, 0]}, {"name": "Through", "start": [3, 0, 0], "end": [7, 0, 0]},
             {"name": "Off", "start": [-13, 0, 1], "end": [-2, 0, 0], "active": False, "motion": "teleport"}]
    obstacles = [door("Crate", -2, size=[0.3, 2, 0.3]), door("Door", 5)]
    export(write_level("a", {"objects": floors, "links": links, "obstacles": obstacles}), "scene.tscn")
    assert joins_after(ALONG_THE_HALL, ("Door", True), ("Crate", True), ("Door", False)) == [False, False, True, False]
    assert not ask_godot({"changes": [("Crate", True)]})[0]["nodes"]["Links/Off"]["enabled"]


def a_wide_link_stays_open_beside_an_obstacle() -> None:
    floors = [FLOOR | {"name": f"F{x}", "position": [x, -0.5, 0], "size": [14, 1, 8]} for x in (-8, 8)]
    links = [{"name": "Wide", "start": [-2, 0, 0], "end": [2, 0, 0], "width": 1.9}]
    obstacles = [door("Crate", 0, position=[2, 1, 0.1], size=[0.2, 2, 0.6])]
    export(write_level("a", {"objects": floors, "links": links, "obstacles": obstacles}), "scene.tscn")
    assert joins_after(ALONG_THE_HALL) == [True]


def only_the_obstacles_storey_is_closed() -> None:
    upper = HALL | {"name": "Upper", "position": [0, 3.5, 0]}
    export(write_level("a", {"objects": [HALL, upper], "obstacles": [door("A", 0)]}), "scene.tscn")
    assert joins_after(ALONG_THE_HALL) + joins_after((-13, 4, 0, 13, 4, 0)) == [False, True]


def a_ramp_is_closed_only_within_reach() -> None:
    """The beam is 3 m over the ramp's middle, and the agent's head meets it from 1 m up."""
    ramp = HALL | {"rotation": [0, 0, 15]}
    level = write_level("a", {"objects": [ramp], "obstacles": [door("Beam", 0, position=[0, 3.25, 0], size=[16, 0.5, 4])]})
    export(level, "scene.tscn")
    pairs = [(-13, -3.47, 0, x, x * math.tan(math.radians(15)), 0) for x in (3, 4.5)]
    assert list(map(arrives, ask_godot({"pairs": pairs})[0]["paths"], pairs)) == [True, False]


def crouching_can_be_left_out() -> None:
    """Water has layer 32, so Walkable's crouch ground has 31, and Jump's 30."""
    export(write_level("a", AGILE), "scene.tscn")
    pairs = [(-13, 0, 0, 0, 0, 0), (0, 0, 0, 13, 0, 0)]
    upright = 1 << 1 | 1 << 2 | 1 << 31
    answers = ask_godot(*({"pairs": pairs, "layers": layers} for layers in (1, upright, upright | 1 << 30, upright | 1 << 29)))
    assert [list(map(arrives, each["paths"], pairs)) for each in answers] == [[True, True], [False, False], [True, False], [False, True]]
    nodes = answers[0]["nodes"]
    assert math.isclose(nodes["Regions/Water Crouched"]["travel_cost"], 5 * 3.5 / 1.5, rel_tol=0.001)
    assert nodes["Links/Vault 1"]["metadata/navsmith"]["motion"] == "vault"


def a_lift_is_ridden() -> None:
    export(write_level("a", HOISTED), "scene.tscn")
    pairs = [(6, 0, 0, -5, 4, 0), (6, 0, 0, 25, 4, 0), (25, 4, 0, 6, 0, 6)]
    answer = ask_godot({"pairs": pairs})[0]
    assert all(map(arrives, answer["paths"], pairs))
    nodes = answer["nodes"]
    assert nodes["Lifts/Hoist"]["curve"] == [[0, 0, 0], [0, 4, 0], [20, 4, 0]]
    ride = nodes["Links/Hoist 2-3"]["metadata/navsmith"]
    assert (ride["lift"], ride["from_stop"], ride["to_stop"], ride["motion"]) == ("Hoist", 1, 2, "ride")
    assert nodes["Links/Hoist 2-3"]["enter_cost"] > 3.5 * ride["duration"] > 35
    assert nodes["Links/Slide"]["metadata/navsmith"]["duration"] == 2.5


def nothing_is_cut_for_a_moving_obstacle() -> None:
    members = {"objects": [HALL], "routes": [{"name": "Rail", "points": [[0, 0, 0], [9, 0, 0]]}]}
    warnings = export(write_level("a", members | {"obstacles": [door("Cart", 0, route="Rail")]}), "scene.tscn")[1]
    assert 'do not block paths: "Cart"' in warnings and joins_after(ALONG_THE_HALL) == [True]
    assert math.isclose(ask_godot({})[0]["nodes"]["Obstacles/Cart"]["radius"], math.hypot(0.5, 2), abs_tol=0.001)
    export(write_level("a", members | {"obstacles": [door("Cart", 0, route="Rail", speed=0)]}), "scene.tscn")
    assert joins_after(ALONG_THE_HALL) == [False]


def agents_avoid_an_obstacle() -> None:
    post = door("Post", 0, carve=False, size=[2, 2, 2], rotation=[0, 30, 0])
    export(write_level("a", {"objects": [FLOOR], "obstacles": [post]}), "scene.tscn")
    track, = ask_godot({"walks": [(-8, 0, 0.1, 8, 0, 0.1)], "avoids": True})[0]["walks"]
    assert min(math.hypot(x, z) for x, _, z in track) > 1.4 and track[-1][0] > 7


def fine_merge_widens_nothing() -> None:
    strip = FLOOR | {"position": [0.125, -0.375, 0.125], "size": [1.1, 1, 1.1]}
    level = write_level("a", {"bake": {"cell_size": 0.05, "min_region_area": 0}, "objects": [strip]})
    area = export(level, "scene.tscn", fine_merge="true")[0]["area_m2"]
    corners, = list_polygons(ask_godot({})[0]["nodes"])
    assert math.isclose(-plan_area(corners), area, rel_tol=0.001) and {y for _, y, _ in corners} == {0.125}


def write_terrain(size: int, roughness: float) -> Path:
    heights = [f"v {x} {roughness * math.sin(x * 0.9) * math.sin(z * 0.8):.3f} {z}\n" for z in range(size) for x in range(size)]
    quads = [f"f {i} {i + size} {i + size + 1} {i + 1}\n" for i in range(1, size * (size - 1)) if i % size]
    Path("terrain.obj").write_text("".join(heights + quads))
    return Path("terrain.obj")


def terrain_is_kept_under_the_cap() -> None:
    level = write_terrain(150, 0.45)
    follows_the_ground(level)
    assert CAP / 2 < len(list_polygons(read_json("answers.json")[0]["nodes"])) <= CAP
    export(level, "old.tscn", version="3")
    assert Path("old.tscn").read_text(encoding="utf-8").count("], [") > CAP, "it would be under the cap anyway"


def a_larger_level_says_how_to_lift_the_cap() -> None:
    assert "set path_search_max_polygons to 0" in export(write_terrain(120, 0.9), "scene.tscn")[1]


def level_ground_is_joined_across_tiles() -> None:
    level = write_level("a", {"objects": [FLOOR | {"size": [1500, 1, 1500]}]})
    summary, warnings = export(level, "scene.tscn")
    assert summary["polygons"] > CAP and not warnings
    finds_our_paths(level)


main([finds_our_paths, follows_the_ground], [holds_the_markup],
     [scripts_pass_the_type_check, the_two_rules_differ, agent_arrives_in_a_sample, agent_arrives_in_an_imported_level,
      doors_are_switched_by_name,
      the_gate_opens, overlapping_obstacles_open_together, an_obstacle_closes_links, a_wide_link_stays_open_beside_an_obstacle,
      only_the_obstacles_storey_is_closed, a_ramp_is_closed_only_within_reach, nothing_is_cut_for_a_moving_obstacle,
      crouching_can_be_left_out, a_lift_is_ridden, agents_avoid_an_obstacle, fine_merge_widens_nothing, terrain_is_kept_under_the_cap,
      a_larger_level_says_how_to_lift_the_cap, level_ground_is_joined_across_tiles])
