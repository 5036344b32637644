"""Labels outlive an undone import, but not a post that is gone for good."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q

from analytics.truth.recording import update_verdicts
from monitoring.models import Event


def erase_labels(event: Event, source_ids: Collection[str], digests: Collection[int], **kwargs: Any) -> None:
    """A text that other posts share keeps its label, without the erased post's id or the note about it."""
    touched = event.annotations.filter(Q(source_id__in=source_ids) | Q(digest__in=digests))
    if not (labelled := set(touched.values_list("digest", flat=True))):
        return
    touched.exclude(digest__in=event.texts.filter(digest__in=labelled).values("digest")).delete()
    namesakes = event.posts.filter(source_id__in=source_ids, text__digest__in=labelled)  # on other networks
    touched.filter(source_id__in=source_ids).exclude(source_id__in=namesakes.values("source_id")).update(
        source_id="", note=""
    )
    update_verdicts(event, labelled)
