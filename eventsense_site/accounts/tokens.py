from typing import cast

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache

from eventsense_site.models import ApiToken

TokenForm = forms.modelform_factory(ApiToken, fields=["name"])


@never_cache
def api_tokens(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    own = ApiToken.objects.filter(user=user).order_by("pk")
    if (revoked := request.POST.get("revoke", "")).isdecimal():
        own.filter(pk=revoked).delete()
        return redirect("api-tokens")
    form, issued = TokenForm(request.POST or None, instance=ApiToken(user=user)), ""
    if form.is_valid():
        form, issued = TokenForm(), form.instance.issue()
    return TemplateResponse(request, "accounts/tokens.html", {"form": form, "issued": issued, "tokens": own})
