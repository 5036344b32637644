"""Ids in tables, which other programs dress up and spreadsheets round."""

import re
from datetime import datetime

from monitoring.readers import x

_DRESSED = re.compile(r"""[x'"=]+(\d{6,})["']*|(\d{1,15})\.0""")  # as R, Excel and pandas write them
_FLOAT = re.compile(r"\d(?:[.,]\d+)?E\+\d\d|\d[.,]\d+E\d\d|\d{16,20}\.0", re.IGNORECASE)
_ZEROS_AFTER_15_DIGITS = re.compile(r"\d{15}0{2,}")


def bare_id(cell: str) -> str:
    """The id in a cell, which may be an X post's address."""
    if cell.isdecimal():
        return cell
    found = x.STATUS_ADDRESS.match(cell) or _DRESSED.fullmatch(cell)
    return found[found.lastindex or 0] if found else cell


def reference(cell: str) -> str:
    """The id of another post, unless it has lost digits."""
    return "" if not cell or is_float(cell) else bare_id(cell)


def is_float(source_id: str) -> bool:
    return bool(_FLOAT.fullmatch(source_id))


def may_be_rounded(source_id: str) -> bool:
    """Some true ids end in zeros too, so this counts only where most of a column does."""
    return is_float(source_id) or bool(_ZEROS_AFTER_15_DIGITS.fullmatch(source_id))


def time_if_from_x(source_id: str) -> datetime | None:
    if is_float(source_id):
        return x.time_in_id(int(float(source_id.replace(",", "."))))
    return x.time_in_id(int(source_id)) if source_id.isdecimal() and len(source_id) < 20 else None
