"""Keeps the simulation's folders in order, and locomotion ignorant of behaviours. Prints TAP."""

import re
import sys
from pathlib import Path

# What the code of each folder of navcore/sim may not mention.
FORBIDDEN = {
    "world": r'#include "sim/(?!world/)',
    "locomotion": r'#include "sim/(?!world/|locomotion/)|(?i:behavior)|NAV_STATE_|settings\.target',
    "jams": r'#include "sim/(?!world/|locomotion/|jams/)|(?i:behavior)',
    "behavior": r'#include "sim/(?!world/|behavior/|locomotion/locomotion\.h)',
}

print(f"1..{len(FORBIDDEN)}")
for number, (folder, pattern) in enumerate(FORBIDDEN.items(), 1):
    files = sorted((Path(sys.argv[1]) / folder).glob("*.[ch]"))
    faults = [f"{path.name}: {found}" for path in files for found in re.findall(pattern, path.read_text())]
    for fault in faults:
        print(f"# {fault}")
    print(f"{'ok' if files and not faults else 'not ok'} {number} {folder}")
