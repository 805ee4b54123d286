"""Makes the archive that Blender installs: as an extension from 4.2, and as an add-on before."""

import argparse
import platform
from pathlib import Path

from archive import write_archive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--version", required=True)
    parser.add_argument("--output", type=Path, required=True)
    arguments = parser.parse_args()

    machine = {"x86_64": "x64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
    library, system = ("navcore.dll", "windows-x64") if arguments.library.suffix == ".dll" else ("libnavcore.so", f"linux-{machine}")
    contents = {path.name: path.read_bytes() for path in arguments.files} | {library: arguments.library.read_bytes()}
    manifest = contents["blender_manifest.toml"].decode()
    contents["blender_manifest.toml"] = manifest.replace("@VERSION@", arguments.version).replace("@PLATFORM@", system).encode()
    write_archive(arguments.output, {f"navsmith/{name}": content for name, content in contents.items()})


if __name__ == "__main__":
    main()
