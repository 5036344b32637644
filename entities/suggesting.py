"""Mine an event's posts for aliases in the background, and show what was found."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext_noop

from entities.aliases import LONGEST_PHRASE, letters_of, texts_holding
from entities.linking.base import Link
from entities.linking.suggestions import suggest_aliases
from entities.models import AliasSuggestion, Entity, Mention
from monitoring.jobs.progress import Progress
from monitoring.models import Job

JOB = "aliases"
SAMPLE_SIZE = 20_000
_MOST_COUNTED = 1000


class Offer(NamedTuple):
    phrase: str
    texts: int  # not yet linked; it stops counting at `_MOST_COUNTED`
    example: str


def find_suggestions(job: Job, progress: Progress) -> None:
    """Replace the event's suggestions, going by its latest texts and their stored links."""
    event = job.event
    progress.report(gettext_noop("Looking for aliases"))
    texts = list(event.texts.order_by("-pk").values_list("pk", "content", "language")[:SAMPLE_SIZE])
    entities = {entity.key: entity for entity in event.entities.all()}
    links = defaultdict(list)
    mentions = Mention.objects.filter(entity__in=event.entities.all(), text__gte=texts[-1][0] if texts else 0)
    for text_id, key, spans, score, reason in mentions.values_list("text", "entity__key", "spans", "score", "reason"):
        if key in entities:
            links[text_id].append(Link(key, spans, score, reason))
    languages = Counter(language for _, _, language in texts)
    found = suggest_aliases(
        [entity.as_record() for entity in entities.values()],
        [(content, links[pk]) for pk, content, _ in texts],
        max(languages, key=languages.__getitem__, default="en"),
    )
    with transaction.atomic():
        event.lock()
        current = dict(event.entities.values_list("key", "pk"))
        AliasSuggestion.objects.filter(entity__event=event).delete()
        AliasSuggestion.objects.bulk_create(
            AliasSuggestion(entity_id=current[key], phrase=phrase)
            for key, phrase, _ in found
            if key in current and len(phrase) <= LONGEST_PHRASE
        )


def open_offers(entity: Entity) -> list[Offer]:
    """Suggestions not yet decided. Counts and examples are read now, so a deleted post is never shown."""
    decided = set(map(letters_of, (*entity.added_aliases, *entity.blocked)))
    offers = []
    for phrase in entity.alias_suggestions.values_list("phrase", flat=True):
        if letters_of(phrase) not in decided:
            holding = entity.event.texts.filter(pk__in=texts_holding(entity, phrase)[-_MOST_COUNTED:])
            if unlinked := list(holding.exclude(mentions__entity=entity).values_list("content", flat=True)):
                offers.append(Offer(phrase, len(unlinked), unlinked[0]))
    return sorted(offers, key=lambda offer: -offer.texts)
