"""Each Mastodon server has its own id for a post, so there a post is known by its address."""

from collections.abc import Sequence

from monitoring.models import Event
from monitoring.readers.records import PostRecord
from monitoring.storing.lookups import among


def adopt_stored_ids(event: Event, records: Sequence[PostRecord]) -> None:
    """Give each record, and each repost's original, the id under which its address was first stored."""
    if not (federated := [record for record in records if record.federated_address]):
        return
    stored = event.posts.federated().filter(url__in=among(record.url for record in federated), is_repost=False)
    ids = dict(stored.values_list("url", "source_id"))
    for record in federated:
        if record.is_repost:
            record.repost_of = ids.get(record.url, record.repost_of)
        else:
            record.source_id = ids.setdefault(record.url, record.source_id)
