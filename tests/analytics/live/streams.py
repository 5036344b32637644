"""Invented streams: seeded chatter, and things that happen in it. A post is a second, a text and an author."""

from itertools import product
from random import Random

from analytics.live.base import Message
from monitoring.text.prepared import PreparedText

OPENING = 1_793_901_600  # on the hour
CATALOGUE = ["Apollon", "Winter Harbour"]

PROJECTOR = [
    "The projector has failed at the Apollon",
    "Apollon projector just died, we are sitting in darkness",
    "No picture here, Apollon has a broken projector",
    "Smoke from the Apollon projector, and it has failed",
    "They say the projector failed. Refunds at Apollon?",
    "Technicians are running to the projector room, Apollon",
    "Half an hour in and the Apollon projector gives up",
    "Wow, that projector failed with a bang #Apollon",
]
ALARM = [
    "A fire alarm is ringing in the warehouse",
    "Everyone out of the warehouse, fire alarm",
    "Is that alarm real? They are emptying the warehouse",
    "Warehouse evacuated after an alarm",
    "Standing outside the warehouse with this alarm in my ears",
    "The alarm stopped our warehouse screening",
    "Firefighters at the warehouse, alarm still going",
    "Loudest alarm ever, avoid the warehouse",
]
ADVERT = "Watch every premiere free in HD, stream online tonight https://example.org/free"

_FILLER = ["".join(letters) for letters in product("bdgklmnprt", "aeiou", "bdgklmn", "ao")]


def chatter(seconds, gap=1, seed=0):
    """A post every `gap` seconds, about nothing."""
    random = Random(seed)
    return [
        (number * gap, "the festival is " + " ".join(random.sample(_FILLER, 4)), f"idler{seed}-{number}")
        for number in range(int(seconds / gap))
    ]


def happening(texts, at, gap=1, times=1):
    """Each text by another witness. When there are more witnesses than texts, they add words of their own."""
    random = Random(at)
    if times > 1:
        texts = [f"{' '.join(random.sample(_FILLER, 2))} {text}" for text in texts * times]
    return [(at + number * gap, text, f"witness{at}-{number}") for number, text in enumerate(texts)]


def messages(*streams, is_repost=False):
    """The streams as one, in time order. The first is chatter; `is_repost` goes for the others."""
    posts = sorted((*post, number > 0) for number, stream in enumerate(streams) for post in stream)
    authors = {}
    return [
        Message(
            number,
            OPENING + second,
            PreparedText(text, "en"),
            authors.setdefault(author, number),
            is_repost and is_news,
        )
        for number, (second, text, author, is_news) in enumerate(posts)
    ]


def reports_of(method, stream):
    watch = method.watch(CATALOGUE)
    return watch.feed(stream, int(stream[-1].time) + 1) + watch.finish()


def findings(reports, status):
    """Each with the second of the stream at which it was reported."""
    return [(each.end - OPENING, found) for each in reports for found in each.findings if found.status == status]
