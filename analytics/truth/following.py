"""Labels, and what was learnt from them, follow an entry that gets another id and a post that gets a subject."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from analytics.models import Analysis, Annotation
from analytics.truth.recording import BATCH_SIZE, update_verdicts
from monitoring.models import Event
from monitoring.storing import text_digest


def follow_keys(event: Event, keys: Mapping[str, str], **kwargs: Any) -> None:
    def moved(by_key: Mapping[str, Any]) -> dict[str, Any]:
        return {keys.get(key, key): value for key, value in by_key.items()}

    def moved_phrases(learnt: Mapping[str, Any]) -> dict[str, Any]:
        return {name: moved(phrases) for name, phrases in learnt.items()}

    acts = [act for act in event.annotations.all() if keys.keys() & {*(act.entities or ()), *act.toward}]
    for act in acts:
        act.entities = act.entities and sorted({keys.get(key, key) for key in act.entities})
        act.toward = moved(act.toward)
    Annotation.objects.bulk_update(acts, ["entities", "toward"], BATCH_SIZE)
    update_verdicts(event, {act.digest for act in acts})

    for analysis in Analysis.objects.filter(event=event, adaptation__has_key="linking"):
        analysis.adaptation["linking"] = moved_phrases(analysis.adaptation["linking"])
        analysis.save(update_fields=["adaptation"])
    for improvement in event.improvements.filter(stage="linking", previous_adaptation__isnull=False):
        improvement.previous_adaptation = moved_phrases(improvement.previous_adaptation or {})
        improvement.save(update_fields=["previous_adaptation"])


@transaction.atomic
def follow_marks(event: Event, about: str, **kwargs: Any) -> None:
    """The mark is part of a text's digest, and of the id of a post that came without one."""
    event.lock()
    unused = set(event.annotations.exclude(digest__in=event.texts.values("digest")).values_list("digest", flat=True))
    if not unused:
        return
    moved = {old: text for text in event.texts.filter(about=about) if (old := text_digest(text.content)) in unused}
    for old, text in moved.items():
        acts, ids = event.annotations.filter(digest=old), text.posts.order_by("pk").values_list("source_id", flat=True)
        acts.exclude(source_id="").exclude(source_id__in=ids).update(source_id=ids[0])
        acts.update(digest=text.digest)
    update_verdicts(event, [*moved, *(text.digest for text in moved.values())])
