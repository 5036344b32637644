from collections.abc import Mapping
from typing import Any

from django.conf.locale import LANG_INFO
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from analytics.charts.evaluation import threshold_curves
from analytics.evaluation.improving import undo
from analytics.evaluation.report import Report, basis
from analytics.evaluation.scores import OTHER_LANGUAGES
from analytics.methods import STAGES
from analytics.models import Evaluation, Improvement, Label
from analytics.truth.queues import post_with
from monitoring.access import event_view
from monitoring.jobs.queueing import request_job
from monitoring.models import Event, Job, Role
from monitoring.text.language import UNKNOWN

JOB_KINDS = ("evaluate", "improve")


@event_view(Role.ANNOTATOR)
def evaluation(request: HttpRequest, event: Event) -> HttpResponse:
    """Shows the stored scores. A POST asks for new ones."""
    if request.method == "POST":
        request_job(event, "evaluate")
        return redirect("evaluation", event.slug)
    stored = Evaluation.objects.filter(event=event).first()
    report = stored.report if stored else {}
    latest = event.jobs.filter(kind__in=JOB_KINDS).last()
    context = {
        "stored": stored,
        "report": report,
        "is_old": stored is not None and stored.basis != basis(event),
        "job": _unfinished_job(event),
        "failure": latest.error if latest and latest.state == Job.State.FAILED else "",
        "improvements": _improvements(event),
        **_errors(event, report),
        **_comparisons(report),
        "confusions": _confusions(report),
    }
    return TemplateResponse(request, "analytics/evaluation/page.html", context)


@event_view(Role.ANNOTATOR)
def evaluation_progress(request: HttpRequest, event: Event) -> HttpResponse:
    if job := _unfinished_job(event):
        return TemplateResponse(request, "analytics/evaluation/_progress.html", {"job": job})
    return HttpResponseClientRefresh()


@require_POST
@event_view(Role.ORGANISER)
def improve(request: HttpRequest, event: Event) -> HttpResponse:
    if request.POST.get("undo") in STAGES:
        undo(event, request.POST["undo"])
    elif "undo" not in request.POST:
        request_job(event, "improve")
    return redirect("evaluation", event.slug)


def _unfinished_job(event: Event) -> Job | None:
    return event.jobs.filter(kind__in=JOB_KINDS).unfinished().first()


def _improvements(event: Event) -> list[dict[str, Any]]:
    """Per stage: the latest attempt and, if that changed nothing, the one that is still in force."""
    rows = []
    for stage, name in (("linking", _("Linking, F1")), ("sentiment", _("Sentiment, macro F1"))):
        attempts = event.improvements.filter(stage=stage).defer("learnt_from", "previous_adaptation").order_by("pk")
        shown = dict.fromkeys([attempts.last(), attempts.filter(state=Improvement.State.APPLIED).last()])
        rows += [{"name": name, "attempt": attempt} for attempt in shown if attempt]
    return rows


def _errors(event: Event, report: Report) -> dict[str, list[dict[str, Any]]]:
    """With their posts, unless those have been deleted since."""
    linking = report.get("linking", {})
    listed = {name: linking.get(name, []) for name in ("false_links", "missed_links")}
    listed["wrong_sentiments"] = report.get("sentiment", {}).get("errors", [])
    keys = {error.get("entity") for errors in listed.values() for error in errors}
    titles = dict(event.entities.filter(key__in=keys).values_list("key", "title"))
    return {
        name: [
            {**error, "post": post, "entity": titles.get(error.get("entity"))}
            for error in errors
            if (post := post_with(event, error["digest"]))
        ]
        for name, errors in listed.items()
    }


def _confusions(report: Report) -> list[dict[str, Any]]:
    overall = report.get("sentiment", {})
    languages = sorted(overall.get("languages", {}).items(), key=lambda item: -item[1]["accuracy"]["n"])
    sections = [(_("All posts"), overall)]
    sections += [(_language(code), section) for code, section in languages if len(languages) > 1]
    sections.append((_("Toward an entity"), report.get("toward")))
    return [
        {"name": name, **section, "rows": list(zip(Label.labels, section["confusion"], strict=True))}
        for name, section in sections
        if section
    ]


def _comparisons(report: Report) -> dict[str, Any]:
    linkers = [{**row, "name": _linker_name(row)} for row in report.get("linkers", [])]
    link_charts = [
        (
            title,
            threshold_curves(
                [
                    {"series": row["name"], "threshold": threshold, "score": f1}
                    for row in linkers
                    if row.get("ngrams", ngrams) == ngrams
                    for threshold, f1 in row["curve"]
                ],
                _("Threshold θ1"),
                "F1",
            ),
        )
        for ngrams, title in ((1, _("Single words")), (2, _("Words and pairs of words")))
    ]
    curve = [
        {"series": _language(point["language"]), "threshold": point["threshold"], "score": point["accuracy"]}
        for point in report.get("classifiers", {}).get("curve", [])
    ]
    neutral_chart = curve and threshold_curves(curve, _("Threshold θ3"), _("Accuracy"), scale="sqrt")
    return {"linkers": linkers, "link_charts": link_charts, "neutral_chart": neutral_chart}


def _linker_name(row: Mapping[str, Any]) -> str:
    views = {
        "title": _("one title"),
        "titles": _("all titles"),
        "rich": _("titles and directors"),
        "all": _("all properties"),
        "mean": _("mean of the views"),
        "max": _("best of the views"),
    }
    language = f" ({row['title_language']})" if row.get("title_language") else ""
    return f"{row['method']}: {views[row['view']]}{language}" if "view" in row else str(row["method"])


def _language(code: str) -> str:
    if code == OTHER_LANGUAGES:
        return _("Other languages")
    if code in ("", UNKNOWN):
        return _("Unknown language")
    return _(str(LANG_INFO[code]["name"])) if "name" in LANG_INFO.get(code, {}) else code
