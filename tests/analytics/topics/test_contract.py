"""What every topic method promises."""

from pkgutil import resolve_name

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.topics import METHODS
from analytics.topics.base import NO_TOPIC, Message
from monitoring.text.prepared import prepare
from tests.analytics.topics.stories import CAT, CHATTER, PROJECTOR, TICKETS, groups, messages, small_event


@pytest.fixture(params=METHODS, scope="module")
def method(request):
    return resolve_name(METHODS[request.param])()


def test_stories_are_topics_and_chatter_is_not(method):
    grouping, _ = method.fit(small_event())
    english = np.delete(grouping.topics, 5).tolist()
    assert groups(english) == {frozenset(range(5)), frozenset(range(5, 10)), frozenset(range(10, 15))}
    assert set(grouping.topics) == {NO_TOPIC, 0, 1, 2}


def test_unrelated_posts_are_no_topic(method):
    assert set(method.fit(messages([*CHATTER, CAT[0]]))[0].topics) == {NO_TOPIC}


def test_the_same_messages_give_the_same_result(method):
    first, second = method.fit(small_event())[0], method.fit(small_event())[0]
    assert first.topics.tolist() == second.topics.tolist()
    assert first.scores.tolist() == second.scores.tolist()


def test_a_later_message_joins_its_story_whatever_comes_with_it(method):
    grouping, memory = method.fit(small_event())
    later = messages(["Still no projector at the Apollon for the screening", "I had soup", CAT[0]], 1)
    together = method.assign(memory, later).topics.tolist()
    assert together[:2] == [grouping.topics[0], NO_TOPIC]
    assert together == [method.assign(memory, [each]).topics[0] for each in later]


def test_a_new_story_takes_the_next_number(method):
    _, memory = method.fit([*messages(PROJECTOR), *messages(TICKETS, 30)])
    new = messages(CAT, 60)
    grouping, memory = method.extend(memory, new, method.assign(memory, new))
    assert grouping.topics.tolist() == [2] * 5
    assert method.assign(memory, messages(["The ginger cat left the stage"], 60)).topics.tolist() == [2]


def test_a_description_comes_from_the_posts(method):
    _, memory = method.fit(small_event())
    title, keywords, quoted = method.describe(memory, messages(CAT))
    assert "ginger cat" in title
    assert title.lower() in CAT[quoted].lower()
    assert set(keywords[:3]) == {"ginger", "cat", "stage"}


def test_the_memory_is_numbers_only(method):
    assert {array.dtype.kind for array in method.fit(small_event())[1].values()} <= {"i", "f"}


@pytest.mark.filterwarnings("error")
@settings(max_examples=30)
@given(st.lists(st.sampled_from(["", "🎬", "the", "https://example.org", "#x", "1 2", *CAT]) | st.text(), max_size=9))
def test_any_posts_at_one_instant_get_an_answer(method, texts):
    posts = [Message(prepare(text), 0.0, 1 + len(text) % 2) for text in texts]
    grouping, memory = method.fit(posts)
    for answer in grouping, method.extend(memory, posts, method.assign(memory, posts))[0]:
        assert len(answer.topics) == len(texts)
        assert ((answer.scores >= 0) & (answer.scores < 1.001)).all()
    for topic in set(grouping.topics) - {NO_TOPIC}:
        members = [post for post, each in zip(posts, grouping.topics, strict=True) if each == topic]
        assert method.describe(memory, members).title
