"""Find the text that crashes a method, and set it aside, so that it does not stop its event."""

import logging
from collections.abc import Callable

from django.db import Error as DatabaseError

from monitoring.models import Text
from monitoring.text.prepared import PreparedText

HARMLESS = PreparedText("A plain sentence.", "en")
_NOT_A_TEXTS_FAULT = (DatabaseError, MemoryError, OSError)

logger = logging.getLogger(__name__)


def without_faults[Item, Result](
    items: dict[int, Item], compute: Callable[[dict[int, Item]], Result], harmless: Item
) -> Result:
    """`compute(items)`, where the keys are text ids. Texts that crash it are set aside, and removed from `items`.

    A method that crashes on `harmless` too, or on no text alone, is broken: its error is raised.
    """
    try:
        return compute(items)
    except _NOT_A_TEXTS_FAULT:
        raise
    except Exception:
        compute({0: harmless})
        if not (faults := _faults(list(items.items()), compute)):
            raise
    for text_id, error in faults.items():
        logger.warning("Text %s is set aside: %s", text_id, type(error).__name__)
        Text.objects.filter(pk=text_id).update(fault=f"{type(error).__name__}: {error}"[:300])
        del items[text_id]
    return compute(items)


def _faults[Item](items: list[tuple[int, Item]], compute: Callable[[dict[int, Item]], object]) -> dict[int, Exception]:
    """Halve whatever crashes until each guilty text is alone."""
    faults: dict[int, Exception] = {}
    for half in filter(None, (items[: len(items) // 2], items[len(items) // 2 :])):
        try:
            compute(dict(half))
        except _NOT_A_TEXTS_FAULT:
            raise
        except Exception as error:
            faults |= _faults(half, compute) if len(half) > 1 else {half[0][0]: error}
    return faults
