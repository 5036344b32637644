"""A report's numbers in words, each with the people that it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.facts import tallies
from analytics.facts.measures import Counts, Reception
from analytics.facts.selection import Selection
from analytics.summary import formats
from analytics.summary.entities import EntityRow
from analytics.summary.overview import Summary
from analytics.summary.scope import Scope
from analytics.summary.totals import Totals, verdict

LONGEST_NAME = 90


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    basis: str = ""
    sentiment: str = ""


@dataclass(frozen=True)
class Gauge:
    """Shares in favour: the one that was found, and the ends of its interval."""

    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Verdict:
    label: str
    verdict: str
    share: str
    basis: str
    gauge: Gauge | None


@dataclass(frozen=True)
class Row:
    name: str
    basis: str
    value: str = ""
    gauge: Gauge | None = None
    counts: Counts | None = None


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    rows: list[Row]


def stats(scope: Scope, totals: Totals) -> list[Stat]:
    counts = totals.counts
    reposts = _("Reposts: %(count)s") % {"count": formats.exact(totals.reposts)}
    found = [Stat(_("Posts"), formats.exact(counts.posts), reposts)]
    if totals.people is not None:
        found.append(Stat(_("People"), formats.exact(totals.people)))
    if judged := counts.posts - counts.unjudged:
        for sentiment, label in (("positive", _("Positive")), ("neutral", _("Neutral")), ("negative", _("Negative"))):
            if posts := getattr(counts, sentiment):
                basis = _size(scope.select(sentiment=sentiment), "\n")
                found.append(Stat(label, formats.percent(posts / judged), basis, sentiment))
    return found


def worded(scope: Scope, label: str, reception: Reception) -> Verdict:
    share = _("%(share)s in favour") % {"share": formats.percent(reception.in_favour)} if reception.is_rankable else ""
    return Verdict(label, verdict(reception), share, _opinions(scope, reception), _gauge(reception))


def ranking(scope: Scope, title: str, rows: Sequence[EntityRow]) -> Table:
    return Table(
        title,
        _("Share of opinions in favour, with its likely range"),
        [
            Row(
                _name(row.title),
                _opinions(scope, row.reception),
                formats.percent(row.reception.in_favour),
                _gauge(row.reception),
            )
            for row in rows
        ],
    )


def most_discussed(scope: Scope, rows: Sequence[EntityRow]) -> Table:
    listed = [Row(_name(row.title), _size(scope.select(entities=(row.id,))), counts=row.counts) for row in rows]
    return Table(_("Most discussed"), _("Positive, neutral and negative posts"), listed)


def topics(scope: Scope, summary: Summary) -> Table:
    listed = [Row(_name(row.title), _size(scope.select(topic=row.id)), counts=row.counts) for row in summary.topics]
    return Table(_("Biggest topics"), _("Positive, neutral and negative posts"), listed)


def most_reposted(scope: Scope, summary: Summary) -> Table:
    listed = [
        Row(_name(f"@{row.handle}"), _people(scope.select(original_author=row.id)), formats.exact(row.count))
        for row in summary.influencers.reposted
    ]
    return Table(_("Most reposted accounts"), _("Reposts received"), listed)


def hashtags(scope: Scope, summary: Summary) -> Table:
    def posts_with(tag: str) -> Selection:
        return scope.select(hashtag=f"{scope.filter.hashtag or ''} {tag.removeprefix('#')}".strip())

    listed = [
        Row(_name(tag.label), _people(posts_with(tag.label)), formats.exact(tag.count))
        for tag in summary.shared.hashtags
    ]
    return Table(_("Hashtags"), _("Posts"), listed)


def peaks(scope: Scope, summary: Summary) -> list[Row]:
    return [
        Row(
            _name(peak.label) or _("A busy spell"),
            f"{formats.moment(peak.start)} · "
            + _size(scope.selection.between(int(peak.start.timestamp()), int(peak.end.timestamp()))),
        )
        for peak in summary.timeline.peaks
    ]


def _name(text: str) -> str:
    return Truncator(text).chars(LONGEST_NAME)


def _gauge(reception: Reception) -> Gauge | None:
    if reception.interval is None:
        return None
    low, high = reception.interval
    return Gauge(reception.in_favour, (low + 1) / 2, (high + 1) / 2)


def _size(posts: Selection, separator: str = " · ") -> str:
    size = ngettext("%(count)s post", "%(count)s posts", len(posts)) % {"count": formats.exact(len(posts))}
    return separator.join(filter(None, (size, _people(posts))))


def _people(posts: Selection) -> str:
    if not posts.snapshot.names_authors:
        return ""
    count = tallies.people(posts)
    return ngettext("%(count)s person", "%(count)s people", count) % {"count": formats.exact(count)}


def _opinions(scope: Scope, reception: Reception) -> str:
    count = reception.people
    return (
        ngettext("%(shown)s person with an opinion", "%(shown)s people with an opinion", count)
        if scope.facts.names_authors
        else ngettext("%(shown)s post with an opinion", "%(shown)s posts with an opinion", count)
    ) % {"shown": formats.exact(count)}
