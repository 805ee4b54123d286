"""The greybox's meshes and collision, in Godot itself."""

import json
import math
import random
import shutil
from pathlib import Path

from exports import FLOOR, Skip, export, main, read_json, run, run_godot, write_level

ROOM = {"objects": [
    {"name": "Room", "shape": "room", "position": [0, 1.5, 0], "size": [6, 3, 4], "color": "#c87040"},
    {"name": "Door", "shape": "opening", "parent": "Room", "position": [1, 1.2, 1.9], "size": [1.5, 2, 0.2]},
]}
HOUSE = {"objects": [
    FLOOR | {"size": [30, 1, 30]},
    {"name": "A", "shape": "prefab", "file": "room.navlevel", "position": [-8, 0, 0]},
    {"name": "B", "shape": "prefab", "file": "room.navlevel", "position": [-8, 0, 8], "rotation": [0, 33, 0]},
    {"name": "Mirrored", "shape": "prefab", "file": "room.navlevel", "position": [-8, 0, -8], "scale": [-1, 1, 1]},
    {"name": "Ramp", "shape": "ramp", "position": [2, 1, 8], "size": [4, 2, 2]},
    {"name": "Spiral", "shape": "spiral_stairs", "position": [8, 2, 8], "size": [5, 4, 5]},
    {"name": "Stairs", "shape": "turning_stairs", "position": [0, 1.5, -8], "size": [5, 3, 5]},
    {"name": "Tower", "shape": "cylinder", "position": [8, 2, 0], "rotation": [20, 0, 10], "size": [3, 4, 2]},
    {"name": "Hill", "shape": "hill", "position": [8, 1, -8], "size": [8, 2, 8], "roughness": 0.5},
    {"name": "Curtain", "shape": "box", "position": [0, 1, 0], "size": [2, 2, 2], "static": False},
]}
# Each with where it must stop: on a floor, through a door to the far wall, beside it, up a ramp, and through a curtain.
KNOWN = [((-8, 9, 0, -8, -9, 0), (-8, 0.2, 0)), ((-7, 1, 4, -7, 1, -4), (-7, 1, -1.8)), ((-9, 1, 4, -9, 1, -4), (-9, 1, 2)),
         ((-9, 1, -4, -9, 1, -12), (-9, 1, -9.8)), ((3, 9, 8, 3, -9, 8), (3, 1.5, 8)), ((0, 9, 0, 0, -9, 0), (0, 0, 0))]


def write_house():
    write_level("room", ROOM)
    return write_level("house", HOUSE)


def write_rays(scene):
    draw = random.Random(1)
    rays = [[draw.uniform(-14, 14), y, draw.uniform(-14, 14)] for _ in range(400) for y in (7, -0.5)]
    rays = [ray for ray, _ in KNOWN] + [start + end for start, end in zip(rays[::2], rays[1::2])]
    Path("rays.json").write_text(json.dumps({"scene": f"res://{scene}", "rays": rays}))


def check_known(answers):
    for (ray, wanted), hit in zip(KNOWN, answers["hits"]):
        assert hit and math.dist(hit, wanted) < 0.005, (ray, hit)


def ask_godot(scene):
    write_rays(scene)
    shutil.copy(Path(__file__).with_name("ask-greybox.gd"), ".")
    run_godot("--fixed-fps", "60", "--script", "ask-greybox.gd")
    answers = read_json("answers.json")
    check_known(answers)
    meshes = answers["meshes"]
    assert len(meshes) == len(HOUSE["objects"])
    assert all(mesh["normal_error"] < 0.01 and mesh["uv_error"] < 0.01 for mesh in meshes), meshes
    rooms = [mesh for mesh in meshes if mesh["name"].endswith("Room")]
    assert [room["color"] for room in rooms] == ["c87040"] * 3 and rooms[0]["mesh"] == rooms[1]["mesh"], rooms
    return answers["hits"]


def both_formats_collide_alike():
    """The scene's collision is the triangles, and the glTF's is convex parts that Godot's importer finds by name."""
    warnings = export(write_house(), "house.tscn", "house.glb", geometry="true")[1]
    assert 'no convex parts: "Hill"\n' in warnings, warnings
    exact = ask_godot("house.tscn")
    run_godot("--import", may_complain=True)
    wrong = [(a, b) for a, b in zip(exact, ask_godot("house.glb"), strict=True) if math.dist(a, b) > 0.02]
    assert not wrong, wrong


def godot_3_has_collision():
    if not shutil.which("godot3-server"):
        raise Skip("godot3-server is not installed")
    export(write_house(), "house.tscn", geometry="true", version="3")
    write_rays("house.tscn")
    Path("project.godot").write_text("config_version=4\n")
    shutil.copy(Path(__file__).with_name("ask-greybox-3.gd"), ".")
    # The server complains as it frees any mesh instance.
    errors = run("godot3-server", "--path", ".", "-s", "ask-greybox-3.gd").stderr.split("Done")[0]
    assert not [line for line in errors.splitlines() if "ERROR" in line and "locale" not in line], errors
    check_known(read_json("answers.json"))
    assert read_json("answers.json")["height"] == 2


main([], [], [both_formats_collide_alike, godot_3_has_collision])
