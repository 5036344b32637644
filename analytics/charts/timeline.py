"""Posts over time."""

from collections.abc import Mapping, Sequence
from datetime import datetime, tzinfo

from django.utils.translation import gettext as _

from analytics.charts.theme import NEGATIVE, NEUTRAL, POSITIVE, SERIES, SURFACE, TEXT, Spec, time_axis, wall_clock
from analytics.summary import formats
from analytics.summary.timeline import Bucket, Timeline

GAP = "#d9a520"
HEADROOM = 1.16  # for the peaks' numbers


def timeline_chart(timeline: Timeline, zone: tzinfo, height: int = 250) -> Spec:
    """Stacked bars of a timeline that has buckets. Peaks carry their numbers in `timeline.peaks`, from 1."""

    def span(start: datetime, end: datetime) -> dict[str, int]:
        return {"start": wall_clock(start, zone), "end": wall_clock(end, zone)}

    rows = [
        {
            **span(bucket.start, bucket.end),
            "title": formats.period(bucket.start, bucket.end),
            "url": bucket.url,
            **{name: getattr(bucket.counts, name) for name in ("posts", "positive", "neutral", "negative")},
        }
        for bucket in timeline.buckets
    ]
    peaks = [
        {"start": sum(span(peak.start, peak.end).values()) // 2, "posts": peak.posts, "number": number}
        for number, peak in enumerate(timeline.peaks, 1)
    ]
    first, last = timeline.buckets[0].start, timeline.buckets[-1].end
    gaps = [span(max(gap.start, first), min(gap.end, last)) for gap in timeline.gaps]
    x = time_axis("start", nice=False)
    across = {"x": x, "x2": {"field": "end"}}
    top = max(4, HEADROOM * max(bucket.counts.posts for bucket in timeline.buckets))

    def band(low: str, high: str, colour: str) -> Spec:
        return {
            "mark": {"type": "rect", "color": colour, "x2Offset": {"expr": "width > 600 ? -2 : -0.5"}},
            "encoding": {**across, "y": _posts_axis(high, top), "y2": {"field": low}},
        }

    def peak_mark(**mark: object) -> Spec:
        encoding = {"x": x, "y": _posts_axis("posts", top)}
        return {"data": {"values": peaks}, "mark": {"yOffset": -13, "opacity": 1, **mark}, "encoding": encoding}

    names = {"posts": _("Posts"), "positive": _("Positive"), "neutral": _("Neutral"), "negative": _("Negative")}
    pointer = {
        "mark": {"type": "rect", "color": TEXT, "cursor": "pointer"},
        "params": [
            {"name": "zoom", "select": {"type": "interval", "encodings": ["x"], "translate": False, "zoom": False}},
            {"name": "hover", "select": {"type": "point", "on": "pointerover", "clear": "pointerout"}},
        ],
        "encoding": {
            **across,
            "opacity": {"condition": {"param": "hover", "empty": False, "value": 0.08}, "value": 0},
            "tooltip": [
                {"field": "title"},
                *(
                    {"field": field, "title": name, "type": "quantitative", "format": ","}
                    for field, name in names.items()
                ),
            ],
        },
    }
    return {
        "height": height,
        "data": {"values": rows},
        "transform": [
            {"calculate": "0", "as": "zero"},
            {"calculate": "datum.positive + datum.negative", "as": "opinions"},
        ],
        "layer": [
            {"data": {"values": gaps}, "mark": {"type": "rect", "color": GAP, "opacity": 0.2}, "encoding": across},
            band("opinions", "posts", NEUTRAL),
            band("positive", "opinions", NEGATIVE),
            band("zero", "positive", POSITIVE),
            peak_mark(type="circle", size=330, color=TEXT),
            peak_mark(type="text", text={"expr": "datum.number"}, color=SURFACE, fontWeight=600, fontSize=11, dy=0.5),
            pointer,
        ],
    }


def comparison_chart(series: Mapping[str, Sequence[Bucket]], zone: tzinfo) -> Spec:
    """A line of posts for each name. Dashes tell them apart as well as colours."""
    rows = [
        {
            "name": name,
            "time": (wall_clock(bucket.start, zone) + wall_clock(bucket.end, zone)) // 2,
            "title": formats.period(bucket.start, bucket.end),
            "posts": bucket.counts.posts,
            "url": bucket.url,
        }
        for name, buckets in series.items()
        for bucket in buckets
    ]
    by_name = {"field": "name", "type": "nominal", "sort": list(series)}
    legend = {"symbolType": "stroke", "symbolSize": 400, "columns": {"expr": "width > 700 ? 5 : 2"}, "labelLimit": 140}
    tooltip = [{"field": "title"}, {"field": "name", "title": _("Name")}, {"field": "posts", "title": _("Posts")}]
    return {
        "height": 280,
        "data": {"values": rows},
        "encoding": {"x": time_axis("time"), "y": _posts_axis("posts")},
        "layer": [
            {
                "mark": {"type": "line", "strokeWidth": 2},
                "encoding": {
                    "color": {**by_name, "scale": {"range": SERIES}, "legend": legend},
                    "strokeDash": {**by_name, "scale": {"range": [[1, 0], [6, 2], [2, 2], [8, 2, 2, 2], [12, 3]]}},
                },
            },
            {
                "mark": {"type": "circle", "size": 200, "opacity": 0, "cursor": "pointer"},
                "encoding": {"tooltip": tooltip},
            },
        ],
    }


def _posts_axis(field: str, top: float | None = None) -> Spec:
    axis = {"tickCount": 4, "tickMinStep": 1, "format": ",d"}
    scale = {"domain": [0, top], "nice": False} if top else {"zero": True}
    return {"field": field, "type": "quantitative", "title": None, "axis": axis, "scale": scale}
