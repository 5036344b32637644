from typing import cast

from django.contrib.auth.models import User
from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict


def signed_in(request: HttpRequest) -> User:
    return cast(User, request.user)


def integer(data: QueryDict, name: str) -> int:
    try:
        return int(data.get(name, ""))
    except ValueError:
        raise BadRequest(f"{name} must be a whole number.") from None


def template_for(request: HttpRequest, name: str) -> str:
    """htmx gets just the part that changes from one item to the next."""
    return f"analytics/labelling/{'_' if request.headers.get('HX-Request') else ''}{name}.html"
