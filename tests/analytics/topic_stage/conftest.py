from datetime import timedelta

import pytest

from analytics.models import Topic
from tests.analytics.topics.stories import CHATTER, PROJECTOR, TICKETS
from tests.conftest import START


@pytest.fixture
def event(event):
    event.methods |= {"topics": "graph", "sentiment": "off", "linking": "off"}
    event.save()
    return event


@pytest.fixture
def tell(add_posts):
    """Stores a story's posts, two minutes apart from the given hour on."""

    def add(texts, hour, to=None):
        times = (START + timedelta(hours=hour, minutes=2 * place) for place in range(len(texts)))
        return add_posts(*({"text": text, "time": time} for text, time in zip(texts, times, strict=True)), to=to)

    return add


@pytest.fixture
def topic_of(event):
    return lambda text, of=event: Topic.objects.filter(event=of, members__text__content=text).first()


@pytest.fixture
def two_topics(tell, analyse, topic_of):
    """The projector's and the tickets', analysed."""
    tell(PROJECTOR, 0)
    tell(TICKETS, 30)
    for place, text in enumerate(CHATTER):
        tell([text], 9 + 14 * place)
    analyse()
    return topic_of(PROJECTOR[0]), topic_of(TICKETS[0])


@pytest.fixture
def refit(event, run_jobs):
    from analytics.pipeline import request_refit

    def run(of=event):
        request_refit(of)
        run_jobs()

    return run


@pytest.fixture
def contents():
    return lambda topic: set(topic.members.values_list("text__content", flat=True))
