"""The application as it is installed."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

import jsonschema
from stage import SOURCE, Stage, main, run

APP_ID = "org.navsmith.Navsmith"
FLOOR = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"


def imports_a_mesh(stage: Stage) -> None:
    Path("floor.obj").write_text(FLOOR)
    assert round(json.loads(run(stage.cli, "bake", "floor.obj", "--json"))["area_m2"]) == 64
    for program in stage.cli, stage.cli.with_name("navsmith"), next(stage.prefix.rglob("navsmith-import")):
        assert not re.search("RPATH|RUNPATH", run("objdump", "--private-headers", program)), program


def is_known_to_the_desktop(stage: Stage) -> None:
    entry = stage.share / f"applications/{APP_ID}.desktop"
    assert run("desktop-file-validate", entry) == ""
    run("appstreamcli", "validate", "--no-net", stage.share / f"metainfo/{APP_ID}.metainfo.xml")
    keys = dict(line.split("=", 1) for line in entry.read_text().splitlines()[1:])
    assert (stage.share / f"icons/hicolor/scalable/apps/{keys['Icon']}.svg").is_file()
    assert run(stage.cli.with_name(keys["Exec"].split()[0]), "--version").split()[-1] == version(stage)

    folders = {"XDG_DATA_DIRS": str(stage.share), "XDG_DATA_HOME": str(stage.share)}
    run("update-mime-database", stage.share / "mime", **folders)
    files = stage.share / "navsmith/samples/fort.navlevel", shutil.copy(stage.bake_fort(), "nameless")
    types = [run("gio", "info", "-a", "standard::content-type", file, **folders).split()[-1] for file in files]
    assert types == keys["MimeType"].split(";")[:-1], types


def has_its_manual(stage: Stage) -> None:
    pages = list((stage.share / "navsmith/manual").rglob("*.html"))
    assert {"index.html", "contents.html", "settings.html"} <= {page.name for page in pages}
    for page in pages:
        for path, anchor in re.findall(r'<(?:a|img|link) [^>]*?(?:href|src)="([^"#:]*)#?([^":]*)"', page.read_text()):
            target = page.parent / path if path else page
            assert target.is_file() and (not anchor or f'id="{anchor}"' in target.read_text()), (page, path, anchor)


def version(stage: Stage) -> str:
    return run(stage.cli, "--version").split()[-1]


def flags_by_command(stage: Stage) -> dict[str, set[str]]:
    commands = re.findall(r"^  (\w+) +[A-Z]", run(stage.cli, "--help"), re.MULTILINE)
    assert "bake" in commands
    pattern = re.compile(r"^  (?:-\w, )?(--[\w-]+)", re.MULTILINE)
    return {command: set(pattern.findall(run(stage.cli, command, "--help"))) for command in commands}


def has_man_pages(stage: Stage) -> None:
    pages = {page.stem: page for page in stage.prefix.rglob("man1/*.1")}
    assert pages.keys() == {"navsmith", "navsmith-cli"}
    assert run("groff", "-man", "-Tutf8", "-ww", "-z", *pages.values()) == ""
    text = run("groff", "-man", "-Tutf8", "-P-cbou", "-rHY=0", pages["navsmith-cli"])
    for command, flags in flags_by_command(stage).items():
        assert f"navsmith-cli {command} " in text and flags <= set(re.findall(r"--[\w-]+", text)), command
    assert text.count("--threads") == 1, "options that commands share are listed once"


def completes_in_bash(stage: Stage) -> None:
    def offers(*words: str) -> set[str]:
        script = '. "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _navsmith_cli "$1"; echo "${COMPREPLY[@]}"'
        completion = stage.share / "bash-completion/completions/navsmith-cli"
        return set(run("bash", "-c", script, completion, "navsmith-cli", *words).split())

    assert offers("ba") == {"bake"}
    for command, flags in flags_by_command(stage).items():
        assert command in offers("") and offers(command, "--") == flags, command
    assert offers("check", "--format", "j") == {"json", "junit"}
    assert offers("bake", "--up", "=") == offers("bake", "--up", "=", "") == {"y", "z"}
    assert offers("bake", "-o", "") == set()


def read_schema(stage: Stage) -> Any:
    return json.loads((stage.share / "navsmith/schemas/navlevel.schema.json").read_text())


def schema_accepts_the_samples(stage: Stage) -> None:
    samples = sorted((stage.share / "navsmith/samples").glob("*.navlevel"))
    assert len(samples) == len(list(SOURCE.glob("data/samples/*.navlevel"))) > 0
    for sample in samples:
        jsonschema.validate(json.loads(sample.read_text()), read_schema(stage))


def schema_objects_where_the_reader_does(stage: Stage) -> None:
    slips: list[dict[str, Any]] = [
        {"version": 99},
        {"agent_types": [{"radius": -1}]},
        {"areas": [{"name": "Mud", "color": "brown"}]},
        {"objects": [{"shape": "sphere"}]},
        {"objects": [{"shape": "box", "size": [1, 0, 1]}]},
        {"objects": [{"shape": "box", "postion": [0, 0, 0]}]},
        {"links": [{"start": [0, 0, 0]}]},
        {"agents": [{"priority": 1.5}]},
    ]
    for slip in slips:
        level = {"format": "navlevel", "version": 1} | slip
        assert not jsonschema.Draft7Validator(read_schema(stage)).is_valid(level), slip
        Path("slip.navlevel").write_text(json.dumps(level))
        assert "slip.navlevel" in run("sh", "-c", '"$0" bake slip.navlevel 2>&1 >/dev/null; true', stage.cli), slip


def schema_has_the_keys_read_by_name(stage: Stage) -> None:
    """The other keys come from the reader's own tables."""
    schema = json.dumps(read_schema(stage))
    code = "".join(file.read_text() for file in SOURCE.glob("editor/file/*.c"))
    keys = set(re.findall(r'\bns_(?:item_)?take\w*\(&?\w+, "(\w+)"', code)) - {"navlevel", "navproject"}
    assert "node_size" in keys
    missing = [key for key in keys if f'"{key}": {{' not in schema]
    assert not missing, f"add these to data/install/level-schema.c: {missing}"


def has_what_the_json_export_needs(stage: Stage) -> None:
    run(stage.cli, "bake", stage.share / "navsmith/samples/fort.navlevel", "-o", "fort.json")
    schema = json.loads((stage.share / "navsmith/schemas/navsmith-export.schema.json").read_text())
    jsonschema.validate(json.loads(Path("fort.json").read_text()), schema)
    assert len(list(stage.share.glob("navsmith/unity/navsmith-unity-*.tgz"))) == 1


def help_lists_every_format(stage: Stage) -> None:
    refusal = run(stage.cli, "bake", stage.share / "navsmith/samples/lane.navlevel", "-o", "lane", status=2)
    listed = re.findall(r"^  (\.\w+)  ", run(stage.cli, "bake", "--help"), re.MULTILINE)
    # The last is the installed plugin's.
    assert f"one of {', '.join(listed)}, .cover;" in refusal, refusal


main(
    imports_a_mesh,
    is_known_to_the_desktop,
    has_man_pages,
    has_its_manual,
    completes_in_bash,
    schema_accepts_the_samples,
    schema_objects_where_the_reader_does,
    schema_has_the_keys_read_by_name,
    has_what_the_json_export_needs,
    help_lists_every_format,
)
