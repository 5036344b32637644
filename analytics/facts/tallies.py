"""Totals over a selection. They return ids and numbers; callers fetch the few names that they show."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from analytics.facts.blocks import UNJUDGED
from analytics.facts.measures import Counts, Reception
from analytics.facts.selection import Selection
from analytics.facts.snapshot import Pairs

_CODES = UNJUDGED + 1
_VALUE = np.array([-1.0, 0.0, 1.0, 0.0])  # of each sentiment code
_IS_OPINION = _VALUE != 0


@dataclass(frozen=True, slots=True)
class EntityTally:
    entity: int
    counts: Counts  # of every post, reposts included, toward the entity
    reception: Reception


@dataclass(frozen=True, slots=True)
class Shared:
    """A hashtag, link or picture: its code, how many posts carry it, and the id of one of them."""

    code: int
    posts: int
    example: int


def counts(selection: Selection) -> Counts:
    return Counts(*np.bincount(selection.sentiment, minlength=_CODES).tolist())


def people(selection: Selection) -> int:
    return int(np.count_nonzero(np.bincount(selection.snapshot.person[selection.rows])))


def mood(selection: Selection) -> Reception:
    """One vote per person over the selected posts, without topics that staff took out of the mood."""
    facts = selection.snapshot
    voting = facts.in_mood[selection.rows] & _IS_OPINION[selection.sentiment]
    _, votes = _average(facts.person[selection.rows][voting], selection.sentiment[voting])
    return Reception(len(votes), float(votes.sum()))


def counts_between(selection: Selection, edges: Sequence[int]) -> list[Counts]:
    """Counts from each edge, in seconds since 1970, up to the next."""
    bounds = np.searchsorted(selection.snapshot.time[selection.rows], edges)
    return [
        Counts(*np.bincount(selection.sentiment[first:last], minlength=_CODES).tolist())
        for first, last in pairwise(bounds)
    ]


def by_entity(selection: Selection) -> list[EntityTally]:
    """Every entity that is mentioned, most discussed first."""
    facts = selection.snapshot
    posts, entity = facts.mentions
    rows, size = selection.pair_rows(facts.mentions), len(entity.values)
    sentiment = facts.mention_sentiment[rows]
    table = _table(entity.index[rows], sentiment, size)
    voting = facts.votes[posts[rows]] & _IS_OPINION[sentiment]
    ballots, votes = _average(facts.ballots.index[rows][voting], sentiment[voting])
    voted_on = facts.ballots.values[ballots] % max(size, 1)
    voters, totals = np.bincount(voted_on, minlength=size), np.bincount(voted_on, votes, size)
    return [
        EntityTally(int(entity.values[at]), Counts(*table[at].tolist()), Reception(int(voters[at]), float(totals[at])))
        for at in largest(table.sum(axis=1), size)
    ]


def by_topic(selection: Selection, limit: int) -> dict[int, Counts]:
    """Largest first."""
    topic = selection.snapshot.topic
    table = _table(topic.index[selection.rows], selection.sentiment, len(topic.values))
    return {
        int(topic.values[at]): Counts(*table[at].tolist()) for at in largest(table.sum(1) * (topic.values > 0), limit)
    }


def most_active(selection: Selection, limit: int) -> dict[int, int]:
    """Posts by author id."""
    author = selection.snapshot.author
    return _top(author.values, np.bincount(author.index[selection.rows], minlength=len(author.values)), limit)


def most_reposted_authors(selection: Selection, limit: int) -> dict[int, int]:
    """Reposts received by author id: those among the posts, or the networks' own count where that is higher."""
    facts, rows = selection.snapshot, selection.rows
    size = len(facts.author.values)
    seen = np.bincount(facts.original_author.index[rows], minlength=size)
    reported = np.bincount(facts.author.index[rows], facts.reported_reposts[rows], size)
    return _top(facts.author.values, np.maximum(seen, reported), limit)


def most_reposted_texts(selection: Selection, limit: int) -> dict[int, int]:
    """Reposts by text id, counted as for authors."""
    facts, rows = selection.snapshot, selection.rows
    texts, size = facts.text.index[rows], len(facts.text.values)
    seen = np.bincount(texts[facts.is_repost[rows]], minlength=size)
    return _top(facts.text.values, np.maximum(seen, np.bincount(texts, facts.reported_reposts[rows], size)), limit)


def counts_of_authors(selection: Selection, authors: Sequence[int]) -> dict[int, Counts]:
    author = selection.snapshot.author
    theirs = author.matches(authors)[selection.rows]
    ids, index = np.unique(author.values[author.index[selection.rows][theirs]], return_inverse=True)
    table = _table(index, selection.sentiment[theirs], len(ids))
    return dict.fromkeys(authors, Counts()) | {
        pk: Counts(*row) for pk, row in zip(ids.tolist(), table.tolist(), strict=True)
    }


def most_shared(selection: Selection, pairs: Pairs, limit: int) -> list[Shared]:
    """`pairs` is the snapshot's hashtags, links or pictures."""
    rows = selection.pair_rows(pairs)
    items, posts = pairs.item.index[rows], pairs.post[rows]
    totals = np.bincount(items)
    example = np.zeros(len(totals), np.intp)
    example[items] = posts
    return [
        Shared(int(pairs.item.values[at]), int(totals[at]), int(selection.snapshot.id[example[at]]))
        for at in largest(totals, limit)
    ]


def largest(totals: np.ndarray, limit: int) -> list[int]:
    """Positions of the highest totals above zero, highest first and earlier first among equals."""
    candidates = np.flatnonzero(totals > 0)
    if len(candidates) > limit > 0:
        lowest = np.partition(totals[candidates], -limit)[-limit]
        candidates = np.concatenate([np.flatnonzero(totals > lowest), np.flatnonzero(totals == lowest)[:limit]])
    return list(candidates[np.argsort(-totals[candidates], kind="stable")][:limit].tolist())


def _top(ids: np.ndarray, totals: np.ndarray, limit: int) -> dict[int, int]:
    return {int(ids[at]): int(totals[at]) for at in largest(totals * (ids > 0), limit)}


def _table(groups: np.ndarray, sentiment: np.ndarray, size: int) -> np.ndarray:
    return np.bincount(groups * _CODES + sentiment, minlength=size * _CODES).reshape(size, _CODES)


def _average(groups: np.ndarray, sentiment: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The groups that occur, and the mean sentiment of each."""
    sizes = np.bincount(groups)
    present = np.flatnonzero(sizes)
    return present, np.bincount(groups, _VALUE[sentiment])[present] / sizes[present]
