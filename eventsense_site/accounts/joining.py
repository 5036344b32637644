"""Accepting an invitation, with or without an account."""

from typing import cast

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Greatest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from eventsense_site.accounts.forms import SignUpForm
from eventsense_site.models import Invitation
from monitoring.models import Membership


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.open().filter(token=token).first()
    if invitation is None:
        return TemplateResponse(request, "accounts/join.html", status=404)
    form = None if request.user.is_authenticated else SignUpForm(request.POST or None)
    if request.method != "POST" or (form and not form.is_valid()):
        return TemplateResponse(request, "accounts/join.html", {"invitation": invitation, "form": form})
    with transaction.atomic():
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            return redirect(request.path)  # someone else was quicker
        user = form.save() if form else cast(User, request.user)
        Membership.objects.update_or_create(
            event=invitation.event,
            user=user,
            create_defaults={"role": invitation.role},
            defaults={"role": Greatest(F("role"), invitation.role)},
        )
    if form:
        login(request, user)
    return redirect(invitation.event)
