"""Totals over a selection: in all, by entity and by topic. They return ids; callers fetch the names that they show."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from analytics.facts.blocks import UNJUDGED, sentiment_code
from analytics.facts.columns import Coded, Rows, largest, narrow, pick, run_starts
from analytics.facts.measures import Counts, Reception
from analytics.facts.selection import Selection, remembered

CODES = UNJUDGED + 1
POSITIVE, NEGATIVE = sentiment_code("positive"), sentiment_code("negative")


@dataclass(frozen=True, slots=True)
class EntityTally:
    entity: int
    counts: Counts  # of every post, reposts included, toward the entity
    reception: Reception


@remembered
def counts(selection: Selection) -> Counts:
    return _counts(selection.sentiment)


@remembered
def counts_between(selection: Selection, edges: tuple[int, ...]) -> list[Counts]:
    """Counts from each edge, in seconds since 1970, up to the next."""
    return [_counts(selection.sentiment[first:last]) for first, last in pairwise(selection.positions(edges).tolist())]


@remembered
def people(selection: Selection) -> int:
    facts = selection.snapshot
    has_posted = np.zeros(len(facts.author.values) + len(facts) + 1, bool)
    has_posted[facts.person[selection.rows].astype(np.intp)] = True  # twice as quick as by 32-bit numbers
    return int(np.count_nonzero(has_posted))


@remembered
def reposts(selection: Selection) -> int:
    return int(np.count_nonzero(selection.snapshot.is_repost[selection.rows]))


@remembered
def checked(selection: Selection) -> int:
    return int(np.count_nonzero(selection.snapshot.checked[selection.rows]))


@remembered
def mood(selection: Selection) -> Reception:
    """One vote per person over the selected posts, without topics that staff took out of the mood."""
    rows, sentiment = _opinions_in_mood(selection)
    return _receptions(selection.snapshot.person[rows], np.zeros(len(rows), np.int32), 1, sentiment)[0]


@remembered
def moods(selection: Selection) -> list[Reception]:
    """The mood of the posts that are not about the programme, and then of those that are."""
    facts, (rows, sentiment) = selection.snapshot, _opinions_in_mood(selection)
    return _receptions(facts.person[rows], facts.about_programme[rows], 2, sentiment)


@remembered
def by_entity(selection: Selection) -> list[EntityTally]:
    """Every entity that is mentioned, most discussed first."""
    facts = selection.snapshot
    posts, entity = facts.mentions.post, facts.mentions.item
    rows, size = _mention_rows(selection), len(entity.values)
    sentiment = facts.mention_sentiment[rows]
    table = sentiment_table(entity.index[rows], sentiment, size)
    votes = narrow(rows, facts.mention_votes[rows] & _is_opinion(sentiment))
    receptions = _receptions(facts.person[posts[votes]], entity.index[votes], size, facts.mention_sentiment[votes])
    return [
        EntityTally(int(entity.values[at]), Counts(*table[at].tolist()), receptions[at])
        for at in largest(table.sum(axis=1), size)
    ]


@remembered
def most_mentioned(selection: Selection, limit: int) -> dict[int, int]:
    """Posts by entity id."""
    entity = selection.snapshot.mentions.item
    posts = entity.tally(_mention_rows(selection))
    return {int(entity.values[at]): int(posts[at]) for at in largest(posts, limit)}


@remembered
def entity_trends(selection: Selection, entities: tuple[int, ...], edges: tuple[int, ...]) -> list[list[int]]:
    """For each entity, its posts from each edge up to the next."""
    facts, rows = selection.snapshot, _mention_rows(selection)
    bounds = np.searchsorted(facts.mentions.post[rows], np.searchsorted(facts.time, edges))
    return _trends(facts.mentions.item, rows, entities, bounds)


def by_topic(selection: Selection, limit: int) -> dict[int, Counts]:
    """Largest first."""
    ids, table = selection.snapshot.topic.values, _topic_table(selection)
    return {int(ids[at]): Counts(*table[at].tolist()) for at in largest(table.sum(axis=1), limit)}


@remembered
def topics_by(selection: Selection, label: str | None) -> list[int]:
    """Every topic that has posts here, by how many it has, or by how many with the sentiment `label`."""
    table = _topic_table(selection)
    order = largest(table.sum(axis=1), len(table))
    if label:
        order = order[np.argsort(-table[order, sentiment_code(label)], kind="stable")]
    return list(selection.snapshot.topic.values[order].tolist())


def counts_of_topics(selection: Selection, topics: tuple[int, ...]) -> list[Counts]:
    table = _topic_table(selection)
    return [Counts(*table[at].tolist()) if at >= 0 else Counts() for at in selection.snapshot.topic.places(topics)]


@remembered
def topic_trends(selection: Selection, topics: tuple[int, ...], edges: tuple[int, ...]) -> list[list[int]]:
    return _trends(selection.snapshot.topic, selection.rows, topics, selection.positions(edges))


@remembered
def languages(selection: Selection) -> list[str]:
    """Commonest first."""
    language = selection.snapshot.language
    posts = language.tally(selection.rows)
    return [code.decode() for code in language.values[largest(posts, len(posts))].tolist() if code]


@remembered
def network_examples(selection: Selection) -> list[int]:
    """The id of one post from each network."""
    facts, rows = selection.snapshot, selection.rows
    networks = facts.network.index[rows]
    masks = (networks == place for place in range(len(facts.network.values)))
    return selection.ids_at([mask.argmax() for mask in masks if mask.any()])


def sentiment_table(groups: np.ndarray, sentiment: np.ndarray, size: int) -> np.ndarray:
    """A row of counts, in the order of `Counts`, for each group from 0 up to `size`."""
    return np.bincount(groups * CODES + sentiment, minlength=size * CODES).reshape(size, CODES)


def _counts(sentiment: np.ndarray) -> Counts:
    return Counts(*(int(np.count_nonzero(sentiment == code)) for code in range(CODES)))


def _is_opinion(sentiment: np.ndarray) -> np.ndarray:
    return np.asarray((sentiment == POSITIVE) | (sentiment == NEGATIVE))


def _opinions_in_mood(selection: Selection) -> tuple[np.ndarray, np.ndarray]:
    voting = selection.snapshot.in_mood[selection.rows] & _is_opinion(selection.sentiment)
    kept = np.flatnonzero(voting)
    return pick(selection.rows, kept), selection.sentiment.take(kept)


def _receptions(person: np.ndarray, subject: np.ndarray, subjects: int, sentiment: np.ndarray) -> list[Reception]:
    """Average each person's opinions of each subject into a vote, and add up each subject's votes."""
    # One number holds subject, person and opinion, so one sort brings each vote's opinions together.
    people = int(person.max(initial=0)) + 1
    kind = np.int32 if 2 * people * subjects < 2**31 else np.int64  # the narrower sorts twice as fast
    opinions = np.sort((subject.astype(kind) * people + person.astype(kind)) * 2 + (sentiment == POSITIVE))
    starts = run_starts(opinions >> 1)
    bounds = np.append(starts, len(opinions))
    praise = np.zeros(len(opinions) + 1, np.int32)  # before each opinion
    np.cumsum(opinions & 1, out=praise[1:])
    in_favour = np.diff(praise.take(bounds)) / np.diff(bounds)  # the share of each vote
    firsts = np.searchsorted(starts, np.searchsorted(opinions, np.arange(subjects + 1, dtype=kind) * 2 * people))
    return [
        Reception(last - first, 2 * float(in_favour[first:last].sum()) - (last - first))
        for first, last in pairwise(firsts.tolist())
    ]


@remembered
def _mention_rows(selection: Selection) -> Rows:
    return selection.pair_rows(selection.snapshot.mentions)


@remembered
def _topic_table(selection: Selection) -> np.ndarray:
    topic = selection.snapshot.topic
    table = sentiment_table(topic.index[selection.rows], selection.sentiment, len(topic.values))
    return np.asarray(table * (topic.values > 0)[:, None])


def _trends(column: Coded, rows: Rows, wanted: tuple[int, ...], bounds: np.ndarray) -> list[list[int]]:
    index, places = column.index[rows], column.places(wanted)
    size = len(column.values) + 1  # the extra place, which stays 0, is for what never occurs
    steps = [np.bincount(index[first:last], minlength=size)[places] for first, last in pairwise(bounds)]
    return list(np.transpose(steps).tolist())
