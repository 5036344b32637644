"""A few lines that sum an event up in a terminal."""

from collections.abc import Iterator

from analytics.facts import tallies
from analytics.facts.selection import select
from monitoring.models import Event

SHOWN = 5


def overview_lines(event: Event) -> Iterator[str]:
    posts = select(event)
    counts = tallies.counts(posts)
    yield f"{event.name}: {counts.posts:,} posts"
    if counts.posts > counts.unjudged:
        yield f"  {counts.positive:,} positive, {counts.neutral:,} neutral, {counts.negative:,} negative"
    if discussed := tallies.by_entity(posts)[:SHOWN]:
        yield "Most discussed"
        titles = dict(event.entities.values_list("pk", "title"))
        for tally in discussed:
            reception = tally.reception
            verdict = "too few opinions"
            if reception.polarity is not None:
                verdict = f"polarity {reception.polarity:+.2f} from {reception.people:,} people"
            yield f"{tally.counts.posts:>9,}  {titles.get(tally.entity, '')} ({verdict})"
    if topics := tallies.by_topic(posts, SHOWN):
        yield "Largest topics"
        titles = dict(event.topics.filter(pk__in=topics).values_list("pk", "title"))
        for pk, topic in topics.items():
            yield f"{topic.posts:>9,}  {titles.get(pk, '')}"
    for text in event.texts.set_aside()[:SHOWN]:
        yield f"Set aside: {text} ({text.fault})"
