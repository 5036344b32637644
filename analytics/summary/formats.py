"""Numbers, times and names as readers see them, in their language. A figure that cannot be worked out is a dash."""

from datetime import datetime, time, timedelta

from django.utils.formats import date_format, number_format
from django.utils.text import capfirst
from django.utils.translation import get_language_info
from django.utils.translation import gettext as _

DASH = "–"


def exact(count: int | None) -> str:
    return DASH if count is None else number_format(count, force_grouping=True)


def compact(count: int | None) -> str:
    """12.4k for 12,417. Counts of four digits stay whole."""
    if count is None or count < 10_000:
        return exact(count)
    if count < 999_500:
        return _("%(thousands)sk") % {"thousands": decimal(count / 1000, 1 if count < 99_950 else 0)}
    return _("%(millions)sM") % {"millions": decimal(count / 1_000_000, 1)}


def decimal(value: float | None, places: int = 2) -> str:
    return DASH if value is None else number_format(f"{value:.{places}f}")


def signed(value: float | None, places: int = 2) -> str:
    if value is None:
        return DASH
    rounded = round(value, places)
    return ("+" if rounded > 0 else "−" if rounded < 0 else "") + decimal(abs(rounded), places)


def percent(share: float | None) -> str:
    return DASH if share is None else f"{share:.0%}"


def moment(when: datetime) -> str:
    return date_format(when, "D j M, H:i")


def period(start: datetime, end: datetime) -> str:
    """As short as it can be said. `end` is excluded, so midnight to midnight is one day."""
    if end - start < timedelta(minutes=1):
        return f"{moment(start)}:{start:%S}–{end:%H:%M:%S}"
    last_day = (end - timedelta(microseconds=1)).date()
    if start.time() == end.time() == time():
        first = date_format(start, "D j M")
        return first if last_day == start.date() else f"{first} – {date_format(last_day, 'D j M')}"
    return f"{moment(start)}–{end:%H:%M}" if last_day == start.date() else f"{moment(start)} – {moment(end)}"


def network_name(network: str) -> str:
    return capfirst(network) if network else _("Not stated")


def language_name(code: str) -> str:
    try:
        return str(get_language_info(code)["name_translated"])
    except KeyError:
        return _("Unknown") if code in ("", "und") else code
