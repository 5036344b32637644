"""Accuracy of the linking methods, and how their cost grows with the catalogue.

python -m benchmarks.linking DATA_FOLDER
"""

import argparse
import csv
import gc
import os
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import django

from analytics.evaluation.measures.links import link_scores
from entities.linking.base import EntityRecord, Link, Linker
from entities.linking.cosine import CosineLinker
from entities.linking.frequency import word_frequency
from entities.linking.names import NameLinker
from monitoring.readers.posts import read_posts
from monitoring.readers.records import PostRecord
from monitoring.readers.tables import open_table
from monitoring.readers.tidying import tidy_post
from monitoring.text.prepared import PreparedText, prepare

METHODS: dict[str, type[Linker]] = {"cosine": CosineLinker, "names": NameLinker}
LARGE_CATALOGUE = 5000
REPEATS = 3


def read_entities(path: Path) -> list[EntityRecord]:
    # The catalogue package also stores what it reads, so it needs Django's models.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eventsense_site.settings")
    django.setup()
    from entities.catalogue.columns import EXPECTED
    from entities.catalogue.reading import read_catalogue

    with open_table(path, EXPECTED) as table:
        return read_catalogue(table).entities


def read_texts(event: Path) -> dict[str, PreparedText]:
    posts = (tidy_post(post) for post in read_posts(event / "posts.csv") if isinstance(post, PostRecord))
    return {post.source_id: prepare(post.text) for post in posts}


def link_all(
    method: type[Linker], catalogue: Sequence[EntityRecord], texts: dict[str, PreparedText]
) -> dict[str, list[Link]]:
    """Links by post id. As in an analysis, each distinct text is linked once."""
    distinct = list(dict.fromkeys(texts.values()))
    found = dict(zip(distinct, method().fit(catalogue, distinct).link(distinct), strict=True))
    return {post: found[text] for post, text in texts.items()}


def report_accuracy(event: Path) -> None:
    catalogue, texts = read_entities(event / "catalogue.csv"), read_texts(event)
    with (event / "links.csv").open(encoding="utf-8", newline="") as file:
        truth = {row["id"]: set(row["entities"].split(";")) - {""} for row in csv.DictReader(file)}
    for name, method in METHODS.items():
        links = link_all(method, catalogue, texts)
        scores = link_scores(list(truth.values()), [{link.entity for link in links[post]} for post in truth])
        figures = (f"{key} {score.value:.3f} ({score.low:.3f}-{score.high:.3f})" for key, score in scores.items())
        print(event.name, name, *figures, sep="  ")


def report_false_links(event: Path, films: Sequence[EntityRecord]) -> None:
    texts = read_texts(event)
    for name, method in METHODS.items():
        linked = sum(map(bool, link_all(method, films, texts).values()))
        print(f"{event.name} against {len(films)} films  {name}  {linked} of {len(texts)} posts linked")


def invented_films(films: Sequence[EntityRecord], count: int) -> list[EntityRecord]:
    """Real titles and credits with their words dealt out again, so that the names are new but the words real."""
    rng = random.Random(0)
    title_words = [word for film in films for title in film.titles.values() for word in title.split()]
    people = [name.split() for film in films for names in film.cast.values() for name in names]

    def someone() -> str:
        return f"{rng.choice(people)[0]} {rng.choice(people)[-1]}"

    return [
        EntityRecord(
            f"invented-{number}",
            {"": " ".join(rng.choices(title_words, k=len(rng.choice([*rng.choice(films).titles.values()]).split())))},
            directors={"": [someone()]},
            cast={"": [someone() for _ in range(4)]},
        )
        for number in range(count)
    ]


def cpu_seconds(method: type[Linker], catalogue: Sequence[EntityRecord], texts: dict[str, PreparedText]) -> float:
    """The best of a few runs of fit and link. Word lists are already loaded; tokens are worked out afresh."""
    times = []
    for _ in range(REPEATS):
        fresh = {post: replace(text) for post, text in texts.items()}
        word_frequency.cache_clear()
        gc.collect()
        start = time.process_time()
        link_all(method, catalogue, fresh)
        times.append(time.process_time() - start)
    return min(times)


def report_cost(event: Path, films: Sequence[EntityRecord]) -> None:
    small, texts = read_entities(event / "catalogue.csv"), read_texts(event)
    large = [*small, *films, *invented_films(films, LARGE_CATALOGUE - len(small) - len(films))]
    for name, method in METHODS.items():
        few, many = (cpu_seconds(method, catalogue, texts) for catalogue in (small, large))
        print(
            f"{len(texts)} posts  {name}  {len(small)} entities {few:.2f} CPU s  "
            f"{len(large)} entities {many:.2f} CPU s  ratio {many / few:.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    data = parser.parse_args().data
    events, films = data / "events", read_entities(data / "catalogues" / "festival-films.csv")
    for labels in sorted(events.glob("*/links.csv")):
        report_accuracy(labels.parent)
    report_false_links(events / "swansea-bournemouth-2015", films)
    report_cost(events / "golden-globes-2013", films)


if __name__ == "__main__":
    main()
