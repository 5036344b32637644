"""Labels, and what was learnt from them, go by catalogue id. They follow an entry that gets another."""

from collections.abc import Mapping
from typing import Any

from analytics.models import Analysis, Annotation
from analytics.truth.recording import BATCH_SIZE, update_verdicts
from monitoring.models import Event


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
