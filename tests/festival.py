"""A seeded, invented event with every kind of post, for tests that hold whatever the posts are."""

from datetime import timedelta
from random import Random
from types import SimpleNamespace

import pytest

from tests.conftest import START
from tests.judged import Result, judge

LABELS = ["positive", "neutral", "negative"]
WORDS = ["superb", "dreary", "queue", "sunset", "προβολή", "ουρά", "#opening", "#Βραβεία"]


@pytest.fixture
def festival(event, add_film, add_posts):
    """`festival.grow(100)` adds that many posts over three days. `festival.results` holds the truth, by text."""
    random = Random(7)
    films, topics, results = [], [], {}
    tickets = add_film("Tickets", kind="keyword")
    event.account_marks.create(folded_handle="fan0", kind="own")

    def result():
        named = random.sample([*films[:3], random.choice(films[3:]), tickets], random.choice([0, 1, 1, 2]))
        toward = {entity: random.choice(LABELS) for entity in named}
        topic = random.choice([None, *topics[:2], random.choice(topics)])
        return Result(random.choice([*LABELS * 4, None]), toward, topic, random.choice(["en", "en", "el"]))

    def post(texts, authors):
        minutes = random.choice([random.randrange(3 * 24 * 60), 26 * 60 + random.randrange(10)])  # with one peak
        text, is_repost = random.choice(texts), random.random() < 0.25
        return {
            "text": text,
            "time": START + timedelta(minutes=minutes),
            "author": "fan1" if random.random() < 0.2 else random.choice([None, *authors]),
            "network": random.choice(["x", "x", "x", "mastodon"]),
            "is_repost": is_repost,
            "original_author": random.choice(authors) if is_repost else None,
            "links": (f"https://example.org/{len(text) % 3}",) if "sunset" in text else (),
            "media": (f"https://pbs.twimg.com/media/{len(text) % 3}.jpg",) if "queue" in text else (),
        }

    def grow(size):
        for _ in range(size // 25):
            films.append(add_film(f"Film {len(films)}", properties={"section": "ab"[len(films) % 2]}))
            topics.append(event.topics.create(title=f"Story {len(topics)}", in_mood=len(topics) != 1))
        texts = [f"{' '.join(random.sample(WORDS, 3))} {len(results) + number}" for number in range(size * 2 // 3)]
        authors = [f"fan{number}" for number in range(size // 6)]
        posts = add_posts(*(post(texts, authors) for _ in range(size)))
        new = {text: result() for text in event.texts.order_by("content") if text.content not in results}
        judge(event, new)
        results.update((text.content, found) for text, found in new.items())
        return posts

    return SimpleNamespace(grow=grow, films=films, topics=topics, tickets=tickets, results=results)
