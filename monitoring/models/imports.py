from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from monitoring.models.events import Event
from monitoring.models.posts import Post
from monitoring.readers.records import Skipped

SKIPS_KEPT = 1000
SKIPS_DESCRIBED = 10


def _stored_name(instance: Import, name: str) -> str:
    return get_random_string(24)


class Import(models.Model):
    """A file that was given to an event, and what came of it."""

    class Kind(models.TextChoices):
        POSTS = "posts", _("Posts")
        CATALOGUE = "catalogue", _("Catalogue")
        RATINGS = "ratings", _("Ratings")

    class State(models.TextChoices):
        DRAFT = "draft", _("Waiting for you")
        RUNNING = "running", _("Importing")
        DONE = "done", _("Imported")
        STOPPED = "stopped", _("Stopped")
        UNDOING = "undoing", _("Undoing")
        UNDONE = "undone", _("Undone")

    BUSY_STATES = (State.RUNNING, State.UNDOING)

    event = models.ForeignKey(Event, models.CASCADE, related_name="imports")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.POSTS)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT, db_index=True)
    name = models.CharField(max_length=255)
    size = models.BigIntegerField(default=0)
    file = models.FileField(upload_to=_stored_name, blank=True, help_text="Kept only until the import ends.")
    checksum = models.CharField(max_length=64, blank=True, help_text="Of the file, to know it when it comes again.")
    format = models.CharField(max_length=40, blank=True)
    options = models.JSONField(default=dict, blank=True)
    header_digest = models.BigIntegerField(null=True, blank=True, help_text="A like table gets the same columns.")
    position = models.BigIntegerField(default=0, help_text="Items dealt with. An interrupted import goes on from here.")
    new = models.BigIntegerField(default=0)
    known = models.BigIntegerField(default=0)
    skipped = models.BigIntegerField(default=0)
    skips = models.JSONField(default=list, blank=True, help_text="The first of the skipped rows, with reasons.")
    remarks = models.JSONField(default=dict, blank=True, help_text="How often each applies.")
    error = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.event.slug, self.pk])

    @property
    def path(self) -> Path:
        return Path(self.file.path)

    @property
    def is_busy(self) -> bool:
        return self.state in self.BUSY_STATES

    @property
    def can_be_undone(self) -> bool:
        return self.kind == self.Kind.POSTS and self.state in (self.State.DONE, self.State.STOPPED)

    @property
    def skipped_rows(self) -> list[Skipped]:
        return [Skipped(*fields) for fields in self.skips]

    def note_skipped(self, row: Skipped) -> None:
        self.skipped += 1
        if len(self.skips) < SKIPS_KEPT:
            self.skips.append([row.reason, row.value, row.line, row.member])

    def note_remark(self, text: str, times: int = 1) -> None:
        if times:
            self.remarks[text] = self.remarks.get(text, 0) + times

    def describe(self) -> Iterator[str]:
        """Lines for a terminal."""
        yield f"{self.name}: {self.new:,} new, {self.known:,} already known, {self.skipped:,} skipped."
        yield from (f"  {row}" for row in self.skipped_rows[:SKIPS_DESCRIBED])
        if self.skipped > SKIPS_DESCRIBED:
            yield f"  And {self.skipped - SKIPS_DESCRIBED:,} more: see the event's Uploads page."
        yield from (f"  {text}: {times:,}." for text, times in self.remarks.items())

    def drop_file(self) -> None:
        if name := self.file.name:
            storage, self.file = self.file.storage, ""
            transaction.on_commit(lambda: storage.delete(name))


class ImportedPost(models.Model):
    """Says that an import brought a post. A post that a live source or the API also brought has no such rows."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="brought")
    post = models.ForeignKey(Post, models.CASCADE, related_name="imported", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "upload"], name="one_row_per_imported_post")]

    def __str__(self) -> str:
        return f"{self.post} from {self.upload}"


@receiver(post_delete, sender=Import)
def _drop_file(instance: Import, **_: Any) -> None:
    instance.drop_file()
