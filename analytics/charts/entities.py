"""The map of volume against reception."""

from collections.abc import Sequence
from math import log

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from analytics.charts.theme import MUTED, NEGATIVE, POSITIVE, SURFACE, Spec
from analytics.summary import formats
from analytics.summary.entities import EntityRow

MOST_POINTS = 150
MOST_LABELS = 40
HEIGHT = 360
LIMIT = 1.12  # leaves room around -1 and 1
WIDTHS = (1000, 620, 260)  # of the plot on a desk, in a report and on a phone
LETTER, LINE, MARGIN = 6.2, 14, 8  # pixels
UNCLEAR = "#8b95a7"


def reception_map(rows: Sequence[EntityRow]) -> Spec:
    """`rows` are rankable, and there is at least one. A dot takes a side's colour when its whole interval does."""
    rows = sorted(rows, key=lambda row: -row.counts.posts)[:MOST_POINTS]
    low, high = rows[-1].counts.posts / 1.15, rows[0].counts.posts * 1.15
    points = [_point(row, across=log(row.counts.posts / low) / log(high / low)) for row in rows]
    _place_labels(points)
    steps = (1, 2, 5) if high > 10 * low else (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
    ticks = [tick for power in range(9) for step in steps if low <= (tick := int(step * 10**power)) <= high]
    return {
        "height": HEIGHT,
        "data": {"values": points},
        "encoding": {
            "x": {
                "field": "posts",
                "type": "quantitative",
                "title": _("Posts"),
                "scale": {"type": "log", "domain": [low, high], "nice": False},
                "axis": {"values": ticks, "format": ",d", "grid": False, "labelOverlap": True},
            },
            "y": {
                "field": "polarity",
                "type": "quantitative",
                "title": _("Reception"),
                "scale": {"domain": [-LIMIT, LIMIT], "nice": False},
                "axis": {
                    "values": [-1, -0.5, 0, 0.5, 1],
                    "format": "+~g",
                    "labelExpr": "datum.value ? datum.label : 0",
                },
            },
        },
        "layer": [
            {
                "data": {"values": [{"polarity": 0}]},
                "mark": {"type": "rule", "color": MUTED, "opacity": 0.5},
                "encoding": {"x": None},
            },
            {
                "mark": {
                    "type": "text",
                    "text": {"expr": "width >= datum.least_width ? datum.label : ''"},
                    "align": {"expr": "datum.side > 0 ? 'left' : 'right'"},
                    "dx": {"expr": f"datum.side * {MARGIN}"},
                    "fontSize": 11,
                }
            },
            {
                "mark": {"type": "circle", "size": 110, "opacity": 1, "stroke": SURFACE, "cursor": "pointer"},
                "encoding": {
                    "color": {"field": "colour", "type": "nominal", "scale": None},
                    "tooltip": [
                        {"field": "title"},
                        {"field": "posts", "title": _("Posts"), "format": ","},
                        {"field": "reception", "title": _("Reception")},
                        {"field": "people", "title": _("Opinions"), "format": ","},
                    ],
                },
            },
        ],
    }


def _point(row: EntityRow, across: float) -> Spec:
    low, high = row.reception.interval or (0, 0)
    return {
        "title": row.title,
        "label": Truncator(row.title).chars(26),
        "url": row.url,
        "posts": row.counts.posts,
        "people": row.reception.people,
        "polarity": row.reception.polarity,
        "reception": formats.signed(row.reception.polarity),
        "colour": POSITIVE if low > 0 else NEGATIVE if high < 0 else UNCLEAR,
        "across": round(across, 3),
        "side": -1 if across > 0.6 else 1,
        "least_width": 10_000,
    }


def _place_labels(points: list[Spec]) -> None:
    """Give each point the least width at which its label covers no dot and no more discussed entity's label."""

    def extent(point: Spec, width: int) -> tuple[float, float]:
        x = point["across"] * width
        start, end = sorted((x + point["side"] * MARGIN, x + point["side"] * (MARGIN + LETTER * len(point["label"]))))
        return start, end

    def is_free(point: Spec, width: int, neighbours: list[Spec]) -> bool:
        start, end = extent(point, width)
        dots = [(other["across"] * width - 4, other["across"] * width + 4) for other in neighbours]
        labels = [extent(other, width) for other in neighbours if other["least_width"] <= width]
        return start >= 0 and end <= width and all(end < left or right < start for left, right in dots + labels)

    line = LINE * 2 * LIMIT / HEIGHT
    for point in points[:MOST_LABELS]:
        neighbours = [
            other for other in points if other is not point and abs(other["polarity"] - point["polarity"]) < line
        ]
        if not is_free(point, WIDTHS[0], neighbours):
            point["side"] *= -1
        for width in WIDTHS:
            if not is_free(point, width, neighbours):
                break
            point["least_width"] = width
