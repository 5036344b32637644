"""Rows without anything that names an account or leads to one. A post's words can still be searched for online."""

import re
from typing import Any

from django.utils.crypto import salted_hmac

from monitoring.models import Author, Event
from monitoring.text.cleaning import HANDLE, URL

# Bluesky shows links without their scheme.
_LINK = re.compile(rf"{URL.pattern}|(?<![\w.@-])(?:[a-z\d-]+\.)+[a-z]{{2,}}/\S+", re.IGNORECASE)


def pseudonym(event: Event, handle: str) -> str:
    """The same in every export of an event, different between events, and not reversible without the secret key."""
    return f"person_{_keyed(event, Author.fold_handle(handle))}"


def pseudonymous_text(event: Event, text: str) -> str:
    return HANDLE.sub(lambda found: f"@{pseudonym(event, found[0])}", _LINK.sub("[link]", text))


def pseudonymous(event: Event, row: dict[str, Any]) -> dict[str, Any]:
    return {
        **row,
        **{name: row[name] and pseudonym(event, row[name]) for name in ("author", "original_author")},
        **{
            name: row[name] and f"post_{_keyed(event, row[name])}"
            for name in ("id", "repost_of", "quote_of", "reply_to")
        },
        "url": "",
        "links": [],
        "media": [],
        "text": pseudonymous_text(event, row["text"]),
        "entities": [entity | {"spans": []} for entity in row["entities"]],
    }


def _keyed(event: Event, value: str) -> str:
    return salted_hmac(f"pseudonyms of event {event.pk}", value, algorithm="sha256").hexdigest()[:16]
