"""Fails an include that points upward, in the order of docs/contributing/architecture.md. Prints TAP."""

import re
import sys
from pathlib import Path

import tap

# Each layer's folders from the lowest up. Folders joined by a comma do not include one another.
LAYERS = {
    "navcore": "base < geom < mesh < query < carve < bake < survey, sim, asset, faces, scene",
    "editor": "platform < base < import < model < file < document < nav < analysis < export < live < tools, plugin < workspace, cli",
    "ui": "render < widgets < viewport < panels < window < app",
}
TOOLKIT = r"gtk|gdk|gsk|adwaita|pango|cairo|graphene|epoxy|cglm|E?GL"
BANNED_LIBRARIES = {"navcore": rf"glib|gio|gobject|gmodule|{TOOLKIT}", "editor": TOOLKIT}
# All that one layer may include of another by its path from the project's root.
SHARED_HEADERS = {"navcore/base/heap.h", "navcore/base/sets.h", "navcore/base/trig.h", "navcore/geom/clip.h"}
INCLUDE = re.compile(r'^#\s*include (["<])([^">]+)', re.MULTILINE)

# Outside editor/platform, the editor and the window use only C and their libraries, and do not ask which system this is.
PORTABLE_HEADERS = re.compile(
    r"(errno|float|limits|math|stdarg|stdatomic|stdbool|stddef|stdint|stdio|stdlib|string)\.h|new"
    r"|(glib|glib-object|gmodule|gio/gio|glib/gi18n|glib/gstdio|gtk/gtk|gdk/gdk|adwaita|epoxy/gl|jansson|meshoptimizer|png|zlib)\.h"
    r"|(assimp|cglm|draco|navcore|navsmith)/.+"
)
SYSTEM_CONDITION = re.compile(r"^#\s*(?:if|elif).*?\b(_WIN\d+|_MSC_VER|__(?:MINGW|APPLE|linux|unix|GLIBC|ELF)\w*|G_OS_\w+|GDK_WINDOWING_\w+)", re.MULTILINE)
# GLib's headers declare these on Linux. fopen() and tmpfile() are C, but on Windows fail for some paths and users.
SYSTEM_CALL = re.compile(r"(?<![\w.>*])(f?open|tmpfile|realpath|strsep|strn?dup|strn?casecmp|l?stat|unlink|isatty|getpid)\((?!\))|\"/(?:proc|dev|tmp)/")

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
    ("editor", "live/a.c", "#include <unistd.h>"),
    ("editor", "live/a.c", "path = realpath(path, NULL);"),
    ("editor", "live/a.c", 'g_file_read_link("/proc/self/exe", NULL)'),
    ("ui", "app/a.c", "#include <glib-unix.h>"),
    ("ui", "app/a.c", "#ifdef _WIN32"),
    ("ui", "app/a.c", "#if X || defined(G_OS_WIN32)"),
]


def find_unportable(text):
    yield from (name for bracket, name in INCLUDE.findall(text) if bracket == "<" and not PORTABLE_HEADERS.fullmatch(name))
    yield from SYSTEM_CONDITION.findall(text)
    yield from (call.group() for call in SYSTEM_CALL.finditer(text))


def find_faults(layer, sources):
    """`sources` maps paths within the layer to their text."""
    ranks = {folder: rank for rank, peers in enumerate(LAYERS[layer].split(" < ")) for folder in peers.split(", ")}
    for path, text in sorted(sources.items()):
        own = path.split("/")[0]
        if own not in ranks:
            yield f"{layer}/{path} is in no listed folder"
            continue
        if layer != "navcore" and own != "platform":
            yield from (f"{layer}/{path} has {use}, which belongs in editor/platform" for use in find_unportable(text))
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
    tap.report(results)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
