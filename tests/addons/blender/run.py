"""run.py SCRIPT ARCHIVE [ARGUMENT...]: runs a script in the window of a Blender that has never been used. BLENDER may name one,
and NS_SCREEN gives the size of the screen."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def main(script: str, archive: str, *arguments: str) -> int:
    blender = shutil.which(os.environ.get("BLENDER") or "blender")
    if not blender or not shutil.which("xvfb-run"):
        print("1..0 # SKIP there is no Blender or no Xvfb: ./dev test gets them, or BLENDER names one")
        return 0
    screen = os.environ.get("NS_SCREEN", "800x600")
    with tempfile.TemporaryDirectory() as folder:
        kept = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "BLENDER_USER_", "WAYLAND_", "MALLOC_"))}
        # Blender takes its Python's library from the first python3 on the PATH.
        environment = kept | {"HOME": folder, "TMPDIR": folder, "PYTHONDONTWRITEBYTECODE": "1", "PATH": os.defpath + os.pathsep + kept["PATH"]}
        done = subprocess.run(
            ["xvfb-run", "--auto-servernum", f"--server-args=-screen 0 {screen}x24", os.path.abspath(blender), "--factory-startup", "-noaudio",
             "--enable-event-simulate", "--python", os.path.abspath(script), "--", os.path.abspath(archive),
             *(os.path.abspath(each) if os.path.exists(each) else each for each in arguments)],
            cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", check=False)
        report = Path(folder, "report.txt")
        print(report.read_text() if report.exists() else "", end="")
        # Blender carries on after an exception in a handler, a timer or a panel, and only prints it.
        has_failed = bool(done.returncode) or "Traceback" in done.stdout or not report.exists()
    if has_failed:
        print(done.stdout, file=sys.stderr)
    return has_failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
