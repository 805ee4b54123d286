"""tidy.py BUILD FILE...: runs clang-tidy on every core, with clang's own form of the precompiled headers."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Unlike Debian's default, this version matches no check against system headers, which are most of what it reads.
CLANG, CLANG_TIDY = "clang-22", "clang-tidy-22"
# The commands are gcc's. GLib's assertions tell the analyser that they do not return only if it is set up.
CLANG_FLAGS = ["-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument", "-Qunused-arguments", "-Xclang", "-setup-static-analyzer"]
GCC_ONLY = ("-mmove-max=", "-mstore-max=")
PCH_FOLDER = Path(__file__).resolve().parents[1] / "pch"
BATCH = 10  # files for each process, which is slow to start


def read_flags(command: str) -> list[str]:
    words = shlex.split(command)
    first = next(i for i, word in enumerate(words) if word.startswith("-"))
    # Meson names the project's folders relative to the build folder, and the system's by absolute paths.
    return [word.replace("-I/", "-isystem/") for word in words[first:words.index("-MD")] if not word.startswith(GCC_ONLY)] + CLANG_FLAGS


def precompile(flags: list[str], output: str) -> list[str]:
    """Gives the flags with clang's form of their precompiled header, if they have one."""
    if not any(flag.endswith("-pch.h") for flag in flags):
        return flags
    at = flags.index("-include")
    others = flags[:at] + flags[at + 2:]
    subprocess.run([CLANG, *others, "-xc-header", PCH_FOLDER / flags[at + 1], "-o", output], check=True)
    return [*others, "-include-pch", output]


def tidy(files: list[str], flags: list[str]) -> bool:
    result = subprocess.run([CLANG_TIDY, "--quiet", *files, "--", *flags], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    print(re.sub(r"(?m)^\[\d+/\d+\] Processing file .*\n", "", result.stdout), end="", flush=True)
    return result.returncode == 0


def main(build: str, *files: str) -> bool:
    # A build for Linux has no flags for the sources that only Windows needs.
    unseen = {Path(file).resolve() for file in files if not file.endswith("windows.c") and Path(file).parent.name != "windows"}
    os.chdir(build)
    # Page faults are a tenth of clang's time.
    os.environ["GLIBC_TUNABLES"] = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864"
    by_flags = defaultdict(list)
    for entry in json.loads(Path("compile_commands.json").read_text()):
        if (path := Path(entry["file"]).resolve()) in unseen:
            unseen.remove(path)
            by_flags[tuple(read_flags(entry["command"]))].append(entry["file"])
    for path in unseen:
        print(f"{path} is in no meson.build")
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        jobs = []
        for number, (target_flags, sources) in enumerate(by_flags.items()):
            flags = precompile(list(target_flags), f"{scratch}/{number}.pch")
            jobs += [pool.submit(tidy, sources[first:first + BATCH], flags) for first in range(0, len(sources), BATCH)]
    return all(job.result() for job in jobs) and not unseen


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
