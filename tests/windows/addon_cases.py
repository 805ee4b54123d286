"""The Windows library in each add-on's archive loads, and has what its host will call. The hosts themselves are not run."""

import configparser
import re
import shutil
import tomllib
from pathlib import Path

from unpacked import TREE
from wine import HERE, HOST, run


def unpack(host: str) -> None:
    shutil.unpack_archive(next((TREE / "addons").glob(f"navsmith-{host}-*")))


def check_library(library: Path, names: list[str]) -> None:
    needed = re.findall(r"DLL Name: (\S+)", run(f"{HOST}-objdump", "-p", library))
    assert {name.lower() for name in needed} == {"kernel32.dll", "msvcrt.dll"}, needed
    run(f"{HOST}-gcc", HERE / "load.c", "-o", "load.exe")
    run("wine", "load.exe", library, *names)
    assert "lacks nav_nothing" in run("wine", "load.exe", library, "nav_nothing", status=1)


def blender() -> None:
    unpack("blender")
    folder = Path("navsmith")
    platforms = tomllib.loads((folder / "blender_manifest.toml").read_text())["platforms"]
    assert [name.split("-")[0] for name in platforms] == ["linux", "windows"], platforms
    assert (folder / "libnavcore.so").exists()
    binding = (folder / "navcore.py").read_text()
    names = ["nav_" + name for name in re.findall(r'_bind\w*\(\s*"(\w+)"', binding)]
    assert "nav_settings_init" in names and '"navcore.dll"' in binding
    check_library(folder / "navcore.dll", names)


def godot() -> None:
    unpack("godot")
    folder = Path("addons/navsmith")
    extension = configparser.ConfigParser()
    extension.read(folder / "navsmith.gdextension")
    libraries = {features.split(".")[0]: folder / name.strip('"') for features, name in extension["libraries"].items()}
    assert libraries["linux"].exists()
    check_library(libraries["windows"], [extension["configuration"]["entry_symbol"].strip('"')])


def unity() -> None:
    unpack("unity")
    folder = Path("package")
    library = folder / "Plugins/Windows/x86_64/navcore.dll"
    meta = library.with_suffix(".dll.meta").read_text()
    assert "OS: Windows" in meta and "Standalone: Win64" in meta and "Linux" not in meta
    assert any(folder.glob("Plugins/Linux/*/libnavcore.so.meta"))
    names = re.findall(r"extern \S+ (\w+)\(", (folder / "Runtime/Native/Native.cs").read_text())
    assert "nav_name_id" in names
    check_library(library, names)


CASES = [blender, godot, unity]
