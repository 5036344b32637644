"""Who may see an event: its members, those invited, and holders of the read-only link."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from eventsense_site.models import Invitation, SummaryLink
from monitoring.access import event_view
from monitoring.models import Event, Membership, Role

InvitationForm = forms.modelform_factory(Invitation, fields=["role", "note"])
RoleForm = forms.modelform_factory(Membership, fields=["role"])
SummaryLinkForm = forms.modelform_factory(SummaryLink, fields=["hides_rankings"])


@event_view(Role.ORGANISER)
def members(request: HttpRequest, event: Event) -> HttpResponse:
    invite = InvitationForm(request.POST or None, instance=Invitation(event=event))
    if invite.is_valid():
        invite.save()
        return redirect("members", event.slug)
    summary_link = SummaryLink.objects.filter(event=event).first()
    context = {
        "memberships": event.memberships.select_related("user").order_by("user__username"),
        "roles": Role.choices,
        "invitations": event.invitations.open().order_by("-created"),
        "invite": invite,
        "summary_link": summary_link,
        "share": SummaryLinkForm(instance=summary_link),
    }
    return TemplateResponse(request, "events/members.html", context)


@require_POST
@event_view(Role.ORGANISER)
def change_member(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    membership = get_object_or_404(event.memberships, pk=pk)
    was_organiser, form = membership.role == Role.ORGANISER, RoleForm(request.POST, instance=membership)
    with transaction.atomic():
        event.lock()
        if "remove" in request.POST:
            membership.delete()
        elif form.is_valid():
            form.save()
        if was_organiser and event.role_of(membership.user) != Role.ORGANISER:
            event.invitations.all().delete()  # they have seen these links, and could come back by one
        is_orphaned = was_organiser and not event.memberships.filter(role=Role.ORGANISER).exists()
        transaction.set_rollback(is_orphaned)
    if is_orphaned:
        messages.error(request, _("An event needs an organiser. Make someone else one first."))
    return redirect("members", event.slug) if event.role_of(request.user) == Role.ORGANISER else redirect("events")


@require_POST
@event_view(Role.ORGANISER)
def withdraw_invitation(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    event.invitations.filter(pk=pk).delete()
    return redirect("members", event.slug)


@require_POST
@event_view(Role.ORGANISER)
def share_summary(request: HttpRequest, event: Event) -> HttpResponse:
    existing = SummaryLink.objects.filter(event=event)
    if "revoke" in request.POST:
        existing.delete()
    else:
        SummaryLinkForm(request.POST, instance=existing.first() or SummaryLink(event=event)).save()
    return redirect("members", event.slug)
