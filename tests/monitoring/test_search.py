import pytest

from monitoring.deleting import remove_posts
from monitoring.search import search


@pytest.fixture
def found(event, add_posts, analyse):
    event.methods = dict.fromkeys(["linking", "sentiment", "topics", "live"], "off")
    event.save()
    add_posts("Η ΠΡΟΒΟΛΗ άρχισε", "the salt road, again", "road salt AND grit", "Café #OpeningNight")
    analyse()
    return lambda query: sorted(event.texts.filter(pk__in=search(event, query)).values_list("content", flat=True))


def test_search_ignores_case_and_accents(found):
    assert found("προβολή αρχισε") == ["Η ΠΡΟΒΟΛΗ άρχισε"]
    assert found("CAFE #openingnight") == found("open*") == ["Café #OpeningNight"]
    assert found("salt road") == ["road salt AND grit", "the salt road, again"]
    assert found('"salt road"') == ["the salt road, again"]


def test_a_query_is_text_and_not_syntax(found):
    assert found("AND grit) ' & !") == ["road salt AND grit"]
    assert found('" * : \0') == found("salt OR cafe") == []


def test_a_removed_post_leaves_the_index(event, found):
    remove_posts(event, event.posts.filter(text__content__contains="grit"))
    assert search(event, "grit") == []
