"""Language, links and sentiment, for one chunk of texts at a time. Any number of workers can share an event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import QuerySet

from analytics.faults import HARMLESS, without_faults
from analytics.models import Sentiment
from analytics.models_in_use import Models, current_models
from analytics.sentiment.base import LABELS, Judgement, Span
from entities.linking.base import Link
from entities.models import Mention
from monitoring.bulk import insert_rows, update_rows
from monitoring.locks import try_lock
from monitoring.models import Change, Event, Stale, Text
from monitoring.search import searchable

RESULTS = Stale.WORDS | Stale.LINKS | Stale.SENTIMENT
CHUNK_IDS = 1000
CHUNK_LOCKS = 256  # shared between far-apart chunks, so that lock files do not pile up
UPLOADED_AS_ABOUT = "The upload was marked as being about it"


@dataclass(slots=True)
class _Work:
    pk: int
    content: str
    about: str
    stale: int
    links: list[Link] = field(default_factory=list)
    language: str = ""
    needs_judging: bool = False
    judgement: Judgement | None = None


def waiting_texts(event: Event) -> QuerySet[Text]:
    return event.texts.waiting_for(RESULTS).order_by("pk")


def analyse_free_chunks(event: Event, up_to: int) -> Iterator[int]:
    """Analyse each waiting chunk up to a text id that no other worker holds, yielding the id it has reached."""
    first = 0
    waiting = waiting_texts(event)
    while text_id := waiting.filter(pk__range=(first, up_to)).values_list("pk", flat=True).first():
        chunk = text_id // CHUNK_IDS
        first = (chunk + 1) * CHUNK_IDS
        with try_lock(f"chunk-{event.pk}-{chunk % CHUNK_LOCKS}") as is_ours:
            if is_ours:
                _analyse(event, waiting.filter(pk__range=(text_id, first - 1)))
        if is_ours:
            yield min(first, up_to)


def _analyse(event: Event, texts: QuerySet[Text]) -> None:
    models = current_models(event)
    batch = [_Work(*row) for row in texts.values_list("pk", "content", "about", "stale")]
    stored_links = defaultdict(list)
    mentions = Mention.objects.filter(text__in=texts.order_by()).order_by("entity__key")
    for text_id, key, spans, score, reason in mentions.values_list("text", "entity__key", "spans", "score", "reason"):
        stored_links[text_id].append(Link(key, tuple(map(tuple, spans)), score, reason))
    for work in batch:
        work.links = stored_links[work.pk]
    sound = {work.pk: work for work in batch}
    without_faults(sound, lambda some: _compute(models, list(some.values())), _Work(0, HARMLESS.text, "", Stale.ALL))
    with transaction.atomic():
        # After a newer edit these results are already out of date; the texts stay stale and come round again.
        if event.lock() == models.event.revision:
            still_stale = dict(texts.values_list("pk", "stale"))
            _save(event, models, [work for work in sound.values() if work.pk in still_stale], still_stale)
            _clear(event, [work.pk for work in batch if work.pk not in sound])


def _compute(models: Models, batch: Sequence[_Work]) -> None:
    linker = models.linker if any(work.stale & Stale.LINKS for work in batch) else None
    prepared = {work.pk: models.prepare(work.content) for work in batch}
    for work in batch:
        work.language = prepared[work.pk].language
        work.needs_judging |= bool(work.stale & Stale.SENTIMENT)

    unlinked = [work for work in batch if work.stale & Stale.LINKS]
    found = linker.link([prepared[work.pk] for work in unlinked]) if linker else [[] for _ in unlinked]
    for work, links in zip(unlinked, found, strict=True):
        if linker and work.about in models.entity_ids and all(link.entity != work.about for link in links):
            links = [*links, Link(work.about, (), 1.0, UPLOADED_AS_ABOUT)]
        links = sorted(links, key=lambda link: link.entity)
        work.needs_judging |= _targets(links) != _targets(work.links)
        work.links = links

    unjudged = [work for work in batch if work.needs_judging]
    if unjudged and models.classifier:
        passages = [models.passage(work.content, work.language, _targets(work.links)) for work in unjudged]
        for work, judgement in zip(unjudged, models.classifier.classify(passages), strict=True):
            work.judgement = judgement


def _targets(links: Sequence[Link]) -> dict[str, Sequence[Span]]:
    return {link.entity: link.spans for link in links}


def _save(event: Event, models: Models, batch: Sequence[_Work], stale: dict[int, int]) -> None:
    entity_ids = models.entity_ids
    relinked = [work for work in batch if work.stale & Stale.LINKS]
    Mention.objects.filter(text__in=[work.pk for work in relinked]).delete()
    insert_rows(
        Mention,
        ("text", "entity", "spans", "score", "reason"),
        (
            (work.pk, entity_ids[link.entity], link.spans, float(link.score), link.reason[:200])
            for work in relinked
            for link in work.links
        ),
    )
    Sentiment.objects.filter(text__in=[work.pk for work in batch if work.needs_judging]).delete()
    insert_rows(
        Sentiment,
        ("text", "entity", "label", "confidence"),
        (
            (work.pk, entity_id, opinion.label, opinion.probabilities[LABELS.index(opinion.label)])
            for work in batch
            if work.judgement
            for entity_id, opinion in zip(
                (None, *(entity_ids[link.entity] for link in work.links)),
                (work.judgement.overall, *work.judgement.toward),
                strict=True,
            )
        ),
    )
    remaining = int(Stale.ALL ^ RESULTS)
    update_rows(
        Text,
        ("language", "words", "stale"),
        ((work.language, searchable(work.content), stale[work.pk] & remaining, work.pk) for work in batch),
    )
    Change.note(event, Change.Subject.TEXTS, (work.pk for work in batch))


def _clear(event: Event, set_aside: list[int]) -> None:
    Mention.objects.filter(text__in=set_aside).delete()
    Sentiment.objects.filter(text__in=set_aside).delete()
    Text.objects.filter(pk__in=set_aside).update(stale=0)
    Change.note(event, Change.Subject.TEXTS, set_aside)
