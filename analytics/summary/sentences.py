"""The plain sentences that open the summary. Each says how many people it rests on, and how much was checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.facts import tallies
from analytics.facts.selection import Selection
from analytics.summary import formats
from analytics.summary.entities import EntityRow, ranked
from analytics.summary.peaks import Peak
from analytics.summary.periods import DAY, period_of
from analytics.summary.scope import Scope
from analytics.summary.topics import TopicRow
from entities.linking.base import KEYWORD

LONGEST_SUBJECT = 90


@dataclass(frozen=True)
class Sentence:
    kind: str  # discussed, best, worst, topic, moment or change
    text: str
    subject: str  # the words of `text` that lead to `url`
    url: str
    people: int
    checked: int  # posts behind it whose labels a person has decided
    basis: str  # `people` and `checked` in words

    def parts(self) -> tuple[str, str, str]:
        return self.text.partition(self.subject)


def about_entities(scope: Scope, rows: Sequence[EntityRow]) -> Iterator[Sentence]:
    def sentence(kind: str, text: str, row: EntityRow, share: float) -> Sentence:
        voices = scope.select(entities=(row.id,), voices="audience", sentiment=None)
        text %= {"name": row.title, "share": formats.percent(share)}
        return _sentence(kind, text, row.title, row.url, voices, people=row.reception.people)

    if top := next((row for row in rows if row.kind != KEYWORD), None):
        text = _("%(name)s is the most discussed, in %(posts)s.") % {
            "name": top.title,
            "posts": _posts(top.counts.posts),
        }
        yield _sentence("discussed", text, top.title, top.url, scope.select(entities=(top.id,)))
    contenders = ranked(rows)
    if len(contenders) < 2:
        return
    best, worst = contenders[0], ranked(contenders[1:], "worst")[0]
    text = _("%(name)s is the best received, with %(share)s of opinions in favour.")
    yield sentence("best", text, best, best.reception.in_favour)
    if worst.reception.in_favour < 0.5:
        text = _("%(name)s is the worst received, with %(share)s of opinions against.")
        yield sentence("worst", text, worst, 1 - worst.reception.in_favour)
    elif worst.reception.in_favour < best.reception.in_favour:
        text = _("%(name)s is the least well received, with %(share)s of opinions in favour.")
        yield sentence("worst", text, worst, worst.reception.in_favour)


def about_topics(scope: Scope, rows: Sequence[TopicRow]) -> Iterator[Sentence]:
    if rows and not scope.filter.topic:
        top, title = rows[0], Truncator(rows[0].title).chars(LONGEST_SUBJECT)
        text = _("The biggest topic, with %(posts)s, is “%(title)s”.") % {
            "title": title,
            "posts": _posts(top.counts.posts),
        }
        yield _sentence("topic", text, title, top.url, scope.select(topic=top.id))


def about_peaks(scope: Scope, peaks: Sequence[Peak]) -> Iterator[Sentence]:
    if peak := max(peaks, key=lambda peak: peak.posts, default=None):
        when, label = formats.period(peak.start, peak.end), Truncator(peak.label).chars(LONGEST_SUBJECT)
        text = (
            _("The biggest moment was %(when)s, with %(posts)s: “%(label)s”.")
            if label
            else _("The biggest moment was %(when)s, with %(posts)s.")
        ) % {"when": when, "posts": _posts(peak.posts), "label": label}
        during = scope.selection.between(int(peak.start.timestamp()), int(peak.end.timestamp()))
        yield _sentence("moment", text, when, peak.url, during)


def about_the_last_day(scope: Scope) -> Iterator[Sentence]:
    """The 24 hours up to the latest post against the 24 before, so that it also reads true after the event."""
    first, last = period_of(scope) or (0, 0)
    end = last + 1
    if end - first < 1.5 * DAY:
        return
    latest, earlier = (scope.selection.between(until - DAY, until) for until in (end, end - DAY))
    if not len(latest):
        return
    text = _("The 24 hours to %(when)s brought %(posts)s, against %(before)s the day before.") % {
        "when": formats.moment(scope.local(last)),
        "posts": _posts(len(latest)),
        "before": formats.exact(len(earlier)),
    }
    now, then = tallies.mood(latest), tallies.mood(earlier)
    if now.interval and then.interval:
        shares = {"now": formats.percent(now.in_favour), "then": formats.percent(then.in_favour)}
        if now.interval[0] > then.interval[1]:
            text += " " + _("Opinions in favour rose from %(then)s to %(now)s.") % shares
        elif now.interval[1] < then.interval[0]:
            text += " " + _("Opinions in favour fell from %(then)s to %(now)s.") % shares
    url = scope.posts_url(since=scope.local(end - DAY), until=scope.local(end))
    yield _sentence("change", text, _posts(len(latest)), url, latest)


def _posts(count: int) -> str:
    return ngettext("%(count)s post", "%(count)s posts", count) % {"count": formats.exact(count)}


def _sentence(kind: str, text: str, subject: str, url: str, posts: Selection, people: int | None = None) -> Sentence:
    people, checked = tallies.people(posts) if people is None else people, tallies.checked(posts)
    if posts.snapshot.names_authors:
        who = ngettext("%(count)s person", "%(count)s people", people) % {"count": formats.exact(people)}
    else:
        who = _posts(people)
    basis = _("%(who)s · %(posts)s checked") if checked else _("%(who)s · not checked")
    return Sentence(kind, text, subject, url, people, checked, basis % {"who": who, "posts": _posts(checked)})
