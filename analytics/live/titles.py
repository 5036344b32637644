import re
import textwrap

from monitoring.text.cleaning import URL

TITLE_LENGTH = 140

_OPENING = re.compile(r"^\s*(?:RT\s+)?(?:\.?@[\w.@-]+:?\s+)*")
_CLOSING_TAGS = re.compile(r"(?: [#@]\w+)+$")


def title_from(text: str) -> str:
    """A post as a headline: one line, without links, opening handles or closing hashtags."""
    line = _OPENING.sub("", " ".join(URL.sub(" ", text).split())[: TITLE_LENGTH * 4])
    line = _CLOSING_TAGS.sub("", line).strip(" :|-")
    return "".join(textwrap.wrap(line, TITLE_LENGTH, max_lines=1, placeholder="…"))
