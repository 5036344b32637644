"""Selections and totals under random filters, against the same thing counted slowly in plain Python."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from analytics.facts import accounts, shares, tallies
from analytics.facts.blocks import code
from analytics.facts.measures import Counts
from analytics.facts.selection import Filter, select
from tests.conftest import START

OPINIONS = {"positive": 1, "negative": -1}


class SlowCount:
    def __init__(self, event, festival):
        self.posts = list(event.posts.select_related("text", "author").order_by("time", "pk"))
        for post in self.posts:
            result = post.result = festival.results[post.text.content]
            post.toward = {entity.pk: label for entity, label in result.toward.items()}
            post.topic = result.topic and result.topic.pk
            post.person = post.author_id or -post.pk
            post.votes = not post.is_repost and not (post.author and post.author.handle == "fan0")
            post.in_mood = post.votes and (not result.topic or result.topic.in_mood)
            post.about_programme = bool(set(post.toward) - {festival.tickets.pk})

    def select(self, wanted):
        """Each post that passes, with its sentiment."""
        for post in self.posts:
            is_about_one = len(wanted.entities or ()) == 1
            sentiment = post.toward.get(wanted.entities[0]) if is_about_one else post.result.sentiment
            words = post.text.content.lower().split()
            passes = {
                "start": wanted.start and post.time >= wanted.start,
                "end": wanted.end and post.time < wanted.end,
                "entities": set(post.toward) & set(wanted.entities or ()),
                "topic": post.topic == wanted.topic,
                "sentiment": sentiment == wanted.sentiment,
                "language": post.result.language == wanted.language,
                "network": post.network == wanted.network,
                "author": post.author_id == wanted.author,
                "original_author": post.original_author_id == wanted.original_author,
                "reposts": post.is_repost == wanted.reposts,
                "about_catalogue": post.about_programme == wanted.about_catalogue,
                "voices": post.in_mood if wanted.voices == "mood" else post.votes,
                "text": post.text_id == wanted.text,
                "hashtag": f"#{wanted.hashtag}" in words,
                "link": wanted.link in (post.links or ()),
                "picture": wanted.picture in (post.media or ()),
                "search": wanted.search in words,
            }
            if all(passes[name] for name, value in vars(wanted).items() if value is not None):
                yield post, sentiment


def random_filters(posts, festival, count):
    random = Random(1)
    entities = [entity.pk for entity in (*festival.films, festival.tickets)]
    choices = {
        "start": [post.time for post in posts],
        "end": [post.time + timedelta(microseconds=shift) for post in posts for shift in (0, 1)],
        "entities": [(), (10**9,), *(tuple(random.sample(entities, size)) for size in (1, 1, 1, 1, 2, 3, 5))],
        "topic": [*(topic.pk for topic in festival.topics[:3]), 10**9],
        "sentiment": ["positive", "neutral", "negative"],
        "language": ["en", "el", "fr"],
        "network": ["x", "mastodon", "bluesky"],
        "author": [post.author_id for post in posts],
        "original_author": [post.original_author_id for post in posts if post.is_repost],
        "reposts": [True, False],
        "about_catalogue": [True, False],
        "voices": ["audience", "mood"],
        "text": [post.text_id for post in posts],
        "hashtag": ["opening", "βραβεία", "absent"],
        "link": ["https://example.org/1"],
        "picture": ["https://pbs.twimg.com/media/2.jpg"],
        "search": ["superb", "προβολή", "absent"],
    }
    assert set(choices) == set(vars(Filter()))
    yield Filter()
    for _ in range(count):
        yield Filter(
            **{name: random.choice(choices[name]) for name in random.sample(list(choices), random.randint(1, 3))}
        )


def counts(labels):
    return Counts(**Counter(label or "unjudged" for label in labels))


def reception(opinions):
    by_person = defaultdict(list)
    for post, label in opinions:
        if label in OPINIONS:
            by_person[post.person].append(OPINIONS[label])
    return len(by_person), pytest.approx(sum(map(mean, by_person.values())))


def as_pair(found):
    return found.people, found.total


@pytest.fixture
def cases(event, festival):
    festival.grow(240)
    slow = SlowCount(event, festival)
    filters = list(random_filters(slow.posts, festival, 300))
    # Totals are remembered, and some are derived from others, so each filter is met alone and beside its neighbours.
    filters += [replace(wanted, sentiment="positive") for wanted in filters[:40]]
    found = [(wanted, select(event, wanted), list(slow.select(wanted))) for wanted in filters]
    assert sum(len(chosen) > 5 for *_, chosen in found) > 100
    return found


def test_selections_and_headline_numbers(cases):
    edges = tuple(int(START.timestamp()) + hours * 3600 for hours in (-1, 5, 26, 27, 80))
    for wanted, selection, chosen in cases:
        assert selection.post_ids.tolist() == [post.pk for post, _ in chosen], wanted
        assert tallies.counts(selection) == counts(label for _, label in chosen), wanted
        assert tallies.people(selection) == len({post.person for post, _ in chosen}), wanted
        assert tallies.reposts(selection) == sum(post.is_repost for post, _ in chosen), wanted
        assert tallies.counts_between(selection, edges) == [
            counts(label for post, label in chosen if start <= post.time.timestamp() < end)
            for start, end in pairwise(edges)
        ], wanted
        assert [as_pair(mood) for mood in tallies.moods(selection)] == [
            reception((post, label) for post, label in chosen if post.in_mood and post.about_programme == about)
            for about in (False, True)
        ], wanted


def test_totals_by_entity_and_topic(cases):
    edges = tuple(int(START.timestamp()) + hours * 3600 for hours in (0, 26, 27, 80))

    def trend(posts):
        return [sum(start <= post.time.timestamp() < end for post in posts) for start, end in pairwise(edges)]

    for wanted, selection, chosen in cases:
        about, within = defaultdict(list), defaultdict(list)
        for post, label in chosen:
            within[post.topic].append((post, label))
            for entity, toward in post.toward.items():
                about[entity].append((post, toward))
        within.pop(None, None)
        assert {each.entity: (each.counts, as_pair(each.reception)) for each in tallies.by_entity(selection)} == {
            entity: (counts(label for _, label in said), reception(each for each in said if each[0].votes))
            for entity, said in about.items()
        }, wanted
        assert tallies.by_topic(selection, 100) == {
            topic: counts(label for _, label in said) for topic, said in within.items()
        }, wanted
        for trends, groups in ((tallies.entity_trends, about), (tallies.topic_trends, within)):
            expected = [trend([post for post, _ in said]) for said in groups.values()]
            assert trends(selection, tuple(groups), edges) == expected, wanted


def test_totals_by_account_and_link(cases):
    for wanted, selection, chosen in cases:
        posts = [post for post, _ in chosen]
        active = Counter(post.author_id for post in posts if post.author_id)
        assert accounts.most_active(selection, 1000) == active, wanted
        assert list(accounts.most_active(selection, 3).values()) == sorted(active.values(), reverse=True)[:3], wanted
        assert accounts.most_reposted(selection, 1000) == Counter(p.original_author_id for p in posts if p.is_repost)
        some = tuple(sorted(active)[::2])
        assert accounts.counts_of(selection, some) == {
            author: counts(label for post, label in chosen if post.author_id == author) for author in some
        }, wanted
        positive, negative = (
            Counter(post.author_id for post, label in chosen if label == side and post.votes and post.author_id)
            for side in OPINIONS
        )
        assert accounts.advocates_and_critics(selection, 1000) == tuple(
            {author: count for author, count in side.items() if count - other[author] >= 2}
            for side, other in ((positive, negative), (negative, positive))
        ), wanted
        links = Counter(code(link) for post in posts for link in post.links or ())
        assert {link.code: link.posts for link in shares.most_shared(selection, "links", 10)} == links, wanted
        reposts = Counter(post.text_id for post in posts if post.is_repost)
        assert [count for _, count in shares.most_reposted(selection, 5)] == sorted(reposts.values(), reverse=True)[:5]
