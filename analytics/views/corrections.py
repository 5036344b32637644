from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django_htmx.http import retarget

from analytics.models import Label, Queue
from analytics.summary.cards import post_cards
from analytics.truth.forms import LabelForm
from analytics.truth.recording import record
from analytics.truth.sheets import current_labels, targets
from analytics.views.labelling.requests import signed_in
from monitoring.access import event_view
from monitoring.models import Event, Role


@event_view(Role.ANNOTATOR)
def correct_post(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    """A form that opens inside a post's card. Saving or cancelling it gives the card back."""
    post = get_object_or_404(event.posts.select_related("text"), pk=pk)
    shown = current_labels(event, post)
    form = LabelForm(event, request.POST)
    if form.is_valid():
        labels = form.labels()
        # Links that were left alone stay the machine's, so that a better catalogue can still add to them.
        labels = replace(labels, entities=None) if labels.entities == shown.entities else labels
        record(event, signed_in(request), Queue.CARD, post, labels)
    elif "cancel" not in request.GET:
        context = {
            "post": post,
            "sentiment": shown.sentiment,
            "targets": targets(event, shown),
            "labels": Label.choices,
        }
        return TemplateResponse(request, "analytics/labelling/_correction.html", context)
    card = TemplateResponse(request, "analytics/_post.html", {"post": post_cards(event, [pk])[0]})
    return retarget(card, "closest article")
