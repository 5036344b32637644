"""How much an event's own labels improve the default sentiment model.

python -m benchmarks.learning_curve DATA_FOLDER
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from analytics.evaluation.measures.classes import macro_f1
from analytics.sentiment.adaptation import Adapted, learn
from analytics.sentiment.base import Judgement, Passage, SentimentClassifier
from analytics.sentiment.neural import NeuralClassifier
from monitoring.text.prepared import prepare
from training.sentiment.corpus import read_table

EVENT = Path("events", "gop-debate-2015")
SIZES = (50, 100, 200, 500, 1000, 2000)
SEEDS = range(3)
OPENING_WORDS = 8

Labelled = tuple[Passage, str]


@dataclass(frozen=True)
class Remembered:
    """A classifier's answers, worked out once for all the splits."""

    judgements: dict[Passage, Judgement]

    def classify(self, passages: Sequence[Passage]) -> list[Judgement]:
        return [self.judgements[passage] for passage in passages]


def copies(event: Path) -> list[list[Labelled]]:
    """Posts grouped by their first words, which also brings a cut-off repost together with its original."""
    labels = {row["id"]: row["label"] for row in read_table(event / "sentiment.csv")}
    groups = defaultdict(list)
    for row in read_table(event / "posts.csv"):
        text = prepare(row["text"])
        groups[tuple(text.words[:OPENING_WORDS])].append((Passage(text.text, text.language), labels[row["id"]]))
    return list(groups.values())


def score(classifier: SentimentClassifier, posts: Sequence[Labelled]) -> float:
    passages, labels = zip(*posts, strict=True)
    found = [judgement.overall.label for judgement in classifier.classify(passages)]
    return macro_f1(list(zip(labels, found, strict=True)))


def trial(base: SentimentClassifier, groups: list[list[Labelled]], size: int, seed: int) -> tuple[float, float]:
    """Macro F1 before and after learning from one post of each of `size` groups, on all the other groups."""
    shuffled = random.Random(seed).sample(groups, len(groups))
    passages, labels = zip(*(group[0] for group in shuffled[:size]), strict=True)
    rest = [post for group in shuffled[size:] for post in group]
    return score(base, rest), score(Adapted(base, learn(base, passages, labels)), rest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    groups = copies(parser.parse_args().data / EVENT)
    passages = list(dict.fromkeys(passage for group in groups for passage, _ in group))
    base = Remembered(dict(zip(passages, NeuralClassifier().classify(passages), strict=True)))
    for size in SIZES:
        before, after = zip(*(trial(base, groups, size, seed) for seed in SEEDS), strict=True)
        gains = [new - old for old, new in zip(before, after, strict=True)]
        print(
            f"{size} labels  macro F1 {mean(before):.3f} -> {mean(after):.3f}  "
            f"gain {mean(gains):+.3f} ({min(gains):+.3f} to {max(gains):+.3f} over {len(SEEDS)} splits)"
        )


if __name__ == "__main__":
    main()
