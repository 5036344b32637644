import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.topics.titles import LONGEST, describe, headline
from monitoring.text.prepared import prepare


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("RT @ann: The lift is fixed. https://example.org/x #fest #access", "The lift is fixed"),
        ("@ann @bob Fish &amp; chips for all 🎉🎉", "Fish & chips for all"),
        ("#fest Doors open at seven via @news", "Doors open at seven"),
        ("Long queue outside the #Apollon #fest", "Long queue outside the Apollon"),
        ("#TheSaltRoad opens the festival tonight#fest", "The Salt Road opens the festival tonight"),
        ("https://example.org/only-a-link", ""),
    ],
)
def test_a_headline_keeps_the_words_and_drops_the_marks(post, expected):
    assert headline(prepare(post)) == expected


def test_the_title_is_the_plain_statement_among_reactions():
    posts = [
        "OMG THE PROJECTOR AT THE APOLLON IS BROKEN!!!",
        "projector",
        "Is the projector at the Apollon broken again?",
        "Sorry, everyone. The projector at the Apollon is broken. We will post more when we know more about tonight.",
        "I cannot believe my luck with this broken projector at the Apollon lol",
    ]
    title, keywords, quoted = describe([prepare(post) for post in posts])
    assert (title, quoted) == ("The projector at the Apollon is broken", 3)
    assert keywords[:3] == ["projector", "apollon", "broken"]


def test_keywords_keep_their_accents():
    posts = ["Η βροχή δεν σταματά στο λιμάνι", "Βροχή και αέρας στο λιμάνι", "ΒΡΟΧΗ ΠΑΝΤΟΥ"]
    assert describe([prepare(post) for post in posts]).keywords == ["βροχή", "λιμάνι"]


@given(st.lists(st.text() | st.text('a #@.\n!"…', max_size=400), min_size=1, max_size=4))
def test_any_posts_give_one_short_line(posts):
    title, _, quoted = describe([prepare(post) for post in posts])
    assert len(title) <= LONGEST
    assert "\n" not in title
    assert quoted in range(len(posts))
