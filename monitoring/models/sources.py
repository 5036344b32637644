import math
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Self
from urllib.parse import urlsplit

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from monitoring.collecting.wording import explain
from monitoring.models.events import Event
from monitoring.models.posts import Post
from monitoring.sources.faults import Fault

RATE_MEMORY = timedelta(minutes=10)
FAR_BEHIND = timedelta(minutes=2)
WARNING_SHARE = Decimal("0.8")


class SourceQuerySet(models.QuerySet["Source"]):
    def running(self) -> Self:
        return self.filter(state=Source.State.RUNNING, event__is_being_deleted=False)

    def due(self) -> Self:
        """Running, and not waiting after a failure."""
        return self.running().filter(Q(retry_at=None) | Q(retry_at__lte=timezone.now()))

    def pause(self) -> None:
        self.update(state=Source.State.PAUSED, revision=F("revision") + 1)

    def resume(self) -> None:
        """Also makes a running collector start again, and so see new settings. A rate limit is still waited out."""
        self.exclude(fault=Fault.RATE_LIMITED).update(retry_at=None)
        self.update(
            state=Source.State.RUNNING, revision=F("revision") + 1, failures=0, heard=None, started=timezone.now()
        )


class Source(models.Model):
    """Something that an event collects from. docs/sources.md describes each network."""

    class Network(models.TextChoices):
        BLUESKY = "bluesky", "Bluesky"
        MASTODON = "mastodon", "Mastodon"
        X = "x", "X"
        FEED = "feed", _("News feed")

    class State(models.TextChoices):
        RUNNING = "running", _("Running")
        PAUSED = "paused", _("Paused")
        STOPPED = "stopped", _("Stopped")  # by a fault that needs a person

    class Health(models.TextChoices):
        STARTING = "starting", _("Starting")
        CATCHING_UP = "catching-up", _("Catching up")
        COLLECTING = "collecting", _("Collecting")
        RETRYING = "retrying", _("Waiting to try again")
        SILENT = "silent", _("Not collecting")
        PAUSED = "paused", _("Paused")
        STOPPED = "stopped", _("Stopped")

    event = models.ForeignKey(Event, models.CASCADE, related_name="sources")
    network = models.CharField(max_length=20, choices=Network)
    keywords = models.JSONField(default=list, blank=True)
    follows_moments = models.BooleanField(default=True, help_text="Whether the dynamic keywords are collected too.")
    address = models.CharField(max_length=1000, blank=True, help_text="Of the feed or the server, if one was typed.")
    login = models.CharField(max_length=300, blank=True, help_text="The Bluesky account that searches.")
    encrypted_token = models.TextField(blank=True, editable=False)
    since = models.DateTimeField(default=timezone.now, help_text="The time of the earliest posts wanted.")
    search_since = models.DateTimeField(null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    revision = models.PositiveIntegerField(default=0, help_text="Rises with each change, which ends the collector.")
    started = models.DateTimeField(default=timezone.now, help_text="When it was last started or resumed.")
    cursor = models.JSONField(default=dict, blank=True)
    is_catching_up = models.BooleanField(default=False, help_text="Far behind Bluesky's stream.")
    next_recheck = models.DateTimeField(default=timezone.now, help_text="Of stored posts and their authors.")
    recheck_cursor = models.JSONField(default=dict, blank=True)

    heard = models.DateTimeField(null=True, blank=True, help_text="The last contact with the network.")
    last_post = models.DateTimeField(null=True, blank=True)
    collected = models.PositiveBigIntegerField(default=0)
    recent = models.FloatField(default=0, help_text="A count of posts that fades with their age, as at the last one.")

    fault = models.CharField(max_length=20, blank=True, help_text="The last one, kept after recovery.")
    fault_detail = models.CharField(max_length=300, blank=True)
    fault_time = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    retry_at = models.DateTimeField(null=True, blank=True)

    total_cap = models.DecimalField(max_digits=9, decimal_places=2, null=True, blank=True, help_text="US dollars.")
    daily_cap = models.DecimalField(max_digits=9, decimal_places=2, null=True, blank=True)
    spent = models.DecimalField(max_digits=10, decimal_places=3, default=Decimal)
    spent_on_day = models.DecimalField(max_digits=10, decimal_places=3, default=Decimal)
    spending_day = models.DateField(null=True, blank=True, help_text="In UTC, as X bills.")

    objects = SourceQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.name}: {', '.join(self.keywords)}" if self.keywords else self.name

    @property
    def host(self) -> str:
        """The rest of a feed's address may hold a key."""
        return urlsplit(self.address).hostname or ""

    @property
    def name(self) -> str:
        return f"{self.get_network_display()} ({self.host})" if self.host else self.get_network_display()

    @property
    def patience(self) -> timedelta:
        """The longest that a working collector goes without contact."""
        return timedelta(minutes={"feed": 7, "mastodon": 5}.get(self.network, 1))

    @property
    def health(self) -> Health:
        if self.state != Source.State.RUNNING:
            return Source.Health(self.state)
        if timezone.now() - max(filter(None, (self.started, self.heard, self.retry_at))) > self.patience:
            return Source.Health.SILENT
        if self.retry_at:
            return Source.Health.RETRYING
        if not self.heard:
            return Source.Health.STARTING
        is_behind = self.network == Source.Network.BLUESKY and self.heard - self.position > FAR_BEHIND
        return Source.Health.CATCHING_UP if is_behind else Source.Health.COLLECTING

    @property
    def position(self) -> datetime:
        """How far a Bluesky source has read. Its cursor counts microseconds."""
        return datetime.fromtimestamp(self.cursor["time"] / 1e6, UTC) if "time" in self.cursor else self.since

    @property
    def problem(self) -> str:
        return explain(self.fault, self.fault_detail) if self.fault else ""

    @property
    def posts_per_hour(self) -> int:
        return round(self.rate_at(timezone.now()))

    def rate_at(self, moment: datetime) -> float:
        """Posts per hour, going by the minutes before `moment`."""
        return self.recent * _fading(moment - (self.last_post or moment)) * (timedelta(hours=1) / RATE_MEMORY)

    def count_posts(self, times: list[datetime]) -> None:
        """Posts weigh by their own time, so a backfill does not look like a rush."""
        for time in times:
            earlier, self.last_post = self.last_post or time, max(self.last_post or time, time)
            self.recent = self.recent * _fading(self.last_post - earlier) + _fading(self.last_post - time)
        self.collected += len(times)

    @property
    def spent_today(self) -> Decimal:
        return self.spent_on_day if self.spending_day == timezone.now().date() else Decimal()

    @property
    def is_near_total_cap(self) -> bool:
        return self.total_cap is not None and self.spent >= WARNING_SHARE * self.total_cap

    @property
    def is_near_daily_cap(self) -> bool:
        return self.daily_cap is not None and self.spent_today >= WARNING_SHARE * self.daily_cap

    def spend(self, dollars: Decimal) -> None:
        self.spent += dollars
        self.spent_on_day, self.spending_day = self.spent_today + dollars, timezone.now().date()


def _fading(age: timedelta) -> float:
    return math.exp(-max(age / RATE_MEMORY, 0))


class GapQuerySet(models.QuerySet["Gap"]):
    def overlapping(self, start: datetime, end: datetime) -> Self:
        return self.filter(start__lt=end, end__gt=start)


class Gap(models.Model):
    """A period whose posts a source missed and could not fetch afterwards."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="gaps")
    network = models.CharField(max_length=20, choices=Source.Network)
    start = models.DateTimeField()
    end = models.DateTimeField()

    objects = GapQuerySet.as_manager()

    class Meta:
        ordering = ["start"]

    def __str__(self) -> str:
        return f"{self.get_network_display()}: {self.start} to {self.end}"


class Like(models.Model):
    """A like seen on a stream. With it a replay counts nothing twice, and an unlike finds its post."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    digest = models.BigIntegerField(unique=True, help_text="Of the event and the like's id. Who liked is not kept.")

    def __str__(self) -> str:
        return str(self.digest)


class Sighting(models.Model):
    """What a Mastodon server calls a post. Deletions and re-checks go by this id."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="sightings", db_index=False)
    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    local_id = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "local_id"], name="one_row_per_sighting")]

    def __str__(self) -> str:
        return self.local_id
