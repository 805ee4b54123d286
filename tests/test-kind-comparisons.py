"""Fails a comparison with a particular kind of item outside editor/model/kinds/. Prints TAP."""

import re
import sys
from pathlib import Path

import tap

FOLDERS = ["editor", "ui", "data/install"]
KIND = r"\(*\s*&\s*ns_kind_\w+"
COMPARISON = re.compile(
    "|".join(
        [
            rf"[=!]=\s*{KIND}",
            rf"{KIND}\s*\)*\s*[=!]=",
            rf"ns_object_is_of_kind\([^;&]*{KIND}",
            r"(?:g_str_equal|strcmp0?)\([^;]*kind->(?:key|section)\b",
            r"ns_kind_get_index\([^()]*\)\s*(?:[=!<>]=|[<>]\s)",
            r"switch\s*\(\s*ns_kind_get_index",
            r"(?:[=!]=|case)\s*NAV_ITEM_\w+",
        ]
    )
)


def find_faults(path, text):
    for match in COMPARISON.finditer(text):
        line = text.count("\n", 0, match.start()) + 1
        yield f"{path}:{line}: {match[0]}: give NsKind a trait or a hook, or take the payload"


def main(root):
    planted = [
        "object->kind == &ns_kind_link",
        "&ns_kind_link != kind",
        "ns_object_is_of_kind(object, &ns_kind_link)",
        'g_str_equal(object->kind->key, "link")',
        "ns_kind_get_index(kind) == 2",
        "switch (ns_kind_get_index(kind))",
        "kind->asset_kind == NAV_ITEM_LINK",
    ]
    paths = [path for folder in FOLDERS for path in sorted((root / folder).rglob("*.[ch]"))]
    paths = [path for path in paths if path.parent != root / "editor/model/kinds"]
    assert paths
    results = [
        ("planted comparisons are found", [text for text in planted if not any(find_faults("", text))]),
        ("there are no others", [fault for path in paths for fault in find_faults(path, path.read_text())]),
    ]
    tap.report(results)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
