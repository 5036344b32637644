"""Totals by author id."""

import numpy as np

from analytics.facts.columns import Coded, largest, narrow
from analytics.facts.measures import Counts
from analytics.facts.selection import Selection, remembered
from analytics.facts.tallies import NEGATIVE, POSITIVE, sentiment_table

MIN_LEAD = 2  # one remark makes nobody an advocate or a critic


@remembered
def most_active(selection: Selection, limit: int) -> dict[int, int]:
    """Posts, reposts included."""
    return _top(selection, selection.snapshot.author.tally(selection.rows), limit)


@remembered
def most_reposted(selection: Selection, limit: int) -> dict[int, int]:
    return _top(selection, _reposts(selection), limit)


@remembered
def reposts_received(selection: Selection, author: int) -> int:
    [place] = selection.snapshot.author.places(author)
    return int(_reposts(selection)[place]) if place >= 0 else 0


@remembered
def advocates_and_critics(selection: Selection, limit: int) -> tuple[dict[int, int], dict[int, int]]:
    """The audience's members whose own posts lean furthest each way, with their number of posts on that side."""
    facts, rows = selection.snapshot, selection.rows
    votes = facts.votes[rows]
    positive, negative = (
        facts.author.tally(narrow(rows, votes & (selection.sentiment == code))) for code in (POSITIVE, NEGATIVE)
    )

    def leaning(side: np.ndarray, other_side: np.ndarray) -> dict[int, int]:
        places = 1 + np.flatnonzero(side[1:] >= MIN_LEAD)
        lead = side[places] - other_side[places]
        top = places[largest(lead * (lead >= MIN_LEAD), limit)]
        return dict(zip(facts.author.values[top].tolist(), side[top].tolist(), strict=True))

    return leaning(positive, negative), leaning(negative, positive)


@remembered
def counts_of(selection: Selection, authors: tuple[int, ...]) -> dict[int, Counts]:
    """Of what each posted or reposted. One who is known only from reposts has the counts of those."""
    facts = selection.snapshot
    found = _counts_by(selection, facts.author, authors)
    silent = tuple(pk for pk in authors if not found[pk].posts)
    return found | _counts_by(selection, facts.original_author, silent) if silent else found


def _counts_by(selection: Selection, author: Coded, authors: tuple[int, ...]) -> dict[int, Counts]:
    numbers = np.zeros(len(author.values) + 1, np.int16)  # from 1; the extra place takes those who have no posts
    numbers[author.places(authors)] = np.arange(1, len(authors) + 1)
    number = numbers.take(author.index[selection.rows])
    theirs = np.flatnonzero(number > 0)
    table = sentiment_table(number[theirs], selection.sentiment[theirs], len(authors) + 1)
    return {pk: Counts(*row) for pk, row in zip(authors, table[1:].tolist(), strict=True)}


def _reposts(selection: Selection) -> np.ndarray:
    facts = selection.snapshot
    if selection.is_whole:
        return facts.reposts_of_author
    return facts.reposts_by(facts.original_author, facts.author, selection.rows)


def _top(selection: Selection, totals: np.ndarray, limit: int) -> dict[int, int]:
    top = 1 + largest(totals[1:], limit)  # place 0 is no author
    return dict(zip(selection.snapshot.author.values[top].tolist(), totals[top].tolist(), strict=True))
