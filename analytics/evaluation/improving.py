"""Fit the analysis to an event's labels, if that proves better on labels kept aside; and undo it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_noop

from analytics.evaluation.examples import (
    HELD_OUT_FOLDS,
    fair_test,
    labelled_examples,
    with_links,
    with_sentiment,
    wordings,
)
from analytics.evaluation.proposals import propose_linking, propose_sentiment
from analytics.evaluation.report import bring_up_to_date, evaluate
from analytics.methods import OFF, apply_settings, chosen_method
from analytics.models import Analysis, Improvement
from analytics.models_in_use import Models
from monitoring.errors import InputError
from monitoring.jobs.progress import Progress
from monitoring.jobs.queueing import request_analysis, request_job
from monitoring.models import Event, Job

MIN_TEXTS = 30  # on each side of the split

_STAGES = {"linking": (with_links, propose_linking), "sentiment": (with_sentiment, propose_sentiment)}


def improve(job: Job, progress: Progress) -> None:
    improve_stages(job.event, progress)
    evaluate(job, progress)


def improve_stages(event: Event, progress: Progress) -> list[Improvement]:
    attempts = []
    for stage in _STAGES:
        if chosen_method(event.methods, stage) != OFF and (stage != "linking" or event.entities.exists()):
            # Again for each stage, since new links change what the sentiment model is shown.
            bring_up_to_date(event, progress)
            progress.report(gettext_noop("Learning from the labels"))
            attempts.append(_improve_stage(event, stage))
    return attempts


@transaction.atomic
def undo(event: Event, stage: str) -> None:
    """Go back to before the stage's latest improvement. A setting that someone has changed since stays."""
    event.lock()
    event.refresh_from_db()
    if latest := event.improvements.filter(stage=stage, state=Improvement.State.APPLIED).order_by("pk").last():
        untouched = [key for key, value in latest.settings.items() if event.methods.get(key) == value]
        _put_in_place(
            event, stage, {key: latest.previous_settings[key] for key in untouched}, latest.previous_adaptation
        )
        latest.state = Improvement.State.UNDONE
        latest.save()
        request_job(event, "evaluate")


def _improve_stage(event: Event, stage: str) -> Improvement:
    labelled_for, propose = _STAGES[stage]
    examples = labelled_examples(event)
    held_out = [each for each in labelled_for(fair_test(event, examples, stage)) if each.fold in HELD_OUT_FOLDS]
    unseen = set(wordings(held_out))
    # One of each wording, or a much reposted text would outweigh the rest.
    teaching = list({each.wording: each for each in labelled_for(examples) if each.wording not in unseen}.values())
    improvement = Improvement(event=event, stage=stage, state=Improvement.State.TOO_FEW)
    if min(len(unseen), len(teaching)) < MIN_TEXTS:
        improvement.save()
        return improvement

    models = Models.of(event)
    proposal = propose(models, teaching, held_out)
    improvement.before, improvement.after = asdict(proposal.before), asdict(proposal.after)
    improvement.state, improvement.settings = Improvement.State.NO_BETTER, proposal.settings
    with transaction.atomic():
        event.lock()
        event.refresh_from_db()
        if event.methods != models.methods:
            raise InputError(gettext_noop("The settings were changed meanwhile. Press Improve again."))
        if proposal.after.value > proposal.before.value:
            improvement.state, improvement.learnt_from = Improvement.State.APPLIED, wordings(teaching)
            improvement.previous_settings = {key: event.methods.get(key, "") for key in proposal.settings}
            improvement.previous_adaptation = _put_in_place(event, stage, proposal.settings, proposal.adaptation)
        improvement.save()
    return improvement


def _put_in_place(event: Event, stage: str, settings: Mapping[str, str], adaptation: Any) -> Any:
    """Returns the adaptation that it replaces."""
    apply_settings(event, [f"{key}={value}" for key, value in settings.items()])
    analysis = Analysis.objects.get(event=event)
    previous = analysis.adaptation.pop(stage, None)
    if adaptation is not None:
        analysis.adaptation[stage] = adaptation
    analysis.save(update_fields=["adaptation"])
    request_analysis(event)
    return previous
