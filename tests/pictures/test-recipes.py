"""test-recipes.py BUILD: every picture has a recipe, and every recipe a picture that is shown. Prints TAP."""

import re
import sys

from draw import SOURCE, list_recipes

MAX_BYTES = 2_200_000


def list_shown() -> set[str]:
    pages = [*SOURCE.glob("*.md"), *SOURCE.glob("docs/**/*.md"), *SOURCE.glob("addons/**/*.md")]
    in_pages = [page.parent / link for page in pages for link in re.findall(r"!\[[^]]*]\(([^)]+)\)", page.read_text(encoding="utf-8"))]
    in_gallery = [SOURCE / "ui" / file for file in re.findall(r"thumbnails/[^<]+", (SOURCE / "ui/navsmith.gresource.xml").read_text())]
    return {path.resolve().relative_to(SOURCE).as_posix() for path in in_pages + in_gallery}


def main() -> None:
    recipes, shown = set(list_recipes()), list_shown()
    files = {path.relative_to(SOURCE).as_posix() for folder in ("docs/images", "ui/thumbnails") for path in (SOURCE / folder).iterdir()}
    faults = {
        "every picture has a recipe": (shown | files) - recipes,
        "every recipe's picture is shown": recipes - shown,
        "every recipe's picture is drawn": recipes - files,
        "no picture is too large": {name for name in files if (SOURCE / name).stat().st_size > MAX_BYTES},
    }
    print(f"1..{len(faults)}")
    for number, (claim, names) in enumerate(faults.items(), 1):
        print(f"{'not ok' if names else 'ok'} {number} {claim}")
        if names:
            print(f"Not so for {', '.join(sorted(names))}: see tests/pictures", file=sys.stderr)


if __name__ == "__main__":
    main()
