"""Hide each mention behind one placeholder, so that a title's own words cannot colour the opinion."""

import math
import re
from dataclasses import dataclass

from analytics.neural.vocabulary import MAX_PIECES, MENTION, vocabulary
from analytics.neural.wording import plain
from analytics.sentiment.base import Passage

MOST_SAMPLES = 6  # Windows read for a long post, and for each of its targets.
CONTEXT = 32  # Pieces read on either side of a mention in a long post.

MENTION_MARK = "\ue000"  # A private-use character, which the rewording passes through.
_FALSE_MARK = re.compile(rf"{MENTION_MARK}|&#(?:0*57344|x0*e000)", re.IGNORECASE)  # As itself, or as HTML.


@dataclass(frozen=True, slots=True)
class Masked:
    """A passage in plain wording, as text and as piece ids, with the positions in `ids` of each target's mentions."""

    text: str
    ids: list[int]
    mentions: list[list[int]]


def mask(passage: Passage) -> Masked:
    marked, owners = _marked(passage)
    text = plain(marked, passage.language)
    first, *rest = text.split(MENTION_MARK)
    ids = vocabulary().encode(first)
    mentions: list[list[int]] = [[] for _ in passage.targets]
    for targets, following in zip(owners, rest, strict=True):
        for target in targets:
            mentions[target].append(len(ids))
        ids += [MENTION, *vocabulary().encode(following)]
    return Masked(text, ids, mentions)


def _marked(passage: Passage) -> tuple[str, list[set[int]]]:
    """The text with a mark for each mention, and the targets behind each mark. Overlapping mentions share one."""
    text = _FALSE_MARK.sub(lambda mark: " " * len(mark[0]), passage.text)
    spans = sorted((span, target) for target, spans in enumerate(passage.targets) for span in spans)
    parts: list[str] = []
    owners: list[set[int]] = []
    position = 0
    for (start, end), target in spans:
        if start >= position:
            parts.append(text[position:start].rstrip("#@"))
            owners.append(set())
        owners[-1].add(target)
        position = max(position, end)
    return f" {MENTION_MARK} ".join([*parts, text[position:]]), owners


@dataclass(frozen=True, slots=True)
class Window:
    """As much of a passage as the network reads at once, and where the targets judged here are mentioned in it."""

    ids: list[int]
    mentions: dict[int, list[int]]
    judges_post: bool = True
    has_one_subject: bool = False  # It is the whole passage, with one target.


def windows(masked: Masked) -> list[Window]:
    """One window for most posts. A long one is sampled evenly for its own sentiment, and read around each mention."""
    ids, mentioned = masked.ids, {target: places for target, places in enumerate(masked.mentions) if places}
    if len(ids) <= MAX_PIECES:
        return [Window(ids, mentioned, has_one_subject=len(masked.mentions) == 1)]
    count = min(math.ceil(len(ids) / MAX_PIECES), MOST_SAMPLES)
    starts = (sample * (len(ids) - MAX_PIECES) // (count - 1) for sample in range(count))
    found = [Window(ids[start : start + MAX_PIECES], {}) for start in starts]
    for target, places in mentioned.items():
        for place in places[:: math.ceil(len(places) / MOST_SAMPLES)]:
            start = max(place - CONTEXT, 0)
            found.append(Window(ids[start : place + CONTEXT], {target: [place - start]}, judges_post=False))
    return found
