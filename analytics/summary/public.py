"""The summary as people without a sign-in may see it."""

from dataclasses import replace

from analytics.summary import sentences
from analytics.summary.influencers import Influencers
from analytics.summary.overview import Summary
from analytics.summary.scope import Scope
from analytics.summary.shared import MostShared
from monitoring.readers import bluesky


def may_quote(summary: Summary) -> bool:
    """Whether strangers may see anything that posts say, or who wrote them.

    Not with the rankings hidden, for the biggest topics, peaks and hashtags name the favourites. Nor with posts from
    Bluesky, whose authors can ask to be hidden from signed-out readers.
    """
    return summary.rankings is not None and bluesky.NETWORK not in summary.networks


def figures_only(scope: Scope, summary: Summary) -> Summary:
    """Without any word, account, link or picture that comes from a post."""
    peaks = [replace(peak, label="") for peak in summary.timeline.peaks]
    return replace(
        summary,
        sentences=[
            *(sentence for sentence in summary.sentences if sentence.kind in ("discussed", "best", "worst")),
            *sentences.about_peaks(scope, peaks),
            *sentences.about_the_last_day(scope),
        ],
        timeline=replace(summary.timeline, peaks=peaks),
        topics=[],
        influencers=Influencers([], [], [], []),
        shared=MostShared([], [], []),
        most_reposted=[],
    )
