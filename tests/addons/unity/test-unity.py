"""Unpacks the Unity package, compiles it as its assembly definitions say, and runs it under Mono with stand-ins for Unity.

Usage: test-unity.py CLI ARCHIVE
"""

import json
import math
import os
import random
import re
import shutil
import sys
import tarfile
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from exports import AGILE, CLI, FLOOR, HOISTED, MARKUP, SOURCE, Skip, export, main, pick_points, read_json, run, write_level
from layout import check_layout

HERE = Path(__file__).resolve().parent
ARCHIVE = Path(sys.argv.pop()).resolve()
PROJECT = tempfile.TemporaryDirectory()
PACKAGE = Path(PROJECT.name, "package")
GOLD = "Clé d’or"
VAULT: dict[str, Any] = {
    "agent_types": [{"name": "Humanoid"}, {"name": "Ogre", "radius": 1.2}],
    "areas": [{"name": "Water", "id": 31, "cost": 2}],
    "objects": [FLOOR, *({"name": f"Wall {z}", "shape": "box", "position": [2, 1.5, z], "size": [0.4, 3, 9]} for z in (-5.5, 5.5))],
    "volumes": [{"name": "Pond", "shape": "box", "position": [-4, 0, 3], "size": [3, 1, 6], "area": "Water"}],
    "doors": [{"name": "Vault", "position": [2, 1.5, 0], "rotation": [0, 90, 0], "size": [2, 3, 0.1], "state": "locked", "key": GOLD}],
    "keys": [{"name": GOLD, "position": [-7, 0, 8]}],
    "links": [{"name": "Tunnel", "start": [-1, 0, 5], "end": [5, 0, 5], "active": False}],
    "routes": [{"name": "Job", "mode": "once", "points": [[-7, 0, 8], [8, 0, 3]]}, {"name": "Rail", "points": [[-8, 0, 4], [0, 0, 4]]},
               {"name": "Stroll", "mode": "random", "points": [[-8, 0, -8], [-1, 0, -8], [-1, 0, -2], [-8, 0, -2]]}],
    "obstacles": [{"name": "Rock", "shape": "box", "position": [-4, 1, -5], "size": [2, 2, 3], "carve": True},
                  {"name": "Cart", "shape": "box", "position": [-8, 0.5, 4], "route": "Rail", "speed": 1}],
    "agents": [{"name": "Thief", "position": [-8, 0, 0], "route": "Job", "keys": ["Tin"], "properties": {"gang": "Rats", "rank": 2, "boss": True}},
               {"name": "Keyless", "position": [-5, 0, -9], "yaw": 30, "destination": [8, 0, -8]},
               {"name": "Stroller", "position": [-8, 0, -7], "route": "Stroll"}],
    "spawns": [{"name": "Den", "position": [8, 0, 8], "destination": [4, 0, -8], "interval": 4, "total": 2}],
}


@cache
def unpack() -> None:
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(PROJECT.name)


def compile_cs(output: str, sources: Iterable[Path], references: Iterable[str], *flags: str) -> None:
    target = "library" if output.endswith(".dll") else "exe"
    run("mcs", "-warnaserror", "-warn:4", f"-target:{target}", f"-out:{PROJECT.name}/{output}", f"-lib:{PROJECT.name}", *flags,
        *(f"-r:{name}.dll" for name in references), *sources)


def compile_assembly(folder: str) -> None:
    definition = read_json(str(next((PACKAGE / folder).glob("*.asmdef"))))
    unity = ["UnityEngine", "UnityEditor"] if definition.get("includePlatforms") == ["Editor"] else ["UnityEngine"]
    flags = ["-unsafe"] if definition.get("allowUnsafeCode") else []
    compile_cs(definition["name"] + ".dll", (PACKAGE / folder).rglob("*.cs"), unity + definition.get("references", []), *flags)


@cache
def build_runtime() -> None:
    if not shutil.which("mcs"):
        raise Skip("mono-mcs is not installed")
    unpack()
    os.environ["LD_LIBRARY_PATH"] = str(next(PACKAGE.glob("Plugins/**/libnavcore.so")).parent)
    compile_cs("UnityEngine.dll", [HERE / "stand-ins/UnityEngine.cs"], [])
    compile_assembly("Runtime")
    compile_cs("UnityEditor.dll", [HERE / "stand-ins/UnityEditor.cs"], ["UnityEngine"])


@cache
def build_program(name: str) -> str:
    build_runtime()
    compile_cs(f"{name}.exe", [HERE / f"{name}.cs", HERE / "Checks.cs"], ["UnityEngine", "Navsmith"])
    return f"{PROJECT.name}/{name}.exe"


def ask(*arguments: str) -> list[Any]:
    return [json.loads(line) for line in run("mono", build_program("Ask"), *arguments).stdout.splitlines()]


def mirrored(point: list[float]) -> list[float]:
    return [-point[0], point[1], point[2]]


def is_same(found: Any, wanted: Any) -> bool:
    """To a float's precision."""
    if isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(is_same, found, wanted))
    return math.isclose(found, wanted, abs_tol=0.001) if isinstance(wanted, (int, float)) else bool(found == wanted)


def enum_name(key: str | None) -> str:
    return (key or "none").title().replace("_", "")


def compare_paths(pairs: list[list[list[float]]], *options: str) -> list[Any]:
    """On level.navmesh. Gives the command line's answers."""
    Path("ours.txt").write_text("".join(" ".join(map(str, a + b)) + "\n" for a, b in pairs))
    Path("unity.txt").write_text("".join(" ".join(map(str, mirrored(a) + mirrored(b))) + "\n" for a, b in pairs))
    answers = [json.loads(line) for line in run(CLI, "path", "level.navmesh", "--queries=ours.txt", "--json", *options, status=None).stdout.splitlines()]
    assert len(answers) == len(pairs)
    for found, path in zip(ask("path", "level.navmesh", "--queries=unity.txt", *options), answers, strict=True):
        links = [[enum_name(link["kind"]), enum_name(link["motion"]), link["name"], link["corner"]] for link in path["links"]]
        corners = [mirrored(corner) for corner in path["corners"]]
        wanted = [enum_name(path["status"]), path["length"], path["cost"], path["seconds"], corners, links, path["doors"]]
        assert is_same(found, wanted), (found, wanted)
    return answers


def bake_and_pick(level: Path) -> list[list[list[float]]]:
    export(level, "level.navmesh", "level.json")
    # In eighths, which a float holds exactly.
    points = [[round(8 * axis) / 8 for axis in point] for point, _ in pick_points(read_json("level.json"), 40)]
    return [random.Random(i).sample(points, 2) for i in range(30)] + [[points[0], [0, 500, 0]]]


def archive_is_a_package() -> None:
    unpack()
    manifest = read_json(f"{PACKAGE}/package.json")
    assert ARCHIVE.name == f"navsmith-unity-{manifest['version']}.tgz" and re.fullmatch(r"[a-z]+(\.[a-z]+)+", manifest["name"])
    paths = {path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*")}
    assets = {path for path in paths if not path.endswith(".meta")}
    assert paths - assets == {f"{path}.meta" for path in assets}
    sources = SOURCE / "addons/unity/package"
    assert {path.relative_to(sources).as_posix() for path in sources.rglob("*")} <= assets, "meson.build lacks a file"
    guids = {path: re.findall(r"^guid: ([0-9a-f]{32})$", (PACKAGE / f"{path}.meta").read_text(), re.MULTILINE)[0] for path in assets}
    assert len(set(guids.values())) == len(assets)
    # Users' scenes and assets hold these.
    assert guids["Runtime/ImportedLevel.cs"] == "671b43c151470923eccc8199fbc15087"
    assert guids["Runtime/NavmeshFile.cs"] == "5aaeb04ebfc4d8fb27da021fc7249f00"
    assert guids["Editor/NavmeshFileImporter.cs"] == "de9fef5ccdff29ff715c5dfbf715f940"


def binding_matches_the_headers() -> None:
    include = SOURCE / "navcore/include"
    Path("layout.c").write_text(check_layout(run("mono", build_program("Layout")).stdout, include))
    run("cc", "-std=c11", "-fsyntax-only", f"-I{include}", "layout.c")


def paths_are_the_command_lines() -> None:
    levels = [SOURCE / "data/samples/fort.navlevel", write_level("agile", AGILE), write_level("hoisted", HOISTED), write_level("vault", VAULT)]
    answers = [path for level in levels for path in compare_paths(bake_and_pick(level))]
    assert {path["status"] for path in answers} == {"complete", "partial", "invalid"}
    assert {link["kind"] for path in answers for link in path["links"]} >= {"manual", "vault", "lift"}
    pairs = bake_and_pick(levels[-1])
    plain = [path["cost"] for path in compare_paths(pairs)]
    for option in "--avoid=Water", "--cost=Water=9", "--agent-type=Ogre":
        assert [path["cost"] for path in compare_paths(pairs, option)] != plain, option


def a_locked_door_needs_its_key() -> None:
    export(write_level("vault", VAULT), "level.navmesh")
    for held in range(3):
        path, = compare_paths([[[-8, 0, -1], [8, 0, 3]]], *["--key=Tin", f"--key={GOLD}"][:held])
        assert (path["status"], path["doors"]) == (("complete", ["Vault"]) if held == 2 else ("partial", []))


def compare_trace(level: Path, seconds: int) -> dict[str, Any]:
    """Gives the command line's summary of each agent."""
    export(level, "level.navmesh")
    summary = json.loads(run(CLI, "simulate", level, f"--seconds={seconds}", "--seed=7", "--trace=trace.jsonl", "--json").stdout)
    rows = [json.loads(line) for line in Path("trace.jsonl").read_text().splitlines()]
    for found, row in zip(ask("simulate", "level.navmesh", str(seconds), "7"), rows, strict=True):
        wanted = [round(60 * row["t"]), row["agent"].split(" #")[0], mirrored(row["position"]), -row["yaw"], enum_name(row["locomotion"]), enum_name(row["state"])]
        assert is_same(found, wanted), (found, wanted)
    return {agent["name"]: agent for agent in summary["agents"]}


def traces_are_the_command_lines() -> None:
    agents = compare_trace(write_level("vault", VAULT), 16)
    assert agents["Thief"]["position"][0] > 7 and agents["Keyless"]["status"] == "unreachable" and "Den #2" in agents
    rider = {"name": "Rider", "position": [6, 0, 3], "destination": [-5, 4, 0]}
    assert compare_trace(write_level("hoisted", HOISTED | {"agents": [rider]}), 12)["Rider"]["status"] == "arrived"


def list_cases(source: str) -> list[str]:
    return [name for name in re.findall(r"^    static void (\w+)\(\)$", (HERE / source).read_text(), re.MULTILINE) if not name.startswith("Check")]


def binding_works_in_a_game() -> None:
    export(write_level("vault", VAULT), "vault.navmesh")
    assert (cases := list_cases("BindingTest.cs"))
    for case in cases:
        run("mono", build_program("BindingTest"), case)


def importer_builds_and_updates_the_scene() -> None:
    """With each major version of the AI Navigation package."""
    build_runtime()
    gate = {"name": "Gate", "shape": "box", "size": [2, 3, 0.5], "rotation": [0, 30, 0]}
    carving = {"carve": True, "carve_only_stationary": False, "move_threshold": 0.25, "time_to_stationary": 2}
    log = {"name": "Log", "shape": "box", "size": [1, 4, 1], "rotation": [0, 0, 90], "carve": True}
    portal = {"name": "Portal", "start": [-8, 0, 0], "end": [8, 0, 8], "motion": "teleport", "cost": 0}
    ogre = MARKUP | {"agent_types": [{"name": "Ogre", "radius": 0.75}], "links": [*MARKUP["links"], portal]}
    levels: dict[str, Any] = {
        "ogre": ogre | {"obstacles": [*MARKUP["obstacles"], gate | carving, log], "keys": [{"name": "Gold"}],
                        "doors": [{"name": "Plain"}, {"name": "Safe", "state": "locked", "key": "Gold"}]},
        "later": ogre | {"obstacles": [gate | {"position": [2, 1, 3]}], "spawns": [{"name": "Den", "position": [6, 0, 5]}]},
        "humanoid": MARKUP, "agile": AGILE, "hoisted": HOISTED, "empty": {},
    }
    for name, members in levels.items():
        export(write_level(name, members), f"{name}.json", f"{name}.navmesh")
    assert (cases := list_cases("ImportTest.cs"))
    for version, chosen in ("PACKAGE_1", cases[:1]), ("PACKAGE_2", cases):
        compile_cs("Unity.AI.Navigation.dll", [HERE / "stand-ins/Unity.AI.Navigation.cs"], ["UnityEngine"], f"-define:{version}")
        compile_assembly("Editor")
        compile_cs("ImportTest.exe", [HERE / "ImportTest.cs", HERE / "Checks.cs"],
                   ["UnityEngine", "UnityEditor", "Unity.AI.Navigation", "Navsmith", "Navsmith.Editor"])
        for case in chosen:
            run("mono", f"{PROJECT.name}/ImportTest.exe", case)


def manuals_example_compiles() -> None:
    build_runtime()
    example, = re.findall(r"```csharp\n(.*?)```", (SOURCE / "docs/guide/unity.md").read_text(), re.DOTALL)
    Path("Example.cs").write_text(example)
    compile_cs("Example.dll", [Path("Example.cs")], ["UnityEngine", "Navsmith"])


main([], [], [archive_is_a_package, binding_matches_the_headers, paths_are_the_command_lines, a_locked_door_needs_its_key,
              traces_are_the_command_lines, binding_works_in_a_game, importer_builds_and_updates_the_scene, manuals_example_compiles])
