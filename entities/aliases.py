"""An organiser's corrections to how an entity is recognised. Each redoes only the texts that hold the phrase."""

from collections import Counter
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from entities.linking.base import KEYWORD
from entities.linking.words import plain_words
from entities.models import Entity, Mention
from monitoring.errors import InputError
from monitoring.jobs.queueing import request_analysis
from monitoring.models import Stale
from monitoring.search import search, searchable

LONGEST_PHRASE = 100
MOST_PHRASES = 200
_IDS_PER_QUERY = 10_000
_RECENT_MENTIONS = 1000
_ROOT = 3  # letters that a keyword shares with all its inflections


class Wording(NamedTuple):
    phrase: str
    texts: int


def add_alias(entity: Entity, phrase: str) -> None:
    _file_under(entity, phrase, "added_aliases")


def block_phrase(entity: Entity, phrase: str) -> None:
    _file_under(entity, phrase, "blocked")


def forget_phrase(entity: Entity, phrase: str) -> None:
    """Undo either of the above."""
    _file_under(entity, phrase, None)


def common_wordings(entity: Entity, limit: int = 12) -> list[Wording]:
    """How the latest texts that are linked to the entity name it, the commonest first."""
    # Picked before the join, for which PostgreSQL would otherwise start parallel workers on a large event.
    latest = entity.mentions.order_by("-pk").values("pk")[:_RECENT_MENTIONS]
    mentions = Mention.objects.filter(pk__in=latest).order_by("-pk").values_list("text__content", "spans")
    written = Counter(
        phrase for content, spans in mentions for phrase in dict.fromkeys(content[start:end] for start, end in spans)
    )
    totals: Counter[str] = Counter()
    usual: dict[str, str] = {}
    for phrase, count in written.most_common():
        totals[usual.setdefault(letters_of(phrase), phrase)] += count
    blocked = set(map(letters_of, entity.blocked))  # the analysis may not have caught up yet
    return [Wording(*row) for row in totals.most_common(limit) if letters_of(row[0]) not in blocked]


def texts_holding(entity: Entity, phrase: str) -> list[int]:
    """Ids of texts with the phrase, spaced or run together. Like `search`, it may include other events' texts."""
    spellings = {searchable(phrase), letters_of(phrase)}
    return sorted({text_id for spelling in spellings for text_id in search(entity.event, f'"{spelling}"')})


def letters_of(phrase: str) -> str:
    """The same for all phrases that the linker takes as one."""
    return "".join(plain_words(phrase))


def _file_under(entity: Entity, phrase: str, chosen: str | None) -> None:
    """A phrase is an alias or blocked, never both."""
    phrase = " ".join(phrase.split())
    if len(phrase) > LONGEST_PHRASE:
        raise InputError(_("A phrase can have at most %(limit)d characters.") % {"limit": LONGEST_PHRASE})
    if len(letters := letters_of(phrase)) < 2 or "\0" in phrase:
        raise InputError(_("Write a name, hashtag or handle with at least two letters or digits."))
    with transaction.atomic():
        entity.event.lock()
        entity.refresh_from_db(fields=["added_aliases", "blocked"])
        for name in ("added_aliases", "blocked"):
            phrases = [other for other in getattr(entity, name) if letters_of(other) != letters]
            if name == chosen and len(phrases) >= MOST_PHRASES:
                raise InputError(_("This list is full at %(limit)d phrases.") % {"limit": MOST_PHRASES})
            setattr(entity, name, [*phrases, phrase] if name == chosen else phrases)
        entity.save(update_fields=["added_aliases", "blocked"])
        _mark_affected(entity, phrase)
        request_analysis(entity.event)


def _mark_affected(entity: Entity, phrase: str) -> None:
    event = entity.event
    if entity.kind == KEYWORD:
        # A keyword also links inflected and inside hashtags, where the search index cannot see it.
        root = max(searchable(phrase).split(), key=len, default="")[:_ROOT]
        event.texts.filter(words__contains=root).mark_stale(event, Stale.LINKS)
        return
    ids = texts_holding(entity, phrase)
    # Once at least, even with no ids: marking is also what makes workers drop the linker that they have fitted.
    for start in range(0, len(ids) or 1, _IDS_PER_QUERY):
        event.texts.filter(pk__in=ids[start : start + _IDS_PER_QUERY]).mark_stale(event, Stale.LINKS)
