"""make-icon.py RSVG_CONVERT SVG ICO: draws the icon at each size that Windows shows."""

import struct
import subprocess
import sys
from pathlib import Path

SIZES = (16, 24, 32, 48, 64, 256)


def main() -> None:
    converter, source, output = sys.argv[1:]
    pictures = [subprocess.check_output([converter, f"--width={size}", f"--height={size}", source]) for size in SIZES]
    header = struct.pack("<3H", 0, 1, len(SIZES))
    offset = len(header) + 16 * len(SIZES)
    for size, picture in zip(SIZES, pictures):
        # A size has one byte, in which 0 means 256.
        header += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    Path(output).write_bytes(header + b"".join(pictures))


if __name__ == "__main__":
    main()
