"""The editor, worked with the mouse and keys. Screenshots are left in the folder `screenshots` beside the zip."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from desktop import desktop, running, wait_for
from unpacked import FBX, LINUX_CLI, SAMPLES, TREE, ZIP, write_file, write_level
from wine import PREFIX, run, to_windows

# Of the window at its first size, at the top left of the screen.
VIEWPORT = "500x400+400+200"


def xdo(*steps: str) -> None:
    """Software rendering under wine is slow, and merges events that come together."""
    for step in steps:
        run("xdotool", *step.split())
        time.sleep(0.7)


def find_windows(pattern: str, by: str = "--name") -> list[str]:
    return subprocess.run(["xdotool", "search", "--onlyvisible", by, pattern], capture_output=True, text=True).stdout.split()


def wait_for_window(title: str) -> str:
    window: str = wait_for(lambda: find_windows(title), f"a window named {title}")[0]
    return window


def look() -> str:
    """A digest of what the viewport shows."""
    return run("import", "-window", "root", "-crop", VIEWPORT, "-format", "%#", "info:")


def settle() -> str:
    def find_still() -> str | None:
        before = look()
        time.sleep(1.5)
        return before if look() == before and int(run("import", "-window", "root", "-crop", VIEWPORT, "-format", "%k", "info:")) > 100 else None

    digest: str = wait_for(find_still, "the viewport to be drawn")
    return digest


def take_screenshot(name: str) -> None:
    folder = ZIP.parent / "screenshots"
    folder.mkdir(exist_ok=True)
    run("import", "-window", "root", folder / f"{name}.png")


@contextmanager
def new_user() -> Iterator[None]:
    with desktop():
        for folder in PREFIX.glob("drive_c/users/*/AppData/Local/navsmith"):
            shutil.rmtree(folder)
        yield


@contextmanager
def editor(level: Path | None, title: str = "庭院", env: dict[str, str] | None = None) -> Iterator["subprocess.Popen[bytes]"]:
    arguments = [to_windows(level)] if level else []
    with open("log", "a") as log, running("wine", TREE / "bin/navsmith.exe", *arguments, stderr=log, env=os.environ | (env or {})) as process:
        try:
            wait_for_window(title)
            settle()
            yield process
        except Exception:
            take_screenshot("failure")
            raise
    # Pango complains of each font that wine's DirectWrite has two names for.
    faults = [line for line in Path("log").read_text(errors="replace").splitlines() if "CRITICAL" in line and "Pango-" not in line]
    assert not faults, faults


def draw_box() -> None:
    xdo("mousemove 600 380 click 1", "key 1", "mousedown 1", "mousemove 620 400", "mousemove 660 440", "mouseup 1", "mousemove 660 400", "click 1")
    wait_for_window("•")


def save(level: Path) -> Any:
    wait_for_window("•")
    xdo("key ctrl+s")
    wait_for(lambda: not find_windows("•"), "the level to be saved")
    return json.loads(level.read_text())


def answer_file_dialog(title: str, name: str) -> None:
    wait_for_window(title)
    time.sleep(2)
    xdo("key Home shift+End", f"type {name}", "key Return")
    wait_for(lambda: not find_windows(title), "the file dialog to close")


def starts_and_plays() -> None:
    with new_user(), editor(None, "Navsmith") as process:
        take_screenshot("start")
        xdo("key F5")
        for _ in range(5):
            before = look()
            wait_for(lambda: look() != before, "the agents to move")
        take_screenshot("play")
        xdo("key ctrl+q")
        assert process.wait(60) == 0


def edit(name: str, env: dict[str, str]) -> None:
    level = write_level()
    with new_user(), editor(level, env=env):
        draw_box()
        xdo("key ctrl+c", "key ctrl+v", "key ctrl+d", "key Escape", "key ctrl+z", "key h")
        objects = save(level)["objects"]
        assert [each.get("hidden", False) for each in objects] == [False, False, True], objects
        xdo("mousemove 500 300")
        before = settle()
        xdo("mousedown 3", "keydown s", "keyup s", "mouseup 3")
        assert settle() != before, "S did not fly"
        take_screenshot(name)


def edits_by_mouse_and_keys() -> None:
    edit("edit", {})


def keys_work_in_a_russian_layout() -> None:
    """Wine takes the layout from the locale, which also has a decimal comma."""
    run("localedef", "-i", "ru_RU", "-f", "UTF-8", "./ru_RU.UTF-8")
    edit("russian", {"LOCPATH": os.getcwd(), "LC_ALL": "ru_RU.UTF-8"})


def imports_bakes_and_exports() -> None:
    level = write_level(objects=[])
    baked, exported = level.with_suffix(".navmesh"), level.with_name("game.navmesh")
    write_file("floor.fbx", FBX)
    with new_user(), editor(level):
        # Both dialogs start in the level's folder.
        xdo("key ctrl+l", "key ctrl+i")
        answer_file_dialog("Import", "floor.fbx")
        wait_for_window("•")
        settle()
        xdo("key ctrl+b")
        wait_for(baked.exists, "the bake")
        xdo("key ctrl+e")
        dialog = wait_for_window("^Export$")
        assert "Position: 320,100" in run("xdotool", "getwindowgeometry", dialog), "the dialog is not in the middle"
        time.sleep(2)
        xdo(f"mousemove --window {dialog} 200 248 click 1")
        answer_file_dialog("Export To", exported.name)
        time.sleep(2)
        xdo(f"mousemove --window {dialog} 576 490 click 1")
        wait_for(exported.exists, "the export")
        take_screenshot("export")
        xdo("key Escape")
        assert save(level)["objects"][0]["file"] == "floor.fbx"
    run(LINUX_CLI, "bake", level, "-o", "linux.navmesh")
    assert baked.read_bytes() == exported.read_bytes() == Path("linux.navmesh").read_bytes()


def recovers_only_abandoned_work() -> None:
    level = write_level()
    with new_user():
        with editor(level) as first:
            draw_box()
            wait_for(lambda: any(PREFIX.glob("drive_c/users/*/AppData/Local/navsmith/recovery/*/latest.navlevel")), "a recovery copy")
            with editor(SAMPLES / "lane.navlevel", "lane"):
                time.sleep(5)
                assert len(find_windows("navsmith", "--class")) == 2, "it offers what the first editor still has open"
            first.kill()
        wait_for(lambda: not find_windows("navsmith", "--class"), "the editors to go")
        with editor(level):
            wait_for(lambda: len(find_windows("navsmith", "--class")) == 2, "the offer")
            time.sleep(2)
            take_screenshot("recovery")
            xdo("mousemove 740 415 click 1")
            assert len(save(level)["objects"]) == 2


def f1_opens_the_manual() -> None:
    opened = Path("opened.html").resolve()
    with new_user():
        run("wine", "reg", "add", r"HKCR\.html", "/ve", "/d", "browser", "/f")
        run("wine", "reg", "add", r"HKCR\browser\shell\open\command", "/ve", "/d", f'cmd /c copy "%1" "{to_windows(opened)}"', "/f")
        with editor(write_level()):
            xdo("mousemove 600 380 click 1", "key w", "key F1")
            page = (TREE / "share/navsmith/manual/topics/move.html").read_bytes()
            wait_for(lambda: opened.exists() and opened.read_bytes() == page, "the Move tool's page", 30)


CASES = [starts_and_plays, edits_by_mouse_and_keys, keys_work_in_a_russian_layout, imports_bakes_and_exports, recovers_only_abandoned_work,
         f1_opens_the_manual]
