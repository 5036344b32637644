import pytest

from analytics.facts import blocks, shelf, tallies
from analytics.facts.blocks import update_facts
from analytics.facts.selection import select
from analytics.summary.overview import summarise
from analytics.summary.plain import plain
from analytics.summary.scope import Scope
from monitoring.deleting import erase_author, remove_posts
from monitoring.models import Change, Event
from tests.judged import Result, judge


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_IDS", 16)


def summary(event):
    return plain(summarise(Scope(event, linked=False), rows=100))


def rebuild(event):
    event.fact_blocks.all().delete()
    Change.note(event, Change.Subject.POSTS, event.posts.values_list("pk", flat=True))
    Change.note(event, Change.Subject.TEXTS, event.texts.values_list("pk", flat=True))
    update_facts(event)


def test_additions_corrections_and_deletions_equal_a_rebuild(event, festival):
    first = festival.grow(100)
    changes = [
        lambda: festival.grow(50),
        lambda: judge(event, {first[3].text: Result("negative", {festival.films[3]: "negative"}, festival.topics[2])}),
        lambda: remove_posts(event, event.posts.filter(pk__in=[post.pk for post in first[10:60]])),  # whole blocks
        lambda: erase_author(event, "x", "fan3"),
        lambda: remove_posts(event, event.posts.all()),
    ]
    for change in changes:
        before = summary(event)
        change()
        update_facts(event)
        after = summary(event)
        assert after != before
        assert after["totals"]["counts"]["posts"] == event.posts.count()
        rebuild(event)
        assert summary(event) == after


def test_after_a_new_post_only_the_latest_blocks_are_read_again(event, festival, say, monkeypatch):
    festival.grow(100)
    select(event)
    say("One more")
    read = []
    monkeypatch.setattr(shelf, "unpack", lambda data: read.append(data) or blocks.unpack(data))
    assert len(select(event)) == 101
    assert len(read) == 2 < event.fact_blocks.count()


def test_events_whose_ids_interleave_count_only_their_own(event, add_posts):
    other = Event.objects.create(slug="other", name="Other")
    for number in range(5):
        add_posts(f"Ours {number}")
        add_posts(f"Theirs {number}", f"More of theirs {number}", to=other)
    for each in (event, other):
        update_facts(each)
    assert [tallies.counts(select(each)).unjudged for each in (event, other)] == [5, 10]
