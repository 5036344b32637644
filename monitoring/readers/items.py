"""What the parsers of networks' JSON share."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from monitoring.readers import reasons
from monitoring.readers.reasons import UnreadableError
from monitoring.readers.records import Record, Skipped

Parsed = list[Record | Skipped]


def forgiving[**P](parse: Callable[P, Iterable[Record | Skipped]]) -> Callable[P, Parsed]:
    """Make `parse` give a `Skipped` for an item of the wrong shape, so that it can be written for the right one."""

    @wraps(parse)
    def guarded(*arguments: P.args, **named: P.kwargs) -> Parsed:
        try:
            return list(parse(*arguments, **named))
        except UnreadableError as error:
            return [Skipped(error.reason, error.value)]
        except LookupError, TypeError, AttributeError, ValueError, OverflowError:
            return [Skipped(reasons.NOT_A_POST)]

    return guarded


def dig(value: Any, *keys: str) -> Any:
    """The value under nested keys, or None where one is missing."""
    for key in keys:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def objects(value: Any) -> list[dict[str, Any]]:
    """The objects in what should be a list of them."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def strings(items: Any, *keys: str) -> tuple[str, ...]:
    """From each object of a list, the first of `keys` that it has."""
    found = (next(filter(None, map(item.get, keys)), None) for item in objects(items))
    return tuple(value for value in found if isinstance(value, str))


def text_of(*candidates: Any) -> str:
    """The first candidate with any text. An empty text is a text; a missing one is not."""
    texts = [candidate for candidate in candidates if isinstance(candidate, str)]
    if not texts:
        raise UnreadableError(reasons.NO_TEXT)
    return next(filter(None, texts), "")


def id_of(value: Any) -> str:
    """A float has lost digits, so it is no id."""
    return str(value) if isinstance(value, str | int) else ""


def required_id(value: Any) -> str:
    if source_id := id_of(value).strip():
        return source_id
    raise UnreadableError(reasons.NOT_A_POST)
