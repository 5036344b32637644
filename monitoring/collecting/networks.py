"""Give each network's collector what it needs from the settings and the database."""

from functools import lru_cache, partial

from django.conf import settings
from django.utils.crypto import salted_hmac

from monitoring.encryption import decrypt
from monitoring.models import Source
from monitoring.sources.base import Collector
from monitoring.sources.bluesky import jetstream
from monitoring.sources.feeds import FeedCollector
from monitoring.sources.mastodon import MastodonCollector
from monitoring.sources.matching import KeywordMatcher
from monitoring.sources.web import Web
from monitoring.sources.x.api import XApi
from monitoring.sources.x.billing import Allowance
from monitoring.sources.x.collector import XCollector

# Mastodon and X limit our requests, so only the strongest of the dynamic keywords are followed there.
MOST_PAIRS: dict[str, int] = {Source.Network.MASTODON: 5, Source.Network.X: 10}


def web_for(source: Source) -> Web:
    return Web(guarded=bool(source.address) and not settings.ALLOW_PRIVATE_ADDRESSES)


def collector_for(source: Source, web: Web) -> Collector:
    """Bluesky has none of its own: its sources share one stream."""
    if source.network == Source.Network.MASTODON:
        return mastodon_for(source, web)
    if source.network == Source.Network.X:
        return XCollector(x_api(source, web), source.since, partial(matcher_of, source), partial(allowance_of, source))
    return FeedCollector(source.address, web, partial(matcher_of, source))


def check_source(source: Source) -> None:
    """Raises `SourceError` if the source could not collect now. It stores nothing and costs nothing."""
    if source.network == Source.Network.BLUESKY:
        jetstream.check(settings.JETSTREAM_URLS[source.failures % len(settings.JETSTREAM_URLS)])
        return
    with web_for(source) as web:
        collector_for(source, web).check()


def mastodon_for(source: Source, web: Web) -> MastodonCollector:
    web.token = decrypt(source.encrypted_token)
    return MastodonCollector(source.address or settings.MASTODON_URL, web, source.since, partial(matcher_of, source))


def x_api(source: Source, web: Web) -> XApi:
    web.token = decrypt(source.encrypted_token)
    installation = salted_hmac("eventsense.x-rules", "tag", algorithm="sha256").hexdigest()[:12]
    return XApi(settings.X_URL, web, owner=f"eventsense-{installation}-{source.pk}")


def allowance_of(source: Source) -> Allowance:
    source.refresh_from_db(fields=["spent", "spent_on_day", "spending_day"])
    total, today = (source.total_cap or 0) - source.spent, (source.daily_cap or 0) - source.spent_today
    return Allowance(int(total * 1000), int(today * 1000))


def matcher_of(source: Source) -> KeywordMatcher:
    """The source's own keywords, and the live detector's as they are now."""
    pairs = source.event.keyword_pairs.active().values_list("first", "second")[: MOST_PAIRS.get(source.network)]
    return _matcher(tuple(source.keywords), tuple(pairs) if source.follows_moments and source.keywords else ())


_matcher = lru_cache(maxsize=256)(KeywordMatcher)
