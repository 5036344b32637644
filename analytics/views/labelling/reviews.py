from io import BytesIO
from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from analytics.models import TrueMoment
from analytics.truth.forms import ReviewForm, TrueMomentForm
from analytics.truth.moments import moments_json
from analytics.truth.reviews import REVIEWS, next_item
from analytics.views.labelling.requests import integer, signed_in, template_for
from monitoring.access import event_view
from monitoring.models import Event, Role


@event_view(Role.ANNOTATOR)
def review(request: HttpRequest, event: Event, subject: str) -> HttpResponse:
    """One topic or live topic at a time. The form remembers the one before, for undo."""
    if subject not in REVIEWS:
        raise Http404
    reviews = REVIEWS[subject](event)
    context: dict[str, Any] = {"reviews": reviews}
    key = item = None
    if request.method == "POST":
        action = request.POST.get("action")
        key = integer(request.POST, "previous" if action == "undo" else "key")
        form = ReviewForm(reviews.questions, request.POST)
        if key not in reviews.answered():
            context["error"] = _("The analysis has changed that topic meanwhile.")
        elif action == "undo":
            reviews.answer(key, {})
            item, context["notice"] = reviews.item(key), _("Undone.")
        elif action == "skip":
            context |= {"notice": _("Skipped."), "previous": str(key)}
        elif form.is_valid():
            reviews.answer(key, form.cleaned_data)
            context |= {"notice": _("Saved."), "previous": str(key)}
        else:
            item, context["error"] = reviews.item(key), _("Answer every question.")
    answered = reviews.answered()
    context |= {"done": sum(answered.values()), "goal": len(answered)}
    context["item"] = item or next_item(event, signed_in(request), reviews, after=key)
    return TemplateResponse(request, template_for(request, "review"), context)


@event_view(Role.ANNOTATOR)
def true_moments(request: HttpRequest, event: Event) -> HttpResponse:
    if "remove" in request.POST:
        get_object_or_404(event.true_moments, pk=integer(request.POST, "remove")).delete()
        return redirect(request.path)
    form = TrueMomentForm(request.POST or None, instance=TrueMoment(event=event), label_suffix="")
    if form.is_valid():
        form.save()
        return redirect(request.path)
    context = {"form": form, "moments": event.true_moments.all()}
    return TemplateResponse(request, "analytics/labelling/moments.html", context)


@event_view(Role.ANNOTATOR)
def download_moments(request: HttpRequest, event: Event) -> FileResponse:
    return FileResponse(BytesIO(moments_json(event)), as_attachment=True, filename=f"{event.slug}-moments.json")
