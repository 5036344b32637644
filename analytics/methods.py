"""Which method each stage of an event uses, and with which parameters."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields
from math import isfinite
from pkgutil import resolve_name
from typing import Any, Literal, get_args, get_origin, get_type_hints

from django.utils.translation import gettext as _

from analytics import live, sentiment, topics
from entities import linking
from monitoring.errors import InputError
from monitoring.models import Event

OFF = "off"
# Each stage's methods by name, the default first. They are paths, so that only those in use are ever imported.
STAGES: dict[str, dict[str, str]] = {
    "linking": linking.METHODS,
    "sentiment": sentiment.METHODS,
    "topics": topics.METHODS,
    "live": live.METHODS,
}
OPERATORS_METHOD = "hub"  # reads the server's disk or downloads a model
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def chosen_method(methods: Mapping[str, str], stage: str) -> str:
    return methods.get(stage) or next(iter(STAGES[stage]), OFF)


def method_for(event: Event, stage: str) -> Any:
    """The stage's method with the event's parameters, or None when the stage is off."""
    return build_method(event.methods, stage)


def build_method(methods: Mapping[str, str], stage: str) -> Any:
    choice = chosen_method(methods, stage)
    if choice == OFF:
        return None
    name, _colon, source = choice.partition(":")
    if name not in STAGES[stage] or bool(source) != (name == OPERATORS_METHOD):
        known = [f"{each}:NAME_OR_FOLDER" if each == OPERATORS_METHOD else each for each in (*STAGES[stage], OFF)]
        raise InputError(
            _("There is no method “%(name)s” for %(stage)s. Choose from: %(known)s.")
            % {"name": choice, "stage": stage, "known": ", ".join(known)}
        )
    method = resolve_name(STAGES[stage][name])
    hints = get_type_hints(method)
    types = {field.name: hints[field.name] for field in fields(method) if field.init and field.name != "source"}
    parameters = {"source": source} if source else {}
    for key, value in methods.items():
        if key.startswith(f"{stage}."):
            parameter = key.removeprefix(f"{stage}.").replace("-", "_")
            if parameter not in types:
                raise InputError(
                    _("%(method)s has no setting “%(key)s”. It has: %(known)s.")
                    % {"method": f"{stage}={name}", "key": key, "known": ", ".join(types) or _("none")}
                )
            parameters[parameter] = _parse(key, str(value), types[parameter])
    try:
        return method(**parameters)
    except ValueError as error:
        raise InputError(f"{stage}={name}: {error}") from None


def signature(event: Event, stage: str) -> str:
    """Changes whenever the stage would give other results for the same posts."""
    method = method_for(event, stage)
    if method is None:
        return OFF
    parameters = {field.name: getattr(method, field.name) for field in fields(method) if field.init}
    return f"{chosen_method(event.methods, stage)} {getattr(method, 'version', 1)} {parameters} {event.languages}"


def with_settings(methods: Mapping[str, str], settings: Iterable[str], *, by_operator: bool = False) -> dict[str, str]:
    """`methods` after `settings` such as "linking=cosine" and "linking.threshold=0.2". Raises InputError.

    A new method drops the old one's parameters, and an empty value restores the default.
    """
    changes: dict[str, str] = {}
    for setting in settings:
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals or key.partition(".")[0] not in STAGES:
            raise InputError(
                _("“%(setting)s” is not a setting. Write STAGE=METHOD or STAGE.NAME=VALUE; the stages are %(stages)s.")
                % {"setting": setting, "stages": ", ".join(STAGES)}
            )
        name, _colon, source = value.partition(":")
        if key in STAGES and name == OPERATORS_METHOD and value != methods.get(key):
            if not by_operator:
                raise InputError(_("Only the operator can choose a hub model, with eventsense analyse --set."))
            # Workers run in other folders.
            value = f"{name}:{os.path.abspath(source)}" if os.path.isdir(source) else value  # noqa: PTH100, PTH112
        changes[key] = value
    replaced = {
        stage for stage in STAGES if chosen_method({**methods, **changes}, stage) != chosen_method(methods, stage)
    }
    kept = {key: value for key, value in methods.items() if key.partition(".")[0] not in replaced}
    result = {key: value for key, value in (kept | changes).items() if value}
    for stage in {key.partition(".")[0] for key in changes}:
        build_method(result, stage)
    return result


def apply_settings(event: Event, settings: Iterable[str]) -> None:
    """Check and save `settings`. The next analysis redoes the stages they touch."""
    event.methods = with_settings(event.methods, settings)
    event.save(update_fields=["methods"])


def _parse(key: str, value: str, kind: Any) -> Any:
    if kind is bool or get_origin(kind) is Literal:
        choices = _BOOLEANS if kind is bool else {str(choice).lower(): choice for choice in get_args(kind)}
        if value.lower() in choices:
            return choices[value.lower()]
        expected = " / ".join(choices)
    elif number := next((each for each in (float, int) if each in (kind, *get_args(kind))), None):
        try:
            if isfinite(parsed := number(value)) and parsed >= 0:
                return parsed
        except ValueError:
            pass
        expected = _("a number, 0 or more") if number is float else _("a whole number, 0 or more")
    else:
        return value
    raise InputError(
        _("%(key)s must be %(expected)s, not “%(value)s”.") % {"key": key, "expected": expected, "value": value}
    )
