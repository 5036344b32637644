"""Windows and moments for the export."""

from collections.abc import Iterator
from itertools import batched
from typing import Any

from django.db.models import Prefetch

from analytics.models import Moment
from monitoring.models import Event, Post


def window_rows(event: Event) -> Iterator[dict[str, Any]]:
    """The rows of windows.jsonl, oldest first."""
    windows = event.windows.prefetch_related(Prefetch("moments", Moment.objects.order_by("pk")))
    for batch in batched(windows.iterator(chunk_size=200), 200):
        wanted = {pk for window in batch for moment in window.moments.all() for pk in moment.posts}
        source_ids = {
            pk: source_id
            for ids in batched(wanted, 5000)
            for pk, source_id in Post.objects.filter(pk__in=ids).values_list("pk", "source_id")
        }
        for window in batch:
            yield {
                "start": window.start.isoformat(),
                "end": window.end.isoformat(),
                "posts": window.posts,
                "keyword_pairs": window.pairs,
                "topics": [
                    {
                        "keywords": moment.keywords,
                        "title": str(moment),
                        "status": moment.status,
                        "story": moment.story,
                        "size": moment.size,
                        "posts": [source_ids[pk] for pk in moment.posts if pk in source_ids],
                    }
                    for moment in window.moments.all()
                ],
            }
