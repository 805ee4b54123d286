"""Writes the man pages and the shell completion from the programs' own --help, so that they cannot drift.

Usage: from-help.py NAVSMITH NAVSMITH_CLI FOLDER
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

OPTION_LINE = re.compile(r"  (?:(-\w), )?(--[\w-]+)(?:=(\S+))? +(.+)")


@dataclass
class Option:
    letter: str | None
    flag: str
    value: str | None
    meaning: str


@dataclass
class Help:
    usage: str
    summary: str
    options: list[Option]
    notes: list[str]  # the paragraphs after the options


def run(*command: str) -> str:
    # Neither the builder's language nor their plugins belong in what is installed.
    environment = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "", "XDG_DATA_HOME": os.devnull}
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def read_help(*command: str) -> Help:
    usage, summary, *paragraphs = run(*command, "--help").strip().split("\n\n")
    result = Help(usage.splitlines()[1].strip(), summary, [], [])
    for paragraph in paragraphs:
        title, *lines = paragraph.splitlines()
        if not title.endswith("Options:"):
            result.notes.append(paragraph)
            continue
        for line in lines:
            match = OPTION_LINE.fullmatch(line)
            if not match:
                sys.exit(f"cannot read this line of the help of {command[-1]}: {line}")
            result.options.append(Option(*match.groups()))
    return result


def roff(text: str) -> str:
    """Hyphens become the ones that can be pasted into a shell, and no line can be taken for a request."""
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq").replace("…", "...")
    text = re.sub(r"[^\0-\x7f]", lambda match: f"\\[u{ord(match[0]):04X}]", text)
    return re.sub(r"^\.", r"\\&.", text, flags=re.MULTILINE)


def roff_options(options: list[Option]) -> list[str]:
    lines = []
    for option in options:
        names = ", ".join(rf"\fB{roff(name)}\fR" for name in (option.letter, option.flag) if name)
        lines += [".TP", names + (rf" \fI{roff(option.value)}\fR" if option.value else ""), roff(option.meaning)]
    return lines


def roff_notes(notes: list[str]) -> list[str]:
    """A paragraph with indented lines is an example or a table, and keeps its layout."""
    return [f".PP\n.nf\n{roff(note)}\n.fi" if "\n " in note else f".PP\n{roff(note)}" for note in notes]


def man_page(name: str, purpose: str, version: str, top: Help, body: list[str], other: str) -> str:
    head = [f'.TH {name.upper()} 1 "" "Navsmith {version}"', ".SH NAME", rf"{roff(name)} \- {purpose}"]
    start = [".SH SYNOPSIS", roff(top.usage), ".SH DESCRIPTION", roff(top.summary), *roff_notes(top.notes)]
    end = [".SH SEE ALSO", f".BR {roff(other)} (1)", ".PP", "The manual is share/navsmith/manual/index.html, which F1 opens in the editor."]
    return "\n".join([*head, *start, *body, *end, ""])


def roff_commands(commands: dict[str, Help]) -> list[str]:
    readers = [command for command in commands.values() if "INPUT" in command.usage]
    shared = [option for option in readers[0].options if all(option in each.options for each in readers)]
    lines = [".SH COMMANDS"]
    for name, command in commands.items():
        lines += [f".SS {roff(name)}", roff(command.usage), ".PP", roff(command.summary) + "."]
        lines += roff_options([option for option in command.options if option not in shared or command not in readers])
        lines += roff_notes(command.notes)
    return [*lines, ".SH OPTIONS OF EVERY COMMAND WITH AN INPUT", *roff_options(shared)]


def bash_completion(commands: dict[str, Help]) -> str:
    cases = []
    for name, command in commands.items():
        flags = " ".join(option.flag for option in command.options)
        cases.append(f"    {name}) flags='{flags}' ;;")
    values = []
    for name, command in commands.items():
        for option in command.options:
            if option.value and option.value not in ("FILE", "FOLDER"):
                pattern = " | ".join(f"{name}:{each}" for each in (option.letter, option.flag) if each)
                choices = option.value.replace("|", " ") if "|" in option.value else ""
                values.append(f"    {pattern}) words='{choices}' ;;")
    template = Path(__file__).with_name("completion.bash.in").read_text(encoding="utf-8")
    for mark, text in ("COMMANDS", " ".join(commands)), ("FLAGS", "\n".join(cases)), ("VALUES", "\n".join(values)):
        template = template.replace(f"@{mark}@", text)
    return template


def main(editor: str, cli: str, folder: str) -> None:
    version = run(cli, "--version").split()[-1]
    top = read_help(cli)
    listing = next(note for note in top.notes if note.startswith("Commands:"))
    top.notes.remove(listing)
    names = [line.split()[0] for line in listing.splitlines()[1:]]
    commands = {name: read_help(cli, name) for name in names}
    window = read_help(editor)
    window_options = [".SH OPTIONS", *roff_options(window.options)]
    files = {
        "navsmith.1": man_page(
            "navsmith", "edit a level round its navigation mesh", version, window, window_options, "navsmith-cli"
        ),
        "navsmith-cli.1": man_page(
            "navsmith-cli", "bake and question navigation meshes", version, top, roff_commands(commands), "navsmith"
        ),
        "navsmith-cli": bash_completion(commands),
    }
    for name, text in files.items():
        Path(folder, name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*map(os.path.abspath, sys.argv[1:]))
