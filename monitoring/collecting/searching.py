"""Search Bluesky for older posts. Bluesky asks that search serve only requests that people make."""

import time
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from monitoring.collecting.networks import web_for
from monitoring.collecting.saving import save_batch, save_fault
from monitoring.collecting.wording import explain
from monitoring.encryption import decrypt, encrypt
from monitoring.errors import InputError
from monitoring.jobs.progress import Progress
from monitoring.jobs.queueing import request_job
from monitoring.models import Job, Source
from monitoring.sources.bluesky.api import Searcher
from monitoring.sources.faults import SourceError
from monitoring.sources.matching import KeywordMatcher

STEP = gettext_noop("Searching Bluesky")


@transaction.atomic
def request_search(source: Source, since: datetime, login: str, app_password: str, server: str = "") -> None:
    Source.objects.filter(pk=source.pk).update(
        search_since=since, login=login, encrypted_token=encrypt(app_password), address=server
    )
    request_job(source.event, "search", source.pk)


def search(job: Job, progress: Progress) -> None:
    """The app password is kept only until the search ends."""
    if not (source := Source.objects.filter(pk=job.subject).first()) or not source.search_since:
        return
    try:
        _search(source, source.search_since, progress)
    except SourceError as error:
        save_fault(source, error)
        raise InputError(explain(error.fault, error.detail)) from None
    finally:
        same_request = Source.objects.filter(pk=source.pk, encrypted_token=source.encrypted_token)
        same_request.update(search_since=None, encrypted_token="")


def forget_unused_passwords() -> None:
    """Those of searches that were cancelled before they began."""
    wanted = Job.objects.unfinished().filter(kind="search").values("subject")
    Source.objects.exclude(search_since=None).exclude(pk__in=wanted).update(search_since=None, encrypted_token="")


def _search(source: Source, since: datetime, progress: Progress) -> None:
    until, keywords = timezone.now(), KeywordMatcher(source.keywords).keywords
    with web_for(source) as web:
        searcher = Searcher(source.address or settings.BLUESKY_ACCOUNT_URL, web)
        searcher.sign_in(source.login, decrypt(source.encrypted_token))
        for done, keyword in enumerate(keywords):
            for batch in searcher.search(keyword, since, until):
                save_batch(source, batch)
                progress.report(STEP, done, len(keywords))
                for _ in range(round(batch.pause)):
                    time.sleep(1)
                    progress.report(STEP, done, len(keywords))  # where the user can cancel
    source.event.gaps.filter(network=source.network, start__gte=since, end__lte=until).delete()
