"""Single cells and fields: text, numbers and addresses."""

import math
import re
import unicodedata

BLANKS = frozenset({"", "-", "–", "na", "n/a", "#n/a", "nan", "null", "none"})
LARGEST_COUNT = 2**31 - 1

# Control characters (PostgreSQL refuses NUL), no-break spaces, and the halves of emoji that a cut leaves behind.
_UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\xa0\ud800-\udfff]")
_ADDRESS = re.compile(r"https?://[^\s<>\"\x00-\x1f\ud800-\udfff]{1,2000}", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
_ABBREVIATED = re.compile(r"(\d+(?:[.,]\d+)?) ?([km])", re.IGNORECASE)


def plain(value: object) -> str:
    """Text that any database takes, with composed accents and one kind of line break."""
    text = value if isinstance(value, str) else "" if value is None else str(value)
    if not text.isprintable():
        text = _UNSTORABLE.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n"))
    return (text if text.isascii() else unicodedata.normalize("NFC", text)).strip()


def is_address(value: object) -> bool:
    return isinstance(value, str) and bool(_ADDRESS.fullmatch(value))


def addresses_in(text: str) -> tuple[str, ...]:
    """The links in running text, without the punctuation after them. A link that was cut short is none."""
    found = _ADDRESS.findall(text)
    return tuple(link.rstrip(".,;:!?)'’”»") for link in found if not link.endswith(("…", "...")))


def decimal(cell: str) -> float | None:
    """A number with a decimal point or comma."""
    try:
        number = float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def count(value: object) -> int | None:
    """A whole number from 12, "12.0", "1,234", "1.234" or "1.2K". Counts have no fractions, so none is ambiguous."""
    if type(value) is int:
        return min(value, LARGEST_COUNT) if value >= 0 else None
    if value is None or value == "":
        return None
    cell = unicodedata.normalize("NFKC", str(value)).strip()
    factor = 1
    if grouped := _GROUPED.fullmatch(cell):
        cell = cell.replace(grouped[1], "")
    elif abbreviated := _ABBREVIATED.fullmatch(cell):
        cell, factor = abbreviated[1], 1000 if abbreviated[2] in "kK" else 1_000_000
    number = decimal(cell)
    return None if number is None or number < 0 else round(min(number * factor, LARGEST_COUNT))


def is_yes(cell: str) -> bool:
    return cell.lower() in {"true", "yes", "1", "1.0"}
