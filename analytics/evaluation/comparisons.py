"""The papers' experiments on this event's labels: Table 3 and Figures 2 and 3 of EventSense."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from django.utils.translation import gettext_noop

from analytics.evaluation.examples import TUNING_FOLD, Example, with_links, with_sentiment, wordings
from analytics.evaluation.measures.classes import accuracy, class_scores
from analytics.evaluation.scores import by_language
from analytics.evaluation.trials import LINK_THRESHOLDS, NEUTRAL_THRESHOLDS, LinkingTrial, judged
from analytics.methods import OPERATORS_METHOD, STAGES, build_method
from analytics.models_in_use import Models
from monitoring.jobs.progress import Progress

MAX_EXAMPLES = 3000  # more would hardly move a curve
MAX_CURVES = 5


def compare_linkers(models: Models, examples: Sequence[Example], progress: Progress) -> list[dict[str, Any]]:
    """Each linker's threshold is tuned on 20% of the labels and scored on the rest. Its curve is of all labels."""
    examples = _at_most(with_links(examples))
    tuning = sum(each.fold == TUNING_FOLD for each in examples)
    if tuning in (0, len(examples)) or not models.catalogue:
        return []
    variants = list(_linkers(models))
    rows = []
    for number, variant in enumerate(variants):
        progress.report(gettext_noop("Comparing linking methods"), number, len(variants))
        rows.append(variant | _linker_row(models, examples, variant))
    return rows


def compare_classifiers(models: Models, examples: Sequence[Example], progress: Progress) -> dict[str, Any]:
    """Each built-in method as it ships, and Naive Bayes's accuracy per language as θ3 varies."""
    if not (examples := _at_most(with_sentiment(examples))):
        return {}
    step = gettext_noop("Comparing sentiment methods")
    progress.report(step)
    methods = {
        name: class_scores(judged(models, build_method({"sentiment": name}, "sentiment"), examples), wordings(examples))
        for name in STAGES["sentiment"]
        if name != OPERATORS_METHOD
    }
    languages = by_language(examples)
    curve = []
    for number, threshold in enumerate(NEUTRAL_THRESHOLDS):
        progress.report(step, number, len(NEUTRAL_THRESHOLDS))
        classifier = build_method({"sentiment": "naive-bayes", "sentiment.threshold": str(threshold)}, "sentiment")
        curve += [
            {"language": code, "threshold": threshold, "accuracy": accuracy(judged(models, classifier, posts))}
            for code, posts in islice(languages.items(), MAX_CURVES)
        ]
    return {"methods": methods, "curve": curve}


def _at_most(examples: Sequence[Example]) -> list[Example]:
    return sorted(examples, key=lambda each: each.digest)[:MAX_EXAMPLES]


def _linkers(models: Models) -> Iterator[dict[str, Any]]:
    yield {"method": "names"}
    languages = sorted({code for entity in models.catalogue for code in entity.titles})
    single = [{"view": "title", "title_language": code} for code in languages if len(languages) > 1]
    for ngrams in (1, 2):
        for view in (*single, *({"view": name} for name in ("titles", "rich", "all", "mean", "max"))):
            yield {"method": "cosine", "ngrams": ngrams, **view}


def _linker_row(models: Models, examples: Sequence[Example], variant: dict[str, Any]) -> dict[str, Any]:
    methods = {"linking" if name == "method" else f"linking.{name}": str(value) for name, value in variant.items()}
    trial = LinkingTrial.run(models, examples, methods)
    threshold = trial.tuned_threshold(usual=build_method(methods, "linking").threshold)
    rest = trial.only(lambda each: each.fold != TUNING_FOLD)
    curve = [(each, trial.f1(each)) for each in LINK_THRESHOLDS]
    return rest.scores(threshold) | {"threshold": threshold, "curve": curve}
