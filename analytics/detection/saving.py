"""Store reports as windows and moments, each with a title."""

from collections.abc import Mapping, Sequence
from itertools import batched
from typing import Any

from analytics.detection.marks import reattach_marks
from analytics.detection.times import as_time
from analytics.faults import HARMLESS, without_faults
from analytics.live.base import Finding, Report
from analytics.models import Moment, Window
from analytics.topics.titles import describe
from monitoring.models import Event, Post
from monitoring.text.cleaning import digest
from monitoring.text.prepared import prepare

TITLE_CANDIDATES = 8  # posts


def replace_windows(event: Event, after: int, until: int, reports: Sequence[Report]) -> None:
    """Make `reports` the windows that end in this period. Those that are stored already keep their rows."""
    texts = _texts(reports)
    wanted = {
        digest(repr((report, [texts.get(pk) for finding in report.findings for pk in _candidates(finding)]))): report
        for report in reports
    }
    stored = event.windows.filter(end__gt=as_time(after), end__lte=as_time(until)).values_list("pk", "digest", "end")
    outdated = {pk: end for pk, key, end in stored if wanted.pop(key, None) is None}
    for ids in batched(outdated, 2000):
        Window.objects.filter(pk__in=ids).delete()
    added = _insert(event, wanted, texts)
    if ends := [*outdated.values(), *(window.end for window in added)]:
        reattach_marks(event, min(ends), max(ends))


def _texts(reports: Sequence[Report]) -> dict[int, tuple[int, str]]:
    """The id and content of the text of each post that might be quoted."""
    wanted = {pk for report in reports for finding in report.findings for pk in _candidates(finding)}
    return {
        pk: (text_id, content)
        for ids in batched(wanted, 2000)
        for pk, text_id, content in Post.objects.filter(pk__in=ids).values_list("pk", "text", "text__content")
    }


def _candidates(finding: Finding) -> list[int]:
    return finding.posts[: TITLE_CANDIDATES if finding.status == "new" else 1]


def _title(event: Event, finding: Finding, texts: Mapping[int, tuple[int, str]]) -> dict[str, Any]:
    """Nothing, if the posts were deleted while the detector ran."""

    def quote(contents: dict[int, str]) -> dict[str, Any]:
        if not contents:
            return {}
        description = describe([prepare(content, event.languages) for content in contents.values()])
        return {"title": description.title, "title_text": list(contents)[description.quoted]}

    return without_faults(dict(texts[pk] for pk in _candidates(finding) if pk in texts), quote, HARMLESS.text)


def _insert(event: Event, reports: Mapping[int, Report], texts: Mapping[int, tuple[int, str]]) -> list[Window]:
    windows = Window.objects.bulk_create(
        Window(
            event=event,
            start=as_time(report.start),
            end=as_time(report.end),
            posts=report.posts,
            pairs=report.pairs,
            is_cut_short=report.is_cut_short,
            digest=key,
        )
        for key, report in reports.items()
    )
    Moment.objects.bulk_create(
        Moment(
            event=event,
            window=window,
            time=window.end,
            status=finding.status,
            story=finding.story,
            keywords=finding.keywords,
            size=finding.size,
            posts=finding.posts,
            **_title(event, finding, texts),
        )
        for window, report in zip(windows, reports.values(), strict=True)
        for finding in report.findings
    )
    return windows
