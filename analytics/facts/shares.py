"""What was shared most, and which posts stand for it."""

from typing import Literal, NamedTuple

import numpy as np

from analytics.facts.columns import Coded, Pairs, largest, narrow, pick
from analytics.facts.selection import Selection, remembered


class Shared(NamedTuple):
    """A hashtag, link or picture: its code, how many posts carry it, and the id of the event's first post with it."""

    code: int
    posts: int
    example: int


class SampledPost(NamedTuple):
    id: int
    text: int
    reposts: int


@remembered
def most_shared(selection: Selection, kind: Literal["hashtags", "links", "pictures"], limit: int) -> list[Shared]:
    pairs: Pairs = getattr(selection.snapshot, kind)
    posts = pairs.item.tally(selection.pair_rows(pairs))
    top = largest(posts, limit)
    examples = selection.snapshot.id[pairs.example[top]]
    return list(map(Shared, pairs.item.values[top].tolist(), posts[top].tolist(), examples.tolist()))


def reposts_by(selection: Selection, of_repost: Coded, of_original: Coded) -> np.ndarray:
    """The reposts for each value of two columns that share their values.

    Those are the reposts among the selected posts or, where it is higher, the count that the networks reported.
    """
    facts, rows = selection.snapshot, selection.rows
    seen = of_repost.tally(narrow(rows, facts.is_repost[rows]))
    reporting = narrow(rows, facts.reports_reposts[rows])
    if not len(reporting):
        return seen
    places = of_original.index[reporting].astype(np.intp)
    reported = np.bincount(places, facts.reported_reposts[reporting])
    seen[places] = np.maximum(seen[places], reported[places])
    return seen


@remembered
def most_reposted(selection: Selection, limit: int) -> list[tuple[int, int]]:
    """The id of each original, or of its first repost where we do not have the original, with its reposts."""
    facts = selection.snapshot
    reposts = reposts_by(selection, facts.text, facts.text)
    top = largest(reposts, limit)
    return list(zip(facts.id[facts.first_of_text[top]].tolist(), reposts[top].tolist(), strict=True))


@remembered
def posts_of_texts(selection: Selection, texts: tuple[int, ...]) -> list[int]:
    """For each of `texts` that is among the selected posts, in order, the id of the post that stands for it."""
    facts = selection.snapshot
    present = facts.text.index[narrow(selection.rows, facts.text.matches(texts, selection.rows))]
    wanted = facts.text.places(texts)
    return list(facts.id[facts.first_of_text[wanted[np.isin(wanted, present)]]].tolist())


@remembered
def sample(selection: Selection, size: int) -> list[SampledPost]:
    """Up to `size` posts spread evenly over the selection, and its most reposted. No text or person comes twice."""
    facts = selection.snapshot
    rows = pick(selection.rows, np.arange(len(selection)))
    reposts = np.maximum(facts.reposts_of_text[facts.text.index[rows]], facts.reported_reposts[rows])
    spread = np.linspace(0, len(rows) - 1, min(size, len(rows))).astype(int)
    chosen = np.concatenate([largest(reposts, size // 10), spread])
    for column in (facts.text.index, facts.person):
        chosen = chosen[np.sort(np.unique(column[rows[chosen]], return_index=True)[1])]
    texts = facts.text.values[facts.text.index[rows[chosen]]]
    return list(map(SampledPost, facts.id[rows[chosen]].tolist(), texts.tolist(), reposts[chosen].tolist()))
