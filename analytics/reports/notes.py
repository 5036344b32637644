"""What a reader who was not there must know about a report: which posts it covers, and how far to trust it."""

from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.summary import choices, formats
from analytics.summary.overview import Summary
from analytics.summary.periods import period_of
from analytics.summary.scope import Scope

LONGEST_FILTER = 60
MOST_GAPS = 3


def coverage(scope: Scope, summary: Summary) -> Iterator[str]:
    """The dates, the networks and the filters."""
    if period := period_of(scope):
        yield " – ".join(dict.fromkeys(date_format(scope.local(second), "j E Y") for second in period))
    if summary.networks:
        yield f"{_('Networks')}: {', '.join(map(formats.network_name, summary.networks))}"
    filters = [(chip.label, chip.value) for chip in choices.chips(scope, "entity")]
    if scope.filter.search:
        filters.append((_("Search"), scope.filter.search))
    if scope.filter.start or scope.filter.end:
        filters.append((_("Period"), choices.period_name(scope)))
    if filters:
        named = (f"{label}: {Truncator(value).chars(LONGEST_FILTER)}" for label, value in filters)
        yield _("Only some of the posts (%(filters)s)") % {"filters": ", ".join(named)}


def caveat(summary: Summary) -> str:
    checked = summary.totals.checked
    checks = ngettext(
        "%(count)s of these posts was checked by a person.",
        "%(count)s of these posts were checked by a person.",
        checked,
    )
    return " ".join(
        (
            _("Those who post are not a fair sample of the audience."),
            _("Sentiment is judged by a machine, which makes mistakes."),
            checks % {"count": formats.exact(checked)} if checked else _("Nobody has checked these posts."),
        )
    )


def method(scope: Scope, summary: Summary) -> Iterator[str]:
    yield caveat(summary)
    yield _(
        # xgettext:no-python-format
        "Shares in favour give each person one vote, and leave out neutral posts, reposts and the accounts marked as "
        "the organisers’ own, a team’s or spam. They need opinions from five people. The band around a share is its "
        "95% interval. Rankings go by the band’s cautious end, so a few raves do not beat many good reviews."
    )
    if not scope.facts.names_authors:
        yield _("These posts name no authors, so each post counts as one person.")
    if unjudged := summary.totals.counts.unjudged:
        yield ngettext(
            "%(shown)s post has no sentiment yet, and is left out of the shares.",
            "%(shown)s posts have no sentiment yet, and are left out of the shares.",
            unjudged,
        ) % {"shown": formats.exact(unjudged)}
    if strays := summary.timeline.strays:
        yield ngettext(
            "%(shown)s post from long before or after is not drawn.",
            "%(shown)s posts from long before or after are not drawn.",
            strays,
        ) % {"shown": formats.exact(strays)}
    for gap in summary.timeline.gaps[:MOST_GAPS]:
        yield _("Posts from %(network)s are missing between %(start)s and %(end)s.") % {
            "network": formats.network_name(gap.network),
            "start": formats.moment(gap.start),
            "end": formats.moment(gap.end),
        }
    yield _("Times are in %(zone)s.") % {"zone": summary.timezone}
