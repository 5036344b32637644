"""Accuracy of the sentiment methods, and their speed beside a transformers pipeline (which needs the hub extra).

python -m benchmarks.sentiment DATA_FOLDER [--only accuracy|speed]
"""

import argparse
import random
import re
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from analytics.evaluation.measures.classes import class_scores
from analytics.neural.runtime import thread_count
from analytics.sentiment.base import Opinion, Passage, SentimentClassifier, pointing_at
from analytics.sentiment.naive_bayes import NaiveBayesClassifier
from analytics.sentiment.neural import NeuralClassifier
from benchmarks.linking import link_all, read_entities, read_texts
from benchmarks.product import GOLDEN_GLOBES
from entities.linking.names import NameLinker
from monitoring.text.prepared import prepare
from training.sentiment.corpus import read_table

METHODS: dict[str, SentimentClassifier] = {"neural": NeuralClassifier(), "naive-bayes": NaiveBayesClassifier()}
BASELINE = "FacebookAI/xlm-roberta-base"
BASELINE_BATCHES = {"pipeline": 1, "batched pipeline": 16}


def baseline_posts_per_second(texts: Sequence[str], sample_size: int = 200) -> dict[str, float]:
    """An XLM-R-base classifier (the size of XLM-T) in a transformers pipeline, warm: as it comes, and batched.

    Its head is untrained, which does not change its speed.
    """
    from transformers import pipeline

    classify = pipeline("text-classification", BASELINE, device="cpu", truncation=True)
    sample = random.Random(0).sample(texts, sample_size)
    classify(sample[:5])

    def seconds(batch_size: int) -> float:
        start = time.perf_counter()
        classify(sample, batch_size=batch_size)
        return time.perf_counter() - start

    return {name: sample_size / seconds(size) for name, size in BASELINE_BATCHES.items()}


def against(baselines: dict[str, float], rate: float) -> str:
    return ", ".join(f"{rate / theirs:.0f}x the {name} ({theirs:.1f} posts/s)" for name, theirs in baselines.items())


def report_speed(event: Path) -> None:
    texts = read_texts(event)
    links = link_all(NameLinker, read_entities(event / "catalogue.csv"), texts)
    posts = [Passage(each.text, each.language, tuple(link.spans for link in links[id])) for id, each in texts.items()]
    distinct = list(dict.fromkeys(posts))
    baselines = baseline_posts_per_second([post.text for post in posts])
    print(f"{len(posts)} posts, {len(distinct)} distinct, {thread_count()} threads")
    for name, method in METHODS.items():
        method.classify(distinct[:5])
        start = time.perf_counter()
        method.classify(distinct)  # As in an analysis, copies share a result.
        seconds = time.perf_counter() - start
        for unit, rate in {"posts": len(posts) / seconds, "distinct texts": len(distinct) / seconds}.items():
            print(f"{name}: {rate:.0f} {unit}/s, {against(baselines, rate)}")


def calibration_error(answers: Sequence[tuple[str, Opinion]]) -> float:
    """The mean gap between stated confidence and accuracy, over ten bands of confidence."""
    confidence = np.array([max(opinion.probabilities) for _, opinion in answers])
    right = np.array([label == opinion.label for label, opinion in answers])
    return float(np.abs(np.bincount((confidence * 10).astype(int), confidence - right)).sum() / len(answers))


def passage_of(row: dict[str, str]) -> Passage:
    """With the language as the product detects it. A row's target is taken as a keyword."""
    text, language = row["text"], prepare(row["text"]).language
    if "target" not in row:
        return Passage(text, language)
    mentions = re.finditer(rf"\b{re.escape(row['target'])}\b", text, re.IGNORECASE)
    return Passage(text, language, (pointing_at([mention.span() for mention in mentions]),))


def report_accuracy(path: Path) -> None:
    rows = read_table(path)
    passages = list(map(passage_of, rows))
    for name, method in METHODS.items():
        groups = defaultdict(list)
        for row, judgement in zip(rows, method.classify(passages), strict=True):
            for group in ("all", row["language"]):
                groups[group].append((row["label"], (*judgement.toward, judgement.overall)[0]))
        for group, answers in groups.items() if len(groups) > 2 else [("all", groups["all"])]:
            scores = class_scores([(label, opinion.label) for label, opinion in answers])
            figures = (f"{key} {score.value:.3f} ({score.low:.3f}-{score.high:.3f})" for key, score in scores.items())
            print(path.stem, group, name, *figures, f"calibration_error {calibration_error(answers):.3f}", sep="  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--only", choices=["accuracy", "speed"])
    arguments = parser.parse_args()
    if arguments.only != "speed":
        for path in sorted(arguments.data.glob("sentiment/test/*.csv")):
            report_accuracy(path)
    if arguments.only != "accuracy":
        report_speed(arguments.data / GOLDEN_GLOBES)


if __name__ == "__main__":
    main()
