"""Times, however they are spelled. Day and month are never guessed."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Literal

from dateutil import parser

from monitoring.errors import InputError
from monitoring.readers import reasons
from monitoring.readers.reasons import UnreadableError
from monitoring.readers.values import BLANKS, decimal
from monitoring.text.cleaning import fold

DateOrder = Literal["dmy", "mdy", "ymd"]

PLAUSIBLE_YEARS = range(1995, datetime.now(UTC).year + 3)
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_SPREADSHEET_DAYS = range(30_000, 80_000)
_ISO_START = re.compile(r"\d{4}-\d\d-\d\d|20\d{6}(?:T|$)")
_ROUNDED_SECONDS = re.compile(r"\d[.,]\d{1,5}E\+\d\d")  # 1.76245E+12 is only right to within hours
_X_TIME = re.compile(r"\w{3} (\w{3}) (\d\d) (\d\d:\d\d:\d\d) ([+-]\d{4}) (\d{4})")
_SHORT_DATE = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_MONTH_NUMBERS = {names[0]: number for number, names in enumerate(parser.parserinfo.MONTHS, start=1)}
_GREEK_MONTHS = dict(zip("ιαν φεβ μαρ απρ μαι ιουν ιουλ αυγ σεπ οκτ νοε δεκ".split(), _MONTH_NUMBERS, strict=True))  # noqa: SIM905
_RESPELLINGS = [
    (re.compile(r"\(.*\)$|\b(?:GMT|UTC)(?=[+-]\d)"), ""),  # dateutil reads GMT+2 as two hours behind
    (re.compile("·"), ""),
    (re.compile(r"π\.?μ\.?"), "AM"),
    (re.compile(r"μ\.?μ\.?"), "PM"),
]
# Left out: IST and CST, which each name several zones. They count only where the event's own zone has that name.
_ZONE_HOURS = {
    "UTC": 0,
    "GMT": 0,
    "Z": 0,
    "WET": 0,
    "WEST": 1,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
    "EEST": 3,
    "EST": -5,
    "EDT": -4,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "MSK": 3,
    "JST": 9,
    "KST": 9,
    "AEST": 10,
    "AEDT": 11,
    "NZST": 12,
    "NZDT": 13,
}
_TWO_DEFAULTS = (datetime(2001, 1, 1), datetime(2002, 3, 3))  # noqa: DTZ001


class DateOrderError(InputError):
    def __init__(self, example: str, line: int) -> None:
        super().__init__(
            f"The date “{example}” on line {line} could be day first or month first. "
            "Say which with --date-order dmy or --date-order mdy."
        )
        self.example = example


def parse_time(value: object, zone: tzinfo = UTC, date_order: Callable[[], DateOrder] | None = None) -> datetime:
    """In UTC. `zone` is for a time that states none, and `date_order` is asked only about the likes of 8/7/15."""
    text = "" if value is None else str(value).strip()
    if text.lower() in BLANKS:
        raise UnreadableError(reasons.NO_TIME)
    if _ROUNDED_SECONDS.fullmatch(text):
        raise UnreadableError(reasons.ROUNDED_TIME, text)
    try:
        time = _parse(text, zone, date_order)
        if time.year in PLAUSIBLE_YEARS:
            return (time if time.tzinfo else time.replace(tzinfo=zone)).astimezone(UTC)
    except ValueError, ArithmeticError:
        raise UnreadableError(reasons.BAD_TIME, text) from None
    raise UnreadableError(reasons.ABSURD_TIME, text)


def find_date_order(cells: Iterable[tuple[int, str]]) -> DateOrder:
    """The order that a column's own dates prove, by a number above 12."""
    proven: set[DateOrder] = set()
    doubtful = None
    for line, cell in cells:
        if date := _SHORT_DATE.search(cell):
            first, second = int(date[1]), int(date[3])
            if min(first, second) <= 12 < max(first, second):
                proven.add("dmy" if first > 12 else "mdy")
            if doubtful is None and first != second and max(first, second) <= 12:
                doubtful = DateOrderError(cell, line)
    if doubtful and len(proven) != 1:
        raise doubtful
    return min(proven, default="dmy")


def _parse(text: str, zone: tzinfo, date_order: Callable[[], DateOrder] | None) -> datetime:
    if _ISO_START.match(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    if x_time := _X_TIME.fullmatch(text):
        month, day, clock, offset, year = x_time.groups()
        return datetime.fromisoformat(f"{year}-{_MONTH_NUMBERS.get(month.title(), 0):02}-{day}T{clock}{offset}")
    if (number := decimal(text)) is not None:
        return _from_number(number)
    if len(text) > 80:
        raise ValueError(text)
    if date := _SHORT_DATE.search(text):
        if date_order is None:
            raise ValueError(text)
        parts = dict(zip(date_order(), map(int, date.group(1, 3, 4)), strict=True))
        year = parts["y"] + 2000 if parts["y"] < 100 else parts["y"]
        clock = text[: date.start()] + text[date.end() :]
        return _parse_words(f"{datetime(year, parts['m'], parts['d'], tzinfo=UTC):%Y-%m-%d} {clock}", zone)
    time = _parse_words(text, zone)
    if time.date() != _parse_words(text, zone, _TWO_DEFAULTS[1]).date():  # dateutil made up part of the date
        raise ValueError(text)
    return time


def _from_number(number: float) -> datetime:
    if int(number) in _SPREADSHEET_DAYS:
        return (_SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))).replace(tzinfo=None)
    while number > 1e11:  # milli-, micro- or nanoseconds
        number /= 1000
    return EPOCH + timedelta(seconds=number)


def _parse_words(text: str, zone: tzinfo, default: datetime = _TWO_DEFAULTS[0]) -> datetime:
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    text = re.sub(r"[\u0370-\u03ff]+", lambda word: _english_month(word[0]), text)
    return parser.parse(text, default=default, tzinfos=lambda name, offset: _named_zone(name, offset, zone))


def _english_month(greek: str) -> str:
    """Other Greek words in a date are days of the week."""
    return next((name for start, name in _GREEK_MONTHS.items() if fold(greek).startswith(start)), "")


def _named_zone(name: str | None, offset: int | None, zone: tzinfo) -> tzinfo:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if name in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[name]))
    if name is None or name == zone.tzname(_TWO_DEFAULTS[0]):
        return zone
    raise ValueError(name)
