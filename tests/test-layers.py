"""Fails an include that points upward, in the order of docs/contributing/architecture.md. Prints TAP."""

import re
import sys
from pathlib import Path

# Each layer's folders from the lowest up. Folders joined by a comma do not include one another.
LAYERS = {
    "navcore": "base < geom < mesh < query < carve < bake < survey, sim, asset, faces, scene",
    "editor": "platform < base < import < model < file < document < nav < analysis < export < live < tools, plugin < workspace, cli",
    "ui": "render < widgets < viewport < panels < window < app",
}
TOOLKIT = r"gtk|gdk|gsk|adwaita|pango|cairo|graphene|epoxy|cglm|E?GL"
BANNED_LIBRARIES = {"navcore": rf"glib|gio|gobject|gmodule|{TOOLKIT}", "editor": TOOLKIT}
# All that one layer may include of another by its path from the project's root.
SHARED_HEADERS = {"navcore/base/heap.h", "navcore/base/sets.h", "navcore/geom/clip.h"}
INCLUDE = re.compile(r'^#\s*include (["<])([^">]+)', re.MULTILINE)

# One of each kind of fault, to show that the test finds them.
PLANTED = [
    ("navcore", "base/up.c", '#include "mesh/mesh.h"'),
    ("navcore", "sim/across.c", '#include "asset/format.h"'),
    ("navcore", "new/a.c", ""),
    ("navcore", "base/a.c", "#include <glib.h>"),
    ("editor", "base/a.c", '#include "../live/live-bake.h"'),
    ("editor", "live/a.c", "#include <gtk/gtk.h>"),
    ("editor", "live/a.c", "#include <epoxy/gl.h>"),
    ("editor", "live/a.c", '#include "navcore/mesh/mesh.h"'),
    ("editor", "live/a.c", '#include "ui/render/palette.h"'),
    ("ui", "widgets/a.c", '#include "window/window.h"'),
]


def find_faults(layer, sources):
    """`sources` maps paths within the layer to their text."""
    ranks = {folder: rank for rank, peers in enumerate(LAYERS[layer].split(" < ")) for folder in peers.split(", ")}
    for path, text in sorted(sources.items()):
        own = path.split("/")[0]
        if own not in ranks:
            yield f"{layer}/{path} is in no listed folder"
            continue
        for bracket, included in INCLUDE.findall(text):
            other = included.split("/")[0]
            is_upward = other in ranks and other != own and ranks[other] >= ranks[own]
            is_public = bracket == "<" and re.fullmatch(r"navcore/\w+\.h", included)
            is_private = other in LAYERS and not is_public and included not in SHARED_HEADERS
            is_banned = bracket == "<" and layer in BANNED_LIBRARIES and re.match(BANNED_LIBRARIES[layer], included)
            if ".." in included or is_upward or is_private or is_banned:
                yield f"{layer}/{path} includes {included}"


def read_sources(folder):
    paths = [path.relative_to(folder) for path in folder.rglob("*") if path.suffix in (".c", ".cpp", ".h")]
    assert paths, f"{folder} has no sources"
    return {path.as_posix(): (folder / path).read_text() for path in paths if path.parts[0] != "include"}


def main(root):
    missed = [f"{path}: {text}" for layer, path, text in PLANTED if not list(find_faults(layer, {path: text}))]
    results = [("planted faults are found", missed)]
    for layer in LAYERS:
        results.append((layer, list(find_faults(layer, read_sources(root / layer)))))
    print(f"1..{len(results)}")
    for number, (name, faults) in enumerate(results, 1):
        for fault in faults:
            print(f"# {fault}")
        print(f"{'not ok' if faults else 'ok'} {number} {name}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
