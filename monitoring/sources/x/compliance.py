"""Learn which stored posts were deleted, hidden or edited. A look-up of each would be paid for all over again."""

from collections.abc import Callable, Mapping

import orjson

from monitoring.readers import x, x_v2
from monitoring.readers.records import Deletion
from monitoring.sources.base import Batch, Batches, collected
from monitoring.sources.faults import Fault, SourceError, expecting_shape
from monitoring.sources.web import Web
from monitoring.sources.x.api import XApi
from monitoring.sources.x.billing import Allowance, Meter

POLL_SECONDS = 30.0
SECONDS_PER_LOOKUP = 0.3

_REASONS_TO_DELETE = {"deleted", "bounced", "protected", "suspended", "deactivated"}


def recheck(api: XApi, keywords: Mapping[str, str], allowance: Callable[[], Allowance]) -> Batches:
    """Run one compliance job on the posts in `keywords`, which gives for each id what brought the post in."""
    if not (listing := "\n".join(keywords)):
        return
    # The job's files are on another server, which must not see the token.
    with Web(guarded=api.web.guarded) as files, expecting_shape():
        job = api.web.request("POST", f"{api.url}/compliance/jobs", json={"type": "tweets"}).json()["data"]
        files.request("PUT", job["upload_url"], content=listing, headers={"Content-Type": "text/plain"})
        while (status := api.web.get(f"{api.url}/compliance/jobs/{job['id']}")["data"]["status"]) != "complete":
            if status in ("failed", "expired"):
                raise SourceError(Fault.SERVER_ERROR, status)
            yield Batch(pause=POLL_SECONDS)
        findings = [orjson.loads(line) for line in files.request("GET", job["download_url"]).body.splitlines() if line]
        yield Batch([Deletion(x.NETWORK, each["id"]) for each in findings if each["reason"] in _REASONS_TO_DELETE])
        # An edit is a new post. The stream brings most of them; those left have lost their keyword, or fell in a gap.
        for finding in findings:
            if (edit := finding.get("edited_tweet_id")) and allowance().posts:
                page = api.posts("tweets", ids=edit)
                records = collected(x_v2.parse(page), keywords[finding["id"]])
                yield Batch(records, cost=Meter().charge(page), pause=SECONDS_PER_LOOKUP)
