"""The one pipeline that brings an event's stored results up to date. It is safe to stop anywhere and run again."""

import time
from pkgutil import resolve_name

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Max
from django.utils.translation import gettext_noop

from analytics import text_stage
from analytics.assisting import assistance
from analytics.facts.blocks import update_facts
from analytics.methods import signature
from analytics.models import Analysis
from analytics.topic_stage import update_topics
from monitoring.jobs.progress import Progress
from monitoring.jobs.queueing import request_analysis
from monitoring.models import Event, Job, Stale, Text
from monitoring.text.cleaning import digest

SECONDS_BETWEEN_PREVIEWS = 15  # of a long analysis, on the pages

_STALE_WHEN_CHANGED = {"language": text_stage.RESULTS, "linking": Stale.LINKS, "sentiment": Stale.SENTIMENT}


def analyse(job: Job, progress: Progress) -> None:
    event = job.event
    analysis = _plan(event)
    _analyse_texts(job, progress)
    topics_signature = signature(event, "topics")
    update_topics(event, progress, refit=analysis.signatures.get("topics") != topics_signature)
    progress.report(gettext_noop("Adding up"))
    update_facts(event)
    analysis.signatures["topics"] = topics_signature
    Analysis.objects.filter(event=event).update(signatures=analysis.signatures)
    for follower in settings.AFTER_ANALYSIS:
        resolve_name(follower)(event)


def request_refit(event: Event) -> None:
    """Have the statistics of the whole event learnt again, though it has not doubled."""
    Analysis.objects.filter(event=event).update(refit_requested=True)
    request_analysis(event)


def _plan(event: Event) -> Analysis:
    """Mark what a changed setting, or the event's growth, has made stale."""
    by_method = {stage: signature(event, stage) for stage in ("linking", "sentiment")}
    with transaction.atomic():
        event.lock()
        analysis, _ = Analysis.objects.get_or_create(event=event)
        current = {stage: f"{each} {digest(str(analysis.adaptation.get(stage)))}" for stage, each in by_method.items()}
        current["language"] = str(event.languages)
        stale = Stale(0)
        for stage, results in _STALE_WHEN_CHANGED.items():
            if analysis.signatures.get(stage) != current[stage]:
                stale |= results
        analysis.signatures |= current
        if analysis.refit_requested or _has_doubled(event, analysis):
            size = event.texts.aggregate(count=Count("pk"), last=Max("pk", default=0))
            analysis.fitted_texts, analysis.fitted_up_to, analysis.refit_requested = size["count"], size["last"], False
            analysis.signatures["topics"] = ""
            stale |= Stale.LINKS
        if stale:
            event.texts.mark_stale(event, stale)
        analysis.save()
    return analysis


def _has_doubled(event: Event, analysis: Analysis) -> bool:
    """Or has been replaced: after an undone import, the frozen statistics may describe posts that are gone."""
    fitted = analysis.fitted_texts
    # Counting is slow at a million texts, and ids alone usually show that too few have come.
    if (Text.objects.aggregate(last=Max("pk", default=0))["last"] - analysis.fitted_up_to) * 2 < fitted:
        return False
    added = event.texts.filter(pk__gt=analysis.fitted_up_to).count()
    return added > 0 and added >= event.texts.filter(pk__lte=analysis.fitted_up_to).count()


def _analyse_texts(job: Job, progress: Progress) -> None:
    event, step = job.event, gettext_noop("Finding names and opinions")
    # Texts that arrive meanwhile wait for the next job, or a live event's topics and totals would never get a turn.
    up_to = text_stage.waiting_texts(event).values_list("pk", flat=True).last() or 0
    waiting = text_stage.waiting_texts(event).filter(pk__lte=up_to)
    total, previewed = waiting.count(), time.monotonic()
    with assistance(job, up_to, chunks=total // text_stage.CHUNK_IDS):
        while left := waiting.count():
            progress.report(step, max(0, total - left), total)
            for reached in text_stage.analyse_free_chunks(event, up_to):
                progress.report(step, max(0, total - min(left, up_to - reached)), total)
                if time.monotonic() - previewed > SECONDS_BETWEEN_PREVIEWS:
                    update_facts(event)
                    previewed = time.monotonic()
            if waiting.exists():
                time.sleep(0.05)  # assistants hold the last chunks
