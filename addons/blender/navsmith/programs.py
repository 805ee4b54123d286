"""Finds Navsmith's programs and starts them, with no shell and no console window."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import bpy

from .level_files import ExportError

PROGRAMS = {"cli": "navsmith-cli", "editor": "navsmith"}

if sys.platform == "win32":
    SUFFIX, NO_CONSOLE, DETACHED = ".exe", subprocess.CREATE_NO_WINDOW, subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    SUFFIX, NO_CONSOLE, DETACHED = "", 0, 0


def find(preferences: Any, key: str) -> str:
    """Where the preferences say; else beside the other program, or on the PATH. shutil.which() would also look in Windows' current folder."""
    name = PROGRAMS[key] + SUFFIX
    chosen = {each: Path(bpy.path.abspath(path)) for each in PROGRAMS if (path := getattr(preferences, each))}
    if key in chosen:
        candidates = [chosen[key], chosen[key] / name]
    else:
        folders = [*chosen.values(), *(path.parent for path in chosen.values()), *map(Path, os.get_exec_path())]
        candidates = [folder / name for folder in folders if folder.is_absolute()]
    for path in candidates:
        if os.path.isfile(path) and os.access(path, os.X_OK):
            return str(path.absolute())
    raise ExportError(f"{chosen.get(key, name)} was not found. Install Navsmith, or say where it is in Preferences > Add-ons > Navsmith")


def run(*command: Any) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace", check=False,
                          creationflags=NO_CONSOLE)


def start(*command: Any) -> "subprocess.Popen[bytes]":
    """In a session of its own, so that it and its unsaved work outlive Blender's terminal."""
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True, creationflags=DETACHED)
