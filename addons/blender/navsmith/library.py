"""Where libnavcore is loaded from."""

import contextlib
import hashlib
import os
from pathlib import Path

import bpy


def make_copy(name: str) -> str:
    """A loaded library stays until Blender quits: Windows would not let an upgrade replace its file, and Linux would
    give the new add-on the old one. So each version is loaded from a copy with a name of its own."""
    content = Path(__file__).with_name(name).read_bytes()
    folder = Path(bpy.utils.user_resource("DATAFILES", path="navsmith", create=True))
    copy = folder / f"{hashlib.sha256(content).hexdigest()[:16]}-{name}"
    if not copy.exists():
        partial = copy.with_suffix(f".{os.getpid()}")
        partial.write_bytes(content)
        partial.replace(copy)
    for older in set(folder.glob(f"*-{name}")) - {copy}:
        with contextlib.suppress(OSError):
            older.unlink()
    return str(copy)
