"""The scores of the stored analysis, one section of the report per function. Nothing here runs a method."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import batched
from statistics import median
from typing import Any

from django.db.models import Count

from analytics.evaluation.examples import Example, with_links, with_sentiment, wordings
from analytics.evaluation.measures.classes import class_scores, confusion
from analytics.evaluation.measures.clusters import bcubed
from analytics.evaluation.measures.intervals import share
from analytics.evaluation.measures.links import link_scores
from analytics.evaluation.measures.moments import Happening, ReportedWindow, match
from analytics.models import Status, TopicMember
from analytics.truth.reviews import TopicReviews
from monitoring.models import Event

ERRORS_SHOWN = 10
MIN_PER_LANGUAGE = 10
OTHER_LANGUAGES = "other"

Section = dict[str, Any]


def linking(examples: Sequence[Example]) -> Section:
    if not (examples := with_links(examples)):
        return {}
    truth, found = [each.true_entities for each in examples], [each.found_entities for each in examples]
    distinct = {each.digest: each for each in examples}.values()
    false_links: list[Section] = [
        {"digest": each.digest, "entity": link.key, "score": link.score}
        for each in distinct
        for link in each.machine.entities
        if link.key not in each.true_entities
    ]
    missed = [
        {"digest": each.digest, "entity": key}
        for each in distinct
        for key in sorted(each.true_entities - each.found_entities)
    ]
    return link_scores(truth, found, wordings(examples)) | {
        "posts": len(examples),
        "false_links": sorted(false_links, key=lambda error: -error["score"])[:ERRORS_SHOWN],
        "missed_links": missed[:ERRORS_SHOWN],
    }


def sentiment(examples: Sequence[Example]) -> Section:
    if not (examples := with_sentiment(examples)):
        return {}
    wrong = {each.digest: each for each in examples if each.machine.sentiment != each.labels.sentiment}
    errors = [
        {"digest": each.digest, "true": each.labels.sentiment, "found": each.machine.sentiment}
        for each in sorted(wrong.values(), key=_severity, reverse=True)[:ERRORS_SHOWN]
    ]
    languages = {code: _classes(posts) for code, posts in by_language(examples).items()}
    return _classes(examples) | {"languages": languages, "errors": errors}


def toward(examples: Sequence[Example]) -> Section:
    """An entity that was not linked counts as wrong."""
    pairs, groups = [], []
    for each in examples:
        found = {entity.key: entity.sentiment for entity in each.machine.entities}
        pairs += [(label, found.get(key)) for key, label in each.labels.toward.items()]
        groups += [each.wording] * len(each.labels.toward)
    if not pairs:
        return {}
    linked = share([given is not None for _, given in pairs])
    return class_scores(pairs, groups) | {"linked": linked, "confusion": confusion(pairs)}


def topics(event: Event, examples: Sequence[Example]) -> Section:
    section: Section = {}
    current = TopicReviews(event).topics
    if reviews := [review for review in event.topic_reviews.all() if review.digest in current]:
        section["pure"] = share([review.is_pure for review in reviews])
        section["informative_titles"] = share([review.is_informative for review in reviews])
    if pairs := [(each.labels.topic, each.machine.topic) for each in examples if each.labels.topic]:
        sizes: dict[int, int] = {}
        for batch in batched({found for _, found in pairs if found}, 2000):
            sizes.update(
                TopicMember.objects.filter(topic__in=batch).values_list("topic").annotate(Count("text__posts"))
            )
        section |= bcubed(pairs, sizes)
    return section


def live(event: Event) -> Section:
    section: Section = {}
    if truth := list(event.true_moments.order_by("-support", "time")):
        reported = defaultdict(list)
        moments = event.moments.order_by("pk").values_list("window__start", "window__end", "keywords", "status")
        for start, end, keywords, status in moments:
            reported[start, end].append((keywords, status))
        windows = [ReportedWindow(start, end, found) for (start, end), found in reported.items()]
        matches = match([Happening(each.time, each.required, each.optional) for each in truth], windows)
        section |= matches.scores()
        section["median_delay_s"] = median(matches.delays.values()) if matches.delays else None
        section["missed"] = [each.description for n, each in enumerate(truth) if n not in matches.delays][:ERRORS_SHOWN]
    marks = event.moment_marks.filter(moment__status=Status.NEW).exclude(label="")
    if labels := list(marks.values_list("label", flat=True)):
        section["judged"] = {status: share([label == status for label in labels]) for status in Status.values}
    return section


def by_language(examples: Sequence[Example]) -> dict[str, list[Example]]:
    """The commonest language first. Those with too few posts to score go together, last."""
    counts = Counter(each.machine.language for each in examples)
    groups: dict[str, list[Example]] = {code: [] for code, count in counts.most_common() if count >= MIN_PER_LANGUAGE}
    for each in examples:
        code = each.machine.language
        groups.setdefault(code if code in groups else OTHER_LANGUAGES, []).append(each)
    return groups


def _classes(examples: Sequence[Example]) -> Section:
    pairs = [(each.labels.sentiment, each.machine.sentiment) for each in examples]
    return class_scores(pairs, wordings(examples)) | {"confusion": confusion(pairs)}


def _severity(example: Example) -> tuple[bool, float]:
    """Praise taken for blame, or the reverse, is worst. After that, the surer the machine was, the worse."""
    is_opposite = {example.labels.sentiment, example.machine.sentiment} == {"negative", "positive"}
    return is_opposite, example.machine.confidence or 0.0
