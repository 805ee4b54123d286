"""A fresh Godot project with the add-on's archive unpacked in it. GODOT4 may name the engine."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[2]
GODOT = shutil.which(os.environ.get("GODOT4") or SOURCE / ".cache/godot/godot")
NO_GODOT = "there is no Godot 4: ./dev test gets it, or GODOT4 names it"
# Godot's own analyser is the linter: these warnings are errors, in add-ons too.
STRICT = """untyped_declaration unsafe_property_access unsafe_method_access unsafe_cast unsafe_call_argument unsafe_void_return
unassigned_variable_op_assign unused_variable unused_local_constant unused_private_class_variable unused_parameter unused_signal
shadowed_variable shadowed_variable_base_class shadowed_global_identifier unreachable_code unreachable_pattern standalone_expression
standalone_ternary incompatible_ternary static_called_on_instance missing_tool redundant_await integer_division narrowing_conversion
int_as_enum_without_cast confusable_identifier confusable_local_declaration confusable_local_usage confusable_capture_reassignment""".split()
SETTINGS = """config_version=5
[navigation]
world/map_use_async_iterations=false
world/region_use_async_iterations=false
[debug]
gdscript/warnings/directory_rules={}
""" + "".join(f"gdscript/warnings/{name}=2\n" for name in STRICT)


class Project:
    def __init__(self, folder: Path, archive: Path, cli: Path | None = None) -> None:
        self.folder = folder / "project"
        with zipfile.ZipFile(archive) as files:
            files.extractall(self.folder)
        shutil.copytree(HERE, self.folder / "addons/tests", ignore=shutil.ignore_patterns("*.py", "meson.build", "__pycache__"))
        self.set_plugins("navsmith")
        kept = {key: value for key, value in os.environ.items() if not key.startswith("XDG_")}
        self.environment = kept | {"HOME": str(folder), "PATH": (f"{cli.resolve().parent}{os.pathsep}" if cli else "") + kept["PATH"]}

    def set_plugins(self, *names: str) -> None:
        enabled = ", ".join(f'"res://addons/{name}/plugin.cfg"' for name in names)
        (self.folder / "project.godot").write_text(f"{SETTINGS}[editor_plugins]\nenabled=PackedStringArray({enabled})\n")

    def list_extension(self) -> None:
        (self.folder / ".godot").mkdir(exist_ok=True)
        (self.folder / ".godot/extension_list.cfg").write_text("res://addons/navsmith/navsmith.gdextension\n")

    def list_classes(self) -> None:
        """Writes the two lists that a game needs, and that only the editor would make, at far more cost."""
        self.list_extension()
        classes = ", ".join(f'{{"base": &"Node3D", "class": &"Navsmith{name}3D", "icon": "", "is_abstract": false, "is_tool": true, '
                            f'"language": &"GDScript", "path": "res://addons/navsmith/navsmith_{name.lower()}_3d.gd"}}' for name in ("Bake", "Door"))
        (self.folder / ".godot/global_script_class_cache.cfg").write_text(f"list=[{classes}]\n")

    def run(self, *arguments: str, timeout: int = 90) -> subprocess.CompletedProcess[str]:
        assert GODOT
        # Godot waits for ever after an error in a script that was to quit.
        command = ["timeout", "--signal=KILL", str(timeout), os.path.abspath(GODOT), "--headless", "--path", str(self.folder), *arguments]
        return subprocess.run(command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace", check=False)

    def run_script(self, name: str, *arguments: str, timeout: int = 90) -> subprocess.CompletedProcess[str]:
        return self.run("--script", f"res://addons/tests/{name}.gd", "--", *arguments, timeout=timeout)
