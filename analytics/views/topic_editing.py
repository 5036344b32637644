"""The fragment with which staff rename, hide and merge a topic."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from analytics.models import Topic
from analytics.topic_stage import editing
from monitoring.access import event_view
from monitoring.errors import InputError
from monitoring.models import Event, Role

CANDIDATES = 6


class TopicForm(forms.Form):
    title = forms.CharField(
        label=_("Your own title"),
        help_text=_("Leave it empty to use a sentence from the posts."),
        max_length=300,
        required=False,
    )
    hidden = forms.BooleanField(label=_("Hide it from lists and summaries"), required=False)
    out_of_mood = forms.BooleanField(
        label=_("Leave its posts out of the event's mood"),
        help_text=_("For a subject that says nothing about the event, such as the weather."),
        required=False,
    )


@require_http_methods(["GET", "POST"])
@event_view(Role.ANNOTATOR)
def edit_topic(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    topic = get_object_or_404(event.topics, pk=pk)
    saved = {"title": topic.title if topic.renamed else "", "hidden": topic.hidden, "out_of_mood": not topic.in_mood}
    form = TopicForm(
        request.POST if request.method == "POST" else None, initial=saved, auto_id="topic-%s", label_suffix=""
    )
    if form.is_valid():
        given = form.cleaned_data
        try:
            editing.edit_topic(topic, title=given["title"], hidden=given["hidden"], in_mood=not given["out_of_mood"])
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("The topic is saved."))
            return _show(request, topic)
    context = {"topic": topic, "form": form, "parts": editing.merged_parts(topic)}
    context["candidates"] = editing.merge_candidates(topic, request.GET.get("find", ""), CANDIDATES)
    return TemplateResponse(request, "analytics/_topic_edit.html", context)


@require_POST
@event_view(Role.ANNOTATOR)
def merge_topic(request: HttpRequest, event: Event, pk: int, other: int) -> HttpResponse:
    topic = get_object_or_404(event.topics, pk=pk)
    try:
        editing.merge_topics(get_object_or_404(event.topics, pk=other), into=topic)
        messages.success(request, _("The topics are merged. The figures follow in a moment."))
    except InputError as error:
        messages.error(request, str(error))
    return _show(request, topic)


@require_POST
@event_view(Role.ANNOTATOR)
def separate_topic(request: HttpRequest, event: Event, pk: int, other: int) -> HttpResponse:
    topic = get_object_or_404(event.topics, pk=pk)
    try:
        editing.separate_topic(get_object_or_404(event.topics, pk=other), topic)
        messages.success(request, _("The topics are separate again. The figures follow in a moment."))
    except InputError as error:
        messages.error(request, str(error))
    return _show(request, topic)


def _show(request: HttpRequest, topic: Topic) -> HttpResponse:
    """The whole page again, since its heading and figures change too."""
    return HttpResponseClientRedirect(topic.get_absolute_url()) if "HX-Request" in request.headers else redirect(topic)
