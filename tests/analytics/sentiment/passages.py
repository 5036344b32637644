import re

from analytics.sentiment.base import Passage


def about(text, *names, language="en"):
    """A passage with a target for each name, mentioned wherever the name occurs."""
    return Passage(text, language, tuple(tuple(m.span() for m in re.finditer(re.escape(n), text)) for n in names))
