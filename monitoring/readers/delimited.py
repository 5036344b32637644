"""The rows of CSV and its relatives. A stray quote costs at most its own row."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import filterfalse

import chardet

from monitoring.errors import InputError
from monitoring.readers import limits, reasons
from monitoring.readers.files import DAMAGE, HEAD_BYTES, Member
from monitoring.readers.records import Skipped

SEPARATORS = ",;\t|"
_ENCODINGS = [  # what spreadsheets save in
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman", "mac-greek", "iso8859-7"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("gb18030", "big5hkscs"),
]

Cells = tuple[int, list[str]]  # with the line that the row starts on

csv.field_size_limit(limits.CELL_CHARACTERS)


def encoding_of(member: Member) -> str:
    """Judged on the first block that is not plain ASCII, which in an English file can lie deep inside."""
    sample = member.head()
    with member.open() as stream, suppress(*DAMAGE):
        sample = next(filterfalse(bytes.isascii, iter(partial(stream.read, HEAD_BYTES), b"")), sample)
    if encoding := chardet.detect(sample, max_bytes=HEAD_BYTES, include_encodings=_ENCODINGS)["encoding"]:
        return encoding
    raise InputError("This is not a table, JSON, a workbook or an archive of those.")


def read_rows(member: Member, encoding: str, separator: str) -> Iterator[Cells | Skipped]:
    with io.TextIOWrapper(member.open(), encoding, "replace") as stream:
        lines = _Lines(iter(partial(stream.readline, limits.ITEM_CHARACTERS), ""))
        number = 1
        while True:
            try:
                for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
                    yield number, cells
                    number += len(lines.taken)
                    lines.taken.clear()
                return
            except csv.Error:
                line = lines.keep_first()
                cells = _loosely(line, separator)
                yield (number, cells) if cells else Skipped(reasons.DAMAGED, line=number)
                number += 1
            except DAMAGE:
                yield Skipped(reasons.FILE_CUT, line=number)
                return


def _loosely(line: str, separator: str) -> list[str]:
    """A row that breaks CSV's rules: its quotes are escaped with backslashes, or are part of the text."""
    if len(line) > limits.CELL_CHARACTERS:
        return []
    if '\\"' in line:
        return next(csv.reader([line], delimiter=separator, escapechar="\\"))
    if line.count('"') % 2 and not line.endswith("\n"):  # the writer stopped in the middle
        return []
    return [cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell for cell in line.rstrip("\n").split(separator)]


class _Lines:
    """Remembers the lines of the current row, so that those swallowed by an unclosed quote can be read again."""

    def __init__(self, source: Iterator[str]) -> None:
        self._source = source
        self._again: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> Iterator[str]:
        while line := self._again.popleft() if self._again else next(self._source, ""):
            if len(line) >= limits.ITEM_CHARACTERS:
                raise InputError(f"A line is longer than {limits.ITEM_CHARACTERS // limits.MEGABYTE} MB.")
            self.taken.append(line)
            yield line.removeprefix("\ufeff")

    def keep_first(self) -> str:
        first, *others = self.taken
        self._again.extendleft(reversed(others))
        self.taken.clear()
        return first
