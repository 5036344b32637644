from typing import Self
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

LANGUAGE_CODES = sorted({code.partition("-")[0] for code in LANG_INFO})


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = 1, _("Viewer")
    ANNOTATOR = 2, _("Annotator")
    ORGANISER = 3, _("Organiser")


def validate_timezone(name: str) -> None:
    if name != "UTC" and name not in available_timezones():
        raise ValidationError(_("“%(name)s” is not a time zone. Use a name such as Europe/Athens.") % {"name": name})


def validate_languages(codes: list[str]) -> None:
    for code in codes:
        if code not in LANGUAGE_CODES:
            raise ValidationError(_("“%(code)s” is not a language code. Use codes such as el and en.") % {"code": code})


class EventQuerySet(models.QuerySet["Event"]):
    def visible_to(self, user: User | AnonymousUser, role: Role = Role.VIEWER) -> Self:
        if not user.is_authenticated:
            return self.none()
        events = self.filter(is_being_deleted=False)
        return events if user.is_superuser else events.filter(memberships__user=user, memberships__role__gte=role)


class Event(models.Model):
    slug = models.SlugField(_("short name"), unique=True, max_length=60)
    name = models.CharField(_("name"), max_length=200)
    timezone = models.CharField(_("time zone"), max_length=64, default="UTC", validators=[validate_timezone])
    languages = models.JSONField(_("languages"), default=list, blank=True, validators=[validate_languages])
    keywords = models.JSONField(_("seed keywords"), default=list, blank=True)
    methods = models.JSONField(default=dict, blank=True, help_text='Such as {"linking": "cosine"}.')
    retention_days = models.PositiveSmallIntegerField(
        _("days to keep posts"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("Older posts are deleted for good, with their part in every figure. Empty keeps them."),
    )
    revision = models.PositiveIntegerField(
        default=0, editable=False, help_text="Rises when stored results go stale, so that work in flight is redone."
    )
    is_being_deleted = models.BooleanField(default=False, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("summary", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def role_of(self, user: User | AnonymousUser) -> Role | None:
        if not user.is_authenticated or self.is_being_deleted:
            return None
        if user.is_superuser:
            return Role.ORGANISER
        role = self.memberships.filter(user=user).values_list("role", flat=True).first()
        return Role(role) if role else None

    def lock(self) -> int:
        """Make other writers of this event wait until the transaction ends. Returns the current revision."""
        return Event.objects.select_for_update(no_key=True).values_list("revision", flat=True).get(pk=self.pk)


class Membership(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(_("role"), choices=Role, default=Role.VIEWER)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="one_role_per_event")]

    def __str__(self) -> str:
        return f"{self.user} at {self.event}"
