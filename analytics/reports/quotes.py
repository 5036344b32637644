"""The posts that a report may quote."""

from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from analytics.reports.lettering import OMISSION, printable
from analytics.summary import formats
from analytics.summary.cards import PostCard
from analytics.summary.quotes import for_and_against
from analytics.summary.scope import Scope
from monitoring.text.cleaning import URL

PER_SIDE = 5
LONGEST = 320


@dataclass(frozen=True)
class Quote:
    id: str
    text: str
    source: str


@dataclass(frozen=True)
class Side:
    sentiment: str
    title: str
    words: list[str]
    quotes: list[Quote]


def sides(scope: Scope, entity: int | None) -> list[Side]:
    """Praise and criticism, of one entity or of anything, without the posts that cannot be printed whole."""
    titles = {"positive": _("Praise"), "negative": _("Criticism")}
    return [
        Side(
            sentiment,
            titles[sentiment],
            [word.word for word in side.words if OMISSION not in printable(word.word)],
            [quote for quote in map(_quote, side.quotes) if OMISSION not in printable(quote.text)],
        )
        for sentiment, side in for_and_against(scope, entity, PER_SIDE).items()
        if scope.filter.sentiment in (None, sentiment)
    ]


def _quote(post: PostCard) -> Quote:
    text = Truncator(" ".join(URL.sub(" ", post.text).split())).chars(LONGEST)
    source = [
        f"@{post.writer.handle}" if post.writer else "",
        post.network and formats.network_name(post.network),
        formats.moment(post.time),
    ]
    return Quote(str(post.pk), text, " · ".join(filter(None, source)))
