"""An analysed event of any size, made up and written straight into the tables. Django must be set up first."""

from datetime import UTC, datetime, timedelta
from itertools import batched

import numpy as np
from django.db import connection, transaction
from django.db.models import Max, Model

from analytics.facts.blocks import update_facts
from analytics.models import Analysis, Moment, Sentiment, Status, Topic, TopicMember, Window
from entities.models import Entity, Mention
from monitoring.bulk import insert_rows
from monitoring.models import Author, Change, Event, Post, Text
from monitoring.search import searchable

START = datetime(2026, 11, 5, tzinfo=UTC)
DAYS = 10
ENTITIES = 150
VOCABULARY = 20_000
LABELS = np.array(["negative", "neutral", "positive"])
LABEL_SHARES = [0.2, 0.45, 0.35]
WINDOW_POSTS = 200
DISTINCT_SHARE = 0.65  # the other posts are reposts


def word(rank: int) -> str:
    """The vocabulary, commonest first."""
    return "w" + "".join("aeioubdklm"[int(digit)] for digit in f"{rank:03}")


def make_event(slug: str, size: int) -> Event:
    """`size` posts over ten days. Authors, texts, topics, moments and links grow with it; the catalogue does not."""
    random = np.random.default_rng(0)
    with transaction.atomic():
        event = Event.objects.create(slug=slug, name=slug, timezone="Europe/Athens")
        Analysis.objects.create(event=event)
        authors = _new_ids(Author, size // 3)
        rows = ((pk, event.pk, "x", f"fan{pk}", f"fan{pk}", f"fan{pk}") for pk in authors)
        insert_rows(Author, ("id", "event", "network", "key", "handle", "folded_handle"), rows)
        texts = _new_ids(Text, int(size * DISTINCT_SHARE))
        _add_texts(event, texts, random)
        posts = _new_ids(Post, size)
        _add_posts(event, posts, texts, authors, random)
        _add_moments(event, posts)
        for subject, ids in ((Change.Subject.POSTS, posts), (Change.Subject.TEXTS, texts)):
            event.changes.create(subject=subject, first=ids[0], last=ids[-1])
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would, a minute later
    update_facts(event)
    return event


def _new_ids(model: type[Model], count: int) -> range:
    first = model._default_manager.aggregate(last=Max("pk", default=0))["last"] + 1
    return range(first, first + count)


def _popular(random: np.random.Generator, among: int, shape: int | tuple[int, int]) -> np.ndarray:
    """Numbers below `among`, by Zipf's law."""
    return np.asarray((among + 1) ** random.random(shape) - 1, int)


def _add_texts(event: Event, ids: range, random: np.random.Generator) -> None:
    films = Entity.objects.bulk_create(
        Entity(event=event, key=f"film{at}", title=f"Film{at}", properties={"section": "abcd"[at % 4]})
        for at in range(ENTITIES)
    )
    topics = Topic.objects.bulk_create(
        Topic(event=event, title=f"Story {at}", keywords=[word(at)]) for at in range(max(5, len(ids) // 130))
    )
    vocabulary = np.array([word(rank) for rank in range(VOCABULARY)])
    for batch in batched(ids, 20_000):
        count = len(batch)
        words = vocabulary[_popular(random, VOCABULARY, (count, 10))].tolist()
        named = np.where(random.random(count) < 0.5, _popular(random, ENTITIES, count), -1).tolist()
        stories = np.where(random.random(count) < 0.6, _popular(random, len(topics), count), -1).tolist()
        labels, scores = random.choice(LABELS, count, p=LABEL_SHARES).tolist(), random.random(count).tolist()
        texts, sentiments, mentions, members = [], [], [], []
        for pk, said, film, story, label, score in zip(batch, words, named, stories, labels, scores, strict=True):
            title = films[film].title if film >= 0 else "Tonight"
            content = f"{title} {' '.join(said[1:])} #festival #{said[0]}"
            texts.append((pk, event.pk, pk, content, "en" if pk % 3 else "el", searchable(content), 0))
            sentiments.append((pk, None, label, score))
            if film >= 0:
                sentiments.append((pk, films[film].pk, label, score))
                mentions.append((pk, films[film].pk, [[0, len(title)]], 1.0, "named in full"))
            if story >= 0:
                members.append((pk, topics[story].pk, topics[story].pk, score))
        insert_rows(Text, ("id", "event", "digest", "content", "language", "words", "stale"), texts)
        insert_rows(Sentiment, ("text", "entity", "label", "confidence"), sentiments)
        insert_rows(Mention, ("text", "entity", "spans", "score", "reason"), mentions)
        insert_rows(TopicMember, ("text", "topic", "found_in", "score"), members)


def _add_posts(event: Event, ids: range, texts: range, authors: range, random: np.random.Generator) -> None:
    size = len(ids)
    evenings = (random.integers(DAYS, size=size) + random.normal(0.75, 0.06, size)) * 86_400
    seconds = np.sort(np.where(random.random(size) < 0.5, evenings, random.random(size) * DAYS * 86_400))
    # Each text is posted once, and then some are reposted.
    turn = random.permutation(size)
    is_repost = turn >= len(texts)
    text = np.where(is_repost, _popular(random, len(texts), size), turn)
    author = np.where(
        random.random(size) < 0.3, _popular(random, len(authors), size), random.integers(len(authors), size=size)
    )
    writer = author[np.argsort(turn)][text]
    rows = (
        (
            *(pk, event.pk, "x", str(pk), START + timedelta(seconds=second), texts[said], authors[who]),
            *(repost, authors[wrote] if repost else None, 3 if said % 10 == 0 else 0),
            [f"https://example.org/{said}"] if said % 7 == 0 else None,
            [f"https://pbs.twimg.com/media/{said}.jpg"] if said % 20 == 0 else None,
        )
        for pk, second, said, who, repost, wrote in zip(
            ids, *(column.tolist() for column in (seconds, text, author, is_repost, writer)), strict=True
        )
    )
    names = ("id", "event", "network", "source_id", "time", "text", "author", "is_repost", "original_author")
    for batch in batched(rows, 20_000):
        insert_rows(Post, (*names, "reposts", "links", "media"), batch)


def _add_moments(event: Event, posts: range) -> None:
    """One for each window. A third are news, and the others repeat them."""
    firsts = posts[::WINDOW_POSTS]
    length = timedelta(days=DAYS) / len(firsts)
    windows = Window.objects.bulk_create(
        Window(event=event, start=START + at * length, end=START + (at + 1) * length, posts=WINDOW_POSTS, digest=at)
        for at in range(len(firsts))
    )
    Moment.objects.bulk_create(
        Moment(
            event=event,
            window=window,
            time=window.end,
            status=Status.PAST if at % 3 else Status.NEW,
            story=str(at // 3),
            keywords=[word(at // 3)],
            size=30,
            posts=list(range(first, first + 30)),
        )
        for at, (window, first) in enumerate(zip(windows, firsts, strict=True))
    )
