"""What was shared most, and which posts stand for it."""

from typing import Literal, NamedTuple

import numpy as np

from analytics.facts.columns import Pairs, largest, narrow, pick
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
    return list(map(Shared, pairs.item.values[top].tolist(), posts[top].tolist(), examples.tolist(), strict=True))


@remembered
def most_reposted(selection: Selection, limit: int) -> list[tuple[int, int]]:
    """The id of each original, or of its first repost where we do not have the original, with its reposts."""
    facts = selection.snapshot
    reposts = facts.reposts_of_text if selection.is_whole else facts.reposts_by(facts.text, facts.text, selection.rows)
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
    reposts = facts.reposts_of_text[facts.text.index[rows]]
    spread = np.linspace(0, len(rows) - 1, min(size, len(rows))).astype(int)
    chosen = np.concatenate([largest(reposts, size // 10), spread])
    for column in (facts.text.index, facts.person):
        chosen = chosen[np.sort(np.unique(column[rows[chosen]], return_index=True)[1])]
    texts = facts.text.values[facts.text.index[rows[chosen]]]
    return list(
        map(SampledPost, facts.id[rows[chosen]].tolist(), texts.tolist(), reposts[chosen].tolist(), strict=True)
    )
