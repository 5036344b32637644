import secrets
from datetime import timedelta
from hashlib import sha256
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from monitoring.models import Event, Role

INVITATION_LIFE = timedelta(days=7)


def new_token() -> str:
    return secrets.token_urlsafe(24)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        return self.filter(created__gt=timezone.now() - INVITATION_LIFE)


class Invitation(models.Model):
    """A link that makes one person a member. Accepting it deletes it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(_("role"), choices=Role, default=Role.VIEWER)
    note = models.CharField(_("who is it for?"), max_length=100, blank=True)
    token = models.CharField(max_length=40, unique=True, default=new_token, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.get_role_display()} at {self.event}"

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("join", args=[self.token])


class SummaryLink(models.Model):
    """Shows an event's summary, and nothing else, to anyone who has the link. Deleting it revokes it."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="summary_link")
    token = models.CharField(max_length=40, unique=True, default=new_token, editable=False)
    hides_rankings = models.BooleanField(_("hide the rankings, as while an audience vote runs"), default=True)

    def __str__(self) -> str:
        return f"Summary of {self.event}"

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("shared-summary", args=[self.token])


class Attempt(models.Model):
    """A failed sign-in or a request for a password reset, kept briefly for throttling."""

    account = models.BigIntegerField(db_index=True, help_text="A digest of the name that was typed.")
    address = models.BigIntegerField(db_index=True, help_text="A digest of the client's address.")
    time = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Attempt at {self.time}"


class ApiToken(models.Model):
    """Lets a program act as its user. Only a hash is kept, so the token itself is shown once."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("what is it for?"), max_length=100)
    hashed = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def hash(token: str) -> str:
        return sha256(token.encode()).hexdigest()

    def issue(self) -> str:
        token = new_token()
        self.hashed = self.hash(token)
        self.save()
        return token
