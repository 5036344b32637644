"""Totals by author id."""

import numpy as np

from analytics.facts.columns import largest, narrow, occurrences
from analytics.facts.measures import Counts
from analytics.facts.selection import Selection, remembered
from analytics.facts.shares import reposts_by
from analytics.facts.tallies import NEGATIVE, POSITIVE, sentiment_table

MIN_LEAD = 2  # one remark makes nobody an advocate or a critic


@remembered
def most_active(selection: Selection, limit: int) -> dict[int, int]:
    """Posts, reposts included."""
    return _top(selection, *occurrences(selection.snapshot.author.index[selection.rows]), limit)


@remembered
def most_reposted(selection: Selection, limit: int) -> dict[int, int]:
    facts = selection.snapshot
    return _top(selection, *reposts_by(selection, facts.original_author, facts.author), limit)


@remembered
def reposts_received(selection: Selection, author: int) -> int:
    facts = selection.snapshot
    places, reposts = reposts_by(selection, facts.original_author, facts.author)
    return int(reposts[facts.author.values[places] == author].sum())


@remembered
def advocates_and_critics(selection: Selection, limit: int) -> tuple[dict[int, int], dict[int, int]]:
    """The audience's members whose own posts lean furthest each way, with their number of posts on that side."""
    facts, rows = selection.snapshot, selection.rows
    votes = facts.votes[rows]
    positive, negative = (
        occurrences(facts.author.index[narrow(rows, votes & (selection.sentiment == code))])
        for code in (POSITIVE, NEGATIVE)
    )

    def leaning(side: tuple[np.ndarray, np.ndarray], other_side: tuple[np.ndarray, np.ndarray]) -> dict[int, int]:
        against = np.zeros(len(facts.author.values), np.int32)
        against[other_side[0]] = other_side[1]
        authors, posts = side
        lead = posts - against[authors]
        top = largest(lead * ((lead >= MIN_LEAD) & (authors > 0)), limit)
        return dict(zip(facts.author.values[authors[top]].tolist(), posts[top].tolist(), strict=True))

    return leaning(positive, negative), leaning(negative, positive)


@remembered
def counts_of(selection: Selection, authors: tuple[int, ...]) -> dict[int, Counts]:
    """`authors` are in rising order."""
    author = selection.snapshot.author
    theirs = author.matches(authors, selection.rows)
    index = np.searchsorted(authors, author.values[author.index[narrow(selection.rows, theirs)]])
    table = sentiment_table(index, selection.sentiment.compress(theirs), len(authors))
    return {pk: Counts(*row) for pk, row in zip(authors, table.tolist(), strict=True)}


def _top(selection: Selection, places: np.ndarray, totals: np.ndarray, limit: int) -> dict[int, int]:
    top = largest(totals * (places > 0), limit)
    return dict(zip(selection.snapshot.author.values[places[top]].tolist(), totals[top].tolist(), strict=True))
