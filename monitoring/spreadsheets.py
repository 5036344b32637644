"""Tables for people to open in a spreadsheet. Whatever a post says, its cell stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import BinaryIO

Cell = str | float | None
Rows = Iterable[Sequence[Cell]]

_FORMULA_START = r"(?:[\t\r\n]|\s*[=+\-@＝＋－＠])"
_NEEDS_MARK = re.compile(rf"'*{_FORMULA_START}")
_HAS_MARK = re.compile(rf"'+{_FORMULA_START}")


def as_text(cell: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would take for a formula."""
    return f"'{cell}" if _NEEDS_MARK.match(cell) else cell


def as_written(cell: str) -> str:
    """Undo `as_text`, for a file that comes back."""
    return cell[1:] if _HAS_MARK.match(cell) else cell


def csv_lines(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    """The file piece by piece, so that it can be streamed. Excel needs the byte order mark to read it as UTF-8."""
    yield "\ufeff".encode()
    line = io.StringIO()
    # Quoted throughout: where Excel splits on semicolons, one in a bare text would start a new, unguarded cell.
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC)
    for row in chain([header], rows):
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue().encode()
        line.seek(0)
        line.truncate()


def write_workbook(file: BinaryIO, sheets: Mapping[str, tuple[Sequence[str], Rows]]) -> None:
    """An Excel file with a header and rows per sheet. Unlike CSV, it keeps Excel from rounding long ids."""
    import xlsxwriter

    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, (header, rows) in sheets.items():
            sheet = workbook.add_worksheet(name)
            # Left to itself, the library turns some strings into formulas and links.
            sheet.add_write_handler(str, xlsxwriter.worksheet.Worksheet.write_string)
            sheet.freeze_panes(1, 0)
            sheet.write_row(0, 0, header, bold)
            for number, row in enumerate(rows, start=1):
                sheet.write_row(number, 0, row)
