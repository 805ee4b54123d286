"""An installation in a temporary folder, and a runner that reports to Meson in TAP."""

import os
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]


def run(*command: str | Path, stdin: Path | None = None, status: int = 0, **environment: str) -> str:
    """Gives standard output and standard error together."""
    with open(stdin or os.devnull, "rb") as source:
        result = subprocess.run(
            command,
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | environment,
            check=False,
        )
    assert result.returncode == status, f"{' '.join(map(str, command))} gave {result.returncode}:\n{result.stdout}"
    return result.stdout


@dataclass
class Stage:
    prefix: Path
    lib: Path
    share: Path
    cli: Path

    def bake_fort(self) -> Path:
        run(self.cli, "bake", self.share / "navsmith/samples/fort.navlevel", "-o", "fort.navmesh")
        return Path("fort.navmesh")


def main(*cases: Callable[[Stage], None]) -> None:
    """The arguments are the build folder and Meson's prefix, libdir, datadir and bindir."""
    build, prefix, lib, share, programs = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        # The plugins of whoever runs the tests stay out of them.
        os.environ["XDG_DATA_HOME"] = str(Path(folder, "home"))
        run("meson", "install", "-C", build, "--no-rebuild", "--destdir", Path(folder, "root"))
        root = Path(folder, "root", prefix.lstrip("/"))
        stage = Stage(root, root / lib, root / share, root / programs / "navsmith-cli")
        print(f"1..{len(cases)}")
        for number, case in enumerate(cases, 1):
            try:
                case(stage)
                print(f"ok {number} {case.__name__}")
            except Exception:
                traceback.print_exc()
                print(f"not ok {number} {case.__name__}")
