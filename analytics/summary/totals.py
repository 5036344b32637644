"""The headline numbers, and the moods."""

from dataclasses import dataclass
from datetime import UTC

from django.utils.translation import gettext as _

from analytics.facts import tallies
from analytics.facts.measures import Counts, Reception
from analytics.summary.scope import Scope

STRONG_POLARITY = 0.6  # four opinions to one


@dataclass(frozen=True)
class Totals:
    counts: Counts
    people: int | None  # None when the event's posts name no authors
    reposts: int
    checked: int
    change: float | None  # in posts, against a period of the same length just before the chosen one


@dataclass(frozen=True)
class Mood:
    reception: Reception
    verdict: str
    url: str


def totals(scope: Scope) -> Totals:
    selection, start, end = scope.selection, scope.filter.start, scope.filter.end
    before = 0
    if start and end:
        start, end = start.astimezone(UTC), end.astimezone(UTC)
        before = len(scope.select(start=start - (end - start), end=start))
    return Totals(
        tallies.counts(selection),
        tallies.people(selection) if scope.facts.names_authors else None,
        tallies.reposts(selection),
        tallies.checked(selection),
        len(selection) / before - 1 if before else None,
    )


def moods(scope: Scope) -> dict[str, Mood]:
    """The mood about the "programme", and about everything "other": tickets and venues should not blur the films."""
    receptions = dict(zip(("other", "programme"), tallies.moods(scope.of_any_sentiment), strict=True))
    return {
        about: Mood(reception, verdict(reception), scope.posts_url(about=about, voices="mood", sentiment=None))
        for about, reception in reversed(receptions.items())
        if scope.query.get("about", about) == about
    }


def verdict(reception: Reception) -> str:
    """A reception in words. It takes a side only when the whole interval does."""
    if reception.polarity is None or reception.interval is None:
        return _("Too few opinions")
    low, high = reception.interval
    if low > 0:
        return _("Very positive") if reception.polarity >= STRONG_POLARITY else _("Mostly positive")
    if high < 0:
        return _("Very negative") if reception.polarity <= -STRONG_POLARITY else _("Mostly negative")
    return _("No clear side")
