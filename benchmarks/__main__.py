"""Every benchmark in turn, each in a process of its own. `python -m benchmarks DATA`"""

import subprocess
import sys

WITH_DATA = [
    "whole",
    "stages",
    "sentiment",
    "linking",
    "live",
    "importing",
    "jetstream",
    "learning_curve",
    "workers",
    "scale",
]

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for name, *arguments in [*([name, sys.argv[1]] for name in WITH_DATA), ["pages"]]:
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)
