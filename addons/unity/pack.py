"""Makes the tarball that Unity's Package Manager installs."""

import argparse
import hashlib
import platform
from pathlib import Path, PurePosixPath

from archive import write_archive

PACKAGE = Path(__file__).resolve().parent / "package"
CPU = {"aarch64": "ARM64"}.get(platform.machine(), platform.machine())
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter", ".json": "PackageManifestImporter", ".md": "TextScriptImporter"}
# By a library's suffix: its name, and Unity's names for its system, its player and its processor.
LIBRARIES = {".so": ("libnavcore.so", "Linux", "Linux64", CPU), ".dll": ("navcore.dll", "Windows", "Win64", "x86_64")}


def make_meta(path: PurePosixPath) -> bytes:
    """Unity ignores a package's file that has none. Scenes know a script by this GUID, so moving one breaks them."""
    lines = ["fileFormatVersion: 2", "guid: " + hashlib.sha256(f"org.navsmith.navigation/{path}".encode()).hexdigest()[:32]]
    if not path.suffix:
        lines += ["folderAsset: yes", "DefaultImporter:"]
    elif path.suffix in LIBRARIES:
        _, system, player, cpu = LIBRARIES[path.suffix]
        platforms = {"Any:": (0, "{}"), "Editor: Editor": (1, f"{{CPU: {cpu}, OS: {system}}}"), f"Standalone: {player}": (1, f"{{CPU: {cpu}}}")}
        lines += ["PluginImporter:", "  serializedVersion: 2", "  platformData:"]
        for name, (enabled, settings) in platforms.items():
            lines += ["  - first:", f"      {name}", "    second:", f"      enabled: {enabled}", f"      settings: {settings}"]
    else:
        lines += [IMPORTERS[path.suffix] + ":"]
    return "\n".join([*lines, "  externalObjects: {}", ""]).encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("license", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--version", required=True)
    parser.add_argument("--output", type=Path, required=True)
    arguments = parser.parse_args()

    contents = {path.resolve().relative_to(PACKAGE).as_posix(): path.read_bytes() for path in arguments.files}
    contents["package.json"] = contents["package.json"].replace(b"@VERSION@", arguments.version.encode())
    library, system, _, cpu = LIBRARIES[".dll" if arguments.library.suffix == ".dll" else ".so"]
    contents |= {f"Plugins/{system}/{cpu}/{library}": arguments.library.read_bytes(), "LICENSE.md": arguments.license.read_bytes()}
    paths = {each for path in map(PurePosixPath, contents) for each in (path, *path.parents) if each.name}
    contents |= {f"{path}.meta": make_meta(path) for path in paths}
    write_archive(arguments.output, {f"package/{name}": content for name, content in contents.items()})


if __name__ == "__main__":
    main()
