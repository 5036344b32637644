from collections.abc import Callable, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from analytics.charts.evaluation import polarity_against_rating
from analytics.evaluation.ratings import (
    MIN_OPINIONS,
    Figure,
    RatedEntity,
    correlation,
    disagreements,
    has_enough_opinions,
    rated_entities,
)
from analytics.facts.measures import Counts
from monitoring.access import event_view
from monitoring.models import Event

PAGE_SIZE = 50


@event_view()
def ratings(request: HttpRequest, event: Event) -> HttpResponse:
    rated = rated_entities(event)
    context = {
        "page": Paginator(rated, PAGE_SIZE).get_page(request.GET.get("page")),
        "correlations": _correlations(rated),
        "disagreements": disagreements(rated),
        "detected": _scatter(rated, lambda each: each.detected),
        "labelled": _scatter(rated, lambda each: each.labelled),
        "min_opinions": MIN_OPINIONS,
    }
    return TemplateResponse(request, "analytics/evaluation/ratings.html", context)


def _correlations(rated: Sequence[RatedEntity]) -> dict[str, list[Any]]:
    discussed = [each for each in rated if has_enough_opinions(each.counts)]
    rows: dict[str, tuple[Sequence[RatedEntity], Figure]] = {
        _("Posts"): (rated, lambda each: each.counts.posts),
        _("Polarity"): (discussed, lambda each: each.counts.polarity),
        _("Subjectivity"): (discussed, lambda each: each.counts.subjectivity),
        _("Polarity, one vote per person"): (rated, lambda each: each.reception.polarity),
    }
    columns: list[Figure] = [_average, lambda each: each.rating.count, lambda each: each.rating.favourites]
    return {name: [correlation(among, figure, column) for column in columns] for name, (among, figure) in rows.items()}


def _scatter(rated: Sequence[RatedEntity], counts: Callable[[RatedEntity], Counts]) -> dict[str, Any] | None:
    shown = [each for each in rated if has_enough_opinions(counts(each)) and each.rating.average is not None]
    points = [
        {
            "title": each.entity.title,
            "url": each.entity.get_absolute_url(),
            "rating": each.rating.average,
            "polarity": counts(each).polarity,
            "opinions": counts(each).positive + counts(each).negative,
        }
        for each in shown
    ]
    r = correlation(shown, lambda each: counts(each).polarity, _average)
    return {"chart": polarity_against_rating(points), "r": r} if points else None


def _average(rated: RatedEntity) -> float | None:
    return rated.rating.average
