"""A screen for wine, with what a Windows desktop has and wine lacks."""

import os
import struct
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from wine import HERE, HOST, PREFIX, run

FONT = "Liberation Sans"
# Russian Windows comes with a Latin layout too. Wine lets GTK look only at those of the locale's language, so the last is for Russian.
LAYOUTS = {"00000409": {"Layout File": "kbdus.dll"}, "00000419": {"Layout File": "kbdru.dll"}, "00010419": {"Layout File": "kbdus.dll", "Layout Id": "0001"}}


def wait_for(condition: Callable[[], Any], what: str, seconds: float = 120) -> Any:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.25)
    return result


@contextmanager
def running(*command: str | Path, **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def add_keyboard_layouts() -> None:
    for name, values in LAYOUTS.items():
        for key, value in values.items():
            run("wine", "reg", "add", rf"HKLM\System\CurrentControlSet\Control\Keyboard Layouts\{name}", "/v", key, "/d", value, "/f")
    for file, option in {"kbdus.dll": "-URUSSIAN", "kbdru.dll": "-DRUSSIAN"}.items():
        run(f"{HOST}-gcc", "-shared", option, HERE / "keyboard-layout.c", "-o", PREFIX / "drive_c/windows/system32" / file)


def set_system_font() -> None:
    """GTK uses Windows' font for messages, and those linked to it for other scripts. Wine's DirectWrite does not list wine's own fonts."""
    font = struct.pack("<5i8B64s", -12, 0, 0, 0, 400, 0, 0, 0, 1, 0, 0, 0, 0, FONT.encode("utf-16-le"))
    run("wine", "reg", "add", r"HKCU\Control Panel\Desktop\WindowMetrics", "/v", "MessageFont", "/t", "REG_BINARY", "/d", font.hex(), "/f")
    run("wine", "reg", "add", r"HKLM\Software\Microsoft\Windows NT\CurrentVersion\FontLink\SystemLink", "/v", FONT, "/t", "REG_MULTI_SZ",
        "/d", r"DroidSansFallbackFull.ttf,Droid Sans Fallback\0DejaVuSans.ttf,DejaVu Sans", "/f")


@contextmanager
def desktop() -> Iterator[None]:
    add_keyboard_layouts()
    set_system_font()
    with ExitStack() as stack:
        # Wine's own programs keep to the display that they started with.
        run("wineserver", "--wait")
        screen = stack.enter_context(running("Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-noreset",
                                             stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        assert screen.stdout
        os.environ["DISPLAY"] = ":" + screen.stdout.readline().decode().strip()
        stack.callback(os.environ.pop, "DISPLAY")
        stack.enter_context(running("openbox", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        stack.callback(subprocess.call, ["wineserver", "--kill"])
        yield
