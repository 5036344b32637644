"""What the labels suggest for each stage, and how that does on labels that it has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from analytics.evaluation.examples import Example, wordings
from analytics.evaluation.measures.classes import class_scores, macro_f1
from analytics.evaluation.measures.intervals import Estimate
from analytics.evaluation.measures.links import link_scores
from analytics.evaluation.phrases import Lesson, learn_aliases, learn_blocked
from analytics.evaluation.trials import NEUTRAL_THRESHOLDS, LinkingTrial, judged, passage
from analytics.methods import build_method, chosen_method
from analytics.models_in_use import Models


@dataclass(frozen=True)
class Proposal:
    settings: dict[str, str]
    adaptation: Any  # the stage's entry in `Analysis.adaptation`; None for none
    before: Estimate
    after: Estimate


def propose_linking(models: Models, teaching: Sequence[Example], held_out: Sequence[Example]) -> Proposal:
    """Learn phrases for the default linker, then tune θ1. Scored by F1."""
    threshold = build_method(models.methods, "linking").threshold
    learnt = None
    if chosen_method(models.methods, "linking") == "names":
        links = LinkingTrial.run(models, teaching, models.methods).links(threshold)
        lessons = [
            Lesson(models.prepare(each.machine.content), each.true_entities, own)
            for each, own in zip(teaching, links, strict=True)
        ]
        learnt = {"aliases": learn_aliases(lessons), "blocked": learn_blocked(lessons)}

    unseen = set(wordings(held_out))
    trial = LinkingTrial.run(models, [*teaching, *held_out], models.methods, learnt)
    seen = trial.only(lambda each: each.wording not in unseen)
    tuned = seen.tuned_threshold(usual=threshold)
    settings = {}
    # A fifth of a few labels can mislead, so the other teaching labels have a veto.
    if seen.f1(tuned) > seen.f1(threshold):
        threshold, settings = tuned, {"linking.threshold": str(tuned)}
    before = link_scores(
        [each.true_entities for each in held_out], [each.found_entities for each in held_out], wordings(held_out)
    )
    after = trial.only(lambda each: each.wording in unseen).scores(threshold)
    return Proposal(settings, learnt, before["f1"], after["f1"])


def propose_sentiment(models: Models, teaching: Sequence[Example], held_out: Sequence[Example]) -> Proposal:
    """Tune θ3 for Naive Bayes, or adapt any other model. Scored by macro F1."""
    settings, state = {}, None
    classifier = build_method(models.methods, "sentiment")
    method = chosen_method(models.methods, "sentiment")
    if method == "naive-bayes":

        def score(threshold: float) -> float:
            return macro_f1(judged(models, replace(classifier, threshold=threshold), teaching))

        settings["sentiment.threshold"] = str(max(NEUTRAL_THRESHOLDS, key=score))
    else:
        from analytics.sentiment.adaptation import learn

        labels = [each.labels.sentiment for each in teaching]
        state = {**learn(classifier, [passage(models, each) for each in teaching], labels), "method": method}

    candidate = replace(models, methods={**models.methods, **settings}, adaptation={"sentiment": state}).classifier
    assert candidate is not None
    before = class_scores([(each.labels.sentiment, each.machine.sentiment) for each in held_out], wordings(held_out))
    after = class_scores(judged(models, candidate, held_out), wordings(held_out))
    return Proposal(settings, state, before["macro_f1"], after["macro_f1"])
