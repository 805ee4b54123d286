"""bench.py ARCHIVE CLI [FILE[:SCALE]...]: times bakes and paths inside Godot against its own, by default on the seven and the dense levels."""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from project import GODOT, NO_GODOT, SOURCE, Project

SETS = {
    "seven": ["recast_nav_test.obj", "recast_dungeon.obj", "recast_undulating.obj", "dive_arena.glb", "gdquest_platformer.glb",
              "sauerbraten_zdm2.glb", "redeclipse_auster.obj:0.05"],
    "dense": ["resoforge_tdm.glb", "sauerbraten_pandora.obj:0.05", "tesseract_steelribs.obj:0.05", "redeclipse_fortitude.obj:0.05"],
}
# Each of our times, and Godot's that it is held against.
RATIOS = {"bake": "godot_bake", "bake_threads": "godot_bake", "path": "godot_path"}


def measure(project: Project, cli: str, level: str) -> dict[str, float]:
    """The level reaches Godot as a greybox, so that both bake the same nodes."""
    file, _, scale = level.partition(":")
    scene = project.folder / "level.tscn"
    subprocess.run([cli, "bake", file, *(["--scale", scale] if scale else []), "-o", scene, "--option", "geometry=true"], check=True, capture_output=True)
    output = project.run_script("bench", timeout=600).stdout
    lines = [line for line in output.splitlines() if line.startswith("{")]
    assert lines, output
    return dict(json.loads(lines[0]))


def main(archive: str, cli: str, *levels: str) -> None:
    if not GODOT:
        sys.exit(NO_GODOT)
    sets = {"given": list(levels)} if levels else {name: [str(SOURCE.parent / "shared/levels" / each) for each in SETS[name]] for name in SETS}
    print("| Level | Godot's bake, ms | Ours, one thread | Ours, all threads | `map_get_path`, µs | `find_path` |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder), Path(archive))
        project.list_classes()
        for name, files in sets.items():
            rows = []
            for file in files:
                rows.append(row := measure(project, cli, file))
                ours = {key: f"{row[key]:.3g} ({row[peer] / row[key]:.1f}×)" for key, peer in RATIOS.items()}
                print(f"| `{Path(file).name.partition(':')[0]}` | {row['godot_bake']:.0f} | {ours['bake']} | {ours['bake_threads']} | "
                      f"{row['godot_path']:.0f} | {ours['path']} |", flush=True)
            means = {key: statistics.geometric_mean(row[peer] / row[key] for row in rows) for key, peer in RATIOS.items()}
            print(f"| Geometric mean of the {name} | | {means['bake']:.1f}× | {means['bake_threads']:.1f}× | | {means['path']:.1f}× |")


if __name__ == "__main__":
    main(*sys.argv[1:])
