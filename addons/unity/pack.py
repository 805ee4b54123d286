"""Makes the tarball that Unity's Package Manager installs."""

import hashlib
from pathlib import Path, PurePosixPath

from archive import make_parser, write_archive

PACKAGE = Path(__file__).resolve().parent / "package"
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter", ".json": "PackageManifestImporter", ".md": "TextScriptImporter"}
LIBRARIES = {"linux": "libnavcore.so", "windows": "navcore.dll"}
PLAYERS = {"Linux": "Linux64", "Windows": "Win64"}


def make_meta(path: PurePosixPath) -> bytes:
    """Unity ignores a package's file that has none. Scenes know a script by this GUID, so moving one breaks them."""
    lines = ["fileFormatVersion: 2", "guid: " + hashlib.sha256(f"org.navsmith.navigation/{path}".encode()).hexdigest()[:32]]
    if not path.suffix:
        lines += ["folderAsset: yes", "DefaultImporter:"]
    elif path.name in LIBRARIES.values():
        _, system, cpu, _ = path.parts
        player = PLAYERS[system]
        platforms = {"Any:": (0, "{}"), "Editor: Editor": (1, f"{{CPU: {cpu}, OS: {system}}}"), f"Standalone: {player}": (1, f"{{CPU: {cpu}}}")}
        lines += ["PluginImporter:", "  serializedVersion: 2", "  platformData:"]
        for name, (enabled, settings) in platforms.items():
            lines += ["  - first:", f"      {name}", "    second:", f"      enabled: {enabled}", f"      settings: {settings}"]
    else:
        lines += [IMPORTERS[path.suffix] + ":"]
    return "\n".join([*lines, "  externalObjects: {}", ""]).encode()


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("license", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()

    contents = {path.resolve().relative_to(PACKAGE).as_posix(): path.read_bytes() for path in arguments.files}
    contents["package.json"] = contents["package.json"].replace(b"@VERSION@", arguments.version.encode())
    library, system = LIBRARIES[arguments.system], arguments.system.title()
    cpu = {"aarch64": "ARM64"}.get(arguments.cpu, arguments.cpu)
    contents |= {f"Plugins/{system}/{cpu}/{library}": arguments.library.read_bytes(), "LICENSE.md": arguments.license.read_bytes()}
    paths = {each for path in map(PurePosixPath, contents) for each in (path, *path.parents) if each.name}
    contents |= {f"{path}.meta": make_meta(path) for path in paths}
    write_archive(arguments.output, {f"package/{name}": content for name, content in contents.items()})


if __name__ == "__main__":
    main()
