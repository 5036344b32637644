from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from entities import aliases, suggesting
from monitoring.access import event_view
from monitoring.errors import InputError
from monitoring.jobs.queueing import request_job
from monitoring.models import Event, Job, Role

EDITS = {
    "add": (aliases.add_alias, _("“%(phrase)s” is now an alias. Its posts are being linked.")),
    "block": (aliases.block_phrase, _("“%(phrase)s” is blocked. Its posts are being unlinked.")),
    "forget": (aliases.forget_phrase, _("“%(phrase)s” is removed. Its posts are being checked again.")),
}


@require_http_methods(["GET", "POST"])
@event_view(Role.ORGANISER)
def entity_aliases(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    """A card for the entity's page. Each of its buttons posts an `action`, and gets the card back."""
    entity = get_object_or_404(event.entities, pk=pk)
    action, phrase = request.POST.get("action", ""), request.POST.get("phrase", "")
    outcome = {}
    if action == "suggest":
        request_job(event, suggesting.JOB)
    elif action in EDITS:
        edit, confirmation = EDITS[action]
        try:
            edit(entity, phrase)
            outcome = {"confirmation": confirmation % {"phrase": phrase.strip()}}
        except InputError as error:
            outcome = {"error": str(error), "typed": phrase}
    elif request.method == "POST":
        return HttpResponseBadRequest()
    # Finished jobs are forgotten after an hour, and the card then asks for a new search by itself.
    search = event.jobs.filter(kind=suggesting.JOB).last()
    context = {
        "entity": entity,
        "wordings": aliases.common_wordings(entity),
        "offers": suggesting.open_offers(entity),
        "search": search,
        "is_searching": search and search.state in (Job.State.QUEUED, Job.State.RUNNING),
        "uses_aliases": event.methods.get("linking", "names") == "names",
        "longest": aliases.LONGEST_PHRASE,
    }
    return TemplateResponse(request, "entities/_aliases.html", context | outcome)
