"""The selected posts, a page at a time."""

from typing import Any

from django.core.paginator import Page, Paginator

from analytics.facts import shares
from analytics.summary.cards import PostCard, post_cards
from analytics.summary.scope import Scope
from analytics.summary.shared import reposted_cards

ORDERS = ("newest", "oldest", "shared")
MOST_SHARED = 1000


def page_of_posts(scope: Scope, order: str, number: str | None, size: int) -> tuple[Page[Any], list[PostCard]]:
    """The last page costs no more than the first. "shared" lists only posts that were reposted, each of them once."""
    selection = scope.selection
    if order == "shared":
        reposted = Paginator(shares.most_reposted(selection, MOST_SHARED), size).get_page(number)
        return reposted, reposted_cards(scope, list(reposted))
    positions = range(len(selection))
    page = Paginator(positions[::-1] if order == "newest" else positions, size).get_page(number)
    return page, post_cards(scope.event, selection.ids_at(list(page)), linked=scope.linked)
