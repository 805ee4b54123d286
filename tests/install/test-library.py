"""libnavcore as a game gets it."""

import os
import re
import shlex
import shutil
from pathlib import Path

from stage import SOURCE, Stage, main, run

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def flags(stage: Stage, *options: str) -> list[str]:
    moved = f"--define-variable=prefix={stage.prefix}"
    return shlex.split(run("pkg-config", moved, *options, "navcore", PKG_CONFIG_PATH=str(stage.lib / "pkgconfig")))


def headers(stage: Stage) -> list[Path]:
    return sorted(Path(flags(stage, "--variable=includedir")[0], "navcore").glob("*.h"))


def defined_symbols(library: Path, table: str) -> set[str]:
    return set(re.findall(r"^[0-9a-f]+ \w (\S+)$", run("nm", table, "--defined-only", library), re.MULTILINE))


def exports_the_listed_symbols(stage: Stage) -> None:
    listed = set((SOURCE / "tests/install/navcore.symbols").read_text().split())
    exported = defined_symbols(stage.lib / "libnavcore.so", "--dynamic")
    assert not listed - exported, f"games that call these would break: {sorted(listed - exported)}"
    assert not exported - listed, f"add these to navcore.symbols if they are public: {sorted(exported - listed)}"
    text = "".join(header.read_text() for header in headers(stage))
    declared = set(re.findall(r"^NAV_API [^(]*\b(\w+)\(", text, re.MULTILINE))
    assert declared == exported, f"the headers and the library differ in {sorted(declared ^ exported)}"


def keeps_to_its_prefix(stage: Stage) -> None:
    """Hiding does not stop a static library's names from clashing with a game's."""
    names = defined_symbols(stage.lib / "libnavcore.a", "--extern-only")
    assert "nav_version" in names
    strays = [name for name in names if not name.startswith("nav_")]
    assert not strays, strays


def has_a_soname_and_needs_only_libc(stage: Stage) -> None:
    table = run("objdump", "--private-headers", stage.lib / "libnavcore.so")
    assert re.findall(r"SONAME +(\S+)", table) == ["libnavcore.so.0"]
    assert set(re.findall(r"NEEDED +(lib\w+)", table)) == {"libc", "libm"}


def calls_nothing_that_differs_between_systems(stage: Stage) -> None:
    """sin() and its kind differ in the last bit: see navcore/base/trig.h. What is given to qsort() must not tie."""
    exact = r"(sqrt|floor|ceil|round|trunc|fabs|fmod|remainder|copysign|fmin|fmax|ldexp|frexp|nextafter)f?"
    harmless = r"mem\w+|str(len|n?cmp|r?chr|c?spn|pbrk|str)|malloc|free|qsort|v?snprintf|timespec_get|abort|_\w+"
    called = re.findall(r" U (\w+)", run("nm", "--dynamic", stage.lib / "libnavcore.so"))
    assert "malloc" in called
    strays = [name for name in called if not re.fullmatch(f"{exact}|{harmless}", name)]
    assert not strays, strays


def each_header_stands_alone(stage: Stage) -> None:
    for compiler in ("cc", "-xc", "-std=c99"), ("c++", "-xc++", "-std=c++11"):
        run(*compiler, *STRICT, "-fsyntax-only", *headers(stage))


def example_runs_on_either_library(stage: Stage) -> None:
    asset = stage.bake_fort()
    build = ["cc", *STRICT, stage.share / "navsmith/examples/ladder.c", "-o"]
    run(*build, "shared", *flags(stage, "--cflags", "--libs"))
    run(*build, "static", "-static", *flags(stage, "--cflags", "--libs", "--static"))
    assert "libnavcore.so.0" in run("objdump", "--private-headers", "shared")
    output = run("./shared", stdin=asset, LD_LIBRARY_PATH=str(stage.lib))
    assert output == run("./static", stdin=asset)
    assert sorted(output.splitlines()[:2]) == ["agent 1 is up Siege Climb", "agent 2 is up Siege Climb"], output
    by_ladder, round_about = map(float, re.findall(r"([\d.]+) m$", output, re.MULTILINE))
    assert 7 < by_ladder < 12 and round_about > 30, output
    assert run("./static", stdin=stage.cli, status=1).strip()


def is_a_subproject_of_a_game_without_glib(stage: Stage) -> None:
    shutil.copytree(SOURCE / "tests/install/game", "game")
    Path("game/subprojects").mkdir()
    Path("game/subprojects/navsmith").symlink_to(SOURCE)
    # With no package to be found, asking for GLib or GTK would fail.
    no_packages = {"PKG_CONFIG_LIBDIR": os.devnull, "PKG_CONFIG_PATH": "", "CMAKE": "false"}
    run("meson", "setup", "game/build", "game", "--buildtype=plain", "--prefix=/", **no_packages)
    run("meson", "install", "-C", "game/build", "--destdir", Path("shipped").resolve())
    assert [path for path in Path("shipped").rglob("*") if path.is_file()] == [Path("shipped/bin/game")]
    assert run("shipped/bin/game", stdin=stage.bake_fort()) == "6\n"


main(
    exports_the_listed_symbols,
    keeps_to_its_prefix,
    has_a_soname_and_needs_only_libc,
    calls_nothing_that_differs_between_systems,
    each_header_stands_alone,
    example_runs_on_either_library,
    is_a_subproject_of_a_game_without_glib,
)
