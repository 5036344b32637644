"""The components and number formats that all pages share."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.core.serializers.json import DjangoJSONEncoder
from django.template import Context
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html

from analytics.charts.theme import Spec, themed
from analytics.summary import formats

register = template.Library()

for number_format in (formats.compact, formats.exact, formats.percent, formats.signed, formats.decimal):
    register.filter(number_format)
register.filter(formats.moment)
register.filter(formats.network_name)


@register.filter
def href(url: str) -> str:
    """`<a{{ url|href }}>` is a link, or plain text when `url` is empty."""
    return format_html(' href="{}"', url) if url else ""


@register.simple_tag(takes_context=True)
def nav_link(context: Context, name: str, label: str, query: str = "") -> str:
    """A link to one of the event's pages, marked as current on that page and those below it."""
    try:
        url = reverse(name, args=[context["event"].slug])
    except NoReverseMatch:
        return ""
    path = context["request"].path
    if path == url or (path.startswith(url) and name != "summary"):
        return format_html('<a href="{}{}" aria-current="page">{}</a>', url, query, label)
    return format_html('<a href="{}{}">{}</a>', url, query, label)


@register.inclusion_tag("components/_chart.html")
def chart(spec: Spec, label: str) -> dict[str, Any]:
    """Draw a Vega-Lite `spec` across its container. `label` is for those who cannot see it."""
    spec = themed(spec)
    text = json.dumps(spec, cls=DjangoJSONEncoder, separators=(",", ":"), ensure_ascii=False)
    return {"spec": text, "height": spec["height"], "label": label}


@register.inclusion_tag("components/_bar_list.html")
def bar_list(rows: Iterable[Any], empty: str = "") -> dict[str, Any]:
    """Each row, a dict or a dataclass, has a `label`, a `count` and perhaps a `url` and an `address` on the web."""
    listed = [row if isinstance(row, Mapping) else vars(row) for row in rows]
    return {"rows": listed, "most": max((row["count"] for row in listed), default=0), "empty": empty}
