"""TLDF's measures of live detection (its section 4), against a list of what really happened."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from analytics.evaluation.measures.intervals import Estimate, share
from monitoring.text.cleaning import fold

LOOK_BACK = timedelta(minutes=3)  # a window may still report what began this long before it opened
WORDS_PER_TOPIC = 10  # or a topic with every word in it would match everything


@dataclass(frozen=True)
class Happening:
    """A topic reports it if its keywords hold one word of every `required` group. `optional` words are right too."""

    time: datetime
    required: Sequence[Sequence[str]]
    optional: Sequence[str] = ()


@dataclass(frozen=True)
class ReportedWindow:
    start: datetime
    end: datetime
    topics: Sequence[tuple[Sequence[str], str]]  # keywords and "new", "past" or "spam"; strongest first


@dataclass
class Matches:
    """Happenings go by their position in the list given."""

    happenings: int
    reported: set[int] = field(default_factory=set)  # by a new or a past topic
    delays: dict[int, float] = field(default_factory=dict)  # seconds until a new topic announced it
    announcements: int = 0
    repeats: int = 0
    keyword_precisions: list[float] = field(default_factory=list)
    keyword_recalls: list[float] = field(default_factory=list)

    def scores(self) -> dict[str, Estimate | None]:
        """`announced` is what the paper calls precision: the share of happenings that were announced.

        `precision` is the share of announcements that were news. It is a lower bound unless the list is complete.
        """
        news = len(self.delays)
        return {
            "topic_recall": _part(len(self.reported), self.happenings),
            "keyword_precision": share(self.keyword_precisions),
            "keyword_recall": share(self.keyword_recalls),
            "announced": _part(news, self.happenings),
            "precision": _part(news, self.announcements),
            "redundancy": _part(self.repeats, self.repeats + news),
        }


def match(happenings: Sequence[Happening], windows: Iterable[ReportedWindow], topics_per_window: int = 5) -> Matches:
    """A new topic announces at most one happening: of those that fit and are still news, the first in the list."""
    matches = Matches(len(happenings))
    groups = [[set(keyword_words(group)) for group in happening.required] for happening in happenings]
    for window in sorted(windows, key=lambda window: window.end):
        current = [n for n, each in enumerate(happenings) if window.start - LOOK_BACK <= each.time <= window.end]
        for keywords, status in [topic for topic in window.topics if topic[1] != "spam"][:topics_per_window]:
            words = set(keyword_words(keywords)[:WORDS_PER_TOPIC])
            fitting = [n for n in current if all(words & group for group in groups[n])]
            matches.reported.update(fitting)
            if status != "new":
                continue
            matches.announcements += 1
            news = next((n for n in fitting if n not in matches.delays), None)
            if news is None:
                matches.repeats += bool(fitting)
                continue
            required = set().union(*groups[news])
            optional = set(keyword_words(happenings[news].optional)) - required
            matches.delays[news] = (window.end - happenings[news].time).total_seconds()
            matches.keyword_precisions.append(len(words & (required | optional)) / len(words))
            # The words of a group are alternatives, so together they count as one keyword.
            found, expected = len(groups[news]) + len(words & optional), len(groups[news]) + len(optional)
            matches.keyword_recalls.append(found / expected)
    return matches


def keyword_words(keywords: Iterable[str]) -> list[str]:
    """The distinct folded words, in order. A score such as 2-0 stays whole."""
    return list(dict.fromkeys(re.findall(r"\w+(?:-\w+)*", fold(" ".join(keywords)))))


def _part(count: int, total: int) -> Estimate | None:
    return share([True] * count + [False] * (total - count))
