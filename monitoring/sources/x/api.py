"""The calls that we make to X, and what its refusals mean."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import httpx2

from monitoring.sources.faults import Fault, SourceError, expecting_shape
from monitoring.sources.matching import PAIR_SIGN, Keyword
from monitoring.sources.web import StatusError, Web
from monitoring.text.cleaning import fold

SILENCE_SECONDS = 30.0  # a keep-alive comes every 20

FIELDS = {
    "tweet.fields": "created_at,author_id,lang,entities,public_metrics,referenced_tweets,note_tweet,attachments",
    "expansions": "author_id,referenced_tweets.id,referenced_tweets.id.author_id,attachments.media_keys",
    "user.fields": "public_metrics",
    "media.fields": "url,preview_image_url",
}
_RENAMED_FIELDS = {name.replace("tweet", "post"): value.replace("tweet", "post") for name, value in FIELDS.items()}


class Line(NamedTuple):
    arrived: float
    content: bytes  # empty in a keep-alive


def query_for(keyword: Keyword) -> str:
    """Only letters, digits and spaces of what was typed get through, so a keyword cannot be an operator."""
    clauses = []
    for typed, part in zip(keyword.label.split(PAIR_SIGN), keyword.parts, strict=True):
        # The stream respects accents, so both spellings are asked for.
        words = " ".join(re.findall(r"\w+", typed.lower()))
        spellings = dict.fromkeys([words, re.sub(r"σ\b", "ς", fold(words))])
        if part.startswith("@"):
            name = words.replace(" ", "")
            choices = [f"@{name}", f"from:{name}"]
        else:
            choices = [f"#{each}" if part.startswith("#") else f'"{each}"' for each in spellings]
        clauses.append(f"({' OR '.join(choices)})" if len(choices) > 1 else choices[0])
    return " ".join(clauses)


@dataclass
class XApi:
    url: str
    web: Web
    owner: str  # the tag on our rules. Others who share the token's project have theirs, which we leave alone
    _renamed_first: bool = False

    def rules(self) -> list[dict[str, str]]:
        with _explained(), expecting_shape():
            listed = self.web.get(f"{self.url}/tweets/search/stream/rules").get("data", [])
            return [{"id": str(rule["id"]), "value": rule["value"], "tag": rule.get("tag")} for rule in listed]

    def set_rules(self, labels: dict[str, str]) -> dict[str, str]:
        """Make our rules the queries in `labels`. Returns the label of each rule id."""
        rules = self.rules()
        if unwanted := [rule["id"] for rule in rules if rule["tag"] == self.owner and rule["value"] not in labels]:
            self._change_rules({"delete": {"ids": unwanted}})
        # X refuses a rule that anyone has already, so theirs then serves us too.
        if missing := sorted(set(labels) - {rule["value"] for rule in rules}):
            self._change_rules({"add": [{"value": query, "tag": self.owner} for query in missing]})
            rules = self.rules()
        if refused := set(labels) - {rule["value"] for rule in rules}:
            raise SourceError(Fault.BAD_KEYWORD, labels[min(refused)])
        return {rule["id"]: labels[rule["value"]] for rule in rules if rule["value"] in labels}

    @contextmanager
    def stream(self) -> Iterator[Iterator[list[Line]]]:
        url = f"{self.url}/tweets/search/stream"
        with _explained(), self.web.streams(url, [FIELDS], _lines, SILENCE_SECONDS) as ticks:
            yield ticks

    def posts(self, path: str, **parameters: Any) -> Any:
        """Search and look-up are documented with two spellings of their fields, so a 400 gets the other."""
        first, second = (_RENAMED_FIELDS, FIELDS) if self._renamed_first else (FIELDS, _RENAMED_FIELDS)
        with _explained():
            try:
                return self.web.get(f"{self.url}/{path}", **first, **parameters)
            except StatusError as error:
                if error.status != 400:
                    raise
            page = self.web.get(f"{self.url}/{path}", **second, **parameters)
        self._renamed_first = not self._renamed_first
        return page

    def _change_rules(self, change: dict[str, Any]) -> None:
        with _explained():
            self.web.request("POST", f"{self.url}/tweets/search/stream/rules", json=change)


def _lines(response: httpx2.Response) -> Iterator[Line]:
    """The library's own splitter would also break at the Unicode line separators that posts may hold."""
    rest = b""
    for chunk in response.iter_bytes():
        *lines, rest = (rest + chunk).split(b"\n")
        yield from (Line(time.time(), line.strip()) for line in lines)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except StatusError as error:
        if b"usage-capped" in error.body:
            raise SourceError(Fault.NO_CREDIT, error.detail) from None
        if error.status == 403:
            raise SourceError(Fault.BAD_CREDENTIALS, error.detail) from None
        raise
