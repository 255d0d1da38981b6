"""Times each feature through each interface, and prints the tables of docs/figures.md.

python -m benchmarks.speed [--peer MULTI-BHS-SOLVER] [--earlier PYTHON] [--only PART ...]
"""

import argparse
import os
import platform
import re
from importlib import import_module
from pathlib import Path

PARTS = "targets", "library", "command", "study", "environment", "page", "api"


def program(name: str) -> Path:
    # Resolving a link would take a Python out of its virtual environment.
    if not (path := Path(name).absolute()).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {name}")
    return path


def processor() -> str:
    facts = Path("/proc/cpuinfo")
    found = facts.exists() and re.search(r"model name\s*: (.*)", facts.read_text())
    return found[1] if found else platform.machine()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", type=program, help="black-hole-solver's multi-bhs-solver")
    parser.add_argument("--earlier", type=program, help="a Python that has release 3.0 installed")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args()
    print(f"This run: Python {platform.python_version()}, {os.cpu_count()} cores, {processor()}.")
    for part in options.only:
        for line in import_module(f"{__package__}.{part}").report(options):
            print(line, flush=True)


main()
