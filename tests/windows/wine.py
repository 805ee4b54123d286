"""A wine of the tests' own, and a runner for their cases."""

import os
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
HOST = "x86_64-w64-mingw32"
# Not that of ./dev cross, since these tests end its server.
PREFIX = (ROOT / ".cache/wine-desktop").resolve()


def run(*command: str | Path, status: int = 0, env: dict[str, str] | None = None) -> str:
    """Returns what it wrote to both streams."""
    # Not a pipe, which wine's server would inherit and hold open.
    with tempfile.TemporaryFile() as output:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=os.environ | (env or {}), timeout=600)
        output.seek(0)
        text = output.read().decode(errors="replace").replace("\r\n", "\n")
    assert done.returncode == status, f"{command} ended with status {done.returncode}:\n{text}"
    return text


def to_windows(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


def main(cases: Sequence[Callable[[], None]], chosen: Sequence[str] = ()) -> None:
    """Runs each case in an empty folder."""
    os.environ.pop("DISPLAY", None)
    # Without the overrides a new prefix asks to download Mono and Gecko, and adds to the user's menus.
    os.environ |= {"WINEPREFIX": str(PREFIX), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "LC_ALL": "C.UTF-8"}
    PREFIX.parent.mkdir(parents=True, exist_ok=True)
    cases = [case for case in cases if not chosen or case.__name__ in chosen]
    failed = 0
    for case in cases:
        start = time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                case()
                print(f"ok      {case.__name__} ({time.monotonic() - start:.0f} s)", flush=True)
            except Exception:
                traceback.print_exc()
                print(f"FAILED  {case.__name__}", flush=True)
                failed += 1
            os.chdir(ROOT)
    print(f"{len(cases) - failed} passed, {failed} failed")
    sys.exit(failed > 0 or not cases)
