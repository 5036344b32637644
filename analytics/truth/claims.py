"""Keep two annotators off the same thing."""

from collections.abc import Callable, Collection
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from monitoring.models import Event

HELD_FOR = timedelta(minutes=15)


@transaction.atomic
def claim(event: Event, user: User, first_free: Callable[[Collection[int]], int | None]) -> int | None:
    """Hold the digest that `first_free` picks, given those that others hold, in place of the user's earlier one."""
    event.lock()
    event.claims.filter(annotator=user).delete()
    now = timezone.now()
    digest = first_free(set(event.claims.filter(expires__gt=now).values_list("digest", flat=True)))
    if digest is not None:
        event.claims.create(annotator=user, digest=digest, expires=now + HELD_FOR)
    return digest
