"""Makes the archive that is unpacked in a Godot project."""

import argparse
import hashlib
import platform
from pathlib import Path

from archive import write_archive


def make_uid(name: str) -> bytes:
    """Scenes refer to a script by this, so it must be the same in every release. Godot writes 63 bits in base 34."""
    number = int.from_bytes(hashlib.sha256(f"navsmith/{name}".encode()).digest()[:8], "big") >> 1
    digits = "".join("abcdefghijklmnopqrstuvwxy012345678"[number // 34**place % 34] for place in reversed(range(13)))
    return f"uid://{digits.lstrip('a')}\n".encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--version", required=True)
    parser.add_argument("--output", type=Path, required=True)
    arguments = parser.parse_args()

    machine = {"aarch64": "arm64"}.get(platform.machine(), platform.machine())
    library = next(path for path in arguments.files if path.suffix in (".so", ".dll"))
    features = "windows.single.x86_64" if library.suffix == ".dll" else f"linux.single.{machine}"
    contents = {path.name: path.read_bytes() for path in arguments.files}
    for name in ("plugin.cfg", "navsmith.gdextension"):
        for key, value in {"VERSION": arguments.version, "FEATURES": features, "LIBRARY": library.name}.items():
            contents[name] = contents[name].replace(f"@{key}@".encode(), value.encode())
    contents |= {f"{name}.uid": make_uid(name) for name in contents if name.endswith((".gd", ".gdextension"))}
    write_archive(arguments.output, {f"addons/navsmith/{name}": content for name, content in contents.items()})


if __name__ == "__main__":
    main()
