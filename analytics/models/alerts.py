from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from monitoring.collecting.wording import explain
from monitoring.models import Event, Post


class AlertKind(models.TextChoices):
    MOMENT = "moment", _("A new moment")
    TURN = "turn", _("A turn to negative, for the event or something on its programme")
    CRITIC = "critic", _("A critical post by an influential account")
    WATCHWORD = "watchword", _("A post with a watchword")
    SILENCE = "silence", _("A source gone silent")
    SPENDING = "spending", _("A spending cap nearly reached")
    TEST = "test", _("A test")


class Channel(models.TextChoices):
    EMAIL = "email", _("E-mail")
    WEBHOOK = "webhook", _("Webhook")


_HEADLINES: dict[str, object] = {
    AlertKind.MOMENT: _("New moment: %(subject)s"),
    AlertKind.TURN: _("Opinion has turned negative: %(subject)s"),
    AlertKind.CRITIC: _("Critical post by @%(subject)s"),
    AlertKind.WATCHWORD: _("Watchword: “%(subject)s”"),
    AlertKind.SILENCE: _("%(subject)s has gone silent"),
    AlertKind.SPENDING: _("%(subject)s is near its spending cap"),
    AlertKind.TEST: _("Test alert: %(subject)s"),
}
# An alert gets the one whose figure it has.
_EXPLANATIONS = {
    "posts": _("Posts so far: %(posts)s."),
    "against": _("Of %(people)s people with an opinion in the last hour, %(against)s were negative."),
    "followers": _("The account has %(followers)s followers."),
    "no_contact": _("There has been no contact with it for %(no_contact)s minutes."),
    "no_posts": _("It was busy, and has now brought no post for %(no_posts)s minutes."),
    "spent": _("$%(spent)s of $%(cap)s is spent."),
}


class AlertRules(models.Model):
    """Who is told, and of what. With nobody to tell, alerts still show on their page."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="alert_rules")
    emails = models.JSONField(default=list, blank=True)
    encrypted_webhook = models.TextField(blank=True, editable=False)
    language = models.CharField(max_length=10, blank=True, help_text="Of the messages.")
    muted = models.JSONField(default=list, blank=True, help_text="Kinds that are not raised.")
    watchwords = models.JSONField(default=list, blank=True)
    influential_followers = models.PositiveIntegerField(default=5000)
    watched_up_to = models.BigIntegerField(default=0, help_text="The last post that was searched for watchwords.")
    mood_checked = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "alert rules"

    def __str__(self) -> str:
        return f"Alerts of {self.event}"

    @classmethod
    def of(cls, event: Event) -> Self:
        return cls.objects.get_or_create(event=event)[0]

    @property
    def channels(self) -> list[Channel]:
        targets = {Channel.EMAIL: self.emails, Channel.WEBHOOK: self.encrypted_webhook}
        return [channel for channel, target in targets.items() if target]


class Alert(models.Model):
    """It holds no post's text, only the posts, so a deleted post leaves it too."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="alerts", db_index=False)
    kind = models.CharField(max_length=10, choices=AlertKind)
    key = models.CharField(max_length=200, help_text="Names the occasion, which raises one alert only.")
    subject = models.CharField(max_length=200)
    figures = models.JSONField(default=dict, blank=True)
    posts = models.ManyToManyField(Post, related_name="+", blank=True)
    created = models.DateTimeField(default=timezone.now)
    handled = models.DateTimeField(null=True, blank=True)
    handled_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, related_name="+", null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["event", "kind", "key"], name="one_alert_per_occasion")]

    def __str__(self) -> str:
        return str(_HEADLINES[self.kind]) % {"subject": self.subject}

    def get_absolute_url(self) -> str:
        return reverse("alert", args=[self.event.slug, self.pk])

    @property
    def explanation(self) -> str:
        if "fault" in self.figures:
            return explain(self.figures["fault"])
        return next((str(text) % self.figures for name, text in _EXPLANATIONS.items() if name in self.figures), "")

    @property
    def is_about_posts(self) -> bool:
        return self.kind in (AlertKind.MOMENT, AlertKind.TURN, AlertKind.CRITIC, AlertKind.WATCHWORD)


class Delivery(models.Model):
    """An alert on its way through one channel."""

    class State(models.TextChoices):
        WAITING = "waiting", _("waiting")
        SENT = "sent", _("sent")
        FAILED = "failed", _("not sent")

    alert = models.ForeignKey(Alert, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=10, choices=Channel)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    time = models.DateTimeField(default=timezone.now, help_text="When it is due, or when it was sent.")
    attempts = models.PositiveSmallIntegerField(default=0)
    fault = models.CharField(max_length=20, blank=True)
    fault_detail = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "deliveries"
        indexes = [models.Index(fields=["time"], condition=Q(state="waiting"), name="waiting_deliveries")]

    def __str__(self) -> str:
        return f"{self.alert} by {self.channel}"

    @property
    def problem(self) -> str:
        return explain(self.fault, self.fault_detail)
