"""What every chart shares. Specs are plain Vega-Lite, so that pages and reports draw the same ones."""

from datetime import UTC, datetime, tzinfo
from typing import Any

from django.utils.dates import MONTHS, MONTHS_3, WEEKDAYS, WEEKDAYS_ABBR
from django.utils.formats import get_format

Spec = dict[str, Any]

# components.css finds some of these by value, to swap them in dark mode.
POSITIVE, NEUTRAL, NEGATIVE = "#2f7de1", "#c5ccd8", "#e8702a"
ACCENT, TEXT, MUTED, LINE, SURFACE = "#4f46e5", "#171c28", "#596377", "#e6e8ee", "#ffffff"
SERIES = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"]  # from Okabe and Ito's colour-blind-safe set

TIME_LABELS = {
    **dict.fromkeys(["milliseconds", "seconds"], "%H:%M:%S"),
    **dict.fromkeys(["minutes", "hours"], "%H:%M"),
    **dict.fromkeys(["date", "week", "month"], "%-d %b"),
    "quarter": "%b %Y",
    "year": "%Y",
}


def wall_clock(time: datetime, zone: tzinfo) -> int:
    """Milliseconds that a UTC scale shows as the clock time in `zone`. Vega knows only UTC and the reader's zone."""
    return int(time.astimezone(zone).replace(tzinfo=UTC).timestamp() * 1000)


def time_axis(field: str, **scale: Any) -> Spec:
    """An x encoding for a field of `wall_clock` values."""
    axis = {"format": TIME_LABELS, "grid": False, "tickCount": {"expr": "ceil(width / 110)"}, "labelFlush": True}
    return {"field": field, "type": "temporal", "title": None, "scale": {"type": "utc", **scale}, "axis": axis}


def themed(spec: Spec) -> Spec:
    """`spec` in the product's look and the reader's language."""
    guide = {"labelColor": MUTED, "labelFontSize": 11, "titleColor": MUTED, "titleFontWeight": "normal"}
    config = {
        "font": "Inter, Liberation Sans, sans-serif",
        "view": {"stroke": None},
        "axis": {**guide, "domain": False, "ticks": False, "gridColor": LINE, "labelPadding": 8, "titlePadding": 10},
        "legend": {**guide, "orient": "top", "title": None, "labelFontSize": 12, "symbolType": "circle"},
        "mark": {"color": ACCENT},
        "text": {"color": TEXT},
        "range": {"category": SERIES},
        "locale": _locale(),
    }
    return {"height": 240, "padding": 2, "config": config, **spec}


def _locale() -> Spec:
    from_sunday = [6, 0, 1, 2, 3, 4, 5]
    return {
        "number": {
            "decimal": get_format("DECIMAL_SEPARATOR"),
            "thousands": get_format("THOUSAND_SEPARATOR"),
            "grouping": [3],
            "currency": ["", ""],
        },
        "time": {
            "dateTime": "%x %X",
            "date": "%d/%m/%Y",
            "time": "%H:%M:%S",
            "periods": ["AM", "PM"],
            "days": [str(WEEKDAYS[day]) for day in from_sunday],
            "shortDays": [str(WEEKDAYS_ABBR[day]) for day in from_sunday],
            "months": [str(name) for name in MONTHS.values()],
            "shortMonths": [str(name).title() for name in MONTHS_3.values()],
        },
    }
