"""Fails an include that points upward, in the order of docs/architecture.md. Prints TAP."""

import re
import sys
from pathlib import Path

# From the lowest folder up. Folders in one tuple do not include one another.
LAYERS = {
    "navcore": [("base",), ("geom",), ("mesh",), ("query",), ("carve",), ("bake",), ("survey", "sim", "asset")],
}
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)


def find_faults(layer, sources):
    """`sources` maps paths within the layer to their text."""
    ranks = {folder: rank for rank, folders in enumerate(LAYERS[layer]) for folder in folders}
    for path, text in sorted(sources.items()):
        own = path.split("/")[0]
        if own not in ranks:
            yield f"{layer}/{path} is in no listed folder"
            continue
        for included in INCLUDE.findall(text):
            other = included.split("/")[0]
            if ".." in included or (other in ranks and other != own and ranks[other] >= ranks[own]):
                yield f"{layer}/{path} includes {included}"


def read_sources(folder):
    files = [path for path in folder.rglob("*") if path.suffix in (".c", ".cpp", ".h") and "include" not in path.parts]
    assert files, f"{folder} has no sources"
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def main(root):
    planted = {"base/up.c": '#include "mesh/mesh.h"', "sim/across.c": '#include "asset/format.h"', "new/a.c": ""}
    results = [("planted faults are found", [] if len(list(find_faults("navcore", planted))) == 3 else ["they are not"])]
    results += [(layer, list(find_faults(layer, read_sources(root / layer)))) for layer in LAYERS]
    print(f"1..{len(results)}")
    for number, (name, faults) in enumerate(results, 1):
        for fault in faults:
            print(f"# {fault}")
        print(f"{'not ok' if faults else 'ok'} {number} {name}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
