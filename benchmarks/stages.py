"""Where an analysis spends its time, on a small and a large event. `python -m benchmarks.stages DATA`"""

import subprocess
import time
from argparse import ArgumentParser
from pathlib import Path

from analytics import live, sentiment, topics
from benchmarks.product import COMMAND, GOLDEN_GLOBES, analyse_afresh
from entities import linking

EVENTS = [Path("events", "thermaikos-2026"), GOLDEN_GLOBES]
METHODS = {
    "linking": list(linking.METHODS),
    "sentiment": [name for name in sentiment.METHODS if name != "hub"],
    "topics": list(topics.METHODS),
    "live": [next(iter(live.METHODS)), "tldf"],
}


def seconds_with(event: Path, chosen: dict[str, str]) -> float:
    """A whole run in a new installation, with every other stage off."""
    settings = [f"--set={stage}={chosen.get(stage, 'off')}" for stage in METHODS]
    return analyse_afresh(event, *settings).seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    events = [parser.parse_args().data / event for event in EVENTS]
    started = time.perf_counter()
    subprocess.run([*COMMAND, "--help"], check=True, stdout=subprocess.DEVNULL)
    print(f"eventsense --help: {time.perf_counter() - started:.2f} s")

    def show(name: str, figures: list[float]) -> None:
        print(f"{name:<34}", *(f"{seconds:>20.1f} s" for seconds in figures), flush=True)

    print(" " * 34, *(f"{event.name:>22}" for event in events))
    bare = [seconds_with(event, {}) for event in events]
    show("start-up, import, totals, export", bare)
    for stage, names in METHODS.items():
        for name in names:
            alone = [seconds_with(event, {stage: name}) for event in events]
            show(f"+ {stage}={name}", [seconds - base for seconds, base in zip(alone, bare, strict=True)])


if __name__ == "__main__":
    main()
