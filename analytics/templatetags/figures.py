"""Small drawings inside tables and lists. They are SVG, because the content security policy forbids inline styles."""

from collections.abc import Sequence

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from analytics.facts.measures import Counts, Reception
from analytics.models import Label
from analytics.summary.formats import exact, signed
from monitoring.models import AccountMark

register = template.Library()


@register.filter
def sentiment_name(label: str | None) -> str:
    return str(Label(label).label) if label else _("Not analysed")


@register.filter
def mark_name(kind: str) -> str:
    return str(AccountMark.Kind(kind).label) if kind else ""


@register.filter
def size(change: float) -> float:
    return abs(change)


@register.filter
def by_sentiment(counts: Counts) -> list[tuple[str, int, float | None]]:
    """Each sentiment with its posts, and their share of those that have one."""
    judged = counts.posts - counts.unjudged
    return [(label, posts, posts / judged if judged else None) for label, posts in _sizes(counts).items()]


@register.simple_tag(takes_context=True)
def page_href(context: Context, page: str, **changes: object) -> str:
    """An href attribute that keeps the filters in force, or nothing where pages are not linked."""
    url = context["scope"].url(page, **changes)
    return format_html(' href="{}"', url) if url else ""


@register.simple_tag(takes_context=True)
def posts_href(context: Context, **changes: object) -> str:
    return page_href(context, "posts", **changes)


@register.simple_tag
def sentiment_bar(counts: Counts) -> str:
    """The shares of positive, neutral and negative posts, side by side."""
    sizes = _sizes(counts)
    starts = (0, counts.positive, counts.positive + counts.neutral)
    label = _("%(positive)s positive, %(neutral)s neutral, %(negative)s negative")
    return format_html(
        '<svg class="shares" role="img" viewBox="0 0 {} 1" preserveAspectRatio="none"><title>{}</title>{}</svg>',
        max(counts.posts, 1),
        label % {name: exact(size) for name, size in sizes.items()},
        format_html_join(
            "", '<rect class="{}" x="{}" width="{}" height="1"/>', zip(sizes, starts, sizes.values(), strict=True)
        ),
    )


@register.simple_tag
def reception_interval(reception: Reception) -> str:
    """A dot for the polarity and a band for its interval, on a line from -1 to 1."""
    if reception.polarity is None or reception.interval is None:
        return ""
    low, high = reception.interval
    return format_html(
        '<svg class="interval {}" role="img"><title>{}</title><line x2="100%" y1="50%" y2="50%"/>'
        '<line x1="50%" x2="50%" y2="100%"/><line class="band" x1="{}%" x2="{}%" y1="50%" y2="50%"/>'
        '<circle cx="{}%" cy="50%" r="4"/></svg>',
        "positive" if low > 0 else "negative" if high < 0 else "",
        _("Likely between %(low)s and %(high)s") % {"low": signed(low), "high": signed(high)},
        *(round(50 + 50 * value) for value in (low, high, reception.polarity)),
    )


@register.simple_tag
def sparkline(counts: Sequence[int]) -> str:
    """Posts over time, scaled to their own highest point."""
    if not any(counts):
        return ""
    most = max(*counts, 4)  # so that a single post is no spike
    bars = "".join(f"M{at}.5 20v-{max(1, 20 * count // most)}" for at, count in enumerate(counts) if count)
    return format_html(
        '<svg class="sparkline" aria-hidden="true" viewBox="0 0 {} 20" preserveAspectRatio="none"><path d="{}"/></svg>',
        len(counts),
        bars,
    )


def _sizes(counts: Counts) -> dict[str, int]:
    return {"positive": counts.positive, "neutral": counts.neutral, "negative": counts.negative}
