"""Makes the tarball that Unity's Package Manager installs."""

import argparse
import gzip
import hashlib
import io
import platform
import tarfile
from pathlib import Path, PurePosixPath

PACKAGE = Path(__file__).resolve().parent / "package"
CPU = {"aarch64": "ARM64"}.get(platform.machine(), platform.machine())
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter", ".json": "PackageManifestImporter", ".md": "TextScriptImporter"}
PLATFORMS = {"Any:": (0, "{}"), "Editor: Editor": (1, f"{{CPU: {CPU}, OS: Linux}}"), "Standalone: Linux64": (1, f"{{CPU: {CPU}}}")}


def make_meta(path: PurePosixPath) -> bytes:
    """Unity ignores a package's file that has none. Scenes know a script by this GUID, so moving one breaks them."""
    lines = ["fileFormatVersion: 2", "guid: " + hashlib.sha256(f"org.navsmith.navigation/{path}".encode()).hexdigest()[:32]]
    if not path.suffix:
        lines += ["folderAsset: yes", "DefaultImporter:"]
    elif path.suffix == ".so":
        lines += ["PluginImporter:", "  serializedVersion: 2", "  platformData:"]
        for name, (enabled, settings) in PLATFORMS.items():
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
    parser.add_argument("--output", required=True)
    arguments = parser.parse_args()

    contents = {path.resolve().relative_to(PACKAGE).as_posix(): path.read_bytes() for path in arguments.files}
    contents["package.json"] = contents["package.json"].replace(b"@VERSION@", arguments.version.encode())
    contents |= {f"Plugins/Linux/{CPU}/libnavcore.so": arguments.library.read_bytes(), "LICENSE.md": arguments.license.read_bytes()}
    paths = {each for path in map(PurePosixPath, contents) for each in (path, *path.parents) if each.name}
    contents |= {f"{path}.meta": make_meta(path) for path in paths}
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in sorted(contents.items()):
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    # With no dates, so that the same sources give the same archive.
    Path(arguments.output).write_bytes(gzip.compress(packed.getvalue(), mtime=0))


if __name__ == "__main__":
    main()
