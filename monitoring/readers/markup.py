"""HTML to text, as Mastodon and feeds need it."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

from monitoring.readers import limits

_BLOCKS = {"p", "div", "br", "hr", "li", "tr", "td", "th", "blockquote", "pre", "figcaption"} | {
    f"h{level}" for level in range(1, 7)
}
_UNCLOSED_TAG = re.compile("<(?![^<>]*>)")
_UNSEEN = {"script", "style"}


class Content(NamedTuple):
    text: str
    links: tuple[str, ...]  # without those of mentions and hashtags


def from_html(html: str) -> Content:
    """Blocks and breaks part words; inline tags, such as the span inside a hashtag, do not."""
    reader = _Reader()
    # HTMLParser takes quadratic time over unclosed tags, and asserts on marked sections that it does not know.
    reader.feed(_UNCLOSED_TAG.sub("&lt;", html[: 2 * limits.TEXT_CHARACTERS]).replace("<![", "<!"))
    reader.close()
    lines = (" ".join(line.split()) for line in "".join(reader.pieces).split("\n"))
    return Content(re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip(), tuple(reader.links))


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.links: list[str] = []
        self._is_unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_unseen = tag in _UNSEEN
        if tag in _BLOCKS:
            self.pieces.append("\n")
        elif tag == "a" and (address := dict(attrs).get("href")):
            roles = " ".join(value or "" for name, value in attrs if name in ("class", "rel")).split()
            if {"mention", "hashtag", "tag"}.isdisjoint(roles):
                self.links.append(address)

    def handle_endtag(self, tag: str) -> None:
        self._is_unseen = False
        if tag in _BLOCKS and tag != "br":
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._is_unseen:
            self.pieces.append(data.replace("\n", " "))
