from collections.abc import Collection, Iterator, Sequence

from monitoring.bulk import insert_rows, update_rows
from monitoring.models import Author, Event
from monitoring.readers.records import AuthorRecord, PostRecord
from monitoring.storing.lookups import among

Key = tuple[str, str]  # a network, and an id on it

_PROFILE = ("handle", "folded_handle", "name", "followers")


def author_ids(event: Event, records: Sequence[PostRecord]) -> dict[Key, int]:
    """Add the records' authors, and fill in what the stored ones lack."""
    profiles: dict[Key, AuthorRecord] = {}
    for record in records:
        for who in filter(None, (record.original_author, record.author)):
            key = (record.network, who.key)
            profiles[key] = _merged(profiles[key], who) if key in profiles else who
    ids, changes = {}, []
    for key, pk, stored in _stored(event, profiles):
        ids[key] = pk
        if (merged := _merged(stored, profiles[key])) is not stored:
            changes.append((*_columns(merged), pk))
    update_rows(Author, _PROFILE, changes)
    new = {key: who for key, who in profiles.items() if key not in ids}
    insert_rows(
        Author, ("event", "network", "key", *_PROFILE), ((event.pk, *key, *_columns(who)) for key, who in new.items())
    )
    return ids | {key: pk for key, pk, _ in _stored(event, new)}


def _merged(old: AuthorRecord, new: AuthorRecord) -> AuthorRecord:
    """Files come in any order, so the highest count of followers is kept. An id stands in for an unknown handle."""
    handle = new.handle if old.handle == new.account_id else old.handle
    followers = old.followers if new.followers is None else max(new.followers, old.followers or 0)
    name = old.name or new.name
    if (handle, name, followers) == (old.handle, old.name, old.followers):
        return old
    return AuthorRecord(handle, name, old.account_id, followers)


def _columns(who: AuthorRecord) -> tuple[str, str, str, int | None]:
    return who.handle, Author.fold_handle(who.handle), who.name, who.followers


def _stored(event: Event, keys: Collection[Key]) -> Iterator[tuple[Key, int, AuthorRecord]]:
    for network in {network for network, _ in keys}:
        rows = event.authors.filter(network=network, key__in=among(key for each, key in keys if each == network))
        for key, pk, handle, name, followers in rows.values_list("key", "pk", "handle", "name", "followers"):
            yield (network, key), pk, AuthorRecord(handle, name, followers=followers)
