"""Slow down guessing, in the database so that every web process agrees."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from eventsense_site.models import Attempt
from monitoring.text.cleaning import digest

MEMORY = timedelta(minutes=15)
# A stranger who guesses at an account locks out only their own address, unless they have many.
PER_ACCOUNT_AND_ADDRESS = 5
PER_ACCOUNT_OR_ADDRESS = 50


def count_attempt(request: HttpRequest, account: str) -> Attempt:
    """Raises ValidationError after too many. The attempt is counted first, so parallel guesses cannot slip through."""
    Attempt.objects.filter(time__lt=timezone.now() - MEMORY).delete()
    attempt = Attempt.objects.create(account=digest(account.lower()), address=digest(request.META["REMOTE_ADDR"]))
    on_account = Attempt.objects.filter(account=attempt.account)
    from_address = Attempt.objects.filter(address=attempt.address)
    if (on_account & from_address).count() > PER_ACCOUNT_AND_ADDRESS or (
        max(on_account.count(), from_address.count()) > PER_ACCOUNT_OR_ADDRESS
    ):
        attempt.delete()
        raise ValidationError(_("Too many attempts. Wait a quarter of an hour and try again."), code="throttled")
    return attempt
