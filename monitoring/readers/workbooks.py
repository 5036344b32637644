"""The sheets of an Excel or OpenDocument workbook, with every cell as text."""

import io
from collections.abc import Iterator
from datetime import date
from zipfile import is_zipfile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

from monitoring.errors import InputError
from monitoring.readers import limits
from monitoring.readers.delimited import Cells
from monitoring.readers.files import DAMAGE, Member, check_size, check_zip, open_zip

EXACT_BELOW = 1e15  # spreadsheets keep 15 digits


def read_sheets(member: Member) -> list[CalamineSheet]:
    try:
        with member.open() as stream:
            content = io.BytesIO(stream.read(limits.WORKBOOK_BYTES + 1))
        check_size(content.getbuffer().nbytes, member.size, limits.WORKBOOK_BYTES)
        if is_zipfile(content):
            check_zip(open_zip(content), limits.WORKBOOK_BYTES)
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        sheets = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names)
        return [sheet for sheet in sheets if sheet.height]
    except PasswordError as error:
        raise InputError("The workbook has a password. Save a copy without one.") from error
    except (CalamineError, *DAMAGE) as error:
        raise InputError("This is not a workbook, or it is damaged.") from error


def read_rows(sheet: CalamineSheet) -> Iterator[Cells]:
    for number, row in enumerate(sheet.iter_rows(), start=1):
        yield number, [cell if isinstance(cell, str) else _as_text(cell) for cell in row]


def _as_text(cell: object) -> str:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        if abs(cell) >= EXACT_BELOW:
            return f"{cell:.15e}"  # shows that an id has lost digits
        return f"{cell:.15g}"
    return cell.isoformat() if isinstance(cell, date) else str(cell)
