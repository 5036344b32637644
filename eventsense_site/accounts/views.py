from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, PasswordResetForm, SetPasswordForm
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from eventsense_site.accounts.forms import AccountForm
from eventsense_site.accounts.links import tokens
from eventsense_site.accounts.throttling import count_attempt

CAME_BY_LINK = "came_by_link"


@login_not_required
def sign_in_once(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=pk, is_active=True).first()
    if tokens.check_token(user, token):
        login(request, user)
        request.session[CAME_BY_LINK] = True
    elif request.user != user:
        messages.error(request, _("That link has been used or has expired. “eventsense signin” prints a new one."))
        return redirect("login")
    next_page = request.GET.get("next", "")
    return redirect(
        next_page if next_page.startswith("/") and url_has_allowed_host_and_scheme(next_page, None) else "account"
    )


def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    action = request.POST.get("action")
    # On its own copy, so that a refused name does not show in the page's menu.
    details = AccountForm(request.POST if action == "details" else None, instance=User.objects.get(pk=user.pk))
    knows_password = user.has_usable_password() and not request.session.get(CAME_BY_LINK)
    password = (PasswordChangeForm if knows_password else SetPasswordForm)(
        user, request.POST if action == "password" else None
    )
    if details.is_valid():
        details.save()
        messages.success(request, _("Saved."))
        return redirect("account")
    if password.is_valid():
        update_session_auth_hash(request, password.save())
        request.session.pop(CAME_BY_LINK, None)
        messages.success(request, _("Your password is set. Sign in as “%(name)s”.") % {"name": user.username})
        return redirect("events")
    return TemplateResponse(request, "accounts/account.html", {"details": details, "password": password})


class ResetView(auth_views.PasswordResetView):
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(can_send=bool(settings.MAILERS), **context)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        try:
            count_attempt(self.request, form.cleaned_data["email"])
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        if settings.MAILERS:
            site = urlsplit(settings.SITE_URL)
            form.save(
                domain_override=site.netloc,
                use_https=site.scheme == "https",
                email_template_name=self.email_template_name,
                subject_template_name=self.subject_template_name,
            )
        messages.success(self.request, _("If an account has that address, a link is on its way to it."))
        return redirect("login")
