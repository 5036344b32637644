"""What people posted about each entity against how it was rated: Tables 5 and 6 and Figure 5 of EventSense."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from statistics import mean, pstdev

from django.db.models import Count

from analytics.evaluation.measures.intervals import Estimate, pearson
from analytics.facts import tallies
from analytics.facts.measures import Counts, Reception
from analytics.facts.selection import select
from analytics.models import Analysis, Sentiment
from entities.models import Entity, Rating
from monitoring.models import Event

MIN_OPINIONS = 5  # a polarity of fewer posts is mostly noise
DISAGREEMENT = 1.5  # standard deviations


@dataclass(frozen=True)
class RatedEntity:
    """`counts` are as the summaries have them: the machine's `detected` sentiment, overruled by what is `labelled`."""

    entity: Entity
    rating: Rating
    counts: Counts
    reception: Reception
    detected: Counts
    labelled: Counts


Figure = Callable[[RatedEntity], float | None]


def rated_entities(event: Event) -> list[RatedEntity]:
    """The most discussed first."""
    shown = {tally.entity: tally for tally in tallies.by_entity(select(event))}
    labelled = _labelled(event)
    if event.verdicts.exists():
        detected = _detected(event, Analysis.objects.filter(event=event).values_list("updated", flat=True).first())
    else:
        detected = {pk: tally.counts for pk, tally in shown.items()}
    rated = []
    for rating in Rating.objects.filter(entity__event=event).select_related("entity__event").order_by("entity__title"):
        entity = rating.entity
        tally = shown.get(entity.pk) or tallies.EntityTally(entity.pk, Counts(), Reception())
        own = detected.get(entity.pk, Counts()), labelled.get(entity.key, Counts())
        rated.append(RatedEntity(entity, rating, tally.counts, tally.reception, *own))
    return sorted(rated, key=lambda each: -each.counts.posts)


def has_enough_opinions(counts: Counts) -> bool:
    return counts.positive + counts.negative >= MIN_OPINIONS


def correlation(rated: Iterable[RatedEntity], first: Figure, second: Figure) -> Estimate | None:
    """Over the entities that have both figures."""
    return pearson([(x, y) for each in rated if (x := first(each)) is not None and (y := second(each)) is not None])


def disagreements(rated: Sequence[RatedEntity]) -> list[tuple[RatedEntity, float]]:
    """Entities above average by one measure and well below it by the other, with how far the posts are ahead.

    Both go by standard scores, so the ratings may be on any scale.
    """
    known = [
        (each, polarity, average)
        for each in rated
        if (polarity := each.reception.polarity) is not None and (average := each.rating.average) is not None
    ]
    if len(known) < 4:
        return []
    entities, polarities, averages = zip(*known, strict=True)
    found = [
        (each, posts - ratings)
        for each, posts, ratings in zip(entities, _standard(polarities), _standard(averages), strict=True)
        if posts * ratings < 0 and abs(posts - ratings) >= DISAGREEMENT
    ]
    return sorted(found, key=lambda pair: -abs(pair[1]))


def _standard(values: Sequence[float]) -> list[float]:
    centre, spread = mean(values), pstdev(values)
    return [(value - centre) / (spread or 1) for value in values]


@lru_cache(maxsize=4)
def _detected(event: Event, _analysed: datetime | None) -> dict[int, Counts]:
    """The summaries hold only corrected results, so this counts afresh: once for each analysis."""
    findings = Sentiment.objects.filter(entity__in=event.entities.all())
    posts: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for entity, label, count in findings.values_list("entity", "label").annotate(Count("text__posts")):
        posts[entity][label] = count
    return {entity: Counts(**counts) for entity, counts in posts.items()}


def _labelled(event: Event) -> dict[str, Counts]:
    """Where only the links and the post's sentiment were labelled, that counts toward each, as in the paper."""
    texts = event.texts.filter(digest__in=event.verdicts.values("digest"))
    copies = dict(texts.values_list("digest").annotate(Count("posts")))
    posts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for digest, sentiment, keys, toward in event.verdicts.values_list("digest", "sentiment", "entities", "toward"):
        for key in toward if keys is None else keys:
            if label := toward.get(key, sentiment):
                posts[key][label] += copies.get(digest, 0)
    return {key: Counts(**counts) for key, counts in posts.items()}
