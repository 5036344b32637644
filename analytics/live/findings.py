"""From a topic's terms to its posts, its most typical post, and whether it is spam."""

import math
from collections.abc import Sequence

from analytics.live.base import LISTED_POSTS, Finding, Status
from analytics.live.entries import Entry, count_terms, spelling

FLOOD = 5  # copies


def posts_about(terms: Sequence[str], entries: Sequence[Entry]) -> list[Entry]:
    """The posts that hold half of the terms, as in SFPM, or else as many as any post does."""
    wanted = set(terms)
    held = [len(entry.terms.keys() & wanted) for entry in entries]
    enough = min(max(held), max(2, math.ceil(len(wanted) / 2)))
    return [entry for entry, count in zip(entries, held, strict=True) if count >= enough]


def is_spam(posts: Sequence[Entry]) -> bool:
    """Mostly pasted copies that push a link or say a lot, or one account talking alone.

    Many people do shout the same word or two, and a repost is an honest share, so neither counts as a copy.
    """
    if len(posts) < FLOOD:
        return False
    pasted = [post.wording for post in posts if is_pasteable(post)]
    authors = {post.author for post in posts}
    return len(pasted) - len(set(pasted)) > len(posts) / 2 or (len(authors) == 1 and None not in authors)


def is_pasteable(post: Entry) -> bool:
    return not post.is_repost and len(post.terms) >= (2 if post.has_link else 6)


def finding(terms: Sequence[str], posts: Sequence[Entry], status: Status, story: str) -> Finding:
    counts = count_terms(posts)
    wanted = set(terms)

    def typicality(post: Entry) -> float:
        # The root favours a full sentence over a bare shout, and over a post that wanders.
        shared = sum(counts[term] * (2 if term in wanted else 1) for term in post.terms)
        return shared / math.sqrt(len(post.terms) + 1) * (0.8 if post.has_link else 1)

    listed = sorted(posts, key=typicality, reverse=True)[:LISTED_POSTS]
    return Finding([spelling(term, posts) for term in terms], status, story, len(posts), [post.id for post in listed])
