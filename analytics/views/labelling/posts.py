from itertools import chain
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from analytics.models import Label, Queue
from analytics.truth.claims import claim
from analytics.truth.forms import LabelForm
from analytics.truth.labels import Labels
from analytics.truth.queues import Worklist, post_with
from analytics.truth.recording import record, take_back
from analytics.truth.sheets import Sheet, Target, sheet_for
from analytics.views.labelling.requests import integer, signed_in, template_for
from monitoring.access import event_view
from monitoring.errors import InputError
from monitoring.models import Event, Post, Role


@event_view(Role.ANNOTATOR)
def label_posts(request: HttpRequest, event: Event, queue: str) -> HttpResponse:
    """One post at a time. Each answer is met with the next post."""
    if queue not in Queue.values or queue == Queue.FILE:
        raise Http404
    entity = get_object_or_404(event.entities, pk=integer(request.GET, "entity")) if queue == Queue.ENTITY else None
    work = Worklist(event, signed_in(request), Queue(queue), entity)
    context: dict[str, Any] = {"work": work, "labels": Label.choices, "has_catalogue": event.entities.exists()}
    sheet = None
    try:
        if request.POST.get("action") == "undo":
            sheet = _undo(work)
            context["notice"] = _("Undone.")
        elif request.method == "POST":
            context["notice"] = _save(request, work)
    except InputError as error:
        context["error"] = str(error)

    if work.queue == Queue.CARD:
        post = None if "notice" in context else _post(event, integer(request.GET, "post"))
    else:
        post = None if sheet else work.next_post()
        context["done"], context["goal"] = work.progress()
    context["sheet"] = sheet or (post and sheet_for(event, work.queue, post))
    if not request.headers.get("HX-Request"):
        context |= {"catalogue": _catalogue(event), "blank_target": Target("", "", "")}
    return TemplateResponse(request, template_for(request, "post"), context)


def _save(request: HttpRequest, work: Worklist) -> str:
    post = _post(work.event, integer(request.POST, "post"))
    if post is None:
        raise InputError(_("That post has been deleted meanwhile."))
    form = LabelForm(work.event, request.POST)
    is_complete = form.is_valid()
    note = form.cleaned_data.get("note", "")
    if request.POST.get("action") == "skip":
        record(work.event, work.user, work.queue, post, Labels(), note)
        return _("Skipped.")
    if not is_complete:
        raise InputError(" ".join(str(message) for errors in form.errors.values() for message in errors))
    record(work.event, work.user, work.queue, post, form.labels(), note)
    return _("Saved.")


def _undo(work: Worklist) -> Sheet | None:
    undone = take_back(work.event, work.user, work.queue)
    is_ours = claim(work.event, work.user, lambda taken: None if undone.digest in taken else undone.digest)
    post = post_with(work.event, undone.digest) if is_ours else None
    return sheet_for(work.event, work.queue, post, undone) if post else None


def _post(event: Event, pk: int) -> Post | None:
    return event.posts.select_related("text", "author").filter(pk=pk).first()


def _catalogue(event: Event) -> list[dict[str, str]]:
    """For the autocomplete, which runs in the browser so that it never lags behind the keys."""
    return [
        {
            "key": entity.key,
            "title": entity.title,
            "detail": " · ".join(
                name
                for name in dict.fromkeys(
                    [*entity.titles.values(), *entity.aliases, *chain(*entity.directors.values())]
                )
                if name != entity.title
            ),
            "cast": " ".join(chain(*entity.cast.values())),
        }
        for entity in event.entities.defer("descriptions", "properties")
    ]
