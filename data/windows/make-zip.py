#!/usr/bin/env python3
"""make-zip.py BUILD CACHE SCHEMA ADDON...: packs a finished cross-build, with all that it needs, and prints the zip's path."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from debian_source import read_output
from dependencies import HOST, SYSROOT, Cache
from libraries import LIBRARIES

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# A button's icon, at each scale of the screen.
ICON_SIZES = (16, 32, 48, 64)
ADWAITA = Path("/usr/share/icons/Adwaita")
# What is bundled from Debian's binary packages.
BINARY_PACKAGES = ("libz-mingw-w64", "mingw-w64-common", "gcc-mingw-w64-base", "adwaita-icon-theme")


def list_dlls(program: Path) -> list[str]:
    return re.findall(r"DLL Name: (\S+)", read_output(f"{HOST}-objdump", "-p", program))


def add_dlls(tree: Path, cache: Cache) -> None:
    """Those that are not found are Windows' own."""
    runtime = Path(read_output(f"{HOST}-gcc", "-print-libgcc-file-name").strip()).parent
    known = {path.name.lower(): path for folder in (runtime, SYSROOT / "lib", cache.prefix / "bin") for path in folder.glob("*.dll")}
    # GLib starts other programs through these.
    for helper in (cache.prefix / "bin").glob("gspawn-*.exe"):
        shutil.copy(helper, tree / "bin")
    waiting = [*tree.rglob("*.exe"), *tree.rglob("*.dll")]
    while waiting:
        program = waiting.pop()
        read_output(f"{HOST}-strip", "--strip-unneeded", "--preserve-dates", program)
        for name in list_dlls(program):
            if source := known.pop(name.lower(), None):
                waiting.append(Path(shutil.copy(source, tree / "bin")))


def add_import_library(tree: Path) -> None:
    """For Visual Studio."""
    names = re.findall(r"\] (nav_\w+)", read_output(f"{HOST}-objdump", "-p", tree / "bin/navcore.dll"))
    definition = tree / "lib/navcore.def"
    definition.write_text("\n".join(["LIBRARY navcore.dll", "EXPORTS", *names, ""]))
    read_output("llvm-dlltool", "-m", "i386:x86-64", "-d", definition, "-l", tree / "lib/navcore.lib")


def find_icons(cache: Cache) -> list[Path]:
    """Ours, libadwaita's, and those of the Adwaita theme that the window names. GTK has PNGs of its own."""
    sources = "".join(path.read_text() for suffix in ("c", "ui", "css") for path in (ROOT / "ui").rglob(f"*.{suffix}"))
    names = set(re.findall(r"[a-z][a-z-]*-symbolic", sources))
    return [*(ROOT / "icons").glob("*-symbolic.svg"), *(path for path in ADWAITA.rglob("*-symbolic.svg") if path.stem in names),
            *(cache.folder / "records/libadwaita-1").glob("*.svg")]


def add_icons(tree: Path, build: Path, cache: Cache) -> None:
    """GTK draws SVG with librsvg, which needs Rust. It recolours a symbolic PNG just as well."""
    # The default theme. A hicolor of ours would hide GTK's own icons.
    theme = tree / "share/icons/Adwaita"
    shutil.rmtree(theme.parent)
    drawn = build / "symbolic-icons"

    def draw(icon: Path, size: int) -> None:
        picture = drawn / str(size) / f"{icon.stem}.symbolic.png"
        if not picture.exists() or picture.stat().st_mtime < icon.stat().st_mtime:
            read_output("gtk4-encode-symbolic-svg", icon, f"{size}x{size}", "--output", picture.parent)
        shutil.copy(picture, theme / str(size))

    index = ["[Icon Theme]", "Name=Adwaita", "Directories=" + ",".join(map(str, [*ICON_SIZES, 256]))]
    for size in (*ICON_SIZES, 256):
        for folder in (drawn, theme):
            (folder / str(size)).mkdir(parents=True, exist_ok=True)
        index += [f"[{size}]", f"Size={size}", "Type=Fixed"]
        read_output("rsvg-convert", f"--width={size}", ROOT / "icons/org.navsmith.Navsmith.svg",
                    "--output", theme / str(size) / "org.navsmith.Navsmith.png")
    (theme / "index.theme").write_text("\n".join([*index, ""]))
    with ThreadPoolExecutor(2) as pool:
        for job in [pool.submit(draw, icon, size) for icon in find_icons(cache) for size in ICON_SIZES]:
            job.result()


def add_settings_schemas(tree: Path, cache: Cache) -> None:
    """GTK's colour and file choosers abort without them."""
    folder = tree / "share/glib-2.0/schemas"
    folder.mkdir(parents=True)
    read_output("glib-compile-schemas", "--strict", f"--targetdir={folder}", cache.prefix / "share/glib-2.0/schemas")


def add_licences(tree: Path, cache: Cache) -> None:
    folder = tree / "licences"
    folder.mkdir()
    packages = [(library.name, (cache.record(library) / "version").read_text(), cache.record(library)) for library in LIBRARIES]
    for package in BINARY_PACKAGES:
        name, version = read_output("dpkg-query", "--show", "--showformat=${source:Package} ${source:Version}", package).split()
        packages.append((name, version, Path("/usr/share/doc") / package))
    for name, _, source in packages:
        text = (source / "copyright").read_bytes()
        (folder / f"{name}.txt").write_bytes(text)
        for common in Path("/usr/share/common-licenses").iterdir():
            if f"common-licenses/{common.name}".encode() in text:
                shutil.copy(common, folder / f"{common.name}.txt")
    rows = "\n".join(f"  {name:20}{version}" for name, version, _ in sorted(packages))
    (folder / "README.txt").write_text((HERE / "licences.txt").read_text().replace("@PACKAGES@", rows), newline="\r\n")
    for name in ("libraries.py", "dependencies.py", "debian_source.py"):
        shutil.copy(HERE / name, folder)


def main() -> None:
    build, cache = Path(sys.argv[1]).resolve(), Cache(Path(sys.argv[2]))
    version = json.loads((build / "meson-info/intro-projectinfo.json").read_text())["version"]
    name = f"navsmith-{version}-windows-x64"
    tree = build / name
    shutil.rmtree(tree, ignore_errors=True)
    subprocess.run(["meson", "install", "-C", build, "--no-rebuild", "--quiet", "--destdir", tree], check=True, stdout=sys.stderr)
    # These name the prefix, which the zip has none of.
    shutil.rmtree(tree / "lib/pkgconfig")
    (tree / "share/doc/navsmith/LICENSE").rename(tree / "LICENSE.txt")
    (tree / "share/doc/navsmith").rmdir()
    shutil.copy(sys.argv[3], tree / "share/navsmith/schemas")
    # Those given are for Linux too.
    shutil.rmtree(tree / "share/navsmith/unity")
    (tree / "addons").mkdir()
    for addon in sys.argv[4:]:
        shutil.copy(addon, tree / "addons")
    add_dlls(tree, cache)
    add_import_library(tree)
    add_icons(tree, build, cache)
    add_settings_schemas(tree, cache)
    add_licences(tree, cache)
    (tree / "README.txt").write_text((HERE / "readme.txt").read_text().replace("@VERSION@", version), newline="\r\n")

    output = build / f"{name}.zip"
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(tree.rglob("*")):
            if path.is_file():
                archive.write(path, path.relative_to(build))
    print(output)


if __name__ == "__main__":
    main()
