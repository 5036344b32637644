"""An import's life: kept as a draft, started, and perhaps undone."""

import filecmp
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from monitoring.errors import InputError
from monitoring.jobs.progress import Listener
from monitoring.jobs.queueing import request_analysis, request_job
from monitoring.jobs.running import run_now
from monitoring.models import Event, Import, Job
from monitoring.readers.options import ReadOptions
from monitoring.readers.previews import Preview, preview
from monitoring.readers.values import plain
from monitoring.text.cleaning import digest

JOB_KIND = "import"
KEEP_DRAFTS_FOR = timedelta(days=1)


def import_files(
    event: Event, paths: Sequence[Path], options: ReadOptions | None = None, listener: Listener | None = None
) -> list[Import]:
    """Import each file, here and now. If one of them is no good, InputError says so before any is imported."""
    checked = check_files(paths, options, event)
    uploads = []
    for path, (own_options, seen) in zip(paths, checked, strict=True):
        upload = _interrupted(event, path, own_options)
        if upload is None:
            with path.open("rb") as file:
                upload = keep_draft(event, File(file, path.name))
            start(upload, own_options, seen)
        try:
            run_now(job_of(upload) or request_job(event, JOB_KIND, upload.pk), listener)
        except InputError as error:
            settle_uploads()
            raise InputError(f"{path.name}: {error}") from None
        uploads.append(Import.objects.get(pk=upload.pk))
    return uploads


def check_files(
    paths: Sequence[Path], options: ReadOptions | None = None, event: Event | None = None
) -> list[tuple[ReadOptions, Preview]]:
    """Raise InputError unless every file starts with posts. It changes nothing, and needs no event."""
    checked = []
    for path in paths:
        if not path.is_file():
            raise InputError(f"{path}: There is no such file.")
        own_options, seen = look_at(path, options or ReadOptions(), event)
        if seen.error:
            raise InputError(f"{path.name}: {seen.error}")
        checked.append((own_options, seen))
    return checked


def look_at(path: Path, options: ReadOptions, event: Event | None) -> tuple[ReadOptions, Preview]:
    """A preview, and the options that gave it: with the event's zone, and the columns chosen for a like table."""
    if event is None:
        return options, preview(path, options)
    options = replace(options, timezone=event.timezone)
    seen = preview(path, options)
    if event.pk and not options.columns and (columns := remembered_columns(event, Import.Kind.POSTS, seen.headers)):
        options = replace(options, columns=columns)
        seen = preview(path, options)
    return options, seen


def header_digest(headers: Sequence[str]) -> int | None:
    return digest("\0".join(sorted(header.lower() for header in headers))) if headers else None


def remembered_columns(event: Event, kind: str, headers: Sequence[str]) -> dict[str, str]:
    """The columns chosen for the latest table with these headers. An import that was undone may have had them wrong."""
    alike = event.imports.filter(kind=kind, state=Import.State.DONE, header_digest=header_digest(headers))
    latest = alike.first() if headers else None
    return dict(latest.options.get("columns", {})) if latest else {}


def keep_draft(event: Event, file: File[Any], kind: str = Import.Kind.POSTS) -> Import:
    return event.imports.create(kind=kind, name=_shown_name(file.name or ""), size=file.size, file=file)


@transaction.atomic
def start(upload: Import, options: ReadOptions, seen: Preview) -> None:
    """Asking twice starts it once."""
    details = {
        "options": asdict(options),
        "format": upload.format or seen.format,
        "header_digest": header_digest(seen.headers),
    }
    if Import.objects.filter(pk=upload.pk, state=Import.State.DRAFT).update(state=Import.State.RUNNING, **details):
        request_job(upload.event, JOB_KIND, upload.pk)


@transaction.atomic
def request_undo(upload: Import) -> None:
    if upload.can_be_undone:
        Import.objects.filter(pk=upload.pk).update(state=Import.State.UNDOING, error="")
        request_job(upload.event, JOB_KIND, upload.pk)


def job_of(upload: Import) -> Job | None:
    """The latest job that imports or undoes it."""
    return Job.objects.filter(event=upload.event_id, kind=JOB_KIND, subject=upload.pk).last()


def settle_uploads() -> None:
    """Close imports whose jobs were cancelled or failed, and drop forgotten drafts, so that no file lingers."""
    Import.objects.filter(state=Import.State.DRAFT, created__lt=timezone.now() - KEEP_DRAFTS_FOR).delete()
    working = Job.objects.unfinished().filter(kind=JOB_KIND, subject=OuterRef("pk"))
    for upload in Import.objects.filter(~Exists(working), state__in=Import.BUSY_STATES):
        job = job_of(upload)
        finish(upload, Import.State.STOPPED, job.error if job else "")


@transaction.atomic
def finish(upload: Import, state: Import.State, error: str = "") -> None:
    upload.state, upload.error = state, error
    upload.drop_file()
    upload.save(update_fields=["state", "error", "file"])
    request_analysis(upload.event)


def _interrupted(event: Event, path: Path, options: ReadOptions) -> Import | None:
    """The import of this file by a command that was killed."""
    unfinished = Job.objects.unfinished().filter(event=event, kind=JOB_KIND).values("subject")
    for upload in event.imports.filter(state=Import.State.RUNNING, pk__in=unfinished, name=_shown_name(path.name)):
        if upload.options == asdict(options) and filecmp.cmp(upload.path, path, shallow=False):
            return upload
    return None


def _shown_name(name: str) -> str:
    return " ".join(plain(name).split())[:255]
