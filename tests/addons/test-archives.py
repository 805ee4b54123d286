"""test-archives.py ADDONS: an archive names its library's system and processor, whichever machine packed it. Prints TAP."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ADDONS = Path(sys.argv[1]).resolve()
sys.path.insert(0, str(ADDONS))
from archive import read_archive  # noqa: E402

TARGETS = (("linux", "aarch64", "libnavcore.so"), ("windows", "x86_64", "navcore.dll"))
# The archive's suffix, the files to pack, and what each of some files must hold once both targets' archives are merged.
CASES = {
    "blender": (".zip", ["navsmith/blender_manifest.toml"], {
        "navsmith/blender_manifest.toml": '[\n  "linux-arm64",\n  "windows-x64",\n]',
        "navsmith/libnavcore.so": "linux",
        "navsmith/navcore.dll": "windows",
    }),
    "godot": (".zip", ["navsmith/plugin.cfg", "navsmith/navsmith.gdextension"], {
        "addons/navsmith/navsmith.gdextension": 'linux.single.arm64="libnavcore.so"\nwindows.single.x86_64="navcore.dll"\n',
        "addons/navsmith/libnavcore.so": "linux",
        "addons/navsmith/navcore.dll": "windows",
    }),
    "unity": (".tgz", ["../../LICENSE", "package/package.json"], {
        "package/Plugins/Linux/ARM64/libnavcore.so.meta": "{CPU: ARM64, OS: Linux}",
        "package/Plugins/Windows/x86_64/navcore.dll.meta": "Standalone: Win64",
    }),
}


def run(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-B", *arguments], check=True, env=os.environ | {"PYTHONPATH": str(ADDONS)})


def pack(folder: Path, name: str, suffix: str, files: list[str]) -> dict[str, bytes]:
    for system, cpu, library in TARGETS:
        (folder / library).write_text(system)
        run(ADDONS / name / "pack.py", folder / library, *(ADDONS / name / file for file in files),
            f"--system={system}", f"--cpu={cpu}", "--version=1.2.3", f"--output={folder / system}{suffix}")
    merged = folder / f"merged{suffix}"
    run(ADDONS / "archive.py", merged, *(folder / f"{system}{suffix}" for system, _, _ in TARGETS))
    return read_archive(merged)


def main() -> None:
    print(f"1..{len(CASES)}")
    for number, (name, (suffix, files, expected)) in enumerate(CASES.items(), 1):
        with tempfile.TemporaryDirectory() as folder:
            contents = pack(Path(folder), name, suffix, files)
        wrong = [path for path, text in expected.items() if text.encode() not in contents.get(path, b"")]
        print("not ok" if wrong else "ok", number, name, *wrong)


if __name__ == "__main__":
    main()
