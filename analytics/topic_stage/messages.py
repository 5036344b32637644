"""Stored texts as the topic methods take them."""

from collections.abc import Iterable

from django.db.models import Count, Min

from analytics.topics.base import Message
from monitoring.bulk import batched
from monitoring.models import Post, Text
from monitoring.text.prepared import PreparedText

IDS_PER_QUERY = 5000

Messages = dict[int, Message]  # by text id


def load_messages(text_ids: Iterable[int]) -> Messages:
    """In the order given. Texts that were deleted or set aside are left out."""
    messages: Messages = {}
    for ids in batched(text_ids, IDS_PER_QUERY):
        texts = Text.objects.filter(pk__in=ids, fault="").values_list("pk", "content", "language")
        prepared = {pk: PreparedText(content, language) for pk, content, language in texts}
        posts = Post.objects.filter(text__in=ids).values_list("text").annotate(Min("time"), Count("pk"))
        posted = {pk: (first.timestamp(), count) for pk, first, count in posts}
        for pk in ids:
            if pk in prepared and pk in posted:
                messages[pk] = Message(prepared[pk], *posted[pk])
    return messages
