from collections.abc import Mapping, Sequence

from analytics.detection.marks import reattach_marks
from analytics.detection.times import as_time
from analytics.live.base import Report
from analytics.live.titles import title_from
from analytics.models import Moment, Window
from monitoring.bulk import batched
from monitoring.models import Event, Post
from monitoring.text.cleaning import digest

Quote = tuple[int | None, str]  # a text's id, and the title made from it
_NO_QUOTE: Quote = (None, "")


def replace_windows(event: Event, after: int, until: int, reports: Sequence[Report]) -> None:
    """Make `reports` the windows that end in this period. Those that are stored already keep their rows."""
    quotes = _quotes([finding.posts[0] for report in reports for finding in report.findings])
    wanted = {
        digest(repr((report, [quotes.get(finding.posts[0]) for finding in report.findings]))): report
        for report in reports
    }
    stored = event.windows.filter(end__gt=as_time(after), end__lte=as_time(until)).values_list("pk", "digest", "end")
    outdated = {pk: end for pk, key, end in stored if wanted.pop(key, None) is None}
    for ids in batched(outdated, 2000):
        Window.objects.filter(pk__in=ids).delete()
    added = _insert(event, wanted, quotes)
    if ends := [*outdated.values(), *(window.end for window in added)]:
        reattach_marks(event, min(ends), max(ends))


def _quotes(post_ids: Sequence[int]) -> dict[int, Quote]:
    return {
        pk: (text_id, title_from(content))
        for ids in batched(post_ids, 2000)
        for pk, text_id, content in Post.objects.filter(pk__in=ids).values_list("pk", "text", "text__content")
    }


def _insert(event: Event, reports: Mapping[int, Report], quotes: Mapping[int, Quote]) -> list[Window]:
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
            title_text=text_id,
            title=title,
            size=finding.size,
            posts=finding.posts,
        )
        for window, report in zip(windows, reports.values(), strict=True)
        for finding in report.findings
        for text_id, title in [quotes.get(finding.posts[0], _NO_QUOTE)]
    )
    return windows
