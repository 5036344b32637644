"""Figures 2, 3 and 5 of the EventSense paper."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from analytics.charts.theme import MUTED, SERIES, Spec

Rows = Sequence[Mapping[str, Any]]

_MORE_SERIES = [*SERIES, "#d55e00", "#8c6d31", "#7f7f7f"]


def threshold_curves(rows: Rows, threshold_title: str, score_title: str, scale: str = "linear") -> Spec:
    """Each row has a `series`, a `threshold` and a `score`."""
    return {
        "data": {"values": list(rows)},
        "height": 300,
        "mark": {"type": "line", "point": {"size": 18}, "strokeWidth": 1.5},
        "encoding": {
            "x": {
                "field": "threshold",
                "type": "quantitative",
                "title": threshold_title,
                "scale": {"type": scale},
                "axis": {"tickCount": 5},
            },
            "y": {"field": "score", "type": "quantitative", "title": score_title, "scale": {"domain": [0, 1]}},
            "color": {"field": "series", "sort": None, "scale": {"range": _MORE_SERIES}, "legend": {"columns": 2}},
            "tooltip": [
                {"field": "series", "title": "title"},
                {"field": "threshold", "title": threshold_title},
                {"field": "score", "title": score_title, "format": ".3f"},
            ],
        },
    }


def polarity_against_rating(rows: Rows) -> Spec:
    """Each row has a `title`, `url`, `polarity`, `rating` and `opinions`."""
    rating, polarity, opinions = _("Average rating"), _("Polarity"), _("Opinions")
    points = {
        "mark": {"type": "circle", "opacity": 0.75},
        "encoding": {
            "size": {"field": "opinions", "type": "quantitative", "scale": {"range": [30, 300]}, "legend": None},
            "tooltip": [
                {"field": "title"},
                {"field": "rating", "title": rating},
                {"field": "polarity", "title": polarity, "format": "+.2f"},
                {"field": "opinions", "title": opinions},
            ],
        },
    }
    trend = {
        "transform": [{"regression": "polarity", "on": "rating"}],
        "mark": {"type": "line", "color": MUTED, "strokeDash": [4, 4], "strokeWidth": 1, "clip": True},
    }
    return {
        "data": {"values": list(rows)},
        "height": 300,
        "encoding": {
            "x": {"field": "rating", "type": "quantitative", "title": rating, "scale": {"zero": False, "padding": 16}},
            "y": {"field": "polarity", "type": "quantitative", "title": polarity, "scale": {"domain": [-1, 1]}},
        },
        "layer": [trend, points],
    }
