"""The list of what really happened, as a JSON file."""

from pathlib import Path
from typing import Any

import orjson
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.models import TrueMoment
from monitoring.errors import InputError
from monitoring.models import Event
from monitoring.readers.values import plain

FIELDS = ("time", "description", "required", "optional", "support")


@transaction.atomic
def import_moments(event: Event, path: Path) -> int:
    """Add those that are not there yet, and return how many."""
    try:
        listed = orjson.loads(path.read_text("utf-8-sig"))
    except ValueError:
        listed = None
    if not isinstance(listed, list):
        raise InputError(_("Moments must be a JSON list, each with a time, a description and required keywords."))
    added = 0
    for number, given in enumerate(listed, start=1):
        try:
            moment = _moment(event, given)
        except ValidationError, TypeError:
            problem = _("Moment %(number)s needs an ISO time, a description, and lists of words under required.")
            raise InputError(problem % {"number": number}) from None
        if not event.true_moments.filter(time=moment.time, description=moment.description).exists():
            moment.save()
            added += 1
    return added


def moments_json(event: Event) -> bytes:
    return orjson.dumps(list(event.true_moments.values(*FIELDS)), option=orjson.OPT_INDENT_2)


def _moment(event: Event, given: Any) -> TrueMoment:
    moment = TrueMoment(event=event, **{name: given[name] for name in FIELDS if name in given})
    moment.clean_fields()
    if not all(map(_is_words, [*moment.required, moment.optional])) or not all(moment.required):
        raise TypeError
    moment.description = plain(moment.description)
    if timezone.is_naive(moment.time):
        moment.time = moment.time.replace(tzinfo=event.zone)
    return moment


def _is_words(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) and word.isprintable() for word in value)
