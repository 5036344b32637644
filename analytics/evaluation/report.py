"""An event's evaluation as a whole: made by a job, stored, and read by the page and the command."""

from collections.abc import Mapping
from typing import Any

import orjson
from django.db.models import Count, Max
from django.utils.translation import gettext_noop

from analytics.evaluation import scores
from analytics.evaluation.comparisons import compare_classifiers, compare_linkers
from analytics.evaluation.examples import fair_test, labelled_examples
from analytics.evaluation.measures.intervals import Estimate
from analytics.methods import OFF, chosen_method
from analytics.models import Analysis, Evaluation
from analytics.models_in_use import current_models
from analytics.truth.queues import unchecked
from monitoring.jobs.progress import Progress
from monitoring.jobs.queueing import request_analysis
from monitoring.jobs.running import run_now
from monitoring.models import Event, Job
from monitoring.text.cleaning import digest

Report = dict[str, Any]


def evaluate(job: Job, progress: Progress) -> None:
    bring_up_to_date(job.event, progress)
    scored = basis(job.event)
    report = make_report(job.event, progress, compare=True)
    stored = {"report": orjson.loads(orjson.dumps(report)), "basis": scored}
    Evaluation.objects.update_or_create(event=job.event, defaults=stored)


def bring_up_to_date(event: Event, progress: Progress) -> None:
    progress.report(gettext_noop("Waiting for the analysis"))
    for job in request_analysis(event):
        run_now(job)


def make_report(event: Event, progress: Progress, *, compare: bool) -> Report:
    """A section is left out when its stage is off or has no labels. To `compare` methods takes some seconds."""
    progress.report(gettext_noop("Scoring"))
    examples = labelled_examples(event)
    for_linking, for_sentiment = (fair_test(event, examples, stage) for stage in ("linking", "sentiment"))
    is_on = {stage: chosen_method(event.methods, stage) != OFF for stage in ("linking", "sentiment", "topics", "live")}
    report = {
        "labels": {
            "posts": len(examples),
            "not_sampled": sum(not each.for_measuring for each in examples),
            "used_to_improve": len(examples) - min(len(for_linking), len(for_sentiment)),
            "unchecked": unchecked(event).count(),
        },
        "linking": is_on["linking"] and scores.linking(for_linking),
        "sentiment": is_on["sentiment"] and scores.sentiment(for_sentiment),
        "toward": is_on["linking"] and is_on["sentiment"] and scores.toward(for_sentiment),
        "topics": is_on["topics"] and scores.topics(event, examples),
        "live": is_on["live"] and scores.live(event),
        "linkers": compare and compare_linkers(current_models(event), for_linking, progress),
        "classifiers": compare and compare_classifiers(current_models(event), for_sentiment, progress),
    }
    return {name: section for name, section in report.items() if section}


def basis(event: Event) -> int:
    """Changes when the labels, the catalogue or the methods do, so that the page can say that its scores are old."""
    rows = (event.annotations, event.topic_reviews, event.true_moments, event.moment_marks.exclude(label=""))
    sizes = [each.aggregate(Count("pk"), Max("pk")) for each in rows]
    fitted = Analysis.objects.filter(event=event).values_list("fitted_up_to", "signatures").first()
    state = [sizes, fitted, *Event.objects.values_list("revision", "methods").get(pk=event.pk)]
    return digest(orjson.dumps(state, option=orjson.OPT_SORT_KEYS).decode())


def plain(value: Any) -> Any:
    """A report for programs: each score as a bare number, with its interval and sample size under "intervals"."""
    if isinstance(value, list):
        return list(map(plain, value))
    if not isinstance(value, Mapping):
        return value.value if isinstance(value, Estimate) else value
    intervals = {
        name: {"low": each.low, "high": each.high, "n": each.n}
        for name, each in value.items()
        if isinstance(each, Estimate)
    }
    return {name: plain(each) for name, each in value.items()} | ({"intervals": intervals} if intervals else {})
