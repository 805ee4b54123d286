"""Makes the archive that is unpacked in a Godot project."""

import hashlib
from pathlib import Path

from archive import make_parser, write_archive


def make_uid(name: str) -> bytes:
    """Scenes refer to a script by this, so it must be the same in every release. Godot writes 63 bits in base 34."""
    number = int.from_bytes(hashlib.sha256(f"navsmith/{name}".encode()).digest()[:8], "big") >> 1
    digits = "".join("abcdefghijklmnopqrstuvwxy012345678"[number // 34**place % 34] for place in reversed(range(13)))
    return f"uid://{digits.lstrip('a')}\n".encode()


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()

    features = arguments.system + ".single." + {"aarch64": "arm64"}.get(arguments.cpu, arguments.cpu)
    contents = {path.name: path.read_bytes() for path in (arguments.library, *arguments.files)}
    for name in ("plugin.cfg", "navsmith.gdextension"):
        for key, value in {"VERSION": arguments.version, "FEATURES": features, "LIBRARY": arguments.library.name}.items():
            contents[name] = contents[name].replace(f"@{key}@".encode(), value.encode())
    contents |= {f"{name}.uid": make_uid(name) for name in contents if name.endswith((".gd", ".gdextension"))}
    write_archive(arguments.output, {f"addons/navsmith/{name}": content for name, content in contents.items()})


if __name__ == "__main__":
    main()
