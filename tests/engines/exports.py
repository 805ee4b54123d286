"""Levels exported by navsmith-cli, and a runner that reports to Meson in TAP."""

import json
import os
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[2]
CLI = os.path.abspath(sys.argv[1])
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
    "volumes": [{"name": "Pond", "shape": "outline", "position": [-5, 0, 5], "points": [[0, 0], [4, 0], [0, 4]], "area": "Water", "properties": {"deep": True}}],
    "links": [
        {"name": "Lift", "start": [1, 0, -1], "end": [6, 4, -6], "cost": 7, "bidirectional": False, "motion": "teleport", "properties": {"key": ODD_NAME}},
        {"name": "Rope", "start": [6, 0, 0], "end": [6, 4, -5], "area": "Climb", "active": False},
        {"name": "Loose", "start": [0, 0, 0], "end": [0, 30, 0]},
    ],
    "routes": [{"name": ODD_NAME, "points": [[-8, 0, -8], [0, 0, -8], [0, 0, 8]]}, {"name": "Post", "points": [[1, 0, 1]]}],
    "obstacles": [{"name": "Crate", "shape": "box", "position": [5, 0.5, 5]}],
    "agents": [{"name": "Guard", "position": [1, 0, 1], "route": "Post"}],
    "spawns": [{"name": "Den", "position": [3, 0, 4], "yaw": 90, "properties": {"wave": 2.5, "tiny": 1e-9}}],
}


class Skip(Exception):
    pass


def run(*command: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)
    assert result.returncode == status, f"{command} gave {result.returncode}:\n{result.stdout}{result.stderr}"
    return result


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


def real_level(name: str, scale: float = 1) -> Path:
    file = SOURCE.parent / "shared/levels" / name
    if not file.exists():
        raise Skip("the public levels are not beside the checkout")
    mesh = {"name": "Map", "shape": "mesh", "file": str(file), "scale": [scale] * 3}
    return write_level("real", {"agent_types": [{"name": "A", "drop_height": 3, "jump_distance": 2}], "objects": [mesh]})


def list_levels() -> dict[str, Callable[[], Path]]:
    """A public level is given after the program's path, as NAME or NAME:SCALE. With none, these are our own."""
    if public := [f"{argument}:1".split(":") for argument in sys.argv[2:]]:
        return {each[0]: lambda each=each: real_level(each[0], float(each[1])) for each in public}
    samples = {path.stem: lambda path=path: path for path in sorted(SOURCE.glob("data/samples/*.navlevel"))}
    assert samples
    far = {"objects": [FLOOR | {"position": [9000, 0, -7000], "rotation": [0, 30, 0]}]}
    made = {"markup": MARKUP, "far": far, "empty": {}}
    return samples | {name: lambda name=name: write_level(name, made[name]) for name in made}


def main(for_each_level: list[Callable[[Path], None]], for_markup: list[Callable[[Path], None]]) -> None:
    levels = list_levels()
    cases = [(check, name) for check in for_each_level for name in levels]
    cases += [(check, "markup") for check in for_markup if "markup" in levels]
    print(f"1..{len(cases)}")
    for number, (check, name) in enumerate(cases, 1):
        title = f"{number} {check.__name__}/{name}"
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ["HOME"] = os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
            try:
                check(levels[name]())
                print(f"ok {title}")
            except Skip as reason:
                print(f"ok {title} # SKIP {reason}")
            except Exception:
                traceback.print_exc()
                print(f"not ok {title}")
