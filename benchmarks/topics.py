"""Accuracy of the topic methods, and their speed beside BERTopic (`pip install bertopic`).

python -m benchmarks.topics DATA_FOLDER [--only accuracy|speed] [--posts N]
"""

import argparse
import csv
import random
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from analytics.evaluation.measures.clusters import bcubed
from analytics.topics.base import NO_TOPIC, TYPICAL_TEXTS, Message, TopicMethod
from analytics.topics.graph import GraphTopics
from analytics.topics.nearest_neighbour import NearestNeighbourTopics
from benchmarks.product import GOLDEN_GLOBES
from monitoring.readers.posts import read_posts
from monitoring.readers.records import PostRecord
from monitoring.readers.tidying import tidy_post
from monitoring.text.cleaning import digest
from monitoring.text.prepared import prepare

METHODS: dict[str, TopicMethod] = {"graph": GraphTopics(), "nearest-neighbour": NearestNeighbourTopics()}
BERTOPIC_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"  # its multilingual default


def posts_of(event: Path) -> list[PostRecord]:
    return [tidy_post(post) for post in read_posts(event / "posts.csv") if isinstance(post, PostRecord)]


def find_topics(method: TopicMethod, posts: Sequence[PostRecord]) -> dict[str, int]:
    """Each text's topic, by the steps of an analysis: languages, tokens, the fit, then titles."""
    times = defaultdict(list)
    for post in posts:
        times[post.text].append(post.time.timestamp())
    texts = sorted(times, key=digest)
    messages = [Message(prepare(text), min(times[text]), len(times[text])) for text in texts]
    (topics, scores), memory = method.fit(messages)
    typical_first = np.argsort(-scores, kind="stable")
    for topic in range(topics.max() + 1):
        method.describe(memory, [messages[at] for at in typical_first[topics[typical_first] == topic][:TYPICAL_TEXTS]])
    return {text: topic for text, topic in zip(texts, topics.tolist(), strict=True) if topic != NO_TOPIC}


def report_accuracy(event: Path) -> None:
    with (event / "topics.csv").open(encoding="utf-8", newline="") as file:
        truth = {row["id"]: row["topic"] for row in csv.DictReader(file)}
    posts = posts_of(event)
    for name, method in METHODS.items():
        found = find_topics(method, posts)
        sizes = Counter(found[post.text] for post in posts if post.text in found)
        pairs = [(truth[post.source_id], found.get(post.text)) for post in posts if post.source_id in truth]
        scores = "  ".join(f"{measure} {estimate.value:.3f}" for measure, estimate in bcubed(pairs, sizes).items())
        print(f"{event.name:16} {name:18} {scores}  topics {len(sizes)}")


def bertopic_seconds(texts: list[str]) -> float:
    """With its defaults. Imports, loading the encoder and compiling UMAP are left out, which favours it."""
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer(BERTOPIC_ENCODER, device="cpu")
    start = time.perf_counter()
    vectors = encoder.encode(texts)
    encoding = time.perf_counter() - start
    BERTopic(language="multilingual").fit(texts, vectors)
    start = time.perf_counter()
    BERTopic(language="multilingual").fit(texts, vectors)
    return encoding + time.perf_counter() - start


def report_speed(event: Path, size: int | None) -> float:
    """Returns BERTopic's seconds."""
    posts = posts_of(event)
    posts = random.Random(0).sample(posts, min(size or len(posts), len(posts)))
    start = time.perf_counter()
    find_topics(GraphTopics(), posts)
    ours = time.perf_counter() - start
    texts = list(dict.fromkeys(post.text for post in posts))
    theirs = bertopic_seconds(texts)
    print(
        f"{len(posts)} posts, {len(texts)} distinct: graph {ours:.2f} s, BERTopic {theirs:.1f} s, {theirs / ours:.0f}x"
    )
    return theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["accuracy", "speed"])
    parser.add_argument("--posts", type=int, help="time a random sample of this size")
    arguments = parser.parse_args()
    # Speed comes first, while every cache is cold.
    if arguments.only != "accuracy":
        report_speed(arguments.data / GOLDEN_GLOBES, arguments.posts)
    if arguments.only != "speed":
        for labels in sorted(arguments.data.glob("events/*/topics.csv")):
            report_accuracy(labels.parent)


if __name__ == "__main__":
    main()
