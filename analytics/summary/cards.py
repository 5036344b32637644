"""Posts as they are shown, with the words that name each entity marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext

from analytics.readings import EntityReading, read_texts
from analytics.summary.addresses import picture_source, short_link, web_link
from monitoring.models import Author, Event, Post
from monitoring.text.cleaning import URL

MAX_PICTURES = 4


@dataclass(frozen=True)
class Account:
    id: int
    handle: str
    name: str
    mark: str  # one of AccountMark.Kind, or empty
    url: str


@dataclass(frozen=True)
class NamedEntity:
    id: int
    key: str
    title: str
    sentiment: str | None
    reason: str
    spans: list[list[int]]
    url: str


@dataclass(frozen=True)
class Piece:
    """A run of a post's text: plain, a link, or the words that name an entity."""

    text: str
    link: str = ""
    entity: NamedEntity | None = None


@dataclass
class PostCard:
    pk: int
    source_id: str
    time: datetime
    network: str
    text: str
    text_id: int
    language: str
    sentiment: str | None
    checked: bool
    author: Account | None
    is_repost: bool
    original_author: Account | None
    entities: list[NamedEntity]
    topic_id: int | None
    topic_title: str
    topic_url: str
    pictures: list[str]
    source_url: str
    reposts: int = 0  # of its text; set where posts are listed by how much they were shared
    reposts_url: str = ""

    @property
    def writer(self) -> Account | None:
        return self.original_author if self.is_repost else self.author

    def pieces(self) -> Iterator[Piece]:
        text = self.text
        marked = [(start, end, Piece(text[start:end], entity=e)) for e in self.entities for start, end in e.spans]
        for found in URL.finditer(text):
            if link := web_link(found[0].rstrip(".,;:!?)”’\"'")):
                marked.append((found.start(), found.start() + len(link), Piece(short_link(link), link)))
        done = 0
        for start, end, piece in sorted(marked, key=lambda mark: (mark[0], -mark[1])):
            if start >= done:
                yield from (Piece(text[done:start]), piece)
                done = end
        yield Piece(text[done:])


def post_cards(event: Event, ids: Sequence[int], *, linked: bool = True) -> list[PostCard]:
    """In the order of `ids`, without posts that are gone, in a fixed number of queries."""

    def url(page: str, pk: int) -> str:
        return reverse(page, args=[event.slug, pk]) if linked else ""

    def account(author: Author | None) -> Account | None:
        if author is None:
            return None
        mark = marks.get(author.folded_handle, "")
        return Account(author.pk, author.handle, author.name, mark, url("author", author.pk))

    def named(entity: EntityReading) -> NamedEntity:
        title, reason = titles.get(entity.id, entity.key), gettext(entity.reason)
        return NamedEntity(
            entity.id, entity.key, title, entity.sentiment, reason, entity.spans, url("entity", entity.id)
        )

    if not ids:
        return []
    found = Post.objects.select_related("author", "original_author").in_bulk(ids)
    posts = [found[pk] for pk in ids if pk in found and found[pk].event_id == event.pk]
    readings = read_texts(event, {post.text_id for post in posts})
    mentioned = {entity.id for reading in readings.values() for entity in reading.entities}
    titles = dict(event.entities.filter(pk__in=mentioned).order_by().values_list("pk", "title"))
    topics = event.topics.filter(pk__in={reading.topic or 0 for reading in readings.values()}, hidden=False)
    topic_titles = dict(topics.values_list("pk", "title"))
    marks = dict(event.account_marks.values_list("folded_handle", "kind"))
    return [
        PostCard(
            pk=post.pk,
            source_id=post.source_id,
            time=post.time.astimezone(event.zone),
            network=post.network,
            text=reading.content,
            text_id=post.text_id,
            language=reading.language,
            sentiment=reading.sentiment,
            checked=reading.checked,
            author=account(post.author),
            is_repost=post.is_repost,
            original_author=account(post.original_author),
            entities=[named(entity) for entity in reading.entities],
            topic_id=reading.topic,
            topic_title=topic_titles.get(reading.topic or 0, ""),
            topic_url=url("topic", reading.topic) if reading.topic else "",
            pictures=list(filter(None, map(picture_source, post.media or ())))[:MAX_PICTURES],
            source_url=web_link(post.url),
        )
        for post in posts
        if (reading := readings.get(post.text_id))
    ]
