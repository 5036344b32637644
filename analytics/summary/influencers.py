"""Who posts most, who is reposted most, and who speaks most for and against."""

from collections.abc import Iterable
from dataclasses import dataclass

from analytics.facts import accounts
from analytics.facts.measures import Counts
from analytics.summary.scope import Scope
from monitoring.models import Author


@dataclass(frozen=True)
class AuthorRow:
    id: int
    handle: str
    name: str
    network: str
    mark: str  # one of AccountMark.Kind, or empty
    count: int  # of whatever the list goes by
    counts: Counts  # of what the account posted or reposted, or else of others' reposts of it
    url: str
    count_url: str


@dataclass(frozen=True)
class Influencers:
    active: list[AuthorRow]
    reposted: list[AuthorRow]
    advocates: list[AuthorRow]
    critics: list[AuthorRow]


def influencers(scope: Scope, limit: int) -> Influencers:
    selection = scope.selection
    active = accounts.most_active(selection, limit)
    reposted = accounts.most_reposted(selection, limit)
    advocates, critics = accounts.advocates_and_critics(scope.of_any_sentiment, limit)
    ids = tuple(sorted({*active, *reposted, *advocates, *critics}))
    # The ids are this event's. Saying so in SQL would tempt the planner to walk all of its authors.
    authors, counts = Author.objects.in_bulk(ids), accounts.counts_of(scope.of_any_sentiment, ids)
    marks = dict(scope.event.account_marks.values_list("folded_handle", "kind"))

    def rows(found: Iterable[tuple[int, int]], parameter: str, **others: str | None) -> list[AuthorRow]:
        return [
            AuthorRow(
                *(pk, author.handle, author.name, author.network, marks.get(author.folded_handle, "")),
                count,
                counts[pk],
                scope.url("author", pk, author=None, handle=None),
                scope.posts_url(**{parameter: pk}, **others),
            )
            for pk, count in found
            if (author := authors.get(pk))
        ]

    return Influencers(
        rows(active.items(), "author"),
        rows(reposted.items(), "reposts_of"),
        rows(advocates.items(), "author", sentiment="positive", reposts="none"),
        rows(critics.items(), "author", sentiment="negative", reposts="none"),
    )
