"""Stored texts as the topic methods take them."""

from collections.abc import Iterable

from django.db.models import Count, Min

from analytics.faults import HARMLESS
from analytics.topics.base import Message
from monitoring.models import Post, Text
from monitoring.storing.lookups import among
from monitoring.text.prepared import PreparedText

Messages = dict[int, Message]  # by text id
HARMLESS_MESSAGE = Message(HARMLESS)


def load_messages(text_ids: Iterable[int]) -> Messages:
    """In the order given. Texts that were deleted or set aside are left out."""
    ids = list(text_ids)
    texts = Text.objects.filter(pk__in=among(ids), fault="").values_list("pk", "content", "language")
    prepared = {pk: PreparedText(content, language) for pk, content, language in texts}
    posts = Post.objects.filter(text__in=among(ids)).values_list("text").annotate(Min("time"), Count("pk"))
    posted = {pk: (first.timestamp(), count) for pk, first, count in posts}
    return {pk: Message(prepared[pk], *posted[pk]) for pk in ids if pk in prepared and pk in posted}
