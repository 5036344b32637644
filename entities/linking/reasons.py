from enum import StrEnum


def gettext_noop(message: str) -> str:
    """Marks a message for `makemessages` without importing Django. Pages translate it when they show it."""
    return message


class Reason(StrEnum):
    """Why a text was linked, in the words that readers see."""

    SIMILAR = gettext_noop("shares words with the catalogue entry")
    NAME = gettext_noop("named in full")
    KEYWORD = gettext_noop("holds the keyword")
    ALIAS = gettext_noop("a known alias")
    TAG = gettext_noop("named in a hashtag or handle")
    QUOTED = gettext_noop("named in quotation marks")
    SHORTENED = gettext_noop("part of the name")
    INITIALS = gettext_noop("the name's initials")
    INFLECTED = gettext_noop("another form of the name")
    GREEKLISH = gettext_noop("the name in another alphabet")
    MISSPELT = gettext_noop("the name, misspelt")
    WITH_PEOPLE = gettext_noop("named along with its director or cast")
    THROUGH_PERSON = gettext_noop("meant through its director or cast")
