"""check-types.py ARCHIVE: has Godot compile the add-on's scripts, the tests' and the manual's, with loose typing as an error."""

import re
import sys
import tempfile
from pathlib import Path

from project import GODOT, NO_GODOT, SOURCE, Project


def main(archive: str) -> bool:
    if not GODOT:
        print(f"The GDScript's types were not checked: {NO_GODOT}")
        return True
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder), Path(archive))
        project.list_classes()
        for number, text in enumerate(re.findall(r"```gdscript\n(.*?)```", (SOURCE / "docs/guide/godot.md").read_text(), re.DOTALL)):
            (project.folder / f"addons/tests/manual_{number}.gd").write_text(text)
        (project.folder / "addons/navsmith/planted.gd").write_text("extends Node\nvar untyped = 1\n")
        done = project.run_script("compile_all")
    # The planted fault shows that the check works.
    passed = done.returncode == 0 and set(re.findall(r"res://\S*/(\w+)\.gd", done.stdout)) - {"compile_all"} == {"planted"} and "compiled" in done.stdout
    print("" if passed else done.stdout, end="")
    return passed


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
