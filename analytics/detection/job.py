"""The "live" job: run the detector over whatever has changed.

Posts are read a stretch at a time, and each stretch ends in a checkpoint. A change sends detection back to the
checkpoint before it. Detection stops at the last post, or sooner on reaching a state that an old checkpoint already
holds, for from there on nothing can differ.
"""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext_noop

from analytics.detection.announcing import announce
from analytics.detection.saving import replace_windows
from analytics.detection.stretches import end_of_stretch, read_stretch
from analytics.detection.times import BEGINNING, END
from analytics.live.base import Detector
from analytics.methods import method_for, signature
from analytics.models import Checkpoint, Detection
from monitoring.jobs.progress import Progress
from monitoring.models import Change, Event, Job
from monitoring.text.cleaning import digest


def detect(job: Job, progress: Progress) -> None:
    event = job.event
    detection = Detection.objects.get_or_create(event=event)[0]
    clock = detection.clock()
    detector: Detector | None = method_for(event, "live")
    catalogue = _catalogue_names(event) if detector else []
    _start_over_if_changed(detection, f"{signature(event, 'live')} {digest(repr(catalogue))}")
    # Changes noted from now on come with a job of their own, so a busy stream cannot hold announcements back.
    changes = list(event.changes.filter(subject=Change.Subject.PERIOD).order_by("first"))
    if detector:
        while changes:
            _redo(event, detector, catalogue, changes, progress)
    elif changes:
        with transaction.atomic():
            replace_windows(event, BEGINNING, END, [])
            _drop(changes, before=END)
    announce(detection, clock)


def _catalogue_names(event: Event) -> list[str]:
    names: set[str] = set()
    for titles, aliases, directors, cast in event.entities.values_list("titles", "aliases", "directors", "cast"):
        names.update(titles.values(), aliases, *directors.values(), *cast.values())
    return sorted(names)


def _start_over_if_changed(detection: Detection, current: str) -> None:
    if detection.signature == current:
        return
    with transaction.atomic():
        detection.event.checkpoints.all().delete()
        Change.objects.create(event=detection.event, subject=Change.Subject.PERIOD, first=BEGINNING, last=BEGINNING)
        if detection.signature:
            detection.announced_until = detection.clock()
        detection.signature = current
        detection.save(update_fields=["signature", "announced_until"])


def _redo(event: Event, detector: Detector, catalogue: list[str], changes: list[Change], progress: Progress) -> None:
    """Work forward from the earliest of `changes`, taking those dealt with off the list."""
    checkpoint = event.checkpoints.filter(second__lte=changes[0].first).order_by("second").last()
    start, state = (checkpoint.second, bytes(checkpoint.state)) if checkpoint else (BEGINNING, None)
    done = 0
    while True:
        progress.report(gettext_noop("Detecting moments"), done)
        stop = end_of_stretch(event, start)
        reports, state, posts = read_stretch(event, partial(detector.watch, catalogue), state, start, stop)
        done += posts
        with transaction.atomic():
            event.lock()
            replace_windows(event, start, stop, reports)
            goes_on = _save_checkpoint(event, start, stop, state)
            _drop(changes, before=stop)
            if not goes_on:
                return
            # What is left to do is itself a change, which a job cut off here would find.
            changes.insert(0, event.changes.create(subject=Change.Subject.PERIOD, first=stop, last=stop))
        start = stop


def _save_checkpoint(event: Event, start: int, stop: int, state: bytes | None) -> bool:
    """Returns whether the posts after `stop` have to be read again."""
    if state is None or event.checkpoints.filter(second=stop, state=state).exists():
        return False
    event.checkpoints.filter(second__gt=start, second__lte=stop).delete()
    Checkpoint.objects.create(event=event, second=stop, state=state)
    return True


def _drop(changes: list[Change], before: int) -> None:
    """Forget the part of the changes that lies before a second."""
    begun = [change for change in changes if change.first < before]
    del changes[: len(begun)]
    for change in begun:
        if change.last < before:
            change.delete()
        else:
            change.first = before
            change.save(update_fields=["first"])
            changes.insert(0, change)
