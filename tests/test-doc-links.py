"""Fails a link, an anchor or a picture in the docs that leads nowhere, and a page that the index lacks. Prints TAP."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import tap

CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r'\]\(([^)\s]+)\)|<img [^>]*src="([^"]+)"')


def read_prose(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def list_anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", read_prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def list_links(page: Path) -> Iterator[tuple[str, Path, str]]:
    for match in LINK.finditer(re.sub(r"`[^`\n]*`", "", read_prose(page))):
        link = match[1] or match[2]
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield link, (page.parent / path).resolve() if path else page, anchor


def is_broken(target: Path, anchor: str) -> bool:
    return not target.exists() or bool(anchor) and anchor not in list_anchors(target)


def main(root: Path) -> None:
    index = root / "docs/README.md"
    manual = sorted(index.parent.rglob("*.md"))
    pages = [root / "README.md", root / "CHANGELOG.md", *manual]
    listed = {index} | {target for _, target, _ in list_links(index)}
    topics = re.findall(r"^[\w-]+ +([^#\s]+)#?(\S*)$", (root / "docs/help-topics.txt").read_text(encoding="utf-8"), re.MULTILINE)
    planted = [(index, "no-such-heading"), (root / "docs/no-such-page.md", "")]
    results = [
        ("planted faults are found", [str(fault) for fault in planted if not is_broken(*fault)]),
        ("links resolve", [f"{page.relative_to(root)}: {link}" for page in pages
                           for link, target, anchor in list_links(page) if is_broken(target, anchor)]),
        ("F1's topics resolve", [f"{path}#{anchor}" for path, anchor in topics if is_broken(root / "docs" / path, anchor)]),
        ("the index lists every page", [str(page.relative_to(root)) for page in manual if page not in listed]),
    ]
    tap.report(results)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
