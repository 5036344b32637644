"""The objects of a JSON file, one at a time: one to a line, in an array, or pretty-printed one after another."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

import orjson

from monitoring.errors import InputError
from monitoring.readers import limits, reasons
from monitoring.readers.files import DAMAGE, Member
from monitoring.readers.records import Skipped

Json = dict[str, Any]

_BLOCK = 256 * 1024
# Arrays' punctuation, comments, code fences, and the assignment that opens each file of an X archive.
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,;\[\]\ufeff]+|//.*|```.*|window\.YTD[\w.]* ?=)*+")
_OBJECT_START = re.compile(r'\{\s*["}]')
_LINE_OF_JSON = re.compile(r'^\{"\w+": ?\S', re.MULTILINE)
_DECODER = json.JSONDecoder(strict=False)


def is_json(member: Member) -> bool:
    head = member.head().decode(_encoding(member), "replace")
    return bool(_OBJECT_START.match(head, _next_object(head, 0)) or _LINE_OF_JSON.search(head))


def read_objects(member: Member) -> Iterator[tuple[int, Json] | Skipped]:
    """Each object with the line that it starts on. After a damaged one, reading goes on with the next."""
    with io.TextIOWrapper(member.open(), _encoding(member), "replace") as stream:
        scanner = _Scanner(stream)
        while scanner.find_object():
            line, value = scanner.line, scanner.take_object()
            yield Skipped(reasons.DAMAGED, line=line) if value is None else (line, value)
        if scanner.is_cut:
            yield Skipped(reasons.FILE_CUT, line=scanner.line)


def _encoding(member: Member) -> str:
    return json.detect_encoding(member.head(4))


def _next_object(text: str, start: int) -> int:
    gap = _BETWEEN_OBJECTS.match(text, start)
    return gap.end() if gap else start


def _check_nesting(value: Json) -> None:
    """The standard decoder itself gives up only at the end of the stack, whose size varies."""
    level: list[Any] = [value]
    for _ in range(limits.NESTING):
        children = chain.from_iterable(each.values() if isinstance(each, dict) else each for each in level)
        if not (level := [child for child in children if isinstance(child, dict | list)]):
            return
    raise RecursionError


class _Scanner:
    def __init__(self, stream: IO[str]) -> None:
        self._stream, self._text, self._at = stream, "", 0
        self._column = 0
        self.line, self.is_cut = 1, False

    def find_object(self) -> bool:
        while True:
            if len(self._text) - self._at < _BLOCK:
                self._read_more()
            start = self._at
            self._move_to(_next_object(self._text, start))
            if self._at < len(self._text) or self._at == start:
                return self._at < len(self._text)

    def take_object(self) -> Json | None:
        value = (self._whole_line() or self._decode()) if self._text[self._at] == "{" else None
        if value is None:
            self._pass_damage()
        return value

    def _whole_line(self) -> Json | None:
        """The quick way, for JSON lines. orjson refuses half emoji and NaN, which `_decode` then takes."""
        if self._column:
            return None
        while (end := self._text.find("\n", self._at)) < 0:
            if not self._read_more():
                return None
        try:
            value: Json = orjson.loads(self._text[self._at : end])
        except orjson.JSONDecodeError:
            return None
        if value:
            self._at, self.line = end + 1, self.line + 1
        return value

    def _decode(self) -> Json | None:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
                # Counting is far quicker than the walk, and rules out nearly every object.
                if sum(self._text.count(bracket, self._at, end) for bracket in "{[") > limits.NESTING:
                    _check_nesting(value)
            except json.JSONDecodeError as error:
                may_go_on = error.msg.startswith("Unterminated") or self._text.find("\n", error.pos) < 0
                if not (may_go_on and self._read_more()):
                    return None
            except RecursionError:
                raise InputError(f"The JSON on line {self.line} is nested hundreds of levels deep.") from None
            except ValueError:  # a number of thousands of digits
                return None
            else:
                self._move_to(end)
                return dict(value)

    def _pass_damage(self) -> None:
        """The next object is the next that starts a line, no further indented than the damaged one."""
        sibling = re.compile(rf"\n[ \t]{{0,{min(self._column, 8)}}}(?=\{{)")
        while not (found := sibling.search(self._text, self._at)):
            self._move_to(max(self._at, len(self._text) - 16))
            if not self._read_more():
                self._move_to(len(self._text))
                return
        self._move_to(found.end())

    def _move_to(self, end: int) -> None:
        if breaks := self._text.count("\n", self._at, end):
            self.line += breaks
            self._column = end - self._text.rfind("\n", self._at, end) - 1
        else:
            self._column += end - self._at
        self._at = end

    def _read_more(self) -> bool:
        waiting = len(self._text) - self._at
        if waiting > limits.ITEM_CHARACTERS:
            megabytes = limits.ITEM_CHARACTERS // limits.MEGABYTE
            raise InputError(f"The JSON object on line {self.line} is larger than {megabytes} MB.")
        blocks: list[str] = []
        wanted = max(waiting, 4 * _BLOCK)
        try:
            # In small steps, because what a failing read had gathered is lost.
            while wanted > 0 and not self.is_cut and (block := self._stream.readline(min(wanted, _BLOCK))):
                blocks.append(block)
                wanted -= len(block)
        except DAMAGE:
            self.is_cut = True
        if blocks:
            self._text, self._at = "".join([self._text[self._at :], *blocks]), 0
        return bool(blocks)
