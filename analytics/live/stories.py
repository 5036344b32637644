"""Whether a burst is news, or more talk about something already announced."""

from dataclasses import dataclass

from analytics.live.base import State
from analytics.live.evidence import TermBurst

# In spans of the pulse.
FIRST_REACTIONS = 1.1
REMEMBERED_FOR = 3

ONE_BREATH = 120  # seconds

CORE_EVIDENCE = 0.2
NEWS_STRENGTH = 0.8
NEWS_SHARE = 0.3


@dataclass
class Story:
    key: str
    time: int
    terms: list[str]


def core_terms(burst: TermBurst) -> list[str]:
    return [term for term, evidence in burst.evidence.items() if evidence >= CORE_EVIDENCE]


class Stories:
    """The latest announcements, oldest first."""

    def __init__(self, saved: list[State]) -> None:
        self.recent = [Story(**story) for story in saved]

    def state(self) -> list[State]:
        return [vars(story) for story in self.recent]

    def forget(self, now: int, span: float) -> None:
        self.recent = [story for story in self.recent if now - story.time < REMEMBERED_FOR * span]

    def begin(self, now: int, terms: list[str]) -> Story:
        story = Story(f"{now}-{sum(story.time == now for story in self.recent)}", now, terms)
        self.recent.append(story)
        return story

    def absorb(self, burst: TermBurst, now: int, span: float) -> Story | None:
        """The story that the burst repeats, if any.

        First reactions to one happening use many different words, so one shared term is enough, and the story learns
        the rest. After that, a burst is news if it would still be a burst without the terms that stories explain.
        """
        core = core_terms(burst)
        related = [story for story in self.recent if not set(story.terms).isdisjoint(core)]
        if not related:
            return None
        if now - related[-1].time <= FIRST_REACTIONS * span:
            related[-1].terms = sorted({*related[-1].terms, *core})
            return related[-1]
        known = {term for story in self.recent for term in story.terms}
        unexplained = sum(evidence for term, evidence in burst.evidence.items() if term not in known)
        if burst.strength(without=known) >= NEWS_STRENGTH and unexplained >= NEWS_SHARE * sum(burst.evidence.values()):
            return None
        return max(related, key=lambda story: sum(burst.evidence.get(term, 0) for term in story.terms))

    def absorb_rush(self, subject: list[str], now: int) -> Story | None:
        """So few posts seldom share words, so a rush carries the latest story on unless it has a subject of its own."""
        if not self.recent:
            return None
        latest = self.recent[-1]
        if subject and set(latest.terms).isdisjoint(subject) and now - latest.time > ONE_BREATH:
            return None
        latest.time = now
        return latest
