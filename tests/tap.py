"""Prints results in the Test Anything Protocol, which Meson reads."""


def report(results):
    """Each result is a name, and a list of faults that is empty if it passed."""
    print(f"1..{len(results)}")
    for number, (name, faults) in enumerate(results, 1):
        for fault in faults:
            print(f"# {fault}")
        print(f"{'not ok' if faults else 'ok'} {number} {name}")
