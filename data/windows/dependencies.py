#!/usr/bin/env python3
"""dependencies.py CACHE: cross-builds the libraries into CACHE/prefix, but for those that are there already."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from debian_source import Archive
from libraries import LIBRARIES, Library

HOST = "x86_64-w64-mingw32"
SYSROOT = Path("/usr") / HOST
CROSS_FILE = Path(__file__).resolve().parents[2] / "cross/windows.ini"

Command = list[str | Path]


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.prefix = self.folder / "prefix"
        self.cross_file = self.folder / "prefix.ini"
        self.pkg_config_folders = [f"{self.prefix}/lib/pkgconfig", f"{SYSROOT}/lib/pkgconfig"]

    def record(self, library: Library) -> Path:
        """The folder of a library's version, its copyright file and, once it is installed, its stamp."""
        return self.folder / "records" / library.name

    def stamp(self, library: Library) -> str:
        # What is installed names the prefix, so a cache that has moved is of no use.
        return hashlib.sha256(repr((library.options, library.edits, library.parts, str(self.prefix), *library.keep)).encode()).hexdigest()

    def has(self, library: Library) -> bool:
        stamp = self.record(library) / "stamp"
        return stamp.exists() and stamp.read_text() == self.stamp(library)

    def write_cross_file(self) -> None:
        """It adds the prefix to CROSS_FILE."""
        compile_args = [f"-I{self.prefix}/include"]
        # libadwaita guards its stack, which MinGW does in libssp.
        link_args = [f"-L{self.prefix}/lib", "-lssp"]
        text = f"""[binaries]
pkgconfig = 'pkg-config'

[properties]
pkg_config_libdir = {self.pkg_config_folders}

[built-in options]
c_args = {compile_args}
cpp_args = {compile_args}
c_link_args = {link_args}
cpp_link_args = {link_args}
"""
        # Meson configures again when the file is touched.
        if not self.cross_file.exists() or self.cross_file.read_text() != text:
            self.cross_file.write_text(text)


def list_commands(cache: Cache, library: Library, source: Path, build: Path) -> list[Command]:
    options = library.options.split()
    if library.system == "meson":
        return [["meson", "setup", build, source, f"--cross-file={CROSS_FILE}", f"--cross-file={cache.cross_file}", f"--prefix={cache.prefix}",
                 "--libdir=lib", "--wrap-mode=nofallback", "-Ddebug=false", "-Doptimization=2", *options],
                ["ninja", f"-j{os.cpu_count()}"], ["meson", "install", "--no-rebuild"]]

    # Meson would take these for the machine that builds.
    env: Command = ["env", f"CC={HOST}-gcc", f"CXX={HOST}-g++", f"CXXFLAGS=-I{cache.prefix}/include",
                    "PKG_CONFIG_LIBDIR=" + ":".join(cache.pkg_config_folders)]
    if library.system == "cmake":
        return [[*env, "cmake", source, "-GNinja", "-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_SYSTEM_PROCESSOR=x86_64",
                 f"-DCMAKE_RC_COMPILER={HOST}-windres", f"-DCMAKE_INSTALL_PREFIX={cache.prefix}", "-DCMAKE_INSTALL_LIBDIR:PATH=lib",
                 f"-DCMAKE_FIND_ROOT_PATH={cache.prefix};{SYSROOT}",
                 *(f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("LIBRARY", "INCLUDE", "PACKAGE")),
                 "-DCMAKE_BUILD_TYPE=Release", *(f"-DCMAKE_{language}_FLAGS_RELEASE=-O2 -DNDEBUG" for language in ("C", "CXX")),
                 "-DBUILD_SHARED_LIBS=ON", *options],
                ["ninja", f"-j{os.cpu_count()}", *library.parts], ["cmake", "--install", "."]]

    # Debian's patches make the generated files look stale.
    make: Command = ["make", f"-j{os.cpu_count()}", *(f"{tool}=:" for tool in ("ACLOCAL", "AUTOCONF", "AUTOHEADER", "AUTOMAKE"))]
    return [[*env, source / library.configure_in / "configure", f"--host={HOST}", "--build=" + os.uname().machine + "-linux-gnu",
             f"--prefix={cache.prefix}", "--disable-static", "--disable-dependency-tracking", "CFLAGS=-O2", *options],
            *([*make, "-C", folder, target] for folder in library.parts or ["."] for target in ("all", "install"))]


def apply_edits(library: Library, source: Path) -> None:
    for name, script in library.edits:
        before = (source / name).read_bytes()
        subprocess.run(["sed", "-E", "-i", script, source / name], check=True)
        if (source / name).read_bytes() == before:
            sys.exit(f"{library.name}: {script} no longer changes {name}")


def install(cache: Cache, archive: Archive, library: Library) -> None:
    work = cache.folder / "work" / library.name
    source, build, log = work / "source", work / "build", work / "log"
    record = cache.record(library)
    for folder in (work, record):
        shutil.rmtree(folder, ignore_errors=True)
    build.mkdir(parents=True)
    record.mkdir(parents=True)

    (record / "version").write_text(archive.unpack(library.name, source))
    for pattern in ("debian/copyright", *library.keep):
        for path in source.glob(pattern):
            shutil.copy(path, record)
    apply_edits(library, source)
    with log.open("w") as output:
        for command in list_commands(cache, library, source, build):
            if subprocess.run(command, cwd=build, stdout=output, stderr=subprocess.STDOUT).returncode != 0:
                sys.exit("\n".join([*log.read_text(errors="replace").splitlines()[-20:], f"{library.name} did not build: see {log}"]))
    (record / "stamp").write_text(cache.stamp(library))
    shutil.rmtree(work)


def main() -> None:
    cache = Cache(Path(sys.argv[1]))
    cache.folder.mkdir(parents=True, exist_ok=True)
    archive = Archive(cache.folder / "apt")
    with (cache.folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        cache.write_cross_file()
        for number, library in enumerate(LIBRARIES, 1):
            if not cache.has(library):
                print(f"{number}/{len(LIBRARIES)} {library.name}", end="", file=sys.stderr, flush=True)
                start = time.monotonic()
                install(cache, archive, library)
                print(f": {time.monotonic() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
