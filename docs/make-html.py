"""make-html.py FOLDER DEPFILE: turns the manual into the pages that F1 opens, which need no network and no script."""

import html
import os
import re
import shutil
import sys
from pathlib import Path
from string import Template

import markdown

DOCS = Path(__file__).resolve().parent
INDEX = DOCS / "README.md"
TOPICS = DOCS / "help-topics.txt"
PAGE = Template("""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$title</title>
<link rel="stylesheet" href="$style">
<main>
$body
</main>
<nav aria-label="Contents">
$contents
</nav>
</html>
""")
# Windows, and some desktops, drop the anchor from a file: URI that a program opens. A browser keeps it in a redirect.
REDIRECT = Template("""<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url=$target">
<title>Navsmith manual</title>
<a href="$target">Open the manual</a>
""")


def make_anchor(heading: str, separator: str) -> str:
    """As GitHub does, so that one link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", separator)


def place_of(source: Path) -> Path:
    """Within the output. A linked source file is given as text, which a browser shows rather than downloads."""
    if source == INDEX:
        return Path("index.html")
    place = source.relative_to(DOCS) if source.is_relative_to(DOCS) else Path("files", source.name)
    if source.suffix == ".md":
        return place.with_suffix(".html")
    return place if source.is_relative_to(DOCS) else place.with_name(place.name + ".txt")


class Manual:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sources = [INDEX]  # grows as links are followed
        self.index = INDEX.read_text(encoding="utf-8")
        self.converter = markdown.Markdown(extensions=["tables", "fenced_code", "sane_lists", "toc"],
                                           extension_configs={"toc": {"slugify": make_anchor}})

    def link(self, target: str, written_in: Path, shown_in: Path) -> str:
        path, mark, anchor = target.partition("#")
        if not path or "://" in path:
            return target
        source = (written_in.parent / path).resolve()
        # A broken link is for tests/test-doc-links.py to report, and need not stop a build.
        if source not in self.sources and source.is_file():
            self.sources.append(source)
        return Path(os.path.relpath(place_of(source), shown_in.parent)).as_posix() + mark + anchor

    def list_contents(self, page: Path, body: str) -> str:
        """The index's headings and the links in its tables' first columns, with this page's sections under it."""
        place = place_of(page)
        lines = [f'<a class="home" href="{self.link(INDEX.name, INDEX, place)}">Navsmith manual</a>']
        for heading, cell in re.findall(r"^## (.*)|^\| (\[[^|]*)", self.index, re.MULTILINE):
            if heading:
                lines.append(f"<h2>{html.escape(heading)}</h2>")
            for label, target in re.findall(r"\[(.*?)\]\((.*?)\)", cell):
                is_current = (DOCS / target).resolve() == page
                current = ' aria-current="page"' if is_current else ""
                lines.append(f'<a href="{self.link(target, INDEX, place)}"{current}>{html.escape(label)}</a>')
                sections = re.findall(r'<h2 id="(.*?)">(.*?)</h2>', body) if is_current else []
                lines += [f'<a class="section" href="#{anchor}">{title}</a>' for anchor, title in sections]
        return "\n".join(lines)

    def convert(self, page: Path) -> str:
        place, text = place_of(page), page.read_text(encoding="utf-8")
        body = re.sub(r'(<(?:a|img) [^>]*?(?:href|src)=")([^"]*)', lambda match: match[1] + self.link(match[2], page, place),
                      self.converter.reset().convert(text))
        # In a table, GitHub drops the backslash before a bar even within code.
        body = re.sub(r"<td>.*", lambda cell: cell[0].replace("\\|", "|"), body)
        return PAGE.substitute(title=html.escape(text.partition("\n")[0].lstrip("# ")), body=body,
                               style=self.link("style.css", INDEX, place), contents=self.list_contents(page, body))

    def write(self, place: Path, content: bytes) -> None:
        (self.folder / place).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / place).write_bytes(content)

    def write_all(self) -> None:
        for topic, target in re.findall(r"^([\w-]+) +(\S+)$", TOPICS.read_text(encoding="utf-8"), re.MULTILINE):
            place = Path("topics", topic + ".html")
            self.write(place, REDIRECT.substitute(target=self.link(target, TOPICS, place)).encode())
        for source in self.sources:
            self.write(place_of(source), self.convert(source).encode() if source.suffix == ".md" else source.read_bytes())


def main(folder: Path, depfile: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    manual = Manual(folder)
    manual.write_all()
    paths = [path.as_posix().replace(" ", "\\ ") for path in (folder, TOPICS, *manual.sources)]
    depfile.write_text(f"{paths[0]}: {' '.join(paths[1:])}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
