"""Comments copied from a web page, or typed up from feedback cards."""

import csv
import io
import re
from datetime import date
from typing import NamedTuple

from monitoring.readers.reasons import gettext_noop
from monitoring.readers.values import plain

FORMAT = gettext_noop("Pasted")

_AGE = r"\d+ ?(?:[smhdwy]|min|mo)"
_LIKES = r"(?:[\d.,]+k? likes?|no likes yet)"
# The buttons under a comment, which a browser copies with or without spaces between them.
_END = re.compile(rf"(?:{_AGE} ?)?(?:{_LIKES} ?)?Reply(?: ?See translation)?|Like review(?: ?{_LIKES})?", re.IGNORECASE)
_FURNITURE = re.compile(
    rf"{_AGE}|{_LIKES}|Like|Edited|Verified|Follow|•|See translation|Translate|.+['’]s profile picture"
    r"|[—– -]*(?:View|Hide)(?: all)?(?: \d+)?(?: more)? repl(?:y|ies)(?: \(\d+\))?",
    re.IGNORECASE,
)
_INSTAGRAM_NAME = re.compile(rf"@?([\w.]{{1,30}})(?:\s+{_AGE})?")
_LETTERBOXD_HEAD = re.compile(r"[★½ ]*(?:Review|Watched|Rewatched|Added) by ([^★½]{1,60}?)(?: [★½\d].*)?")
_LONGEST_USUAL_COMMENT = 4  # lines


class Comment(NamedTuple):
    author: str
    text: str


def split_comments(pasted: str) -> list[Comment]:
    """A page's own furniture parts its comments. Otherwise empty lines do, or else line breaks."""
    lines = [line.strip() for line in plain(pasted).split("\n")]
    if any(_END.fullmatch(line) or _LETTERBOXD_HEAD.fullmatch(line) for line in lines):
        return _from_a_page(lines)
    paragraphs = re.split(r"\n{2,}", "\n".join(lines))
    filled = list(filter(None, lines))
    has_paragraphs = len(paragraphs) > 1 and len(filled) <= _LONGEST_USUAL_COMMENT * len(paragraphs)
    return [Comment("", text) for text in (paragraphs if has_paragraphs else filled)]


def as_table(comments: list[Comment], day: date) -> bytes:
    """A file to import like any other."""
    table = io.StringIO()
    csv.writer(table).writerows([("time", "author", "text"), *((day.isoformat(), *comment) for comment in comments)])
    return table.getvalue().encode("utf-8-sig")


def _from_a_page(lines: list[str]) -> list[Comment]:
    blocks: list[list[str]] = [[]]
    for line in filter(None, lines):
        if _END.fullmatch(line):
            blocks.append([])
        elif _LETTERBOXD_HEAD.fullmatch(line):
            blocks.append([line])
        elif not _FURNITURE.fullmatch(line):
            blocks[-1].append(line)
    comments = []
    for first, *others in filter(None, blocks):
        named = _LETTERBOXD_HEAD.fullmatch(first) or (_INSTAGRAM_NAME.fullmatch(first) if others else None)
        comments.append(Comment(named[1], "\n".join(others)) if named else Comment("", "\n".join([first, *others])))
    return [comment for comment in comments if comment.text]
