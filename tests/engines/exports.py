"""Levels exported by navsmith-cli, and a runner that reports to Meson in TAP."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[2]
CLI = os.path.abspath(sys.argv[1])
GODOT = os.environ.get("GODOT4") or str(SOURCE / ".cache/godot/godot")
GODOT_PROJECT = """config_version=5
[navigation]
world/map_use_async_iterations=false
world/region_use_async_iterations=false
[debug]
gdscript/warnings/untyped_declaration=2
"""
Point = tuple[float, ...]

ODD_NAME = 'a/b: "c" \\ [é😀]'
FLOOR = {"name": "Floor", "shape": "box", "position": [0, -0.5, 0], "size": [20, 1, 20]}
MARKUP = {
    "grid": {"node_size": 2},
    "areas": [{"name": "Water", "id": 31, "cost": 5, "color": "#ff0000"}],
    "groups": [{"name": "Group", "properties": {"a": 1}}],
    "objects": [
        FLOOR,
        {"name": "Roof", "parent": "Group", "shape": "box", "position": [6, 2, -6], "rotation": [0, 20, 0], "size": [6, 4, 6]},
        {"name": "Beam", "shape": "box", "position": [-5, 9, 0], "rotation": [20, 40, 60], "size": [1, 0.5, 0.2]},
    ],
    "volumes": [{"name": "Pond", "shape": "outline", "position": [-5, 0, 5], "points": [[-1, -1], [4, 0], [0, 4]], "area": "Water", "properties": {"deep": True}}],
    "links": [
        {"name": "Lift", "start": [1, 0, -1], "end": [6, 4, -6], "cost": 7, "bidirectional": False, "motion": "teleport", "properties": {"key": ODD_NAME}},
        {"name": "Rope", "start": [6, 0, 0], "end": [6, 4, -5], "area": "Climb", "active": False},
        {"name": "Loose", "start": [0, 0, 0], "end": [0, 30, 0]},
    ],
    "routes": [{"name": ODD_NAME, "points": [[-8, 0, -8], [0, 0, -8], [0, 0, 8]], "facings": [None, 90, None]},
               {"name": "Post", "points": [[1, 0, 1]]}],
    "obstacles": [{"name": "Crate", "shape": "box", "position": [5, 0.5, 5]}],
    "agents": [{"name": "Guard", "position": [1, 0, 1], "route": "Post"}],
    "spawns": [{"name": "Den", "position": [3, 0, 4], "yaw": 90, "team": ODD_NAME, "properties": {"wave": 2.5, "tiny": 1e-9}}],
    "objectives": [{"name": "Flag", "position": [2, 0, 3]}],
}
# A hall along X with a duct, in which there is a pool, and a wall with a window.
AGILE = {
    "agent_types": [{"name": "Thief", "vault_height": 1, "crouch_height": 1.1}],
    "areas": MARKUP["areas"],
    "objects": [
        FLOOR | {"size": [30, 1, 4]},
        {"name": "Duct", "shape": "box", "position": [-5, 2.6, 0], "rotation": [0, 20, 0], "size": [4, 2.8, 8]},
        {"name": "Sill", "shape": "box", "position": [5, 0.45, 0], "size": [0.2, 0.9, 4]},
        {"name": "Lintel", "shape": "box", "position": [5, 3.1, 0], "size": [0.2, 2, 4]},
    ],
    "volumes": [{"name": "Pool", "shape": "box", "position": [-4, 0, 2], "size": [6, 1, 3], "area": "Water"}],
}
# A lift to a gallery, and on sideways to an island.
HOISTED = {
    "objects": [
        FLOOR,
        {"name": "Gallery", "shape": "box", "position": [-4.5, 3.9, 0], "size": [6, 0.2, 6]},
        {"name": "Island", "shape": "box", "position": [24.5, 3.9, 0], "size": [6, 0.2, 6]},
    ],
    "lifts": [{"name": "Hoist", "position": [0, -0.1, 0], "points": [[0, 3.9, 0], [20, 3.9, 0]]}],
    "links": [{"name": "Slide", "start": [-6, 4, 2], "end": [-6, 0, 6], "bidirectional": False, "duration": 2.5}],
}


class Skip(Exception):
    pass


def run(*command: str | Path, status: int | None = 0) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)
    assert status in (None, result.returncode), f"{command} gave {result.returncode}:\n{result.stdout}{result.stderr}"
    return result


def run_godot(*arguments: str, may_complain: bool = False) -> None:
    if not shutil.which(GODOT):
        raise Skip("there is no Godot 4: ./dev test gets it, or GODOT4 names it")
    Path("project.godot").write_text(GODOT_PROJECT)
    # This also catches its warning of edges that it could not merge.
    errors = run(GODOT, "--headless", "--path", ".", *arguments).stderr
    # Godot searches twice for a goal that it cannot reach, and complains if the two together reach the cap.
    errors = re.sub(r"ERROR: It's not expect to not find the most reachable polygons\n( .*\n)*", "", errors)
    assert may_complain or not errors, errors


def write_level(name: str, members: dict[str, Any]) -> Path:
    path = Path(f"{name}.navlevel")
    path.write_text(json.dumps({"format": "navlevel", "version": 1} | members))
    return path


def export(level: Path, *files: str, **options: str) -> tuple[Any, str]:
    """Gives the bake's summary and its warnings."""
    flags = [f"--output={file}" for file in files] + [f"--option={key}={value}" for key, value in options.items()]
    result = run(CLI, "bake", level, "--json", *flags)
    return json.loads(result.stdout), result.stderr


def read_json(path: str) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))


def group(numbers: Any, size: int = 3) -> list[Any]:
    return list(zip(*(numbers[i::size] for i in range(size)), strict=True))


def edges(corners: list[Any]) -> Iterator[tuple[Any, Any]]:
    return zip(corners, corners[1:] + corners[:1])


def plan_area(corners: list[Point]) -> float:
    """Positive if they run counter-clockwise from above."""
    x, _, z = corners[0]
    return sum((a[2] - z) * (b[0] - x) - (a[0] - x) * (b[2] - z) for a, b in edges(corners)) / 2


def find_islands(neighbours: list[list[int]]) -> list[int]:
    """For each polygon, the first of its island."""
    islands = [-1] * len(neighbours)
    for first in range(len(neighbours)):
        waiting = [first]
        while waiting:
            if (at := waiting.pop()) >= 0 and islands[at] < 0:
                islands[at] = first
                waiting += neighbours[at]
    return islands


def pick_points(file: Any, count: int) -> list[tuple[Point, int]]:
    """Each comes with its island. Taking polygons evenly favours the small and awkward ones."""
    vertices, polygons, draw = group(file["vertices"]), file["polygons"], random.Random(1)
    islands = find_islands([polygon["neighbours"] for polygon in polygons])
    triangles = [([vertices[i] for i in each], island) for polygon, island in zip(polygons, islands) for each in group(polygon["triangles"])]
    triangles = [each for each in triangles if plan_area(each[0]) > 0.1]
    chosen = draw.choices(triangles, k=count) if triangles else []
    return [(tuple(sum(axis) / 3 for axis in zip(*corners)), island) for corners, island in chosen]


def real_level(name: str, scale: float = 1) -> Path:
    file = SOURCE.parent / "shared/levels" / name
    if not file.exists():
        raise Skip("the public levels are not beside the checkout")
    mesh = {"name": "Map", "shape": "mesh", "file": str(file), "scale": [scale] * 3}
    return write_level("real", {"agent_types": [{"name": "A", "drop_height": 3, "jump_distance": 2}], "objects": [mesh]})


def make_clutter(seed: int, radius: float = 0.5) -> dict[str, Any]:
    """Thin walls, narrow beams, ramps, areas and obstacles, at random and far from the origin."""
    draw, unit = random.Random(seed), 2 * radius

    def box(name: str, y: float, size: list[float], tilt: float = 0) -> dict[str, Any]:
        position = [3000 + draw.uniform(-14, 14) * unit, y * unit, -2000 + draw.uniform(-14, 14) * unit]
        return {"name": name, "shape": "box", "position": position, "rotation": [0, draw.choice([0, draw.uniform(0, 180)]), tilt],
                "size": [length * unit for length in size]}

    objects = [FLOOR | {"position": [3000, -0.5, -2000], "size": [30 * unit, 1, 30 * unit]}]
    objects += [box(f"Wall {i}", 1.5, [draw.uniform(3, 14), 3, 0.02]) for i in range(14)]
    objects += [box(f"Beam {i}", 3.2, [20, 0.2, draw.uniform(1.05, 1.3)]) for i in range(8)]
    objects += [box(f"Ramp {i}", 1, [8, 0.2, draw.uniform(1.1, 3)], tilt=25) for i in range(4)]
    volumes = [box(f"Patch {i}", 0, [9, 2, draw.uniform(0.05, 3)]) | {"area": f"Area {i % 3}"} for i in range(9)]
    obstacles = [box(f"Prop {i}", 0.5, [draw.uniform(0.2, 5), 1, 1]) | {"shape": draw.choice(["box", "cylinder"]), "carve": True}
                 for i in range(12)]
    agent = {"name": "A", "radius": radius, "height": 2 * unit, "step_height": 0.4 * unit, "drop_height": 2 * unit}
    return {"agent_types": [agent], "areas": [{"name": f"Area {i}", "cost": 1 + i} for i in range(3)], "objects": objects,
            "volumes": volumes, "obstacles": obstacles}


def list_levels() -> dict[str, Callable[[], Path]]:
    """A public level is given after the program's path, as NAME or NAME:SCALE. With none, these are our own."""
    if public := [f"{argument}:1".split(":") for argument in sys.argv[2:]]:
        return {each[0]: lambda each=each: real_level(each[0], float(each[1])) for each in public}
    samples = {path.stem: lambda path=path: path for path in sorted(SOURCE.glob("data/samples/*.navlevel"))}
    assert samples
    far = {"objects": [FLOOR | {"position": [9000, 0, -7000], "rotation": [0, 30, 0]}]}
    made = {"markup": MARKUP, "agile": AGILE, "hoisted": HOISTED, "far": far, "empty": {}, "clutter": make_clutter(1), "small-clutter": make_clutter(3, 0.2)}
    return samples | {name: lambda name=name: write_level(name, made[name]) for name in made}


def main(for_each_level: list[Callable[[Path], None]], for_markup: list[Callable[[Path], None]],
         others: Sequence[Callable[[], None]] = ()) -> None:
    levels = list_levels()
    pairs = [(check, name) for check in for_each_level for name in levels]
    pairs += [(check, "markup") for check in for_markup if "markup" in levels]
    cases = {f"{check.__name__}/{name}": lambda check=check, name=name: check(levels[name]()) for check, name in pairs}
    cases |= {check.__name__: check for check in others if "markup" in levels}
    print(f"1..{len(cases)}")
    for number, (name, case) in enumerate(cases.items(), 1):
        title = f"{number} {name}"
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ["HOME"] = os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
            try:
                case()
                print(f"ok {title}")
            except Skip as reason:
                print(f"ok {title} # SKIP {reason}")
            except Exception:
                traceback.print_exc()
                print(f"not ok {title}")
