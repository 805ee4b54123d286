"""The Godot 3 scene in Godot itself."""

import json
import math
import shutil
from pathlib import Path
from typing import Any

from exports import ODD_NAME, SOURCE, Point, Skip, export, group, main, pick_points, read_json, run

PAIRS = 100


def ask_godot(pairs: list[Point]) -> Any:
    Path("project.godot").write_text("config_version=4\n")
    Path("pairs.json").write_text(json.dumps(pairs))
    shutil.copy(Path(__file__).with_name("ask-godot-3.gd"), ".")
    # It exits with 0 whatever went wrong, and always complains of its locales.
    errors = run("godot3-server", "--path", ".", "-s", "ask-godot-3.gd").stderr
    assert not [line for line in errors.splitlines() if "ERROR" in line and "locale" not in line], errors
    return read_json("answer.json")


def export_version_3(level: Path, carve: str = "false") -> str:
    if not shutil.which("godot3-server"):
        raise Skip("godot3-server is not installed")
    return export(level, "scene.tscn", "a.json", version="3", carve=carve)[1]


def open_doors() -> None:
    scene = Path("scene.tscn")
    scene.write_text(scene.read_text(encoding="utf-8").replace("enabled = false", "enabled = true"), encoding="utf-8")


def finds_our_paths(level: Path) -> None:
    export_version_3(level)
    open_doors()
    pairs = group(pick_points(read_json("a.json"), 2 * PAIRS), 2)
    paths = ask_godot([start + end for (start, _), (end, _) in pairs])["paths"]
    for ((start, island), (end, other)), path in zip(pairs, paths, strict=True):
        corners = path["corners"]
        # A polygon with corners in line has an upright triangle, whose normal is level.
        assert bool(corners) == (island == other) and path["up"] > -0.1, (start, end, path)
        assert not corners or max(math.dist(corners[0], start), math.dist(corners[-1], end)) < 0.5, (start, end, path)


def holds_the_markup(level: Path) -> None:
    warnings = export_version_3(level)
    for warning in 'only markers: "Rope", "Lift"', 'costs of areas: "Climb", "Water"', "renamed", 'not block paths: "Crate"':
        assert warning in warnings, warnings
    nodes = {node["meta"]["name"]: node for node in ask_godot([])["nodes"] if "meta" in node}
    assert nodes[ODD_NAME]["points"] == [[-8, 0, -8], [0, 0, -8], [0, 0, 8], [-8, 0, -8]]
    assert nodes["Lift"]["meta"]["properties"] == {"key": ODD_NAME}
    assert (nodes["Den"]["position"], nodes["Den"]["forward"]) == ([3, 0, 4], [1, 0, 0])
    assert nodes["Water"]["class"] == "NavigationMeshInstance"
    assert "PoolIntArray" not in Path("scene.tscn").read_text(encoding="utf-8"), "a large level would crash Godot 3"


def the_gate_opens() -> None:
    export_version_3(SOURCE / "data/samples/fort.navlevel", carve="true")
    pair = (0, 0, 12, 0, 0, 5)
    shut = ask_godot([pair])["paths"][0]["corners"]
    open_doors()
    opened = ask_godot([pair])["paths"][0]["corners"]
    assert sum(map(math.dist, shut, shut[1:])) > 15 and 6.9 < sum(map(math.dist, opened, opened[1:])) < 8


main([finds_our_paths], [holds_the_markup], [the_gate_opens])
