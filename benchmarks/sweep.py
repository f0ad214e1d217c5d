"""Prints every figure of docs/speed.md. Needs the extra `test`, the dependency group `peers` and an idle machine."""

import argparse
import subprocess
import sys
from pathlib import Path

PARTS = [
    "release",
    "tribal_village",
    "path_finding",
    "cogs_vs_clips",
    "lantern",
    "cogherence",
    "polis",
    "interfaces",
    "isolation",
    "replays",
    "lab",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upstream", metavar="LIBRARY", help="Tribal Village's own engine, already built, as a peer")
    upstream = parser.parse_args().upstream
    for part in PARTS:
        options = ["--upstream", upstream] if upstream and part == "tribal_village" else []
        subprocess.run([sys.executable, Path(__file__).with_name(f"{part}.py"), *options], check=True)


if __name__ == "__main__":
    main()
