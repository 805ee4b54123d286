"""Makes the archive that Blender installs: as an extension from 4.2, and as an add-on before."""

import argparse
import platform
import zipfile
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--version", required=True)
    parser.add_argument("--output", required=True)
    arguments = parser.parse_args()

    contents = {path.name: path.read_bytes() for path in arguments.files} | {"libnavcore.so": arguments.library.read_bytes()}
    machine = {"x86_64": "x64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
    manifest = contents["blender_manifest.toml"].decode()
    contents["blender_manifest.toml"] = manifest.replace("@VERSION@", arguments.version).replace("@PLATFORM@", f"linux-{machine}").encode()
    with zipfile.ZipFile(arguments.output, "w") as archive:
        for name, content in sorted(contents.items()):
            # With no date, so that the same sources give the same archive.
            entry = zipfile.ZipInfo(f"navsmith/{name}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()
