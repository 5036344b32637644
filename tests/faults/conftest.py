"""A model-written event that is big enough to be interrupted, and its undisturbed result."""

import csv
import json
import random
from collections import defaultdict
from datetime import timedelta
from types import SimpleNamespace

import pytest

from tests.conftest import START
from tests.services import Installation

POSTS = 4500
FILMS = ["Winter Harbour", "Paper Kites", "The Glass Orchard", "Nine Lanterns"]
REMARKS = ["was wonderful", "bored me to tears", "starts at eight", "deserves the prize", "is a mess"]
STORIES = ["the projector has broken down", "rain is pouring on the open-air cinema", "ticket prices went up again"]


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    folder, dice = tmp_path_factory.mktemp("event"), random.Random(1)
    (folder / "catalogue.csv").write_text("\n".join(["title", *FILMS]))
    with (folder / "posts.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "time", "author", "text"])
        for number in range(POSTS):
            story = STORIES[number * len(STORIES) // POSTS]
            text = story if dice.random() < 0.3 else f"{dice.choice(FILMS)} {dice.choice(REMARKS)}"
            time = START + timedelta(seconds=number)
            table.writerow(
                [f"p{number}", time.isoformat(), f"fan{dice.randrange(900)}", f"{text}, seat {number % 900}"]
            )
    posts, catalogue = folder / "posts.csv", folder / "catalogue.csv"
    return SimpleNamespace(
        posts=posts, catalogue=catalogue, command=["analyse", posts, "--event", "fest", "--catalogue", catalogue]
    )


@pytest.fixture(scope="session")
def undisturbed(files, tmp_path_factory):
    product = Installation(tmp_path_factory.mktemp("undisturbed"))
    product.run(*files.command)
    result = result_of(product)
    assert len(result["posts"]) == POSTS
    assert result["topics"] and result["windows"]
    return result


def result_of(product, *options):
    """The export, with topics as sets of posts, since their ids depend on the history."""
    product.run("analyse", "--event", "fest", "--out", product.home / "out", *options)
    posts, windows = (
        [json.loads(line) for line in (product.home / "out" / name).read_bytes().splitlines()]
        for name in ("posts.jsonl", "windows.jsonl")
    )
    topics = defaultdict(set)
    for post in posts:
        topics[post.pop("topic")].add(post["id"])
    topics.pop(None, None)
    return {"posts": posts, "topics": sorted(map(sorted, topics.values())), "windows": windows}
