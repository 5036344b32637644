"""Short questions about topics and live topics, one at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Protocol

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from analytics.detection.marks import mark_moment
from analytics.models import Moment, Status
from analytics.truth.claims import claim
from monitoring.models import Event, Post
from monitoring.text.cleaning import digest

TEXTS_SHOWN = 12
YES_OR_NO = {"yes": _("Yes"), "no": _("No")}


@dataclass(frozen=True)
class Question:
    name: str
    wording: StrOrPromise
    choices: Mapping[str, StrOrPromise]


@dataclass(frozen=True)
class Item:
    key: int
    title: str
    keywords: Sequence[str]
    url: str
    texts: Sequence[str]
    time: datetime | None = None
    earlier: Sequence[Moment] = ()


class Reviews(Protocol):
    title: ClassVar[StrOrPromise]
    questions: ClassVar[Sequence[Question]]

    def __init__(self, event: Event) -> None: ...

    def answered(self) -> dict[int, bool]:
        """Each item's key, in the order of asking, and whether it has its answers."""

    def item(self, key: int) -> Item: ...

    def answer(self, key: int, answers: Mapping[str, str]) -> None:
        """No answers take back the earlier ones."""


class TopicReviews:
    """In the order of their digests, so that however many are done, they are a random sample."""

    title: ClassVar[StrOrPromise] = _("Topics")
    questions: ClassVar[Sequence[Question]] = (
        Question("is_informative", _("The title says what the posts are about"), YES_OR_NO),
        Question("is_pure", _("Every post belongs here"), YES_OR_NO),
    )

    def __init__(self, event: Event) -> None:
        self.event = event
        found = event.topics.current().filter(edited=False, renamed=False).values_list("pk", "title", "keywords")
        self.topics = {digest(repr((title, sorted(keywords)))): pk for pk, title, keywords in found}

    def answered(self) -> dict[int, bool]:
        done = set(self.event.topic_reviews.values_list("digest", flat=True))
        return {key: key in done for key in sorted(self.topics)}

    def item(self, key: int) -> Item:
        topic = self.event.topics.get(pk=self.topics[key])
        members = list(topic.members.order_by("-score").values_list("text", flat=True))
        # From the most typical to the least, since strays hide at the end.
        shown = [members[round(n * (len(members) - 1) / (TEXTS_SHOWN - 1))] for n in range(TEXTS_SHOWN) if members]
        texts = self.event.texts.in_bulk(shown)
        contents = [texts[pk].content for pk in dict.fromkeys(shown)]
        return Item(key, topic.title, topic.keywords, topic.get_absolute_url(), contents)

    def answer(self, key: int, answers: Mapping[str, str]) -> None:
        if answers:
            verdicts = {name: answer == "yes" for name, answer in answers.items()}
            self.event.topic_reviews.update_or_create(digest=key, defaults=verdicts)
        else:
            self.event.topic_reviews.filter(digest=key).delete()


class MomentReviews:
    """TLDF's labels for what live detection announced, in time order, so that a repeat can be told."""

    title: ClassVar[StrOrPromise] = _("Live topics")
    questions: ClassVar[Sequence[Question]] = (
        Question(
            "label", _("It is"), {Status.NEW: _("An event"), Status.PAST: _("A past event"), Status.SPAM: _("Spam")}
        ),
    )

    def __init__(self, event: Event) -> None:
        self.announced: QuerySet[Moment] = event.moments.filter(status=Status.NEW).order_by("time", "pk")

    def answered(self) -> dict[int, bool]:
        return {pk: bool(label) for pk, label in self.announced.values_list("pk", "mark__label")}

    def item(self, key: int) -> Item:
        moment = self.announced.get(pk=key)
        contents = dict(Post.objects.filter(pk__in=moment.posts).values_list("pk", "text__content"))
        texts = list(dict.fromkeys(contents[pk] for pk in moment.posts if pk in contents))[:TEXTS_SHOWN]
        earlier = list(self.announced.filter(time__lt=moment.time).reverse()[:5])
        url = moment.get_absolute_url()
        return Item(key, str(moment), moment.keywords, url, texts, moment.time, earlier)

    def answer(self, key: int, answers: Mapping[str, str]) -> None:
        mark_moment(self.announced.get(pk=key), label=answers.get("label", ""))


REVIEWS: dict[str, type[Reviews]] = {"topics": TopicReviews, "live": MomentReviews}


def next_item(event: Event, user: User, reviews: Reviews, after: int | None = None) -> Item | None:
    """The first free item without answers, past the one with the key `after`."""
    answered = reviews.answered()
    keys = list(answered)
    waiting = [key for key in keys[keys.index(after) + 1 if after in answered else 0 :] if not answered[key]]
    key = claim(event, user, lambda taken: next((key for key in waiting if key not in taken), None))
    return None if key is None else reviews.item(key)
