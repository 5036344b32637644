"""Profiles, which need no account, and search, which needs one and is only for requests that people make."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from monitoring.readers import bluesky
from monitoring.readers.records import AuthorRecord, PostRecord
from monitoring.sources.base import Batch, Batches, collected
from monitoring.sources.faults import Fault, SourceError, expecting_shape
from monitoring.sources.matching import PAIR_SIGN, Keyword
from monitoring.sources.web import StatusError, Web

PROFILES_PER_CALL = 25
PAGE_SIZE = 100


def fetch_profiles(url: str, web: Web, actors: Sequence[str]) -> list[AuthorRecord]:
    """`actors` are account ids or handles. Those that do not exist are left out."""
    with expecting_shape():
        profiles = web.get(f"{url}/xrpc/app.bsky.actor.getProfiles", actors=actors)["profiles"]
        return [bluesky.profile({"followersCount": 0, **each}) for each in profiles]


@dataclass
class Searcher:
    """Signs in once, because a day allows only 300 sign-ins."""

    url: str
    web: Web
    _refresh_token: str = ""

    def sign_in(self, login: str, app_password: str) -> None:
        self._start_session("createSession", json={"identifier": login, "password": app_password})

    def search(self, keyword: Keyword, since: datetime, until: datetime) -> Batches:
        """Newest first. Bluesky's cursor may stop short of the end, so the search then starts again further back."""
        query = " ".join(_clause(part) for part in keyword.label.split(PAIR_SIGN))
        queries = [query, f"from:{query[1:]}"] if query.startswith("@") else [query]
        for each in queries:
            yield from self._pages(each, keyword.label, since, until)

    def _pages(self, query: str, label: str, since: datetime, until: datetime) -> Batches:
        paging: dict[str, str] = {}
        oldest = until
        while True:
            try:
                page = self._get(q=query, since=since.isoformat(), until=until.isoformat(), **paging)
            except SourceError as error:
                if error.fault != Fault.RATE_LIMITED:
                    raise
                yield Batch(pause=error.retry_after or 60)
                continue
            with expecting_shape():
                records, cursor = collected(bluesky.parse(page), label), page.get("cursor")
            oldest = min([oldest, *(post.time for post in records if isinstance(post, PostRecord))])
            yield Batch(records)
            if cursor and records and cursor != paging.get("cursor"):
                paging = {"cursor": cursor}
            elif since < (narrower := oldest + timedelta(milliseconds=1)) < until:  # `until` is exclusive
                paging, until = {}, narrower
            else:
                return

    def _get(self, **parameters: str) -> Any:
        url = f"{self.url}/xrpc/app.bsky.feed.searchPosts"
        try:
            return self.web.get(url, sort="latest", limit=PAGE_SIZE, **parameters)
        except StatusError as error:
            if b"BadQueryString" in error.body:
                raise SourceError(Fault.BAD_KEYWORD, parameters["q"]) from None
            if b"ExpiredToken" not in error.body:  # it comes with 400, not 401
                raise
        self.web.token = self._refresh_token
        self._start_session("refreshSession")
        return self.web.get(url, sort="latest", limit=PAGE_SIZE, **parameters)

    def _start_session(self, method: str, **options: Any) -> None:
        with expecting_shape():
            session = self.web.request("POST", f"{self.url}/xrpc/com.atproto.server.{method}", **options).json()
            self.web.token, self._refresh_token = session["accessJwt"], session["refreshJwt"]


def _clause(part: str) -> str:
    return part if part.startswith(("#", "@")) else '"{}"'.format(part.replace('"', " "))
