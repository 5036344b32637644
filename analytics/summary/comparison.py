"""A few entities side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from analytics.facts import tallies
from analytics.summary.entities import EntityRow, reception_of
from analytics.summary.periods import round_edges
from analytics.summary.quotes import Side, for_and_against
from analytics.summary.scope import Scope
from analytics.summary.timeline import Bucket, buckets
from analytics.summary.totals import verdict

MOST_COMPARED = 5
MOST_STEPS = 30
SAMPLE = 60  # posts for each side of each column, which shows one quote and a few words


@dataclass(frozen=True)
class Column:
    name: str  # the title, with the catalogue id if another column shares it
    entity: EntityRow
    people: int
    verdict: str
    buckets: list[Bucket]
    sides: dict[str, Side]


def compared(scope: Scope, ids: Sequence[int]) -> list[Column]:
    entities, edges = scope.event.entities.in_bulk(ids), round_edges(scope, MOST_STEPS)
    titles = Counter(entity.title for entity in entities.values())
    columns = []
    for entity in (entities[pk] for pk in ids if pk in entities):
        own = scope.about(entity.pk)
        counts, reception = tallies.counts(own.selection), reception_of(own, entity.pk)
        columns.append(
            Column(
                entity.title if titles[entity.title] == 1 else f"{entity.title} ({entity.key})",
                EntityRow(entity.pk, entity.key, entity.title, entity.kind, counts, reception, own),
                tallies.people(own.selection),
                verdict(reception),
                buckets(own, edges),
                for_and_against(own, entity.pk, quotes=1, sample_size=SAMPLE),
            )
        )
    return columns
