import pytest

from analytics.neural.wording import plain


@pytest.mark.parametrize(
    ("posted", "expected"),
    [
        ("RT @fan: Loved it https://t.co/abc", "Loved it"),
        ("@anna @ben@example.social come along", "@ come along"),
        ("#BestFilmEver #so_good", "#Best Film Ever #so good"),
        ("I DON'T LIKE it", "I don't like it"),
        ("sooooooo good!!!!!!", "sooo good!!!"),
        ("★★★★★ 10000 times", "★★★★★ 10000 times"),
        ("fish &amp; chips 👍🏽", "fish & chips 👍"),
        ("cut off \ud83d", "cut off"),
    ],
)
def test_posts_become_plain_wording(posted, expected):
    assert " ".join(plain(posted).split()) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "η ταινία ήταν πολύ καλή",
        "η ταινια ηταν πολυ καλη",
        "h tainia htan poly kalh",
        "i tenia itan poli kali",
    ],
)
def test_greek_gets_its_usual_spelling_however_it_is_typed(typed):
    assert plain(typed, "el") == "η ταινία ήταν πολύ καλή"


def test_greek_capitals_get_their_accents_and_final_sigma():
    assert plain("ΤΕΛΕΙΟΣ ΗΧΟΣ") == "τέλειος ήχος"


def test_english_words_in_greeklish_stay_english():
    assert plain("den mou arese to soundtrack", "el") == "δεν μου άρεσε το soundtrack"


def test_latin_letters_are_left_alone_outside_greeklish():
    assert plain("Είδα το Kalo Taxidi", "el") == "Είδα το Kalo Taxidi"
    assert plain("to be or not", "en") == "to be or not"
