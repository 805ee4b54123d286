"""The zip's files, its command line and its library."""

import json
import re
import shutil
import time
from pathlib import Path

from unpacked import FBX, LINUX_CLI, SAMPLES, TREE, ZIP, cli, write_file, write_level
from wine import HOST, run


def assert_bakes_as_on_linux(source: Path, *suffixes: str) -> None:
    for system in ("linux", "windows"):
        Path(system).mkdir(exist_ok=True)
    names = [source.stem + suffix for suffix in suffixes]
    run(LINUX_CLI, "bake", source, *(word for name in names for word in ("-o", f"linux/{name}")))
    cli("bake", source, *(word for name in names for word in ("-o", f"windows\\{name}")))
    different = [name for name in names if Path("windows", name).read_bytes() != Path("linux", name).read_bytes()]
    assert not different, different


def needs_only_windows() -> None:
    own = {path.name.lower() for path in (TREE / "bin").iterdir()}
    # Wine has a zlib, which Windows has not.
    systems = {path.name for path in Path("/usr/lib").glob("*/wine/x86_64-windows/*")} - {"zlib1.dll"}
    for program in [*TREE.rglob("*.exe"), *TREE.rglob("*.dll")]:
        for name in re.findall(r"DLL Name: (\S+)", run(f"{HOST}-objdump", "-p", program)):
            assert name.lower() in own | systems, f"{program.name} needs {name}"


def programs_have_resources() -> None:
    for name, subsystem in {"navsmith": "GUI", "navsmith-cli": "CUI", "navsmith-import": "CUI"}.items():
        program = TREE / f"bin/{name}.exe"
        assert f"(Windows {subsystem})" in run(f"{HOST}-objdump", "-p", program)
        resources = run("llvm-readobj", "--coff-resources", program)
        assert all(f"Type: {kind} " in resources for kind in ("GROUP_ICON", "VERSIONINFO", "MANIFEST")), name
        content = program.read_bytes()
        assert b"UTF-8</activeCodePage>" in content and ZIP.stem.split("-")[1].encode("utf-16-le") in content, name


def samples_bake_as_on_linux() -> None:
    levels = sorted(SAMPLES.glob("*.navlevel"))
    assert levels
    for level in levels:
        assert_bakes_as_on_linux(level, ".navmesh")


def exports_are_as_on_linux() -> None:
    assert_bakes_as_on_linux(SAMPLES / "fort.navlevel", ".obj", ".glb", ".tscn", ".bin", ".json")


def imports_fbx_from_a_chinese_folder() -> None:
    write_file("地板.fbx", FBX)
    level = write_level(objects=[{"name": "Yard", "shape": "mesh", "file": "地板.fbx"}])
    assert_bakes_as_on_linux(level, ".navmesh")
    cli("path", level, "--from", "1,0,1", "--to", "7,0,5")
    assert "坏.fbx: it is not a valid FBX file" in cli("bake", write_file("坏.fbx", FBX[:200]), status=2)


def stops_an_importer_that_hangs_or_crashes() -> None:
    tree = Path("copy").resolve()
    shutil.copytree(TREE / "bin", tree / "bin")
    model = write_file("地板.fbx", FBX)
    for statement, message in {"*(volatile int *)0 = 0": "crashed", "Sleep(INFINITE)": "longer than the limit of 120 s"}.items():
        Path("importer.c").write_text(f"#include <windows.h>\nint main(void) {{ SetErrorMode(SEM_NOGPFAULTERRORBOX); {statement}; }}")
        run(f"{HOST}-gcc", "importer.c", "-o", tree / "bin/navsmith-import.exe")
        start = time.monotonic()
        assert message in cli("bake", model, status=2, tree=tree)
        assert time.monotonic() - start < 150
    assert "navsmith-import" not in run("wine", "tasklist")


def loads_the_example_plugin() -> None:
    cli("bake", SAMPLES / "fort.navlevel", "-o", "fort.cover")
    assert json.loads(Path("fort.cover").read_text())["points"]


def a_game_links_the_library() -> None:
    cli("bake", SAMPLES / "fort.navlevel", "-o", "fort.navmesh")
    shutil.copy(TREE / "bin/navcore.dll", ".")
    for library in ("navcore.lib", "navcore.dll.a", "libnavcore.a"):
        run(f"{HOST}-gcc", TREE / "share/navsmith/examples/ladder.c", "-I", TREE / "include", TREE / "lib" / library, "-o", "ladder.exe")
        assert "agent 1 is up Siege Climb" in run("sh", "-c", "wine ladder.exe <fort.navmesh")


CASES = [needs_only_windows, programs_have_resources, samples_bake_as_on_linux, exports_are_as_on_linux, imports_fbx_from_a_chinese_folder,
         loads_the_example_plugin, a_game_links_the_library, stops_an_importer_that_hangs_or_crashes]
