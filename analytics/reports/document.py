"""Everything that a report says, in the reader's language. The layouts add no words of their own."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from analytics.charts.entities import reception_map
from analytics.charts.theme import Spec
from analytics.charts.timeline import timeline_chart
from analytics.facts import tallies
from analytics.reports import figures, notes
from analytics.reports.figures import Row, Stat, Table, Verdict
from analytics.reports.quotes import Side, sides
from analytics.summary.entities import entity_rows, ranked, reception_of
from analytics.summary.filters import FilterForm
from analytics.summary.overview import Summary, summarise
from analytics.summary.scope import Scope
from entities.models import Entity

ROWS = 6
LONGEST_TITLE = 120
LONGEST_PARAGRAPH = 2000
CHART_HEIGHT = 190


@dataclass
class Document:
    language: str
    kicker: str
    title: str
    subtitle: str
    coverage: list[str]
    caveat: str
    headings: dict[str, str]
    paragraph: str = ""
    stats: list[Stat] = field(default_factory=list)  # empty when there are no posts, like all that follows
    verdicts: list[Verdict] = field(default_factory=list)
    sentences: list[Row] = field(default_factory=list)
    peaks: list[Row] = field(default_factory=list)
    rankings: list[Table] = field(default_factory=list)
    subjects: list[Table] = field(default_factory=list)
    reach: list[Table] = field(default_factory=list)
    sides: list[Side] = field(default_factory=list)
    method: list[str] = field(default_factory=list)
    charts: dict[str, Spec] = field(default_factory=dict)

    def keep_quotes(self, ids: Collection[str]) -> None:
        self.sides = [replace(side, quotes=[quote for quote in side.quotes if quote.id in ids]) for side in self.sides]


def subject_of(scope: Scope) -> Entity | None:
    """The entity that the filters name. Raises Http404 unless it is this event's."""
    pk = scope.query.get("entity")
    return get_object_or_404(scope.event.entities, pk=FilterForm.base_fields["entity"].clean(pk)) if pk else None


def compose(scope: Scope) -> Document:
    """A report on one entity goes to outsiders, so it holds no figure about any other."""
    entity = subject_of(scope)
    summary = summarise(scope, rankings=entity is None, rows=ROWS)
    document = Document(
        language=(get_language() or "en").partition("-")[0],
        kicker=scope.event.name if entity else _("What the audience said"),
        title=Truncator(entity.title if entity else scope.event.name).chars(LONGEST_TITLE),
        subtitle=_credits(entity) if entity else "",
        coverage=list(notes.coverage(scope, summary)),
        caveat=notes.caveat(summary),
        headings=_headings(),
    )
    if not summary.totals.counts.posts:
        return document
    document.stats = figures.stats(scope, summary.totals)
    document.verdicts = _entity_verdicts(scope, entity) if entity else _event_verdicts(scope, summary)
    # Topics belong to the whole event, and most of those that touch one entity are about something else.
    document.sentences = [
        Row(each.text, each.basis) for each in summary.sentences if not entity or each.kind != "topic"
    ]
    document.peaks = figures.peaks(scope, summary)
    document.reach = [figures.most_reposted(scope, summary), figures.hashtags(scope, summary)]
    document.sides = sides(scope, entity.pk if entity else None)
    document.method = list(notes.method(scope, summary))
    if summary.timeline.buckets:
        document.charts["timeline"] = timeline_chart(summary.timeline, scope.event.zone, CHART_HEIGHT)
    if entity is None:
        _add_programme(document, scope, summary)
    return document


def _credits(entity: Entity) -> str:
    other_titles = [title for title in dict.fromkeys(entity.titles.values()) if title != entity.title]
    directors = ", ".join(next(iter(entity.directors.values()), ()))
    return Truncator(" · ".join(filter(None, [*other_titles, directors]))).chars(LONGEST_TITLE)


def _entity_verdicts(scope: Scope, entity: Entity) -> list[Verdict]:
    programme = tallies.moods(scope.select(entities=None, sentiment=None))[1]
    return [
        figures.worded(scope, _("Reception"), reception_of(scope, entity.pk)),
        figures.worded(scope, _("The whole programme, for comparison"), programme),
    ]


def _event_verdicts(scope: Scope, summary: Summary) -> list[Verdict]:
    labels = {"programme": _("About the programme"), "other": _("About the rest, such as tickets and venues")}
    if not scope.event.entities.exists():
        labels = {"other": _("The mood")}
    return [
        figures.worded(scope, labels[about], mood.reception) for about, mood in summary.moods.items() if about in labels
    ]


def _add_programme(document: Document, scope: Scope, summary: Summary) -> None:
    rows = entity_rows(scope)
    contenders = ranked(rows)
    places = min(ROWS, (len(contenders) + 1) // 2)
    document.rankings = [
        figures.ranking(scope, _("Best received"), contenders[:places]),
        figures.ranking(scope, _("Least well received"), ranked(contenders[places:], "worst")[:places]),
    ]
    document.subjects = [figures.most_discussed(scope, rows[:ROWS]), figures.topics(scope, summary)]
    if len(contenders) > 2:
        document.charts["map"] = reception_map(contenders)


def _headings() -> dict[str, str]:
    today = date_format(timezone.localdate(), "j E Y")
    return {
        "short": _("In short"),
        "timeline": _("Posts over time"),
        "map": _("Attention against reception"),
        "map_note": _("From −1, all opinions against, to +1, all in favour. Grey dots have no clear side."),
        "words": _("Frequent words"),
        "method": _("About these figures"),
        "empty": _("There are no posts to report on."),
        "made": _("Made with EventSense on %(date)s") % {"date": today},
    }
