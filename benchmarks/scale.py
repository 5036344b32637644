"""How time and memory grow with an event, and what a few more posts cost. `python -m benchmarks.scale DATA`"""

from argparse import ArgumentParser
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.product import GOLDEN_GLOBES, Cost, run, write_repeated

ADDED = 100


def measure(event: Path, size: int) -> tuple[Cost, Cost]:
    """A whole analysis with its export, then an analysis of `ADDED` more posts."""
    with TemporaryDirectory() as scratch:
        home = Path(scratch)
        posts = write_repeated(event, home / "posts.csv", size)
        whole = run(
            home, "analyse", posts, "--event", "e", "--catalogue", event / "catalogue.csv", "--out", home / "out"
        )
        return whole, run(home, "analyse", write_repeated(event, posts, ADDED, skip=size), "--event", "e")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    arguments = parser.parse_args()
    costs = {}
    for size in arguments.sizes:
        whole, more = costs[size] = measure(arguments.data / GOLDEN_GLOBES, size)
        print(
            f"{size:>9,} posts: {whole.seconds:.1f} s, {whole.megabytes:.0f} MB; {ADDED} more: {more.seconds:.1f} s",
            flush=True,
        )
    for (small, (before, _)), (large, (after, _)) in pairwise(costs.items()):
        time, memory = after.seconds / before.seconds, after.megabytes / before.megabytes
        print(f"{large / small:.0f}x the posts, up to {large:,}: {time:.1f}x the time, {memory:.1f}x the memory")
    additions = [more.seconds for _, more in costs.values()]
    print(f"{ADDED} more posts, largest event over smallest: {additions[-1] / additions[0]:.1f}x")


if __name__ == "__main__":
    main()
