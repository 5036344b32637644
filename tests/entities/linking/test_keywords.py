import pytest

from entities.linking.base import EntityRecord
from entities.linking.names import NameLinker
from monitoring.text.prepared import prepare


def links(keyword, text):
    catalogue = [EntityRecord("k", {"": keyword}, "keyword")]
    return NameLinker().fit(catalogue, []).link([prepare(text, ["en", "el"])])[0]


@pytest.mark.parametrize(
    ("keyword", "text", "written"),
    [
        ("queue", "the queues are endless", ["queues"]),
        ("tickets", "sold out #nomoretickets", ["#nomoretickets"]),
        ("tickets", "ask @HarbourTickets", ["@HarbourTickets"]),
        ("εισιτήρια", "δεν βρήκα ΕΙΣΙΤΗΡΙΟ για απόψε", ["ΕΙΣΙΤΗΡΙΟ"]),
        ("box office", "shut again #boxoffice", ["#boxoffice"]),
        ("#OpeningNight", "what an opening night", ["opening", "night"]),
        ("ticket price", "the price of a ticket is absurd", ["price", "ticket"]),
    ],
)
def test_links_wherever_the_words_occur(keyword, text, written):
    [link] = links(keyword, text)

    assert [text[start:end] for start, end in link.spans] == written


@pytest.mark.parametrize(
    ("keyword", "text"),
    [
        ("art", "the party starts soon"),
        ("ticket price", "I have a ticket"),
        ("tickets", "see https://example.org/tickets"),
        ("#OpeningNight", "the bar is opening late at night"),
    ],
)
def test_does_not_link_without_them(keyword, text):
    assert links(keyword, text) == []


def test_words_apart_score_lower():
    assert links("ticket price", "the price of a ticket")[0].score < links("ticket price", "ticket prices")[0].score
