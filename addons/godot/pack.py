"""Makes the archive that is unpacked in a Godot project."""

import argparse
import platform
import zipfile
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--version", required=True)
    parser.add_argument("--output", required=True)
    arguments = parser.parse_args()

    machine = {"aarch64": "arm64"}.get(platform.machine(), platform.machine())
    with zipfile.ZipFile(arguments.output, "w") as archive:
        for path in arguments.files:
            content = path.read_bytes()
            if path.suffix in (".cfg", ".gdextension"):
                content = content.replace(b"@VERSION@", arguments.version.encode()).replace(b"@MACHINE@", machine.encode())
            # With no date, so that the same sources give the same archive.
            entry = zipfile.ZipInfo(f"addons/navsmith/{path.name}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()
