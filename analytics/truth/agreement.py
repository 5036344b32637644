"""How far annotators agree with each other."""

from dataclasses import dataclass

from analytics.evaluation.measures.classes import cohens_kappa
from analytics.evaluation.measures.intervals import Estimate, share
from analytics.models import Annotation, Queue, Round
from analytics.truth.labels import Labels
from monitoring.models import Event


@dataclass(frozen=True)
class Disagreement:
    first: Annotation
    second: Annotation
    is_settled: bool  # someone has decided since, seeing both


@dataclass(frozen=True)
class Agreement:
    """The first three are of posts that two people labelled blind."""

    kappa: Estimate | None
    same_sentiment: Estimate | None
    same_entities: Estimate | None
    confirmed: Estimate | None  # labels that the second round left as they were
    disagreements: list[Disagreement]


def agreement(event: Event) -> Agreement:
    firsts: dict[int, Annotation] = {}
    blind: dict[int, Annotation] = {}
    decided: dict[int, int] = {}
    pairs, confirmations = [], []
    history = event.annotations.exclude(round__in=[Round.IMPORT, Round.SKIP]).select_related("annotator")
    for act in history.order_by("pk"):
        if act.round == Round.FIRST:
            firsts[act.digest] = act
            if act.queue == Queue.RANDOM:
                blind[act.digest] = act
        elif act.round == Round.DOUBLE:
            if first := blind.pop(act.digest, None):
                pairs.append((first, act))
        else:
            decided[act.digest] = act.pk
            if act.round == Round.CHECK and (first := firsts.pop(act.digest, None)):
                confirmations.append(Labels.of(first) == Labels.of(act))
    disagreements = [
        Disagreement(first, second, decided.get(second.digest, 0) > second.pk)
        for first, second in pairs
        if Labels.of(first) != Labels.of(second)
    ]
    return Agreement(
        kappa=cohens_kappa([(first.sentiment, second.sentiment) for first, second in pairs]),
        same_sentiment=share([first.sentiment == second.sentiment for first, second in pairs]),
        same_entities=share([a.entities == b.entities for a, b in pairs if a.entities or b.entities]),
        confirmed=share(confirmations),
        disagreements=sorted(disagreements, key=lambda each: each.is_settled),
    )
