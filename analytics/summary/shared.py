"""The most shared posts, hashtags, links and pictures."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.facts import shares
from analytics.facts.blocks import code, hashtag_code
from analytics.summary.addresses import picture_source, short_link, web_link
from analytics.summary.cards import PostCard, post_cards
from analytics.summary.scope import Scope
from monitoring.models import Post
from monitoring.text.cleaning import hashtags


@dataclass(frozen=True)
class SharedItem:
    label: str
    count: int
    url: str  # of the posts that carry it
    address: str = ""  # where it is on the web


@dataclass(frozen=True)
class MostShared:
    hashtags: list[SharedItem]
    links: list[SharedItem]
    pictures: list[SharedItem]


def most_shared(scope: Scope, limit: int, picture_limit: int) -> MostShared:
    tags = shares.most_shared(scope.selection, "hashtags", limit)
    links = shares.most_shared(scope.selection, "links", limit)
    pictures = shares.most_shared(scope.selection, "pictures", 4 * picture_limit)  # some cannot be shown
    # The columns hold only codes; the strings come from one post that carries each.
    examples = Post.objects.filter(pk__in={item.example for item in (*tags, *links, *pictures)})
    spellings: dict[int, str] = {}
    addresses: dict[int, str] = {}
    for content, *lists in examples.order_by("pk").values_list("text__content", "links", "media"):
        spellings = {hashtag_code(tag): tag for tag in hashtags(content)} | spellings
        addresses |= {code(address): address for listed in lists for address in listed or ()}

    def with_tag(tag: str) -> str:
        return " ".join(dict.fromkeys([*(scope.filter.hashtag or "").split(), tag]))

    return MostShared(
        [
            SharedItem(f"#{tag}", item.posts, scope.posts_url(hashtag=with_tag(tag)))
            for item in tags
            if (tag := spellings.get(item.code))
        ],
        [
            SharedItem(short_link(address), item.posts, scope.posts_url(link=address), web_link(address))
            for item in links
            if (address := addresses.get(item.code))
        ],
        [
            SharedItem(short_link(address), item.posts, scope.posts_url(picture=address), picture_source(address))
            for item in pictures
            if picture_source(address := addresses.get(item.code, ""))
        ][:picture_limit],
    )


def most_reposted_posts(scope: Scope, limit: int) -> list[PostCard]:
    return reposted_cards(scope, shares.most_reposted(scope.selection, limit))


def reposted_cards(scope: Scope, found: Sequence[tuple[int, int]]) -> list[PostCard]:
    """Cards for pairs of a post's id and its reposts."""
    reposts = dict(found)
    cards = post_cards(scope.event, list(reposts), linked=scope.linked)
    for card in cards:
        card.reposts, card.reposts_url = reposts[card.pk], scope.posts_url(text=card.text_id, reposts="only")
    return cards
