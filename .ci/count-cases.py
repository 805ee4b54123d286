"""Prints "N passed, N failed" for the cases in Meson's JUnit log, since its own summary counts programs."""

import sys
from xml.etree import ElementTree


def main(log: str) -> None:
    outcomes = [{child.tag for child in case} for case in ElementTree.parse(log).iter("testcase")]
    failed = sum(bool(tags & {"failure", "error"}) for tags in outcomes)
    passed = sum(not tags & {"failure", "error", "skipped"} for tags in outcomes)
    print(f"{passed} passed, {failed} failed")


if __name__ == "__main__":
    main(sys.argv[1])
