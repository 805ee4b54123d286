"""run.py ARCHIVE CLI: the add-on in Godot's editor, in a game, and in an exported game that ships without the extension. Prints TAP."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from project import GODOT, NO_GODOT, SOURCE, Project

FLOOR = {"name": "Floor", "shape": "box", "position": [0, -0.5, 0], "size": [20, 1, 4]}
HALL = {
    "format": "navlevel", "version": 1,
    "agent_types": [{"name": "Scout", "drop_height": 3}, {"name": "Ogre", "radius": 1.5}],
    "objects": [FLOOR, {"name": "Ledge", "shape": "box", "position": [-12, 1, 0], "size": [4, 2, 4]}],
    "doors": [{"name": "Gate", "position": [4, 1, 0], "size": [0.2, 2, 4], "state": "locked", "key": "Brass"}],
    "keys": [{"name": "Brass", "position": [-8, 0, 0]}],
    "obstacles": [{"name": "Crate", "shape": "box", "position": [-4, 0.5, 0], "carve": True}],
    "agents": [{"name": "Guard", "position": [-9, 0, 1], "destination": [-7, 0, 1]}],
    "spawns": [{"name": "Den", "position": [8, 0, 0], "yaw": 90, "properties": {"wave": 2}}],
}
# A shell would run what is in it.
ODD_NAME = "hall $(touch ran) é.navlevel"
PRESET = """[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter="addons/navsmith/navsmith.gdextension"
[preset.0.options]
binary_format/architecture="x86_64"
"""


def write_files(folder: Path, cli: str) -> None:
    (folder / ODD_NAME).write_text(json.dumps(HALL))
    subprocess.run([cli, "bake", folder / ODD_NAME, "-o", folder / "hall.navmesh"], check=True, capture_output=True)
    fort = folder / "fort.navmesh"
    subprocess.run([cli, "bake", SOURCE / "data/samples/fort.navlevel", "-o", fort], check=True, capture_output=True)
    pairs = [[-x, 0, z, x, 0, -z] for x in (3, 9, 14) for z in (-13, -4, 8)]
    (folder / "pairs.txt").write_text("".join(" ".join(map(str, pair)) + "\n" for pair in pairs))
    paths = subprocess.run([cli, "path", fort, "--queries", folder / "pairs.txt", "--json"], check=False, capture_output=True, text=True)
    info = subprocess.run([cli, "info", folder / "hall.navmesh", "--json"], check=True, capture_output=True, text=True)
    answers = {"pairs": pairs, "paths": [json.loads(line) for line in paths.stdout.splitlines()], "hall": json.loads(info.stdout)}
    (folder / "answers.json").write_text(json.dumps(answers))


def read_cases(title: str, done: subprocess.CompletedProcess[str]) -> list[tuple[str, bool]]:
    """Godot carries on after an error, and only prints it. So a case fails by any but those that it announces."""
    parts = re.split(r"(?m)^CASE (\w+)\n", done.stdout)
    cases = []
    for name, output in zip(["start", *parts[1::2]], parts[::2]):
        expected = re.findall(r"(?m)^EXPECT (.*)", output)
        # A slow editor may still be looking through its files as it quits.
        errors = re.findall(r"(?m)^.*(?:ERROR|WARNING): (?!Scan thread aborted)(.*)", output)
        passed = all(any(text in error for text in expected) for error in errors) and all(any(text in error for error in errors) for text in expected)
        passed = passed and (name == "start" or "\nENDED\n" in "\n" + output)
        cases.append((f"{title}/{name}", passed))
        if not passed:
            print(f"{title}/{name}:\n{output}", file=sys.stderr)
    return [*cases, (f"{title}/exit", done.returncode == 0 and "\nALL DONE\n" in done.stdout)]


def play_exported(project: Project) -> list[tuple[str, bool]]:
    """A game that leaves the extension out as the manual says, run from its pack alone. A pack needs no export template."""
    (project.folder / "export_presets.cfg").write_text(PRESET)
    for path in project.folder.glob("bad.*"):
        path.unlink()
    # A level of the editor's cases uses this mesh, so the export must import that level again.
    project.folder.with_name("ground.obj").write_text("v 0 0 0\nv 0 0 21\nv 21 0 21\nv 21 0 0\nf 1 2 3 4\n")
    project.set_plugins("navsmith")
    game = project.folder.with_name("game")
    game.mkdir()
    export = project.run("--export-pack", "Linux", str(game / "game.pck"))
    passed = export.returncode == 0 and "ERROR" not in export.stdout
    print("" if passed else export.stdout, end="", file=sys.stderr)
    project.folder = game
    played = project.run("--main-pack", "game.pck", "--script", "res://addons/tests/shipped_cases.gd")
    return [("the export", passed), *read_cases("shipped", played)]


def main(archive: str, cli: str) -> None:
    if not GODOT:
        print(f"1..0 # SKIP {NO_GODOT}")
        return
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder), Path(archive), Path(cli))
        write_files(project.folder, cli)
        # A headless Godot crashes as it quits if it has found any new extension with a class, so it is told of ours.
        project.list_extension()
        first = project.run("--import")
        cases = [("the first import", first.returncode == 0 and "ERROR" not in first.stdout and 'only the agent type "Scout"' in first.stdout)]
        print("" if cases[0][1] else first.stdout, end="", file=sys.stderr)
        project.set_plugins("navsmith", "tests")
        cases += read_cases("editor", project.run("--editor"))
        cases += read_cases("bake", project.run_script("bake_cases"))
        cases += read_cases("play", project.run_script("play_cases"))
        cases += play_exported(project)
    print(f"1..{len(cases)}")
    for number, (name, passed) in enumerate(cases, 1):
        print(f"{'ok' if passed else 'not ok'} {number} {name}")


if __name__ == "__main__":
    main(*sys.argv[1:])
