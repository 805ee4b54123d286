"""Makes the archive that Blender installs: as an extension from 4.2, and as an add-on before."""

from pathlib import Path

from archive import make_parser, write_archive


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()

    system = arguments.system + "-" + {"x86_64": "x64", "aarch64": "arm64"}.get(arguments.cpu, arguments.cpu)
    library = "navcore.dll" if arguments.system == "windows" else "libnavcore.so"
    contents = {path.name: path.read_bytes() for path in arguments.files} | {library: arguments.library.read_bytes()}
    manifest = contents["blender_manifest.toml"].decode()
    contents["blender_manifest.toml"] = manifest.replace("@VERSION@", arguments.version).replace("@PLATFORM@", system).encode()
    write_archive(arguments.output, {f"navsmith/{name}": content for name, content in contents.items()})


if __name__ == "__main__":
    main()
