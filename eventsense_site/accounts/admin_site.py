from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, reverse
from django.utils.decorators import method_decorator

from monitoring.models import Event, Role


class MembersAdminSite(admin.AdminSite):
    """Lets annotators in for labelling. Each model's admin decides what they see, which by default is nothing."""

    site_header = site_title = "EventSense"

    def has_permission(self, request: HttpRequest) -> bool:
        user = request.user
        return user.is_active and (user.is_superuser or Event.objects.visible_to(user, Role.ANNOTATOR).exists())

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Without "view on site", which would tell an annotator the address of any event."""
        return [route for route in super().get_urls() if getattr(route, "name", "") != "view_on_site"]

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """The site's own sign-in page is the throttled one."""
        if request.user.is_authenticated:
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
