"""draw.py BUILD [NAME...]: redraws the pictures of the docs and the gallery, or those named, as by "probe" or "thumbnails"."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
sys.path.append(str(SOURCE / "tests/addons/godot"))
from project import GODOT, NO_GODOT, Project  # noqa: E402

BUILD = Path(sys.argv[1]).resolve()
CLI = BUILD / "editor/navsmith-cli"
WINDOW = BUILD / "tests/pictures/navsmith-pictures"
HARBOUR = SOURCE / "data/samples/harbour.navlevel"
THUMBNAIL_SIZE = "432x256"
FRAME_CENTISECONDS = 11
# It is a measurement, which must agree with the table beside it, so it is drawn only when named.
CHART = "docs/images/speed.svg"

# A recipe leaves its picture at the given path, in an empty folder.
Recipe = Callable[[Path], None]


def run(folder: Path, *command: str | Path, environment: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                          errors="replace", timeout=600, check=False)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} gave {done.returncode}:\n{done.stdout}")
    return done.stdout


def run_on_screen(folder: Path, *command: str | Path, environment: dict[str, str] | None = None, size: str = "1280x720") -> str:
    """The server chooses its own display, since several start at once."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset"], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            screen = {"DISPLAY": f":{server.stdout.readline().strip()}"}
            return run(folder, *command, environment=(environment or dict(os.environ)) | screen)
        finally:
            server.terminate()


def find_addon(name: str) -> Path:
    return max((BUILD / "addons" / name).glob(f"navsmith-{name}-*.zip"), key=os.path.getmtime)


def draw_in_window(name: str, picture: Path) -> None:
    run_on_screen(picture.parent, WINDOW, "-p", f"/{name}", environment=dict(os.environ, MESA_SHADER_CACHE_DIR=str(WINDOW.parent)))
    if name.startswith("ui/thumbnails/"):
        run(picture.parent, "convert", picture, "-resize", f"{THUMBNAIL_SIZE}^", "-gravity", "center", "-extent", THUMBNAIL_SIZE, picture)
    if picture.suffix == ".gif":
        join_frames(picture)


def join_frames(picture: Path) -> None:
    """With one palette and no dithering, what stands still is the same in every frame, and is stored once."""
    folder, frames = picture.parent, sorted(picture.parent.glob("frame-*.png"))
    run(folder, "convert", *frames[:: len(frames) // 4], "-append", "some.png")
    run(folder, "pngquant", "--nofs", "--output", "palette.png", "255", "some.png")
    run(folder, "convert", "-delay", str(FRAME_CENTISECONDS), "-loop", "0", *frames, "+dither", "-remap", "palette.png", "whole.gif")
    run(folder, "gifsicle", "-O3", "--lossy=20", "whole.gif", "-o", picture)


def draw_map(picture: Path) -> None:
    run(picture.parent, CLI, "bake", SOURCE / "data/samples/villa.navlevel", "-o", "map.svg")
    run(picture.parent, "rsvg-convert", "--width=640", "--background-color=white", "map.svg", "-o", picture)


def draw_chart(picture: Path) -> None:
    run(SOURCE, SOURCE / "dev", "bench", "--seven", "--chart", picture)


def draw_godot(picture: Path) -> None:
    if not GODOT:
        raise RuntimeError(NO_GODOT)
    project = Project(picture.parent, find_addon("godot"), CLI)
    run(project.folder, CLI, "bake", HARBOUR, "-o", "greybox.tscn", "--option", "geometry=true")
    shutil.copytree(HERE / "godot", project.folder / "addons/picture")
    project.set_plugins("navsmith", "picture")
    project.list_extension()
    run_on_screen(project.folder, os.path.abspath(GODOT), "--editor", "--path", ".", "--rendering-driver", "opengl3", "--audio-driver", "Dummy",
                  "--single-window", "--", picture, environment=project.environment, size="1440x810")


def draw_blender(picture: Path) -> None:
    run(picture.parent, CLI, "bake", HARBOUR, "-o", "greybox.glb", "--option", "geometry=true")
    run(picture.parent, sys.executable, "-B", SOURCE / "tests/addons/blender/run.py", HERE / "in_blender.py", find_addon("blender"), "greybox.glb",
        picture, environment=dict(os.environ, NS_SCREEN="1280x800"))


def list_recipes() -> dict[str, Recipe]:
    """By the picture's path in the checkout."""
    with tempfile.TemporaryDirectory() as folder:
        names = re.findall(r"(?m)^(?:# )?/(\S+)$", run_on_screen(Path(folder), WINDOW, "-l"))
    others: dict[str, Recipe] = {"docs/images/godot.png": draw_godot, "docs/images/blender.png": draw_blender, "docs/images/map.png": draw_map,
                                 CHART: draw_chart}
    # The animation and the other programs take longest, so they go first.
    window: dict[str, Recipe] = {name: partial(draw_in_window, name) for name in names}
    return {name: window[name] for name in names if name.endswith(".gif")} | others | window


def draw(name: str, recipe: Recipe) -> bool:
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder, Path(name).name)
        try:
            recipe(picture)
            if picture.suffix == ".png":
                run(picture.parent, "pngquant", "--strip", "--floyd=0.5", "--force", "--output", picture, picture)
            shutil.copyfile(picture, SOURCE / name)
        except (RuntimeError, OSError, subprocess.TimeoutExpired) as error:
            print(f"{name}: failed: {error}", file=sys.stderr)
            return False
    print(f"{name}: {(SOURCE / name).stat().st_size // 1024} KB, {time.monotonic() - started:.0f} s", flush=True)
    return True


def main(words: list[str]) -> int:
    recipes = list_recipes()
    called = {name: {name, Path(name).name, Path(name).stem, Path(name).parent.name} for name in recipes}
    if unknown := set(words).difference(*called.values()):
        print(f"There is no picture called {', '.join(sorted(unknown))}. These have recipes:", *recipes, sep="\n  ", file=sys.stderr)
        return 2
    called[CHART].remove("images")
    chosen = [name for name in recipes if called[name].intersection(words or ["images", "thumbnails"])]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        return not all(list(pool.map(lambda name: draw(name, recipes[name]), chosen)))


if __name__ == "__main__":
    sys.exit(main(sys.argv[2:]))
