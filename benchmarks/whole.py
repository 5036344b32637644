"""A whole analysis against the usual notebook. `python -m benchmarks.whole DATA`, with the `benchmarks` extra.

Ours is timed from start-up to export in a new installation. The rivals are timed loaded and warm.
"""

import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median

from benchmarks import topics
from benchmarks.product import GOLDEN_GLOBES, analyse_afresh, read_posts
from benchmarks.sentiment import against, baseline_posts_per_second
from monitoring.text.names import recognise_names
from monitoring.text.prepared import PreparedText

RUNS = 3


def spacy_seconds(texts: list[str]) -> float:
    """Names alone, with our own small model: less than any of spaCy's trained pipelines would take."""
    recognise_names([PreparedText(texts[0], "en")])
    started = time.perf_counter()
    recognise_names([PreparedText(text, "en") for text in texts])
    return time.perf_counter() - started


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--no-stack", action="store_true", help="leave out BERTopic and spaCy, which take minutes")
    arguments = parser.parse_args()
    event = arguments.data / GOLDEN_GLOBES
    texts = [post["text"] for post in read_posts(event)]

    costs = [analyse_afresh(event) for _ in range(RUNS)]
    ours = median(cost.seconds for cost in costs)
    print(
        f"eventsense analyse: {ours:.1f} s, {len(texts) / ours:.0f} posts/s, {max(c.megabytes for c in costs):.0f} MB"
    )
    baselines = baseline_posts_per_second(texts)
    print(f"Against XLM-R-base doing sentiment alone: {against(baselines, len(texts) / ours)}", flush=True)
    classifier = len(texts) / max(baselines.values())
    if not arguments.no_stack:
        stack = classifier + topics.report_speed(event, None) + spacy_seconds(texts)
        print(f"With BERTopic and spaCy: {len(texts) / stack:.1f} posts/s; ours is {stack / ours:.0f}x")


if __name__ == "__main__":
    main()
