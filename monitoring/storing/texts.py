from collections.abc import Sequence

from monitoring.bulk import insert_rows
from monitoring.models import Event, Text
from monitoring.readers.records import PostRecord
from monitoring.storing.lookups import among
from monitoring.text.cleaning import digest


def text_digest(content: str, about: str = "") -> int:
    return digest(f"{about}\0{content}")


def text_ids(event: Event, records: Sequence[PostRecord]) -> list[int]:
    """The id of each record's text, which is added if it is new."""
    digests = [text_digest(record.text, record.about) for record in records]
    ids = dict(event.texts.filter(digest__in=among(digests)).values_list("digest", "pk"))
    new = {key: record for key, record in zip(digests, records, strict=True) if key not in ids}
    insert_rows(
        Text,
        ("event", "digest", "content", "about"),
        ((event.pk, key, record.text, record.about) for key, record in new.items()),
    )
    ids.update(event.texts.filter(digest__in=among(new)).values_list("digest", "pk"))
    return [ids[key] for key in digests]
