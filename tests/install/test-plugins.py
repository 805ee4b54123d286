"""Plugins that are built outside the tree against the installed header, and loaded by the installed command line."""

import json
import math
import os
import shlex
import shutil
from pathlib import Path
from typing import Any

from stage import Stage, main, run

FLOOR = {"name": "Floor", "shape": "box", "position": [0, -0.5, 0], "size": [20, 1, 20]}
WALL = {"name": "Wall", "shape": "box", "position": [0, 1.5, -4], "size": [8, 3, 0.4]}
FENCE = {"name": "Fence", "shape": "box", "position": [4, 0.5, 4], "size": [0.4, 1, 6]}
POST = {"name": "Post", "shape": "box", "position": [-6, 1.5, 6], "size": [0.3, 3, 0.3]}

SMALL = """#include <navsmith/plugin.h>
static const NavsmithHost *host;
static void save(NavsmithScene *, NavsmithOutput *output, void *) { host->write(output, "saved", 5); }
static void start(const NavsmithHost *given, NavsmithRegistry *registry)
{
    host = given;
    host->add_exporter(registry, "small", "Small", save, nullptr);
    MORE;
}
"""
ENTRY = 'NAVSMITH_PLUGIN("Small", start);'


def ask_pkg_config(stage: Stage, option: str) -> list[str]:
    moved = f"--define-variable=prefix={stage.prefix}"
    return shlex.split(run("pkg-config", moved, option, "navsmith-plugin", PKG_CONFIG_PATH=str(stage.lib / "pkgconfig")))


def empty_user_folder() -> Path:
    folder = Path(os.environ["XDG_DATA_HOME"], "navsmith/plugins")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def build(stage: Stage, plugin: Path, *words: str | Path) -> None:
    run("cc", "-shared", "-fPIC", "-Wall", "-Werror", *ask_pkg_config(stage, "--cflags"), *words, "-lm", "-o", plugin)


def build_small(stage: Stage, plugin: Path, entry: str = ENTRY, more: str = "", flag: str = "-O0") -> None:
    """It is C++, which the header must suit too."""
    Path("small.cpp").write_text(SMALL.replace("MORE", more) + entry)
    build(stage, plugin, "-Wno-unused", flag, "small.cpp")


def write_level(**sections: Any) -> str:
    level = {"format": "navlevel", "version": 1, "objects": [FLOOR, WALL, FENCE, POST], **sections}
    Path("yard.navlevel").write_text(json.dumps(level))
    return "yard.navlevel"


def list_plugins(stage: Stage, status: int = 0, **environment: str) -> dict[str, Any]:
    plugins = json.loads(run(stage.cli, "plugins", "--json", status=status, **environment))["plugins"]
    return {plugin["file"]: plugin for plugin in plugins}


def ships_the_example_in_the_system_folder(stage: Stage) -> None:
    plugin = list_plugins(stage)[ask_pkg_config(stage, "--variable=plugindir")[0] + "/cover-points.so"]
    assert [each["kind"] for each in plugin["adds"]] == ["exporter", "validator", "command", "overlay"]


def builds_the_example_and_finds_cover(stage: Stage) -> None:
    plugin = empty_user_folder() / "cover-points.so"
    build(stage, plugin, *(stage.share / "navsmith/examples/cover-points").glob("*.c"))
    assert list(list_plugins(stage)) == [str(plugin)], "the user's copy hides the system's"

    run(stage.cli, "bake", write_level(), "-o", "yard.cover")
    sides = set()
    for point in json.loads(Path("yard.cover").read_text())["points"]:
        box: dict[str, Any] = WALL if point["cover"] == "high" else FENCE
        x, y, z = point["position"]
        yaw = math.radians(point["yaw"])
        ahead = x + 0.7 * math.sin(yaw), y + 0.5, z + 0.7 * math.cos(yaw)
        assert all(abs(ahead[i] - box["position"][i]) < box["size"][i] / 2 for i in range(3)), point
        assert 0 <= point["yaw"] < 360, point
        sides.add((point["cover"], round(point["yaw"] / 90) % 4))
    assert sides == {("high", 0), ("high", 2), ("low", 1), ("low", 3)}, sides


def checks_and_exports_marks(stage: Stage) -> None:
    marks = [
        {"name": "Good", "points": [[0, 0, -3.3]], "properties": {"cover": "high", "yaw": 180}},
        {"name": "Tall", "points": [[3.3, 0, 4]], "properties": {"cover": "high", "yaw": 90}},
        {"name": "Bare", "points": [[-5, 0, 0]], "properties": {"cover": "low", "yaw": 0}},
        {"name": "Patrol", "points": [[-5, 0, 0]]},
    ]
    level = write_level(routes=marks)
    problems = json.loads(run(stage.cli, "check", level, "--json", "--strict", status=1))["problems"]
    assert [(each["kind"], each["severity"], each["item"]) for each in problems] == [
        ("cover_exposed", "warning", "Tall"),
        ("cover_exposed", "warning", "Bare"),
    ]
    run(stage.cli, "bake", level, "-o", "yard.cover")
    assert [point["yaw"] for point in json.loads(Path("yard.cover").read_text())["points"]] == [180, 90, 0]


def reports_and_skips_bad_plugins(stage: Stage) -> None:
    folder = empty_user_folder()
    entry = 'const NavsmithPlugin navsmith_plugin = {%s, %s, nav_version, "Small", start};'
    own_copy = 'const char *nav_version(void) { return "9"; }'
    build_small(stage, folder / "z-good.so")
    build_small(stage, folder / "version.so", entry % (2, "sizeof(NavsmithHost)"))
    build_small(stage, folder / "newer.so", entry % (1, "sizeof(NavsmithHost) + 8"))
    build_small(stage, folder / "library.so", "")
    build_small(stage, folder / "copy.so", ENTRY + own_copy, flag="-Wl,-Bsymbolic")
    build_small(stage, folder / "internal.so", more='extern void lacking() __asm__("ns_level_new"); lacking()')
    build_small(stage, folder / "refuses.so", more='host->refuse(registry, "no licence")')
    build_small(stage, folder / "taken.so", more='host->add_exporter(registry, "obj", "Mine", save, nullptr)')
    (folder / "half.so").write_bytes((folder / "z-good.so").read_bytes()[:5000])
    (folder / "text.so").write_text("not a library\n" * 10)
    (folder / "link.so").symlink_to("nowhere")
    (folder / "notes.txt").write_text("no plugin")
    causes = {
        "version.so": "built for version 2 of the plugin interface, and this Navsmith has version 1",
        "newer.so": "needs a newer Navsmith",
        "library.so": "not a Navsmith plugin",
        "copy.so": "its own copy of libnavcore",
        "internal.so": "ns_level_new",
        "refuses.so": "no licence",
        "taken.so": ".obj is taken",
        "half.so": "cut short",
        "text.so": "cannot be loaded",
        "link.so": "not a file",
    }
    skipped = {Path(file).name: each["skipped"] for file, each in list_plugins(stage, 1).items() if each["skipped"]}
    assert skipped.keys() == causes.keys(), skipped
    said = run(stage.cli, "bake", write_level(), "-o", "yard.small", "-o", "yard.obj")
    for name, cause in causes.items():
        assert cause in skipped[name] and f"skipped the plugin {folder / name}: {skipped[name]}" in said, name
    assert Path("yard.small").read_text() == "saved" and Path("yard.obj").read_text().startswith("# Navsmith")


def loads_nothing_from_beside_a_level(stage: Stage) -> None:
    empty_user_folder()
    build_small(stage, Path("small.so"))
    for folder in "plugins", "navsmith/plugins":
        Path(folder).mkdir(parents=True)
        shutil.copy("small.so", folder)
    for home in os.environ["XDG_DATA_HOME"], ".":
        assert "must end in" in run(stage.cli, "bake", write_level(), "-o", "a.small", status=2, XDG_DATA_HOME=home)


main(
    ships_the_example_in_the_system_folder,
    builds_the_example_and_finds_cover,
    checks_and_exports_marks,
    reports_and_skips_bad_plugins,
    loads_nothing_from_beside_a_level,
)
