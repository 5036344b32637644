from enum import IntFlag
from typing import Self

from django.db import models, transaction
from django.db.models import F, Q
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from monitoring.models.events import Event
from monitoring.readers.records import FEDERATED_NETWORK, AuthorRecord, PostRecord


class Stale(IntFlag):
    """The results that a text is waiting for."""

    WORDS = 1  # language and search index
    LINKS = 2
    SENTIMENT = 4
    TOPIC = 8
    ALL = WORDS | LINKS | SENTIMENT | TOPIC


class TextQuerySet(models.QuerySet["Text"]):
    def waiting_for(self, results: Stale) -> Self:
        # The first condition lets the database use the partial index.
        return self.filter(stale__gt=0).alias(wanted=F("stale").bitand(int(results))).filter(wanted__gt=0)

    def set_aside(self) -> Self:
        return self.filter(fault__gt="")

    def mark_stale(self, event: Event, results: Stale) -> None:
        """Have the next analysis redo `results` for these texts of `event`. Those set aside get another try."""
        with transaction.atomic():
            Event.objects.filter(pk=event.pk).update(revision=F("revision") + 1)
            marked = F("stale").bitor(int(results))
            self.exclude(stale=marked).update(stale=marked, fault="")

    def mark_fresh(self, results: Stale) -> None:
        self.update(stale=F("stale").bitand(int(Stale.ALL ^ results)))


class Text(models.Model):
    """What reposts and copies share. It is analysed once."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="texts")
    digest = models.BigIntegerField(help_text="Of the content and what it is about.")
    content = models.TextField()
    about = models.CharField(max_length=200, blank=True, help_text="Catalogue id given with the upload.")
    language = models.CharField(max_length=3, blank=True)
    words = models.TextField(blank=True, help_text="Folded, for the search index.")
    stale = models.PositiveSmallIntegerField(default=int(Stale.ALL))
    fault = models.CharField(max_length=300, blank=True, help_text="Why the analysis set this text aside.")

    objects = TextQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "digest"], name="one_row_per_text")]
        indexes = [
            models.Index(fields=["event", "id"], condition=Q(stale__gt=0), name="stale_texts"),
            models.Index(fields=["event", "id"], condition=Q(fault__gt=""), name="texts_set_aside"),
        ]

    def __str__(self) -> str:
        return Truncator(self.content).chars(80)


class Author(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="authors", db_index=False)
    network = models.CharField(max_length=20, blank=True)
    key = models.CharField(max_length=300, help_text="The account's id, or else its handle in lower case.")
    handle = models.CharField(max_length=300)
    folded_handle = models.CharField(max_length=300, editable=False)
    name = models.CharField(max_length=300, blank=True)
    followers = models.BigIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "network", "key"], name="one_row_per_author")]
        indexes = [models.Index(fields=["event", "folded_handle"], name="authors_by_handle")]

    def __str__(self) -> str:
        return self.handle

    def as_record(self) -> AuthorRecord:
        return AuthorRecord(self.handle, self.name, self.key, self.followers)

    @staticmethod
    def fold_handle(handle: str) -> str:
        return handle.strip().removeprefix("@").lower()


class AccountMark(models.Model):
    """Takes an account out of the audience's opinion. It goes by handle, so it can be set before any post arrives."""

    class Kind(models.TextChoices):
        OWN = "own", _("Our own")
        TEAM = "team", _("A film's team")
        SPAM = "spam", _("Spam")

    event = models.ForeignKey(Event, models.CASCADE, related_name="account_marks")
    folded_handle = models.CharField(max_length=300)
    kind = models.CharField(max_length=4, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "folded_handle"], name="one_mark_per_account")]

    def __str__(self) -> str:
        return f"{self.folded_handle}: {self.get_kind_display()}"


class PostQuerySet(models.QuerySet["Post"]):
    def federated(self) -> Self:
        """Only these have an index on their address."""
        return self.filter(network=FEDERATED_NETWORK)


class Post(models.Model):
    """The papers' tweet. `monitoring.readers.records.PostRecord` explains the fields."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="posts", db_index=False)
    network = models.CharField(max_length=20, blank=True)
    source_id = models.CharField(max_length=500)
    time = models.DateTimeField()
    text = models.ForeignKey(Text, models.CASCADE, related_name="posts")
    author = models.ForeignKey(Author, models.CASCADE, related_name="posts", null=True, blank=True)
    is_repost = models.BooleanField(default=False)
    original_author = models.ForeignKey(Author, models.CASCADE, related_name="reposts_received", null=True, blank=True)
    repost_of = models.CharField(max_length=500, blank=True)
    quote_of = models.CharField(max_length=500, blank=True)
    reply_to = models.CharField(max_length=500, blank=True)
    url = models.TextField(blank=True)
    links = models.JSONField(null=True, blank=True)
    media = models.JSONField(null=True, blank=True)
    likes = models.BigIntegerField(default=0)
    reposts = models.BigIntegerField(default=0)
    keyword = models.CharField(max_length=200, blank=True)

    objects = PostQuerySet.as_manager()

    AS_IN_RECORDS = (
        *("network", "source_id", "time", "is_repost", "repost_of", "quote_of", "reply_to"),
        *("url", "likes", "reposts", "keyword"),
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "source_id", "network"], name="one_row_per_post")]
        indexes = [
            models.Index(fields=["event", "time"], name="posts_by_time"),
            models.Index(fields=["event", "repost_of"], condition=~Q(repost_of=""), name="reposts_by_original"),
            models.Index(fields=["event", "url"], condition=Q(network=FEDERATED_NETWORK), name="posts_by_address"),
        ]

    def __str__(self) -> str:
        return self.source_id

    def as_record(self) -> PostRecord:
        return PostRecord(
            text=self.text.content,
            about=self.text.about,
            author=self.author.as_record() if self.author else None,
            original_author=self.original_author.as_record() if self.original_author else None,
            links=tuple(self.links or ()),
            media=tuple(self.media or ()),
            **{name: getattr(self, name) for name in self.AS_IN_RECORDS},
        )


class Tombstone(models.Model):
    """A deleted post or an erased author, kept as a fingerprint so that no later import revives it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="tombstones", db_index=False)
    digest = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "digest"], name="one_row_per_tombstone")]

    def __str__(self) -> str:
        return str(self.digest)
