from dataclasses import replace

from entities.linking.base import EntityRecord
from entities.linking.names import NameLinker
from entities.linking.suggestions import Suggestion, suggest_aliases
from monitoring.text.prepared import prepare

BRISA = EntityRecord("brisa", {"": "Brisa Holloran"}, "person")
CHATTER = [f"waiting in row {n} #gala" for n in range(30)]


def suggested(posts, entity=BRISA):
    texts = [prepare(post, ["en"]) for post in [*posts, *CHATTER]]
    links = NameLinker().fit([entity], texts).link(texts)
    return suggest_aliases([entity], [(text.text, found) for text, found in zip(texts, links, strict=True)])


def posts_with(phrase, named, alone):
    return [f"Brisa Holloran, take {n}, {phrase}" for n in range(named)] + [f"take {n}, {phrase}" for n in range(alone)]


def test_suggests_a_handle_that_holds_the_name():
    assert suggested(posts_with("@holloran_live", 1, 3)) == [Suggestion("brisa", "@holloran_live", 3)]


def test_suggests_a_nickname_used_along_with_the_name():
    assert suggested(posts_with("Hollo", 2, 4)) == [Suggestion("brisa", "Hollo", 4)]


def test_suggests_a_hashtag_that_keeps_the_entity_company():
    assert suggested(posts_with("#QueenOfTheNorth", 8, 3)) == [Suggestion("brisa", "#QueenOfTheNorth", 3)]


def test_passes_over_the_events_own_hashtag_and_unlike_names():
    assert suggested(posts_with("#gala Zelenkai", 8, 3)) == []


def test_passes_over_what_is_blocked():
    assert suggested(posts_with("Hollo", 2, 4), replace(BRISA, blocked=["hollo"])) == []
