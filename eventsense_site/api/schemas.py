"""OpenAPI descriptions, drawn from the dataclasses and the filter form that the pages use."""

from collections.abc import Callable, Iterable
from dataclasses import is_dataclass
from datetime import datetime
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from django import forms
from drf_spectacular.utils import OpenApiParameter, extend_schema

from analytics.summary.filters import FilterForm
from analytics.summary.plain import plain_names

_SIMPLE: dict[Any, dict[str, Any]] = {
    str: {"type": "string"},
    int: {"type": "integer"},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    NoneType: {"type": "null"},
    datetime: {"type": "string", "format": "date-time"},
    Any: {},
}
ERRORS = {
    status: {"type": "object", "description": meaning}
    for status, meaning in {
        400: "The cause, under `detail` or under each faulty field.",
        401: "No valid token.",
        403: "The user's role on the event is too low.",
        404: "There is no such thing, or the user is not a member of the event.",
        429: "Too many requests. See `Retry-After`.",
    }.items()
}


def schema_of(kind: Any) -> dict[str, Any]:
    """The JSON schema of what `plain` makes of a value of this type."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return {"anyOf": [schema_of(each) for each in arguments]}
    if origin in (list, tuple):
        return {"type": "array", "items": schema_of(arguments[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": schema_of(arguments[1])}
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        types = {
            name: hints.get(name) or get_type_hints(getattr(kind, name).fget)["return"] for name in plain_names(kind)
        }
        return object_of(types)
    return _SIMPLE[kind]


def object_of(types: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {name: schema_of(kind) for name, kind in types.items()},
        "required": [*types],
    }


def page_of(kind: type) -> dict[str, Any]:
    return object_of({"next": str | None, "results": list[kind]})  # type: ignore[valid-type]


def describe[F: Callable[..., Any]](
    name: str, answer: Any, *, status: int = 200, media: Iterable[str] = ("application/json",), **others: Any
) -> Callable[[F], F]:
    answers = {(status, kind.partition(";")[0]): answer for kind in media}
    return extend_schema(operation_id=name, responses={**answers, **ERRORS}, **others)


def _parameter(name: str, field: forms.Field) -> OpenApiParameter:
    choices = [value for value, _ in field.choices] if isinstance(field, forms.ChoiceField) else None  # type: ignore[union-attr, misc]
    kind = int if isinstance(field, forms.IntegerField) else str
    return OpenApiParameter(name, kind, description=str(field.help_text), enum=choices)


def filters(but: str = "") -> list[OpenApiParameter]:
    return [_parameter(name, field) for name, field in FilterForm.base_fields.items() if name != but]
