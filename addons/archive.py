"""Reads and writes the add-ons' archives. `archive.py OUTPUT ARCHIVE...` merges those that were built for different systems."""

import argparse
import gzip
import io
import sys
import tarfile
import zipfile
from pathlib import Path


def make_parser(description: str | None) -> argparse.ArgumentParser:
    """With the options that meson.build gives to every pack.py. The system and processor are the library's, by Meson's names."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--system", choices=("linux", "windows"), required=True)
    parser.add_argument("--cpu", required=True)
    parser.add_argument("--version", required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("library", type=Path)
    return parser


def read_archive(path: Path) -> dict[str, bytes]:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as zipped:
            return {name: zipped.read(name) for name in zipped.namelist()}
    with tarfile.open(path) as archive:
        return {entry.name: file.read() for entry in archive if (file := archive.extractfile(entry))}


def write_archive(path: Path, contents: dict[str, bytes]) -> None:
    """With no dates, so that the same sources give the same archive."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as zipped:
            for name, content in sorted(contents.items()):
                info = zipfile.ZipInfo(name)
                info.external_attr = 0o100644 << 16
                zipped.writestr(info, content, zipfile.ZIP_DEFLATED)
        return
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in sorted(contents.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    path.write_bytes(gzip.compress(packed.getvalue(), mtime=0))


def merge_file(name: str, versions: list[bytes]) -> bytes:
    """Only a manifest may differ, in the line that names its system. Every system's line is kept."""
    if len(set(versions)) > 1 and not name.endswith((".toml", ".gdextension")):
        sys.exit(f"{name} differs between the archives")
    rows = zip(*(version.splitlines(keepends=True) for version in versions), strict=True)
    return b"".join(line for row in rows for line in dict.fromkeys(row))


def main() -> None:
    output, *inputs = map(Path, sys.argv[1:])
    archives = [read_archive(path) for path in inputs]
    names = {name for archive in archives for name in archive}
    write_archive(output, {name: merge_file(name, [archive[name] for archive in archives if name in archive]) for name in names})


if __name__ == "__main__":
    main()
